//! Edits to the heroes themselves.

use super::transaction::{EditResult, Transaction, require_change};
use crate::campaign::{
    Change, Doubt, EditError, Event, Hero, HeroId, OpeningPoints, Rank, Talent, check_rank,
};
use crate::text::Name;

impl Transaction<'_> {
    pub(super) fn add_hero(&mut self, name: Name) -> EditResult {
        let hero = self.campaign.next_hero(name)?;
        let (id, change) = (hero.id, Change::HeroAdded(hero.name.clone()));
        self.campaign.heroes.push(hero);
        self.append(self.campaign.open_index(), Event::Join(id));
        Ok(change)
    }

    pub(super) fn bring_in(&mut self, heroes: Vec<Hero>, retired: &[Name]) -> EditResult {
        let (count, mut leaving) = (heroes.len(), Vec::new());
        for mut hero in heroes {
            if self.campaign.hero(hero.id).is_none() {
                self.add_hero(hero.name.clone())?;
                hero.id = self.campaign.heroes.last().map_or(hero.id, |added| added.id);
                leaving.extend(retired.contains(&hero.name).then_some(hero.id));
            }
            self.update_hero(hero.id, |known| *known = hero)?;
        }
        leaving.into_iter().try_for_each(|hero| self.retire(hero, false).map(drop))?;
        Ok(Change::BroughtIn(count))
    }

    pub(super) fn change_hero(
        &mut self,
        id: HeroId,
        name: Name,
        opening: OpeningPoints,
    ) -> EditResult {
        let change = match self.campaign.hero(id) {
            Some(old) if old.name != name => {
                self.campaign.check_hero_name(id, &name)?;
                Change::HeroRenamed { old: old.name.clone(), new: name.clone() }
            }
            Some(old) if old.opening == opening => return Err(EditError::Unchanged),
            _ => Change::OpeningPointsSet(id),
        };
        self.update_hero(id, |hero| (hero.name, hero.opening) = (name, opening)).map(|()| change)
    }

    pub(super) fn set_player(&mut self, id: HeroId, player: Name) -> EditResult {
        require_change(&self.campaign.hero(id).map(|hero| &hero.player), &Some(&player))?;
        let change = Change::PlayerSet { hero: id, player: player.clone() };
        self.update_hero(id, |hero| hero.player = player).map(|()| change)
    }

    pub(super) fn set_opening_rank(
        &mut self,
        id: HeroId,
        talent: Talent,
        rank: Rank,
    ) -> EditResult {
        check_rank(&talent, rank.get(), talent.lowest_rank())?;
        let shift = rank.get() - self.campaign.opening_ranks(id).of(&talent);
        require_change(&shift, &0)?;
        self.move_purchases(id, &talent, shift)?;
        let change = Change::OpeningRankSet { hero: id, talent: talent.clone(), rank };
        self.update_hero(id, |hero| {
            let place = hero.ranks.iter().position(|(known, _)| known.is(&talent));
            let place = place.map_or(hero.ranks.len()..hero.ranks.len(), |at| at..at + 1);
            let raised = rank.get() > talent.lowest_rank();
            hero.ranks.splice(place, raised.then_some((talent, rank)));
        })?;
        Ok(change)
    }

    /// A purchase stands on the rank below it, so it moves when the opening rank does.
    fn move_purchases(&mut self, id: HeroId, talent: &Talent, shift: i64) -> Result<(), EditError> {
        let purchases = self.campaign.purchases(id).filter(|(_, bought, _)| bought.is(talent));
        let ranks: Vec<i64> = purchases.map(|(.., rank)| rank + shift).collect();
        if ranks.is_empty() {
            return Ok(());
        }
        ranks
            .into_iter()
            .try_for_each(|rank| check_rank(talent, rank, talent.lowest_rank() + 1))?;
        self.doubt(Doubt::PurchasesMove { hero: self.name(id), talent: talent.to_string() })?;
        self.rewrite_purchases(id, talent, |_, rank| {
            *rank = (rank.get() + shift).try_into().unwrap_or(*rank)
        });
        Ok(())
    }

    fn rewrite_purchases(
        &mut self,
        id: HeroId,
        of: &Talent,
        change: impl Fn(&mut Talent, &mut Rank),
    ) {
        self.rewrite_all(|event| {
            let is_match =
                matches!(event, Event::Buy { hero, talent, .. } if *hero == id && talent.is(of));
            let mut event = is_match.then(|| event.clone())?;
            if let Event::Buy { talent, rank, .. } = &mut event {
                change(talent, rank);
            }
            Some(vec![event])
        });
    }

    pub(super) fn rename_skill(&mut self, id: HeroId, old: Name, new: Name) -> EditResult {
        require_change(&old, &new)?;
        let (from, to) = (Talent::How(old.clone()), Talent::How(new.clone()));
        check_rank(&to, 0, 0)?;
        if !to.is(&from) && self.campaign.ranks(id).of(&to) > 0 {
            return Err(EditError::Duplicate(format!("{}'s {new}", self.name(id))));
        }
        self.rewrite_purchases(id, &from, |talent, _| *talent = to.clone());
        self.update_hero(id, |hero| {
            hero.ranks
                .iter_mut()
                .filter(|(talent, _)| talent.is(&from))
                .for_each(|(talent, _)| *talent = to.clone())
        })?;
        Ok(Change::SkillRenamed { hero: id, old, new })
    }

    pub(super) fn delete_hero(&mut self, id: HeroId) -> EditResult {
        let place = self.place_of(id)?;
        let change = Change::HeroDeleted(self.campaign.heroes[place].name.clone());
        self.rewrite_all(|event| event.without(id));
        self.remove_founder(id);
        self.campaign.heroes.remove(place);
        self.campaign.other_tables.iter().flat_map(|table| table.events()).try_for_each(
            |event| {
                if event.heroes().contains(&id) { Err(EditError::AtAnotherTable) } else { Ok(()) }
            },
        )?;
        Ok(change)
    }

    fn place_of(&self, id: HeroId) -> Result<usize, EditError> {
        self.campaign
            .heroes
            .iter()
            .position(|hero| hero.id == id)
            .ok_or(EditError::UnknownHero(id.0))
    }

    fn update_hero(&mut self, id: HeroId, change: impl FnOnce(&mut Hero)) -> Result<(), EditError> {
        let place = self.place_of(id)?;
        change(&mut self.campaign.heroes[place]);
        Ok(())
    }
}
