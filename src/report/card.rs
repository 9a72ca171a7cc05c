//! What a session put on each hero's HOW card.

use std::collections::BTreeMap;

use crate::campaign::{Event, HeroId, Ledger, Session, Source};
use crate::rules::Currency;
use crate::rules::how::{Earning, Feat};
use crate::text::counted;

/// A hero's HOW experience in one session, and where it came from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Card<'a> {
    /// The session's tests, marks and feats, oldest first.
    pub events: Vec<&'a Event>,
    passes: i64,
    fails: i64,
    new_marks: i64,
    /// XP from tests, damage, spells, hours and the referee.
    xp: [i64; 5],
}

const XP_SOURCES: [&str; 5] = ["tests", "damage", "spells", "hours", "rewards"];

impl<'a> Card<'a> {
    /// The cards of the heroes who have anything on them.
    pub fn all(session: &'a Session) -> BTreeMap<HeroId, Self> {
        let mut cards = BTreeMap::<HeroId, Self>::new();
        Ledger::default().post(0, session, false, &mut |line| {
            if let Source::Entry(entry) = line.source
                && line.currency == Currency::XP
            {
                cards.entry(line.hero).or_default().credit(&entry.event, line.amount.max(0));
            }
        });
        let present = session.present();
        for event in session.events() {
            if let (Some(earning), Some(to)) = (event.earning(&session.options), event.recipient())
            {
                to.among(&present)
                    .iter()
                    .for_each(|&hero| cards.entry(hero).or_default().list(event, earning));
            }
        }
        cards
    }

    fn credit(&mut self, event: &Event, xp: i64) {
        let [tests, damage, spells, hours, rewards] = &mut self.xp;
        *match event {
            Event::Feat { what, .. } => match what {
                Feat::Damage(_) => damage,
                Feat::Spell(_) => spells,
                Feat::Hours(_) => hours,
            },
            Event::Grant { .. } => rewards,
            _ => tests,
        } += xp;
    }

    fn list(&mut self, event: &'a Event, earning: Earning) {
        self.new_marks += earning.marks();
        if let Some(test) = event.test() {
            *if test.passed() { &mut self.passes } else { &mut self.fails } += 1;
        }
        self.events.push(event);
    }

    /// The XP earned in the session that could be spent at once.
    pub fn xp(&self) -> i64 {
        self.xp.iter().sum()
    }

    /// "4 passes", "1 fail", "5 new marks", "10 XP from rewards": those that are not zero.
    pub fn reasons(&self) -> Vec<String> {
        let counts = [
            (self.passes, "pass", "passes"),
            (self.fails, "fail", "fails"),
            (self.new_marks, "new mark", "new marks"),
        ];
        let counts = counts.into_iter().filter(|&(count, ..)| count > 0);
        let xp = self.xp.into_iter().zip(XP_SOURCES).filter(|&(xp, _)| xp > 0);
        counts
            .map(|(count, one, many)| counted(count, one, many))
            .chain(xp.map(|(xp, source)| format!("{xp} XP from {source}")))
            .collect()
    }
}
