//! Edits to the heroes, and to who is in a session.

use super::{Done, Transaction, changed};
use crate::campaign::patch::{Patch, Splice};
use crate::campaign::validate::check_rank;
use crate::campaign::{EditError, Event, Hero, HeroId, Name, OpeningPoints, Rank, Talent};

impl Transaction<'_> {
    pub(super) fn add_hero(&mut self, name: Name) -> Done {
        let hero = self.campaign.next_hero(name)?;
        let (id, summary) = (hero.id, format!("{} joins the party", hero.name));
        self.patch(Patch::Heroes(Splice::insert(self.campaign.heroes.len(), hero)));
        self.append(self.campaign.open_index(), Event::Join(id));
        Ok(summary)
    }

    pub(super) fn change_hero(&mut self, id: HeroId, name: Name, opening: OpeningPoints) -> Done {
        let old_name = self.name(id);
        let summary = if old_name == *name {
            format!("{name}'s opening points are set")
        } else {
            format!("{old_name} is now called {name}")
        };
        self.revise(id, |hero| (hero.name, hero.opening) = (name, opening)).map(|()| summary)
    }

    pub(super) fn set_opening_rank(&mut self, id: HeroId, talent: Talent, rank: Rank) -> Done {
        check_rank(&talent, rank.get(), talent.lowest_rank())?;
        changed(&self.campaign.opening_rank(id, &talent), &rank.get())?;
        // A purchase stands on the rank below it.
        self.forbid_purchases(id, &talent, |_, _| true)?;
        let summary =
            format!("{} brings {} from earlier play", self.name(id), talent.at(rank.get()));
        self.revise(id, |hero| {
            let place = hero.ranks.iter().position(|(known, _)| known.is(&talent));
            let place = place.map_or(hero.ranks.len()..hero.ranks.len(), |at| at..at + 1);
            let raised = rank.get() > talent.lowest_rank();
            hero.ranks.splice(place, raised.then_some((talent, rank)));
        })?;
        Ok(summary)
    }

    fn revise(&mut self, id: HeroId, change: impl FnOnce(&mut Hero)) -> Result<(), EditError> {
        let heroes = &self.campaign.heroes;
        let at =
            heroes.iter().position(|hero| hero.id == id).ok_or(EditError::UnknownHero(id.0))?;
        let mut hero = heroes[at].clone();
        change(&mut hero);
        changed(&heroes[at], &hero)?;
        self.campaign.check_hero(&hero)?;
        self.patch(Patch::Heroes(Splice::replace(at, hero)));
        Ok(())
    }

    pub(super) fn toggle_presence(&mut self, index: usize, hero: HeroId) -> String {
        let was_present = self.session(index).present().contains(&hero);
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
        let state = if was_present { "absent" } else { "present" };
        self.placed(index, format!("{} is {state}", self.name(hero)))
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

    pub(super) fn retire(&mut self, hero: HeroId, played: bool) -> String {
        let open = self.campaign.open_index();
        let (name, number) = (self.name(hero), self.campaign.number(open));
        if played {
            self.append(open, Event::Retire(hero));
            return format!("{name} earns session {number}, then retires");
        }
        self.change_details(open, |session| session.party.retain(|&other| other != hero));
        self.remove_all(open, &Event::Join(hero));
        self.remove_all(open, &Event::Absent(hero));
        if let Some(last) = self.campaign.last_ended()
            && self.session(last).staying().contains(&hero)
        {
            self.append(last, Event::Retire(hero));
        }
        format!("{name} retires before session {number}")
    }

    pub(super) fn bring_back(&mut self, hero: HeroId) -> String {
        let open = self.campaign.open_index();
        self.remove_all(open, &Event::Retire(hero));
        self.add_to_roster(open, hero);
        format!("{} is back in the party", self.name(hero))
    }
}
