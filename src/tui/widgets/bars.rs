//! Bar charts with a bar for each session, stacked over one axis.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Bar, BarChart, BarGroup};

use super::text::cells;
use crate::tui::theme::{Theme, filled};

/// The columns before the bars.
pub const LABEL_WIDTH: u16 = 11;

pub struct SessionBars<'a> {
    pub label: Line<'a>,
    /// The values by session, in each colour. Several series stand side by side.
    pub series: Vec<(Vec<i64>, Style)>,
    /// The value at the top.
    pub max: i64,
    /// A level to draw a line at, behind the bars.
    pub reference: Option<i64>,
    pub axis: Vec<Span<'a>>,
    /// The columns that one session takes.
    pub pitch: u16,
    pub theme: &'a Theme,
}

fn columns(area: Rect) -> [Rect; 2] {
    area.layout(&Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]))
}

impl SessionBars<'_> {
    fn render_bars(&self, area: Rect, buf: &mut Buffer) {
        let [label, plot] = columns(area);
        let bottom = |area: Rect| area.rows().next_back().unwrap_or(area);
        (&self.label).render(bottom(label), buf);

        let eighths = 8 * i64::from(plot.height);
        let height = |value: i64| {
            (value.clamp(0, self.max) * eighths / self.max.max(1)).max((value > 0).into())
        };
        if let Some(row) =
            self.reference.and_then(|level| plot.rows().rev().nth((height(level) / 8) as usize))
        {
            let (name, line) =
                (columns(Rect { y: row.y, height: 1, ..area })[0], "▁".repeat(row.width.into()));
            Span::styled(line, self.theme.muted).render(row, buf);
            Span::styled("the book", self.theme.muted).render(name, buf);
        }
        let bar_width = (self.pitch - 1) / cells(self.series.len());
        let groups = (0..self.axis.len()).map(|session| {
            let bars = self.series.iter().map(|(values, style)| {
                // A figure takes a whole row, which would overstate a shorter bar.
                let figure = if height(values[session]) >= 8 {
                    values[session].to_string()
                } else {
                    String::new()
                };
                Bar::new(height(values[session]).unsigned_abs())
                    .text_value(figure)
                    .style(*style)
                    .value_style(filled(*style))
            });
            BarGroup::new(bars.collect::<Vec<_>>())
        });
        let chart = BarChart::grouped(groups.collect::<Vec<_>>())
            .max(eighths.unsigned_abs())
            .bar_width(bar_width)
            .bar_gap(0);

        chart.group_gap(self.pitch - bar_width * cells(self.series.len())).render(plot, buf);
    }
}

impl Widget for SessionBars<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let [body, axis] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        self.render_bars(body, buf);
        let [label, axis] = columns(axis);
        Span::styled("session", self.theme.muted).render(label, buf);
        let width = usize::from(self.pitch - 1);
        let labels = self
            .axis
            .iter()
            .map(|label| Span::styled(format!("{:^width$} ", label.content), label.style));
        Line::from_iter(labels).render(axis, buf);
    }
}
