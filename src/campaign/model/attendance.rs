//! Who is in a session, and with which digit.
//!
//! It has one source: the party that the campaign began with, and the entries since.

use crate::campaign::{Entry, Event, HeroId, Phase, Seats};

#[derive(Debug, Clone, Default)]
pub struct Attendance {
    /// Those at the table, present or marked absent.
    pub seats: Seats,
    /// The same, without those who got a seat only by turning up.
    pub expected: Seats,
    /// The whole party during the session.
    pub(crate) party: Seats,
    /// Whether the GM chose tonight's table.
    pub chosen: bool,
    absent: Vec<HeroId>,
    leaving: Vec<HeroId>,
    pub dead: Vec<HeroId>,
    /// The party that the next session opens with.
    pub staying: Seats,
}

impl Attendance {
    /// What a session's entries make of the party that it opened with.
    pub fn of(party: &Seats, entries: &[Entry]) -> Self {
        let mut during = Self {
            seats: party.clone(),
            expected: party.clone(),
            party: party.clone(),
            ..Self::default()
        };
        // Most entries are play, which seats nobody.
        let in_phase = |phase| {
            entries.iter().filter(move |entry| entry.phase == phase && !entry.event.is_play())
        };
        in_phase(Phase::Play).for_each(|entry| during.apply(&entry.event));
        // What is entered afterwards bears only on the next session.
        let mut next = Self {
            party: during.party.clone(),
            leaving: during.leaving.clone(),
            ..Self::default()
        };
        in_phase(Phase::Afterwards).for_each(|entry| next.apply(&entry.event));
        next.leaving.iter().for_each(|&hero| next.party.remove(hero));
        Self { staying: next.party, ..during }
    }

    pub fn present(&self) -> Vec<HeroId> {
        self.seats.heroes().filter(|hero| !self.absent.contains(hero)).collect()
    }

    /// Members of the party who are not at tonight's table.
    pub fn away(&self) -> Vec<HeroId> {
        self.party.heroes().filter(|&hero| !self.seats.contains(hero)).collect()
    }

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::Join(hero) => {
                self.leaving.retain(|&other| other != hero);
                self.dead.retain(|&other| other != hero);
                [&mut self.party, &mut self.seats, &mut self.expected]
                    .into_iter()
                    .for_each(|seats| seats.add(hero));
            }
            Event::Here(hero) => {
                self.absent.retain(|&other| other != hero);
                self.seats.add(hero);
            }
            Event::Absent(hero) => self.absent.push(hero),
            Event::Retire(hero) => self.leaving.push(hero),
            Event::Die(hero) => {
                self.leaving.push(hero);
                self.dead.push(hero);
            }
            Event::Table(ref heroes) => {
                self.seats = heroes.iter().copied().collect();
                (self.expected, self.chosen) = (self.seats.clone(), true);
                self.absent.clear();
            }
            Event::Order(ref order) => {
                self.party = self.party.arranged(order);
                if !self.chosen {
                    (self.seats, self.expected) =
                        (self.seats.arranged(order), self.expected.arranged(order));
                }
            }
            _ => {}
        }
    }
}
