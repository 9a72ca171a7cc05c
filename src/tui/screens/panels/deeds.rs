//! A session's checklists, as their widget shows them.

use itertools::Itertools;

use super::Panels;
use crate::campaign::Event;
use crate::rules::{Deed, ListAward};
use crate::tui::keys::{Action, row_of};
use crate::tui::screens::panels::selection::Panel;
use crate::tui::widgets::checklist::{Checklist, Framing, Group, Item, fits_only_as_list};
use crate::tui::widgets::{Digits, caption, keyed_panel};

impl<'a> Panels<'a> {
    pub(super) fn checklist(&self) -> Checklist<'_> {
        let (ctx, options, focused) =
            (&self.ctx, &self.session.options, self.is_focused(Panel::Deeds));
        let games = ctx.campaign().games();
        let key = ctx.label(Action::Deeds);
        let lists =
            self.award.lists.iter().filter(|one| {
                options.is_in_play(one.list.list) && games.uses(one.list.list.currency)
            });
        let groups = lists.map(|list| self.group(list)).collect_vec();
        let framing = if self.areas.deeds_in_groups && !fits_only_as_list(self.areas.deeds, &groups)
        {
            Framing::Panels { key }
        } else {
            let points = self.award.deed_points();
            let mut totals = self
                .award
                .most_deed_points()
                .nonzero()
                .filter(|&(currency, _)| games.uses(currency))
                .map(|(currency, most)| format!("{} of {most} {currency}", points[currency]));
            let block = keyed_panel(key, "Deeds", ctx.theme.ap, focused, ctx.theme)
                .title(caption(totals.join(", "), ctx.theme.ap.bold()));
            Framing::Braces(Box::new(self.framed(block)))
        };
        Checklist {
            groups,
            framing,
            selected: row_of(&self.deeds, Some(self.cursor.deed)),
            focused,
            digits: Digits { labels: &self.deed_labels, ..ctx.digits(focused) },
            theme: ctx.theme,
        }
    }

    fn group(&self, award: &ListAward<'a>) -> Group<'a> {
        let item = |deed: Deed<'a>| {
            let ticks = self.session.events().filter_map(|event| match event {
                Event::Deed { number, hero, what } if *number == deed.number => {
                    Some([hero.map_or("", |hero| self.ctx.campaign().name_of(hero)), what])
                }
                _ => None,
            });
            let words = ticks.flatten().collect_vec();
            Item {
                label: deed.wording,
                ticked: !words.is_empty(),
                note: words.into_iter().filter(|words| !words.is_empty()).unique().join(", "),
            }
        };
        let list = award.list.list;
        let is_settled = self.session.ended.is_some() && !list.per_hero;
        Group {
            title: list.title.to_string(),
            items: award.list.deeds().map(item).collect(),
            points: (!list.per_hero).then_some(award.points),
            currency: list.currency,
            reason: if is_settled { award.verdict() } else { award.reason() },
        }
    }
}
