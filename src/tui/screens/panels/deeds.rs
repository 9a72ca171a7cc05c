//! The deeds, in the lists that score together.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::{line, span};
use ratatui::prelude::*;

use super::session::{Panel, Panels};
use crate::report::players::{DeedItem, DeedList};
use crate::tui::keys::{Action, Item, Target};
use crate::tui::widgets::*;

/// The size that shows the six standard deeds whole, in one frame.
pub const DEEDS_SIZE: Size = Size::new(54, 8);
/// The height that shows them with a frame for each list.
pub const GROUPED_DEEDS_HEIGHT: u16 = 10;
/// The pointer, the digit and the checkbox.
const LEAD_WIDTH: u16 = 7;
const BRACE_WIDTH: u16 = 4;
const LARGE_BOX: Size = Size::new(11, 5);

impl Panels<'_> {
    fn lists(&self) -> Vec<DeedList> {
        DeedList::all(self.ctx.campaign(), self.session, &self.award)
    }

    /// All the lists in one frame, with a brace beside each.
    pub fn draw_deeds(&self, area: Rect, ui: &mut Ui) {
        let earned = self.award.deed_points();
        let most = self.award.most_deed_points().nonzero();
        let most = most.filter(|&(currency, _)| self.ctx.campaign().games().uses(currency));
        let totals = most
            .map(|(currency, most)| format!("{} of {most} {currency}", earned[currency]))
            .join(", ");
        let key = self.ctx.label(Action::Deeds);
        let block = ui.keyed_panel(key, "Deeds", ui.theme.ap, self.is_focused(Panel::Deeds));
        let inner = self.frame(block.title(caption(totals, ui.theme.ap.bold())), area, ui);

        let lists = self.lists();
        let shown = visible(self.deeds.len(), self.deed_row(), inner.height);
        let spaced = cells(self.deeds.len() + lists.len().saturating_sub(1));
        let has_gaps = spaced <= inner.height;
        let mut rows = middle(inner, if has_gaps { spaced } else { cells(shown.len()) }).rows();
        for list in &lists {
            let is_shown = |item: &&DeedItem| self.deeds[shown.clone()].contains(&item.number);
            let items = list.items.iter().filter(is_shown).collect_vec();
            for (place, (item, row)) in items.iter().zip(&mut rows).enumerate() {
                let [words, side] = horizontal(row, [Fill(1), Length(BRACE_WIDTH)]);
                self.draw_deed(list, item, words, ui);
                ui.draw(brace(list, place, items.len() - 1, ui), side);
            }
            if has_gaps {
                rows.next();
            }
        }
        draw_scrollbar(area.inner(Margin::new(0, 1)), shown, self.deeds.len(), ui);
    }

    /// A frame for each list, unless that would hide a deed.
    pub fn draw_deed_lists(&self, area: Rect, ui: &mut Ui) {
        let lists = self.lists();
        let columns = (area.width / DEEDS_SIZE.width).min(cells(lists.len())).max(1);
        let tiles = Tiles::new(area, columns, cells(lists.len()).div_ceil(columns), lists.len(), 0);
        // The longest list sets the size, so that all the boxes match.
        let longest = cells(lists.iter().map(|list| list.items.len()).max().unwrap_or(1));
        let height =
            tiles.areas.first().map_or(0, |(_, tile)| tile.height.saturating_sub(2) / longest);
        if height == 0 || tiles.areas.len() < lists.len() {
            return self.draw_deeds(area, ui);
        }
        let height = height.min(LARGE_BOX.height);
        for (list, (_, tile)) in lists.iter().zip(tiles.areas) {
            let currency = list.currency;
            let points = list
                .points
                .map_or(format!("{currency} per hero"), |points| format!("+{points} {currency}"));
            let (key, focused) = (self.ctx.label(Action::Deeds), self.is_focused(Panel::Deeds));
            let points = caption(points, ui.theme.gain(currency, list.points.unwrap_or(1)));
            let block = ui.keyed_panel(key, &list.title, ui.theme.currency(currency), focused);
            let block = block.title(points).title_bottom(caption(&list.reason, ui.theme.muted));
            let rows = middle(ui.frame(block, tile), height * cells(list.items.len())).rows();
            for (item, row) in list.items.iter().zip(rows.step_by(height.into())) {
                self.draw_deed(list, item, Rect { height, ..row }, ui);
            }
        }
    }

    fn draw_deed(&self, list: &DeedList, item: &DeedItem, area: Rect, ui: &mut Ui) {
        let colour = ui.theme.currency(list.currency);
        let focused = self.is_focused(Panel::Deeds);
        let has_cursor = focused && self.deeds[self.deed_row()] == item.number;
        let digit = ui.digit(Some(item.number.get() as usize - 1), focused);
        let style = if item.ticked { Style::new().bold() } else { Style::new() };
        ui.on_click(area, Target::Item(Item::Deed(item.number)));
        if area.height >= TickBox::MIN_HEIGHT {
            let [lead, mark, _, words] =
                horizontal(area, [Length(3), Length(LARGE_BOX.width), Length(1), Fill(1)]);
            ui.draw(line![" ", digit], middle(lead, 1));
            TickBox { ticks: item.ticked.into(), colour, has_cursor, ..TickBox::default() }
                .draw(mark, ui);
            let mut lines = wrapped_within(&item.label, words.width, area.height - 1);
            let story = wrapped_within(&item.story, words.width, area.height - cells(lines.len()));
            lines.extend(story.into_iter().map(|line| line.style(colour.not_bold())));
            let words = middle(words, cells(lines.len()));
            return ui.draw(Text::from(lines).style(style), words);
        }
        let room = area.width.saturating_sub(LEAD_WIDTH);
        let both_fit = widest([&item.label]) + widest([&item.story]) + 2 <= room;
        let (label, story) = match &*item.story {
            "" => (ellipsize(&item.label, room), String::new()),
            // What happened says more than the wording, so it stands alone if both do not fit.
            story if list.points.is_some() && !both_fit => (String::new(), story.into()),
            story => (ellipsize(&item.label, room), format!(": {story}")),
        };
        let story = Span::styled(ellipsize(&story, room.saturating_sub(widest([&label]))), colour);
        let mark = ui.checkbox(item.ticked, colour);
        ui.draw(
            line![pointer(has_cursor), digit, " ", mark, " ", span!(style; label), story],
            area,
        );
    }
}

/// One row of the brace beside a list, with what the list pays at its point.
fn brace(list: &DeedList, row: usize, last: usize, ui: &Ui) -> Line<'static> {
    let stroke = match row {
        _ if last == 0 => "─",
        _ if row == last / 2 => "├",
        0 => "╮",
        _ if row == last => "╯",
        _ => "│",
    };
    let points = list.points.filter(|_| row == last / 2);
    let points = points.map(|points| span!(ui.theme.gain(list.currency, points); "+{points}"));
    line![ui.muted(stroke), points.unwrap_or_default()]
}
