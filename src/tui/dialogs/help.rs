//! The keys of this screen, the phrases, the rules in brief, and where the campaign is saved.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::phrase;
use crate::tui::context::Context;
use crate::tui::dialogs::popup;
use crate::tui::keys::{Action, Motion, Scope};
use crate::tui::widgets::page::render_scrollbar;
use crate::tui::widgets::text::{cells, widest, wrapped};
use crate::tui::widgets::{caption, middle, panel};

const MAX_WIDTH: u16 = 150;
const WIDTH_WITH_TWO_COLUMNS: u16 = 120;
const MAX_TERM_WIDTH: u16 = 26;

pub struct Help {
    scope: Scope,
    path: String,
    scroll: usize,
}

/// A heading, then terms with their meanings beside them.
struct Section {
    heading: String,
    items: Vec<(String, String)>,
}

struct HelpLayout {
    area: Rect,
    columns: Vec<(Rect, Vec<Line<'static>>)>,
    /// The lines of the longest column, and how many of them are in view.
    len: usize,
    shown: usize,
}

impl Section {
    fn lines(&self, width: u16, ctx: &Context) -> Vec<Line<'static>> {
        let indent = match widest(self.items.iter().map(|(term, _)| term)) {
            0 => 0,
            widest => widest.min(MAX_TERM_WIDTH).min(width / 2) + 2,
        };
        let mut lines = vec![Line::styled(self.heading.clone(), ctx.theme.accent.bold())];
        for (term, meaning) in &self.items {
            for (index, mut line) in
                wrapped(meaning, width.saturating_sub(indent)).into_iter().enumerate()
            {
                let term = if index == 0 { term } else { "" };
                let padding =
                    usize::from(indent).saturating_sub(term.width()).max((indent > 0).into());
                line.spans.insert(0, format!("{term}{:padding$}", "").bold());
                lines.push(line);
            }
        }
        lines
    }
}

impl Help {
    pub fn new(scope: Scope, path: String) -> Self {
        Self { scope, path, scroll: 0 }
    }

    fn sections(&self, ctx: &Context) -> Vec<Section> {
        let (campaign, options) = (ctx.campaign(), &ctx.campaign().open().options);
        let keys = ctx
            .keymap
            .help(self.scope, options)
            .into_iter()
            .map(|(keys, does)| (keys, does.into()));
        let mut sections = vec![
            Section {
                heading: "Saved as you go, in".into(),
                items: vec![(String::new(), self.path.clone())],
            },
            Section { heading: format!("Keys: {}", self.scope), items: keys.collect() },
        ];
        if !ctx.watching {
            let examples = phrase::examples(campaign, campaign.open())
                .into_iter()
                .map(|example| (example.line, example.meaning.into()));
            sections.push(Section {
                heading: "Type, and press Enter".into(),
                items: examples.collect(),
            });
        }
        for (heading, rules) in options.rules_in_brief() {
            sections.push(Section {
                heading,
                items: rules.into_iter().map(|rule| ("•".into(), rule)).collect(),
            });
        }
        sections
    }

    fn layout(&self, screen: Rect, ctx: &Context) -> HelpLayout {
        let area = screen.centered(Length(MAX_WIDTH), Length(screen.height));
        let (text, sections) = (area.inner(Margin::new(2, 1)), self.sections(ctx));
        let parts = if area.width >= WIDTH_WITH_TWO_COLUMNS {
            vec![&sections[..2], &sections[2..]]
        } else {
            vec![&sections[..]]
        };
        let across = Layout::horizontal(vec![Fill(1); parts.len()]).spacing(3);
        let lines = |(part, column): (&[Section], Rect)| {
            let sections: Vec<_> =
                part.iter().map(|section| section.lines(column.width, ctx)).collect();
            sections.join(&Line::default())
        };
        let columns: Vec<_> = parts.into_iter().zip(text.layout_vec(&across)).map(lines).collect();
        let len = columns.iter().map(Vec::len).max().unwrap_or(0);
        let area = middle(area, cells(len + 2));
        let text = area.inner(Margin::new(2, 1));
        HelpLayout {
            area,
            columns: text.layout_vec(&across).into_iter().zip(columns).collect(),
            len,
            shown: text.height.into(),
        }
    }

    pub fn scroll(&mut self, motion: Motion, ctx: &Context) {
        let HelpLayout { len, shown, .. } = self.layout(ctx.above_line(), ctx);
        self.scroll = motion.step(self.scroll, len.saturating_sub(shown) + 1);
    }

    pub fn render(&self, frame: &mut Frame, ctx: &Context) {
        let HelpLayout { area, columns, len, shown } = self.layout(ctx.above_line(), ctx);
        let (scroll, buf) = (self.scroll.min(len.saturating_sub(shown)), frame.buffer_mut());
        let [down, back] = [Action::Down, Action::Back].map(|action| ctx.keymap.key(action));
        let more =
            if scroll + shown < len { format!("{down} for more · ") } else { String::new() };
        popup::dim(buf, ctx.theme);
        popup::clear(area, buf);
        let closes = caption(format!("{more}{back} closes"), ctx.theme.muted);
        panel("Help", ctx.theme.accent, true, ctx.theme).title_bottom(closes).render(area, buf);
        for (column, lines) in columns {
            for (line, row) in lines.into_iter().skip(scroll).zip(column.rows()) {
                line.render(row, buf);
            }
        }
        render_scrollbar(area.inner(Margin::new(0, 1)), scroll..scroll + shown, len, buf);
    }
}
