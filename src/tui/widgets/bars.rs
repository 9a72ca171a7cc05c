//! Bar charts with a bar for each session, stacked over one axis.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Bar, BarChart, BarGroup};

use super::page::Tiles;
use super::text::cells;
use crate::tui::theme::{Theme, filled};

/// The columns at either side of the bars.
pub const LABEL_WIDTH: u16 = 11;
pub const TOTAL_WIDTH: u16 = 6;

/// One chart of the stack.
pub struct Strip {
    pub label: Line<'static>,
    /// The values by session, in each colour. Several series stand side by side.
    pub series: Vec<(Vec<i64>, Style)>,
    pub total: String,
}

pub struct SessionBars<'a> {
    pub strips: Vec<Strip>,
    /// The value at the top of every strip.
    pub max: i64,
    /// A level to draw a line at, behind the bars.
    pub reference: Option<i64>,
    pub axis: Vec<Span<'a>>,
    /// The columns that one session takes.
    pub pitch: u16,
    pub theme: &'a Theme,
}

fn columns(area: Rect) -> [Rect; 3] {
    area.layout(&Layout::horizontal([Length(LABEL_WIDTH), Fill(1), Length(TOTAL_WIDTH)]))
}

impl SessionBars<'_> {
    fn render_strip(&self, strip: &Strip, area: Rect, buf: &mut Buffer) {
        let [label, plot, total] = columns(area);
        let bottom = |area: Rect| area.rows().next_back().unwrap_or(area);
        (&strip.label).render(bottom(label), buf);
        strip.total.as_str().bold().into_right_aligned_line().render(bottom(total), buf);

        // The tallest bar stops short of the strip above, so that two never fuse.
        let eighths = 8 * i64::from(plot.height);
        let headroom = if self.strips.len() > 1 { eighths.min(24) / 4 } else { 0 };
        let height = |value: i64| {
            (value.clamp(0, self.max) * (eighths - headroom) / self.max.max(1))
                .max((value > 0).into())
        };
        if let Some(row) =
            self.reference.and_then(|level| plot.rows().rev().nth((height(level) / 8) as usize))
        {
            let (name, line) =
                (columns(Rect { y: row.y, height: 1, ..area })[0], "▁".repeat(row.width.into()));
            Span::styled(line, self.theme.muted).render(row, buf);
            Span::styled("the book", self.theme.muted).render(name, buf);
        }
        let bar_width = (self.pitch - 1) / cells(strip.series.len());
        let groups = (0..self.axis.len()).map(|session| {
            let bars = strip.series.iter().map(|(values, style)| {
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

        chart.group_gap(self.pitch - bar_width * cells(strip.series.len())).render(plot, buf);
    }
}

impl Widget for SessionBars<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let [body, axis] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        let rows = cells(self.strips.len()).clamp(1, body.height.max(1));
        let [_, body] =
            body.layout(&Layout::vertical([Fill(1), Length(body.height / rows * rows)]));
        for (index, area) in Tiles::new(body, 1, rows, self.strips.len(), 0).areas {
            self.render_strip(&self.strips[index], area, buf);
        }
        let [label, axis, _] = columns(axis);
        Span::styled("session", self.theme.muted).render(label, buf);
        let width = usize::from(self.pitch - 1);
        let labels = self
            .axis
            .iter()
            .map(|label| Span::styled(format!("{:^width$} ", label.content), label.style));
        Line::from_iter(labels).render(axis, buf);
    }
}
