//! What a frame is drawn on.
//!
//! Whatever can be clicked says so as it is drawn, so no layout is worked out twice.

use std::fmt::Display;

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use super::parts::{middle, on_border};
use super::text::{cells, wrapped};
use crate::tui::keys::{Action, Keymap, Target};
use crate::tui::theme::Theme;

/// What stands where in a frame. The later are in front.
pub type Targets = Vec<(Rect, Target)>;

pub struct Ui<'a> {
    pub buf: &'a mut Buffer,
    pub theme: &'a Theme,
    pub keymap: &'a Keymap,
    pub targets: Targets,
    /// Where the terminal's own cursor goes.
    pub caret: Option<Position>,
}

impl Ui<'_> {
    /// The columns between two buttons.
    pub const GAP: u16 = 2;

    /// Draws a whole frame, and returns what can be clicked in it.
    pub fn paint(
        frame: &mut Frame,
        theme: &Theme,
        keymap: &Keymap,
        draw: impl FnOnce(&mut Ui),
    ) -> Targets {
        let mut ui =
            Ui { buf: frame.buffer_mut(), theme, keymap, targets: Vec::new(), caret: None };
        draw(&mut ui);
        let Ui { targets, caret, .. } = ui;
        if let Some(caret) = caret {
            frame.set_cursor_position(caret);
        }
        targets
    }

    pub fn draw(&mut self, widget: impl Widget, area: Rect) {
        if !area.is_empty() {
            widget.render(area, self.buf);
        }
    }

    /// Draws a block, and returns its inside.
    pub fn frame(&mut self, block: Block, area: Rect) -> Rect {
        self.draw(&block, area);
        block.inner(area)
    }

    pub fn on_click(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

    /// Draws labels in a row. A click on one does its action.
    pub fn buttons(&mut self, buttons: Vec<(Line, Option<Action>)>, mut area: Rect) {
        for (label, action) in buttons {
            let place = Rect { width: cells(label.width()), ..area }.intersection(area);
            self.targets.extend(action.map(|action| (place, Target::Key(action))));
            self.draw(label, place);
            let taken = (place.width + Self::GAP).min(area.width);
            (area.x, area.width) = (area.x + taken, area.width - taken);
        }
    }

    /// What an empty panel says instead.
    pub fn placeholder(&mut self, text: &str, area: Rect) {
        let lines = wrapped(text, area.width.saturating_sub(2));
        let area = middle(area, cells(lines.len()));
        self.draw(Text::from(lines).centered().style(self.theme.muted), area);
    }

    /// A titled border. With the focus it is heavy as well as coloured.
    pub fn panel(&self, title: impl Display, colour: Style, focused: bool) -> Block<'static> {
        self.keyed_panel("", title, colour, focused)
    }

    /// A panel whose title starts with the key that picks it.
    pub fn keyed_panel(
        &self,
        key: &str,
        title: impl Display,
        colour: Style,
        focused: bool,
    ) -> Block<'static> {
        let (border, style) = if focused {
            (BorderType::Thick, colour)
        } else {
            (BorderType::Rounded, self.theme.muted)
        };
        let key = if key.is_empty() { String::new() } else { format!(" {key}") };
        let title = vec![
            on_border(key, colour.bold()),
            on_border(format!(" {title} "), Style::new().bold()),
        ];
        Block::bordered().border_type(border).border_style(style).title(title)
    }

    pub fn checkbox(&self, ticked: bool, colour: Style) -> Span<'static> {
        if ticked { Span::styled("[■]", colour.bold()) } else { self.muted("[ ]") }
    }

    pub fn muted(&self, text: impl Display) -> Span<'static> {
        Span::styled(text.to_string(), self.theme.muted)
    }

    /// The key for a place in a numbered list, which is lit only while it would act there.
    pub fn digit(&self, index: Option<usize>, lit: bool) -> Span<'static> {
        let key = index.and_then(|index| self.keymap.keys(Action::Number).get(index));
        let key = key.map_or(" ".into(), String::clone);
        if lit { key.bold() } else { self.muted(key) }
    }
}
