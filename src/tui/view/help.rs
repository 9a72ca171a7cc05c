//! The keys of this screen, the rules in brief, and where the campaign is saved.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::panel::Panel;
use super::space::{Cut, cells, wrap};
use crate::tui::app::App;
use crate::tui::keys::{Action, Context};
use crate::tui::theme::Hue;

struct Page<'a, 'c, 'f> {
    canvas: &'a Canvas<'c, 'f>,
    width: u16,
    lines: Vec<Line<'static>>,
}

impl Page<'_, '_, '_> {
    fn heading(&mut self, title: String) {
        if !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        self.lines.push(self.canvas.strong(Hue::Gold, title).into());
    }

    /// A term, with its meaning wrapped beside it.
    fn item(&mut self, term: &str, indent: usize, meaning: &str) {
        let indent = indent.max(term.width() + usize::from(!term.is_empty()));
        for (index, line) in
            wrap(meaning, self.width.saturating_sub(cells(indent))).into_iter().enumerate()
        {
            let term = if index == 0 { term } else { "" };
            let lead = format!("{term}{}", " ".repeat(indent - term.width()));
            self.lines.push(vec![lead.bold(), line.into_owned().into()].into());
        }
    }

    fn keys(&mut self, app: &App) {
        self.heading(format!("Keys: {}", app.screen_context()));
        app.keymap.help(app.screen_context()).for_each(|(keys, does)| self.item(&keys, 17, does));
    }

    fn file(&mut self, app: &App) {
        self.heading("Saved as you go, in".into());
        self.item("", 0, &app.path);
    }

    fn rules(&mut self, app: &App) {
        let options = &app.campaign().open().options;

        if options.games.one_ring() {
            self.heading("The One Ring".into());
            options.scheme.summary().iter().for_each(|rule| self.item("•", 2, rule));
        }
        if options.games.how() {
            self.heading(format!("Heroes & Other Worlds: {}", options.method));
            self.item("•", 2, "A test passes at or under its goal. A failed one earns nothing.");
            self.item("•", 2, options.method.summary());
        }
    }

    fn phrases(&mut self, app: &App) {
        if app.screen_context() != Context::Watch {
            self.heading(format!("Typed entry ({})", app.keymap.key(Action::Type)));
            for example in crate::phrase::examples(app.campaign(), app.campaign().open()) {
                self.item(&example.line, 17, example.meaning);
            }
        }
    }
}

pub fn draw(canvas: &mut Canvas, screen: Rect, app: &App, scroll: usize) {
    let area = screen
        .middle(screen.width.min(150), screen.height.saturating_sub(2).max(screen.height.min(8)));
    let text_width = area.width.saturating_sub(4);
    let two_columns = text_width >= 116;
    let page = |width| Page { canvas, width, lines: Vec::new() };
    let mut pages = if two_columns {
        vec![page(text_width / 2 + 6), page(text_width / 2 - 9)]
    } else {
        vec![page(text_width)]
    };
    if let [keys, rest] = pages.as_mut_slice() {
        keys.keys(app);
        rest.file(app);
        rest.rules(app);
        rest.phrases(app);
    } else if let [all] = pages.as_mut_slice() {
        all.file(app);
        all.keys(app);
        all.phrases(app);
        all.rules(app);
    }
    let pages: Vec<_> = pages.into_iter().map(|page| (page.width, page.lines)).collect();
    let longest = pages.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0);
    let area = area.middle(area.width, cells(longest + 2));
    let overflow = longest.saturating_sub(area.height.saturating_sub(2).into());
    canvas.layout.help_overflow = overflow;

    let [down, back] = [Action::Down, Action::Back].map(|action| app.keymap.key(action));
    let more = if scroll < overflow {
        format!("{down} for more keys, phrases and the rules · ")
    } else {
        String::new()
    };
    canvas.clear(area);
    let panel =
        Panel::new("Help", Hue::Gold).footnote(format!("{more}{back} closes")).focused(true);
    let mut rest = canvas.panel(area, panel).padded(1);
    for (width, lines) in pages {
        let column = rest.cut_left(width).0;
        rest = rest.cut_left(width + 3).1;
        for (y, line) in (0..column.height).zip(lines.into_iter().skip(scroll.min(overflow))) {
            canvas.text(column.row(y), line);
        }
    }
}
