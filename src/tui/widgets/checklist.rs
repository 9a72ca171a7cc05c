//! The deeds, in the groups that score together.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};

use super::page::{Tiles, render_scrollbar, visible};
use super::text::{cells, ellipsize, widest, wrapped_within};
use super::tick_box::{self, TickBox};
use super::{Digits, caption, checkbox, keyed_panel, middle, pointer};
use crate::report::players::{DeedItem, DeedList};
use crate::tui::theme::Theme;

/// The size that shows the six standard deeds whole, in one framed list.
pub const WIDTH: u16 = 54;
pub const HEIGHT: u16 = 8;
/// The height that shows them with a frame for each group.
pub const GROUPED_HEIGHT: u16 = 10;

/// The pointer, the digit and the checkbox.
const LEAD_WIDTH: u16 = 7;
const MIN_PANEL_HEIGHT: u16 = 5;
const BRACE_WIDTH: u16 = 4;
const LARGE_BOX: Size = Size::new(11, 5);

/// How the groups are set apart.
pub enum Framing<'a> {
    /// One list inside this block, with a brace beside each group.
    Braces(Box<Block<'a>>),
    /// A panel for each group, the first titled with the key that picks them.
    Panels { key: &'a str },
}

/// Items are numbered straight through the groups.
pub struct Checklist<'a> {
    pub groups: Vec<DeedList>,
    pub framing: Framing<'a>,
    pub selected: usize,
    pub focused: bool,
    pub digits: Digits<'a>,
    pub theme: &'a Theme,
}

fn panel_columns(area: Rect, groups: &[DeedList]) -> u16 {
    (area.width / WIDTH).clamp(1, cells(groups.len()).max(1))
}

fn longest(groups: &[DeedList]) -> u16 {
    cells(groups.iter().map(|group| group.items.len()).max().unwrap_or(0)).max(1)
}

/// Whether a panel for each group would hide deeds that one list shows.
pub fn fits_only_as_list(area: Rect, groups: &[DeedList]) -> bool {
    let rows = cells(groups.len()).div_ceil(panel_columns(area, groups));
    let in_panels = rows * (longest(groups) + 2).max(MIN_PANEL_HEIGHT);
    let in_list = cells(groups.iter().map(|group| group.items.len()).sum()) + 2;
    (in_list..in_panels).contains(&area.height)
}

struct GroupLayout {
    group: usize,
    area: Rect,
    /// Each visible item's number, less one, and area.
    items: Vec<(usize, Rect)>,
}

impl Checklist<'_> {
    fn first_of(&self, group: usize) -> usize {
        self.groups[..group].iter().map(|group| group.items.len()).sum()
    }

    fn layout(&self, area: Rect) -> Vec<GroupLayout> {
        match &self.framing {
            Framing::Braces(block) => self.list_layout(block.inner(area)),
            Framing::Panels { .. } => self.panels_layout(area),
        }
    }

    fn list_layout(&self, area: Rect) -> Vec<GroupLayout> {
        let (len, gaps) = (self.first_of(self.groups.len()), self.groups.len().saturating_sub(1));
        let gap = usize::from(len + gaps <= area.height.into());
        let shown = visible(len, self.selected, area.height);
        let mut rows = middle(area, cells(shown.len() + gap * gaps)).rows();
        let layout = |group: usize| {
            let indices = (self.first_of(group)..self.first_of(group + 1))
                .filter(|index| shown.contains(index));
            let items: Vec<_> = indices.zip(rows.by_ref()).collect();
            rows.by_ref().take(gap).for_each(drop);
            let area = items.iter().map(|&(_, row)| row).reduce(Rect::union)?;
            Some(GroupLayout { group, area, items })
        };
        (0..self.groups.len()).filter_map(layout).collect()
    }

    fn panels_layout(&self, area: Rect) -> Vec<GroupLayout> {
        let (count, columns) = (cells(self.groups.len()), panel_columns(area, &self.groups));
        let rows = count.div_ceil(columns).min(area.height / MIN_PANEL_HEIGHT);
        let selected = (0..self.groups.len()).rfind(|&group| self.first_of(group) <= self.selected);
        let tiles = Tiles::new(area, columns, rows, self.groups.len(), selected.unwrap_or(0));
        let layout = |(group, area): (usize, Rect)| {
            let (inner, len) = (area.inner(Margin::new(1, 1)), self.groups[group].items.len());
            // The longest list sets the size, so that all the boxes match.
            let height = (inner.height / longest(&self.groups)).clamp(1, LARGE_BOX.height);
            let first = self.first_of(group);
            let shown = visible(
                len,
                self.selected.saturating_sub(first).min(len.saturating_sub(1)),
                inner.height,
            );
            let rows = middle(inner, height * cells(shown.len())).rows().step_by(height.into());
            let items = shown.zip(rows).map(|(index, row)| (first + index, Rect { height, ..row }));
            GroupLayout { group, area, items: items.collect() }
        };
        tiles.areas.into_iter().map(layout).collect()
    }

    pub fn index_at(&self, area: Rect, position: Position) -> Option<usize> {
        let mut items = self.layout(area).into_iter().flat_map(|group| group.items);
        items.find(|(_, area)| area.contains(position)).map(|(index, _)| index)
    }

    fn render_item(
        &self,
        area: Rect,
        index: usize,
        group: &DeedList,
        item: &DeedItem,
        buf: &mut Buffer,
    ) {
        let (colour, has_cursor) =
            (self.theme.currency(group.currency), self.focused && index == self.selected);
        let style = if item.ticked { Style::new().bold() } else { Style::new() };
        if area.height < tick_box::MIN_HEIGHT {
            let room = area.width.saturating_sub(LEAD_WIDTH);
            // What happened says more than the wording, so it stands alone if both do not fit.
            let (label, note) = match &*item.story {
                "" => (item.label.clone(), String::new()),
                story
                    if group.points.is_some()
                        && widest([&item.label]) + widest([story]) + 2 > room =>
                {
                    (String::new(), story.into())
                }
                story => (item.label.clone(), format!(": {story}")),
            };
            let label = ellipsize(&label, room);
            let note =
                Span::styled(ellipsize(&note, room.saturating_sub(widest([&label]))), colour);
            let label = Span::styled(label, style);
            let mark = checkbox(item.ticked, colour, self.theme);
            let line = vec![
                pointer(has_cursor),
                self.digits.get(index),
                " ".into(),
                mark,
                " ".into(),
                label,
                note,
            ];
            return Line::from(line).render(area, buf);
        }
        let columns = Layout::horizontal([Length(2), Length(LARGE_BOX.width), Fill(1)]).spacing(1);
        let [digit, mark, words] = area.layout(&columns);
        Line::from(vec![" ".into(), self.digits.get(index)]).render(middle(digit, 1), buf);
        TickBox {
            label: String::new(),
            ticks: item.ticked.into(),
            colour,
            reward: None,
            has_cursor,
            theme: self.theme,
        }
        .render(mark, buf);
        let mut lines = wrapped_within(&item.label, words.width, words.height - 1);
        let note = wrapped_within(&item.story, words.width, words.height - cells(lines.len()));
        lines.extend(note.into_iter().map(|line| line.style(colour.not_bold())));
        let words = middle(words, cells(lines.len()));
        Paragraph::new(lines).style(style).render(words, buf);
    }

    fn render_brace(&self, area: Rect, group: &DeedList, buf: &mut Buffer) {
        let last = area.height.saturating_sub(1);
        for (y, row) in (0..).zip(area.rows()) {
            let stroke = match y {
                _ if last == 0 => "─",
                _ if y == last / 2 => "├",
                0 => "╮",
                _ if y == last => "╯",
                _ => "│",
            };
            let points = group.points.filter(|_| y == last / 2).map(|points| {
                Span::styled(format!("+{points}"), self.theme.gain(group.currency, points))
            });
            Line::from(vec![Span::styled(stroke, self.theme.muted), points.unwrap_or_default()])
                .render(row, buf);
        }
    }
}

impl Widget for Checklist<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        if let Framing::Braces(block) = &self.framing {
            block.as_ref().render(area, buf);
        }
        let layouts = self.layout(area);
        let shown = layouts
            .iter()
            .flat_map(|layout| &layout.items)
            .map(|&(index, _)| index)
            .minmax()
            .into_option();
        for layout in layouts {
            let (group, first) = (&self.groups[layout.group], self.first_of(layout.group));
            let brace_width = match self.framing {
                Framing::Braces(_) => {
                    let [_, brace] =
                        layout.area.layout(&Layout::horizontal([Fill(1), Length(BRACE_WIDTH)]));
                    self.render_brace(brace, group, buf);
                    BRACE_WIDTH
                }
                Framing::Panels { key } => {
                    let points =
                        group.points.map_or(format!("{} per hero", group.currency), |points| {
                            format!("+{points} {}", group.currency)
                        });
                    keyed_panel(
                        key,
                        &group.title,
                        self.theme.currency(group.currency),
                        self.focused,
                        self.theme,
                    )
                    .title(caption(
                        points,
                        self.theme.gain(group.currency, group.points.unwrap_or(1)),
                    ))
                    .title_bottom(caption(&group.reason, self.theme.muted))
                    .render(layout.area, buf);
                    0
                }
            };
            for (index, area) in layout.items {
                let area = Rect { width: area.width.saturating_sub(brace_width), ..area };
                self.render_item(area, index, group, &group.items[index - first], buf);
            }
        }
        if let Some((first, last)) = shown {
            render_scrollbar(
                area.inner(Margin::new(0, 1)),
                first..last + 1,
                self.first_of(self.groups.len()),
                buf,
            );
        }
    }
}
