//! Titled borders, and the lists inside them.

use std::borrow::Cow;
use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::BorderType;
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::space::{Cut, cells};
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::layout::Target;
use crate::tui::legacy::theme::Hue;

/// A titled border. The focused one is heavy as well as coloured.
pub struct Panel<'a> {
    title: Cow<'a, str>,
    hue: Hue,
    key: String,
    badge: String,
    footnote: String,
    focused: bool,
}

impl<'a> Panel<'a> {
    pub fn new(title: impl Into<Cow<'a, str>>, hue: Hue) -> Self {
        Self {
            title: title.into(),
            hue,
            key: String::new(),
            badge: String::new(),
            footnote: String::new(),
            focused: false,
        }
    }

    pub fn key(self, key: String) -> Self {
        Self { key, ..self }
    }

    /// Shown at the top right.
    pub fn badge(self, badge: impl Into<String>) -> Self {
        Self { badge: badge.into(), ..self }
    }

    /// Shown at the bottom right.
    pub fn footnote(self, footnote: impl Into<String>) -> Self {
        Self { footnote: footnote.into(), ..self }
    }

    pub fn focused(self, focused: bool) -> Self {
        Self { focused, ..self }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct List {
    pub pane: Pane,
    pub len: usize,
    pub selected: usize,
}

impl List {
    pub fn of(app: &App, pane: Pane, len: usize) -> Self {
        Self { pane, len, selected: app.cursor.row(pane, len) }
    }
}

/// The items of a list to show. It turns by whole pages, so rows stay put under the mouse.
pub fn page(selected: usize, len: usize, room: u16) -> Range<usize> {
    let room = usize::from(room.max(1));
    let start = (selected / room * room).min(len.saturating_sub(room));
    start..len.min(start + room)
}

/// "5-8 of 12", or nothing when the page is the whole list.
pub fn page_label(page: &Range<usize>, len: usize) -> String {
    if page.len() < len {
        format!("{}-{} of {len}", page.start + 1, page.end)
    } else {
        String::new()
    }
}

impl Canvas<'_> {
    /// Returns the inside.
    pub fn panel(&mut self, area: Rect, panel: Panel) -> Rect {
        let Panel { title, hue, key, badge, footnote, focused } = panel;
        let (border, border_hue) =
            if focused { (BorderType::Thick, hue) } else { (BorderType::Rounded, Hue::Ash) };
        let inner = self.outline(area, border, self.theme.ink(border_hue));
        let mut top = area.row(0).padded(1);
        // Styles add up, and the border's must not tint the words on it.
        let plain = Style::reset();
        if !footnote.is_empty() {
            self.text_right(area.cut_bottom(1).1.padded(1), self.dim(format!(" {footnote} ")));
        }
        if !badge.is_empty() && cells(badge.width()) + 12 < top.width {
            top = self.text_right(
                top,
                Span::styled(format!(" {badge} "), plain.patch(self.theme.strong(hue))),
            );
        }
        let key = if key.is_empty() { " ".into() } else { format!(" {key} ") };
        let fits = cells(key.width() + title.width()) < top.width;
        let title = Span::styled(format!("{title}{}", if fits { " " } else { "" }), plain.bold());
        self.text(top, vec![Span::styled(key, plain.patch(self.theme.strong(hue))), title]);
        inner
    }

    /// A panel that lists `len` rows, of which `paint` is called for the visible ones.
    pub fn list(
        &mut self,
        area: Rect,
        panel: Panel,
        list: List,
        mut paint: impl FnMut(&mut Self, Rect, usize),
    ) -> Rect {
        let List { pane, len, selected } = list;
        let focused = panel.focused;
        let visible = page(selected, len, area.height.saturating_sub(2));
        let panel = panel.footnote(page_label(&visible, len));
        let inner = self.panel(area, panel);
        for (y, index) in (0..inner.height).zip(visible) {
            let row = inner.row(y);
            self.target(row, Target::Row(pane, index));
            let rest = self.text(row, self.pointer(index == selected, focused));
            paint(self, rest.cut_right(1).0, index);
            if index == selected {
                self.restyle(row, Style::new().bold());
            }
        }
        inner
    }
}
