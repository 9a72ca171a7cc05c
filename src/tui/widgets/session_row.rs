//! One session in the Timeline's list.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use super::text::{cells, ellipsize};
use crate::rules::{Currency, Games, Points};
use crate::tui::theme::Theme;

/// The columns for a session's XP and method.
pub const XP_WIDTH: u16 = 9;
const AWARD_WIDTH: u16 = 6;
const ROOM_FOR_DATE_AND_TITLE: u16 = 24;

pub struct SessionRow<'a> {
    pub number: i64,
    /// That of the longest number in the list.
    pub number_width: u16,
    pub ends_adventure: bool,
    /// None for the open session.
    pub date: Option<Date>,
    pub title: &'a str,
    /// Which figures have a column.
    pub games: Games,
    pub award: Points,
    /// What the party earned, and by which method, if the session had HOW.
    pub xp: Option<(i64, &'a str)>,
    pub theme: &'a Theme,
}

impl Widget for SessionRow<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (theme, one_ring, how) = (self.theme, self.games.one_ring(), self.games.how());
        let [number, sign, words, figures] = area.layout(&Layout::horizontal([
            Length(self.number_width),
            Length(1),
            Fill(1),
            Length(1 + AWARD_WIDTH * u16::from(one_ring) + XP_WIDTH * u16::from(how)),
        ]));
        Line::from(self.number.to_string()).right_aligned().render(number, buf);
        if self.ends_adventure && how {
            Span::styled("◆", theme.xp).render(sign, buf);
        }

        let date = self.date.map_or("open".into(), |date| date.strftime("%e %b %y").to_string());
        let has_date = self.title.is_empty() || words.width >= ROOM_FOR_DATE_AND_TITLE;
        let date = if has_date { format!("{date:>9} ") } else { String::new() };
        let title = ellipsize(self.title, words.width.saturating_sub(cells(date.len())));
        Line::from(vec![Span::styled(date, theme.muted), title.into()]).render(words, buf);

        let award = [Currency::SP, Currency::AP].into_iter().filter(|_| one_ring).map(|currency| {
            Span::styled(format!("{:>3}", self.award[currency]), theme.currency(currency))
        });
        let xp = self.xp.into_iter().flat_map(|(xp, method)| {
            [Span::styled(format!("{xp:>4} "), theme.xp), Span::styled(method, theme.muted)]
        });
        Line::from_iter(award.chain(xp)).render(figures, buf);
    }
}
