//! The link to the players' page, as a QR code and as text.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::{Clear, Paragraph, Wrap};

use crate::text::counted;
use crate::tui::context::{Context, Sharing};
use crate::tui::keys::Action;
use crate::tui::widgets::middle;
use crate::tui::widgets::text::{cells, widest};

/// A camera needs black on white, whatever the theme.
const INK: Style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(231));
const WORDS_WIDTH: u16 = 34;

pub fn render(Sharing { link, watching }: &Sharing, ctx: &Context, buf: &mut Buffer) {
    let code = QrCode::with_error_correction_level(link, EcLevel::L);
    let code = code.map(|code| code.render::<Dense1x2>().build()).unwrap_or_default();
    let (area, size) =
        (ctx.above_line(), Size::new(widest(code.lines()), cells(code.lines().count())));
    Clear.render(area, buf);
    let link_height = widest([link]).div_ceil(area.width.max(1));
    let fits = size.width <= area.width && size.height + link_height <= area.height;
    let [top, bottom] = middle(area, size.height + link_height)
        .layout(&Layout::vertical([Fill(1), Length(link_height)]));
    let columns = Layout::horizontal([
        Length(if fits { size.width } else { 0 }),
        Constraint::Max(WORDS_WIDTH),
    ]);
    let [picture, words] = top.layout(&columns.flex(Flex::Center).spacing(3));
    Paragraph::new(code).style(INK).render(picture, buf);
    let lines = vec![
        Line::styled("The table, on every phone", ctx.theme.accent.bold()),
        Line::default(),
        if fits {
            "Join this laptop's Wi-Fi, and scan the code."
        } else {
            "Make this window larger for a code to scan."
        }
        .into(),
        Line::default(),
        format!("{} watching", counted(*watching as i64, "phone", "phones")).bold().into(),
        Line::default(),
        Line::styled(
            format!(
                "{} goes back, and sharing stays on. “share off” stops it, and “share new” changes the link.",
                ctx.keymap.key(Action::Back)
            ),
            ctx.theme.muted,
        ),
    ];
    Paragraph::new(lines).wrap(Wrap { trim: true }).render(middle(words, 12), buf);
    Paragraph::new(link.as_str()).centered().wrap(Wrap { trim: true }).render(bottom, buf);
}
