//! Changing the open session's house rules.

use crate::rules::{Checklist, Options};
use std::sync::Arc;

use super::transaction::{EditResult, Transaction, require_change};
use crate::campaign::{Doubt, Event, HeroId, Talent};

impl Transaction<'_> {
    pub(super) fn set_options(&mut self, options: Options) -> EditResult {
        let (open, new) = (self.campaign.open_index(), Arc::new(options));
        let (old, present) =
            (Arc::clone(&self.session(open).options), self.session(open).present());
        require_change(&old, &new)?;
        Checklist::validate(&new.checklists)?;
        for event in self.session(open).events() {
            if let Event::Deed { number, .. } = *event
                && let Some(deed) =
                    old.deed(number).filter(|_| old.find_deed_in(number, &new).is_none())
            {
                self.doubt(Doubt::TickGoes(deed.wording.into()))?;
            }
        }
        self.rewrite(open, |_, entry| {
            let events = entry.event.under_new_options(&old, &new, &present);
            (events != [entry.event.clone()]).then_some(events)
        });
        let ids = self.session(open).rule_ids.carried(&old, &new);
        self.change(open, |session| (session.options, session.rule_ids) = (new, ids));
        Ok(())
    }
}

impl Event {
    /// What this becomes when its session's options change: a tick stays with its item, and what
    /// has been paid stays paid.
    pub(in crate::campaign) fn under_new_options(
        &self,
        old: &Options,
        new: &Options,
        present: &[HeroId],
    ) -> Vec<Self> {
        match self.clone() {
            Self::Buy { hero, talent: talent @ Talent::How(_), rank, step_cost: None, with }
                if old.step_cost != new.step_cost =>
            {
                vec![Self::Buy { hero, talent, rank, step_cost: Some(old.step_cost), with }]
            }
            Self::Deed { number, hero, what } => {
                let Some(deed) = old.find_deed_in(number, new) else { return Vec::new() };
                let heroes = match (deed.list.per_hero, hero) {
                    (true, None) => present.iter().copied().map(Some).collect(),
                    (per_hero, hero) => vec![hero.filter(|_| per_hero)],
                };
                heroes
                    .into_iter()
                    .map(|hero| Self::Deed { number: deed.number, hero, what: what.clone() })
                    .collect()
            }
            event => vec![event],
        }
    }
}
