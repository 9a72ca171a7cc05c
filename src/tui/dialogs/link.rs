//! The link to the players' page, as a QR code and as text.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::Flex;
use ratatui::macros::{span, text};
use ratatui::prelude::*;
use ratatui::widgets::{Clear, Paragraph, Wrap};

use crate::text::counted;
use crate::tui::context::Sharing;
use crate::tui::keys::Action;
use crate::tui::widgets::{Ui, cells, middle, vertical, widest};

/// A camera needs black on white, whatever the theme.
const INK: Style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(231));
const WORDS_WIDTH: u16 = 34;
const STAYS_ON: &str = "sharing stays on. “share off” stops it, and “share new” changes the link.";

pub fn draw(Sharing { link, watching }: &Sharing, area: Rect, ui: &mut Ui) {
    let code = QrCode::with_error_correction_level(link, EcLevel::L);
    let code = code.map_or_default(|code| code.render::<Dense1x2>().build());
    let size = Size::new(widest(code.lines()), cells(code.lines().count()));
    let link_height = widest([link]).div_ceil(area.width.max(1));
    let (width, advice) = match size.width <= area.width && size.height + link_height <= area.height
    {
        true => (size.width, "Join this laptop's Wi-Fi, and scan the code."),
        false => (0, "Make this window larger for a code to scan."),
    };
    let [top, bottom] =
        vertical(middle(area, size.height + link_height), [Fill(1), Length(link_height)]);
    let columns = Layout::horizontal([Length(width), Max(WORDS_WIDTH)]);
    let [picture, words] = top.layout(&columns.flex(Flex::Center).spacing(3));
    let title = span!(ui.theme.accent.bold(); "The table, on every phone");
    let count = format!("{} watching", counted(*watching, "phone")).bold();
    let keys = ui.muted(format!("{} goes back, and {STAYS_ON}", ui.keymap.key(Action::Back)));
    let text = text![title, "", advice, "", count, "", keys];
    ui.draw(Clear, area);
    ui.draw(Paragraph::new(code).style(INK), picture);
    ui.draw(Paragraph::new(text).wrap(Wrap { trim: true }), middle(words, 12));
    ui.draw(Paragraph::new(link.as_str()).centered().wrap(Wrap { trim: true }), bottom);
}
