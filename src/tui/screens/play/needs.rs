//! What would earn the next point, in type that can be read across a table.

use ratatui::macros::{line, span};
use ratatui::prelude::*;

use crate::report::players::Need;
use crate::rules::Award;
use crate::tui::widgets::{Font, Ui, cells, ellipsize, middle};

/// Each need has a line, and the nearest get large type over it while there is room.
pub fn draw_needs(award: &Award, area: Rect, ui: &mut Ui) {
    let needs = Need::all(award);
    let mut text = Text::default();
    if needs.is_empty() {
        text.push_line(span!(ui.theme.earned.bold(); "★ Every roll's point is earned ★"));
    }
    let nearest = needs.iter().filter(|need| need.is_near == needs[0].is_near);
    let room = area.height.saturating_sub(cells(needs.len()));
    let fitting = |font: Font| {
        let narrow =
            nearest.clone().take_while(|need| font.width(need.headline.len()) <= area.width);
        narrow.count().min((room / font.glyph.height).into())
    };
    let font =
        if fitting(Font::FULL) == nearest.clone().count() { Font::FULL } else { Font::SMALL };
    let large = fitting(font);
    let has_gaps = cells(large) * font.glyph.height + cells(needs.len()) <= room;
    for (index, need) in needs.iter().enumerate() {
        let colour = ui.theme.set(need.set);
        text.extend((has_gaps && index > 0).then(Line::default));
        let mut lead = format!("{} needs {}  ", need.set, need.lacking);
        if index < large {
            text.extend(font.text(&need.headline, colour));
            lead.truncate(if need.is_near { 0 } else { lead.len() });
        }
        let style = if need.is_near { ui.theme.earned.bold() } else { ui.theme.muted };
        let line = line![span!(style; "+{} SP  ", need.points), span!(colour.bold(); lead)];
        let skills = ellipsize(&need.skills, area.width.saturating_sub(cells(line.width())));
        text.push_line(line + Span::raw(skills));
    }
    let area = middle(area, cells(text.height()));
    ui.draw(text.centered(), area);
}
