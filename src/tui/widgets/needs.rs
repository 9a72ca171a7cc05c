//! What would earn the next point, in type that can be read across a table.

use ratatui::prelude::*;

use super::figures::Font;
use super::middle;
use super::text::{cells, ellipsize};
use crate::report::players::Need;
use crate::tui::theme::Theme;

pub struct Needs<'a>(pub Vec<Need>, pub &'a Theme);

impl Widget for Needs<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(needs, theme) = &self;
        if needs.is_empty() {
            let done = Line::styled("★ Every roll's point is earned ★", theme.earned.bold());
            return done.centered().render(middle(area, 1), buf);
        }
        // Each has a line, and the nearest get large type over it while there is room.
        let nearest = needs.iter().filter(|need| need.is_near == needs[0].is_near);
        let is_roomy = cells(nearest.clone().count()) * Font::FULL.glyph.height
            + cells(needs.len())
            <= area.height
            && nearest.clone().all(|need| Font::FULL.width(need.headline.len()) <= area.width);
        let font = if is_roomy { Font::FULL } else { Font::SMALL };
        let glyph = font.glyph.height;
        let fitting = nearest.take_while(|need| font.width(need.headline.len()) <= area.width);
        let large =
            fitting.count().min((area.height.saturating_sub(cells(needs.len())) / glyph).into());
        let height = cells(large) * glyph + cells(needs.len());
        let gap = u16::from(height + cells(needs.len()) <= area.height);
        let mut rest = middle(area, height + gap * cells(needs.len() - 1));
        let mut take = |height: u16| {
            let taken = Rect { height: height.min(rest.height), ..rest };
            (rest.y, rest.height) = (taken.bottom(), rest.height - taken.height);
            taken
        };
        for (index, need) in needs.iter().enumerate() {
            let colour = theme.set(need.set);
            if index < large {
                font.text(&need.headline, colour).centered().render(take(glyph), buf);
            }
            let lead = if index < large && need.is_near {
                String::new()
            } else {
                format!("{} needs {}  ", need.set, need.lacking)
            };
            let pay = format!("+{} SP  ", need.points);
            let skills =
                ellipsize(&need.skills, area.width.saturating_sub(cells(lead.len() + pay.len())));
            let pay =
                Span::styled(pay, if need.is_near { theme.earned.bold() } else { theme.muted });
            Line::from(vec![pay, Span::styled(lead, colour.bold()), skills.into()])
                .centered()
                .render(take(1), buf);
            take(gap);
        }
    }
}
