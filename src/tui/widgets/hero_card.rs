//! A hero's index card in Heroes & Other Worlds.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{LineGauge, Row, Table};

use super::figures::{Figure, Figures, Font};
use super::tally::{Tally, TallyFont};
use super::text::{cells, ellipsize, first_that_fits};
use super::{caption, keyed_panel};
use crate::rules::Options;
use crate::text::counted;
use crate::tui::theme::Theme;

pub const MIN_SIZE: Size = Size::new(13, 6);
/// Columns to a row, for the shape of an index card.
pub const ASPECT: u16 = 3;
/// A card this short still shows its marks and their sum.
pub const CRAMPED_HEIGHT: u16 = 4;
/// Too narrow for any but the small font, so that all the cards match.
const FIGURE_WIDTH: u16 = 18;
const HEIGHT_WITH_GAUGE: u16 = 12;

pub enum Face {
    /// Under hash marks. Every card uses the font that fits the `fullest`, so they can be compared.
    Marks { fullest: i64 },
    /// Under the other methods: the session's XP, and what earned how much of it, newest first.
    Xp { total: i64, entries: Vec<(String, i64)> },
}

pub struct HeroCard<'a> {
    pub key: String,
    pub name: &'a str,
    pub face: Face,
    pub marks: i64,
    pub options: &'a Options,
    /// XP that can be spent now.
    pub banked: i64,
    /// The price of the cheapest bonus.
    pub next_bonus: i64,
    /// Replaces the distance to the next bonus, if not empty.
    pub footnote: String,
    pub focused: bool,
    pub theme: &'a Theme,
}

impl HeroCard<'_> {
    fn card_value(&self) -> i64 {
        self.options.cash(self.marks)
    }

    fn sum(&self, width: u16) -> String {
        let (marks, rate, xp) = (self.marks, self.options.xp_per_mark, self.card_value());
        let count = counted(marks, "mark", "marks");
        first_that_fits(
            width,
            [
                format!("{count} × {rate} = {xp} XP"),
                format!("{marks} × {rate} = {xp} XP"),
                format!("{marks}×{rate}={xp} XP"),
                format!("{marks}×{rate}={xp}"),
                format!("={xp} XP"),
            ],
        )
    }

    /// How far the next bonus is, counting the marks as cashed.
    fn distance(&self, width: u16) -> Line<'static> {
        let short = self.next_bonus - self.banked - self.card_value();
        let (wordings, style) = match short {
            _ if !self.footnote.is_empty() => return caption(&self.footnote, self.theme.muted),
            _ if self.banked >= self.next_bonus => {
                (["can buy a bonus".into(), "can buy".into()], self.theme.success)
            }
            ..=0 => (["a bonus once cashed".into(), "+1 if cashed".into()], self.theme.success),
            _ => ([format!("{short} XP to a bonus"), format!("{short} to go")], self.theme.muted),
        };
        caption(first_that_fits(width, wordings), style)
    }

    fn render_xp(&self, area: Rect, total: i64, entries: &[(String, i64)], buf: &mut Buffer) {
        let height = if area.height >= 7 { Font::SMALL.glyph.height + 1 } else { 1 };
        let [top, list] = area.layout(&Layout::vertical([Length(height), Fill(1)]));
        Figures(vec![Figure {
            number: format!("+{total}"),
            unit: "XP".into(),
            style: self.theme.xp,
        }])
        .render(Rect { width: top.width.min(FIGURE_WIDTH), ..top }, buf);
        let rows =
            entries.iter().take(list.height.into()).enumerate().map(|(index, (what, xp))| {
                let xp = if *xp > 0 { format!("+{xp}") } else { String::new() };
                let style = if index == 0 { Style::new() } else { self.theme.muted };
                Row::new([Line::from(what.as_str()), Line::from(xp).right_aligned()]).style(style)
            });
        Widget::render(Table::new(rows, [Fill(1), Length(3)]), list, buf);
    }
}

impl Widget for HeroCard<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let name = ellipsize(self.name, area.width.saturating_sub(5 + cells(self.key.len())));

        keyed_panel(&self.key, name, theme.xp, self.focused, theme)
            .title_bottom(self.distance(area.width.saturating_sub(4)))
            .render(area, buf);
        // A stroke next to the border would read as part of it.
        let inner = area.inner(Margin::new(2, 1));
        let has_sum = self.marks > 0 || matches!(self.face, Face::Marks { .. });
        let heights = [has_sum, area.height > CRAMPED_HEIGHT, area.height >= HEIGHT_WITH_GAUGE]
            .map(|shown| Length(shown.into()));
        let [face, sum, banked, gauge] =
            inner.layout(&Layout::vertical([Fill(1)].into_iter().chain(heights)));
        match &self.face {
            Face::Marks { fullest } => {
                let font = TallyFont::fitting(*fullest, face.as_size());
                Tally { marks: self.marks, font, theme }.render(face, buf);
            }
            Face::Xp { total, entries } => self.render_xp(face, *total, entries, buf),
        }
        self.sum(sum.width).bold().render(sum, buf);
        let words = first_that_fits(
            banked.width,
            [format!("banked {} XP", self.banked), format!("{} XP", self.banked)],
        );
        Span::styled(words, theme.muted).render(banked, buf);
        let progress = (self.banked + self.card_value()) as f64 / self.next_bonus.max(1) as f64;
        let bar = LineGauge::default().ratio(progress.clamp(0.0, 1.0)).label("").filled_symbol("━");
        bar.filled_style(theme.xp).unfilled_style(theme.muted).render(gauge, buf);
    }
}
