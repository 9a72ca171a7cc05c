//! Edits to the heroes, and to who is in a session.

use super::{Done, Transaction, changed};
use crate::campaign::patch::{Patch, Splice};
use crate::campaign::validate::check_rank;
use crate::campaign::{Change, EditError, Event, Hero, HeroId, Name, OpeningPoints, Rank, Talent};

impl Transaction<'_> {
    pub(super) fn add_hero(&mut self, name: Name) -> Done {
        let hero = self.campaign.next_hero(name)?;
        let (id, change) = (hero.id, Change::HeroAdded(hero.name.clone()));
        self.patch(Patch::Heroes(Splice::insert(self.campaign.heroes.len(), hero)));
        self.append(self.campaign.open_index(), Event::Join(id));
        Ok(change)
    }

    pub(super) fn change_hero(&mut self, id: HeroId, name: Name, opening: OpeningPoints) -> Done {
        let change = match self.campaign.hero(id) {
            Some(old) if old.name != name => {
                self.campaign.check_hero_name(id, &name)?;
                Change::HeroRenamed { old: old.name.clone(), new: name.clone() }
            }
            _ => Change::OpeningPointsSet(id),
        };
        self.update_hero(id, |hero| (hero.name, hero.opening) = (name, opening)).map(|()| change)
    }

    pub(super) fn set_opening_rank(&mut self, id: HeroId, talent: Talent, rank: Rank) -> Done {
        check_rank(&talent, rank.get(), talent.lowest_rank())?;
        changed(&self.campaign.opening_ranks(id).of(&talent), &rank.get())?;
        // A purchase was priced by the rank below it.
        self.forbid_purchases(id, &talent, |_, _| true)?;
        let change = Change::OpeningRankSet { hero: id, talent: talent.clone(), rank };
        self.update_hero(id, |hero| {
            let place = hero.ranks.iter().position(|(known, _)| known.is(&talent));
            let place = place.map_or(hero.ranks.len()..hero.ranks.len(), |at| at..at + 1);
            let raised = rank.get() > talent.lowest_rank();
            hero.ranks.splice(place, raised.then_some((talent, rank)));
        })?;
        Ok(change)
    }

    fn update_hero(&mut self, id: HeroId, change: impl FnOnce(&mut Hero)) -> Result<(), EditError> {
        let heroes = &self.campaign.heroes;
        let at =
            heroes.iter().position(|hero| hero.id == id).ok_or(EditError::UnknownHero(id.0))?;
        let mut hero = heroes[at].clone();
        change(&mut hero);
        changed(&heroes[at], &hero)?;
        self.patch(Patch::Heroes(Splice::replace(at, hero)));
        Ok(())
    }

    pub(super) fn set_presence(&mut self, index: usize, hero: HeroId, present: bool) -> Done {
        let was_present = self.session(index).present().contains(&hero);
        changed(&was_present, &present)?;
        if was_present {
            // In the past, a hero who was added to a session is simply taken out of it again.
            let ended = self.session(index).ended.is_some();
            if !(ended && self.remove_all(index, &Event::Join(hero)))
                || self.session(index).party.contains(&hero)
            {
                self.append(index, Event::Absent(hero));
            }
        } else {
            self.remove_all(index, &Event::Absent(hero));
            self.add_to_roster(index, hero);
        }
        Ok(Change::PresenceSet { session: index, hero, present })
    }

    /// Puts a hero who did not retire after all into the later sessions that left them out.
    pub(super) fn carry_forward(&mut self, from: usize, hero: HeroId) {
        for index in from + 1..self.campaign.sessions.len() {
            if self.session(index).roster().contains(&hero) {
                break;
            } else if index == self.campaign.open_index() {
                // Joining at the end leaves everyone else's digit alone.
                self.add_to_roster(index, hero);
            } else {
                self.change_details(index, |session| session.party.push(hero));
            }
        }
    }

    fn add_to_roster(&mut self, index: usize, hero: HeroId) {
        if !self.session(index).roster().contains(&hero) {
            self.append(index, Event::Join(hero));
        }
    }

    pub(super) fn retire(&mut self, hero: HeroId, played: bool) -> Change {
        let open = self.campaign.open_index();
        let change = Change::Retired { session: open, hero, earns_it: played };
        if played {
            self.append(open, Event::Retire(hero));
            return change;
        }
        self.change_details(open, |session| session.party.retain(|&other| other != hero));
        self.remove_all(open, &Event::Join(hero));
        self.remove_all(open, &Event::Absent(hero));
        if let Some(last) = self.campaign.last_ended()
            && self.session(last).staying().contains(&hero)
        {
            self.append(last, Event::Retire(hero));
        }
        change
    }

    pub(super) fn bring_back(&mut self, hero: HeroId) -> Change {
        let open = self.campaign.open_index();
        self.remove_all(open, &Event::Retire(hero));
        self.add_to_roster(open, hero);
        Change::BroughtBack(hero)
    }
}
