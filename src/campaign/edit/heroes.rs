//! Edits to the heroes themselves.

use super::transaction::{EditResult, Transaction, require_change, set};
use crate::campaign::{Doubt, EditError, Event, Hero, HeroId, Rank, Talent, check_rank};
use crate::text::Name;

impl Transaction<'_> {
    pub(super) fn add_hero(&mut self, name: Name) -> Result<HeroId, EditError> {
        let hero = self.campaign.next_hero(name)?;
        let id = hero.id;
        self.campaign.heroes.push(hero);
        self.append(self.campaign.open_index(), Event::Join(id));
        Ok(id)
    }

    pub(super) fn bring_in(&mut self, heroes: Vec<Hero>, retired: &[Name]) -> EditResult {
        let mut leaving = Vec::new();
        for mut hero in heroes {
            if self.campaign.hero(hero.id).is_none() {
                hero.id = self.add_hero(hero.name.clone())?;
                leaving.extend(retired.contains(&hero.name).then_some(hero.id));
            }
            self.hero_mut(hero.id)?.clone_from(&hero);
        }
        leaving.into_iter().try_for_each(|hero| self.retire(hero, false))
    }

    pub(super) fn change_hero(&mut self, hero: Hero) -> EditResult {
        self.campaign.check_hero_name(hero.id, &hero.name)?;
        set(self.hero_mut(hero.id)?, hero)
    }

    pub(super) fn bring_rank(&mut self, id: HeroId, talent: Talent, rank: Rank) -> EditResult {
        check_rank(&talent, rank.get(), talent.lowest_rank())?;
        let shift = rank.get() - self.campaign.opening_ranks(id).of(&talent);
        require_change(&shift, &0)?;
        self.move_purchases(id, &talent, shift)?;
        let ranks = &mut self.hero_mut(id)?.ranks;
        let place = ranks.iter().position(|(known, _)| known.is(&talent));
        let place = place.map_or(ranks.len()..ranks.len(), |at| at..at + 1);
        ranks.splice(place, (rank.get() > talent.lowest_rank()).then_some((talent, rank)));
        Ok(())
    }

    /// A purchase stands on the rank below it, so it moves when the opening rank does.
    fn move_purchases(&mut self, id: HeroId, talent: &Talent, shift: i64) -> EditResult {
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
        let (from, to) = (Talent::How(old), Talent::How(new));
        check_rank(&to, 0, 0)?;
        if !to.is(&from) && self.campaign.ranks(id).of(&to) > 0 {
            return Err(EditError::Duplicate(format!("{}'s {to}", self.name(id))));
        }
        self.rewrite_purchases(id, &from, |talent, _| *talent = to.clone());
        let brought = self.hero_mut(id)?.ranks.iter_mut().map(|(talent, _)| talent);
        brought.filter(|talent| talent.is(&from)).for_each(|talent| *talent = to.clone());
        Ok(())
    }

    pub(super) fn delete_hero(&mut self, id: HeroId) -> EditResult {
        self.hero_mut(id)?;
        self.rewrite_all(|event| event.without(id));
        self.remove_founder(id);
        self.campaign.heroes.retain(|hero| hero.id != id);
        let mut elsewhere = self.campaign.other_tables.iter().flat_map(|table| table.events());
        (!elsewhere.any(|event| event.heroes().contains(&id))).ok_or(EditError::AtAnotherTable)
    }

    fn hero_mut(&mut self, id: HeroId) -> Result<&mut Hero, EditError> {
        let hero = self.campaign.heroes.iter_mut().find(|hero| hero.id == id);
        hero.ok_or(EditError::UnknownHero(id.0))
    }
}
