//! A session's checklists, as their widget shows them.

use itertools::Itertools;

use super::Panels;
use crate::report::players::DeedList;
use crate::tui::keys::{Action, row_of};
use crate::tui::screens::panels::selection::Panel;
use crate::tui::widgets::checklist::{Checklist, Framing, fits_only_as_list};
use crate::tui::widgets::{Digits, caption, keyed_panel};

impl Panels<'_> {
    pub(super) fn checklist(&self) -> Checklist<'_> {
        let (ctx, focused) = (&self.ctx, self.is_focused(Panel::Deeds));
        let games = ctx.campaign().games();
        let key = ctx.label(Action::Deeds);
        let groups = DeedList::all(ctx.campaign(), self.session, &self.award);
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
}
