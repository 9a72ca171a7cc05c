//! A hero's points, and what they could buy with them.

use std::cmp::Reverse;

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Paragraph, Row, Table};

use super::figures::Font;
use super::text::{cells, ellipsize, wrapped_within};
use super::{caption, middle, panel};
use crate::campaign::NextRank;
use crate::report::players::HeroView;
use crate::rules::Currency;
use crate::text::counted;
use crate::tui::theme::Theme;

pub const MIN_SIZE: Size = Size::new(15, 6);
/// Columns to a row: the card is upright, to hold a list.
pub const ASPECT: u16 = 1;
const WIDTH_WITH_PRICES: u16 = 17;
/// The rows that are kept for the purchases before the balances go into large type.
const MIN_PURCHASE_ROWS: u16 = 7;

pub struct PointsCard<'a> {
    pub hero: HeroView,
    pub currencies: &'a [Currency],
    pub footnote: String,
    pub theme: &'a Theme,
}

impl PointsCard<'_> {
    fn render_balance(&self, area: Rect, currency: Currency, buf: &mut Buffer) {
        let balance = self.hero.balance[currency];
        let (number, style) = (balance.to_string(), self.theme.balance(currency, balance));
        let width = Font::SMALL.width(number.len());
        let large = area.height > 1 && width + 3 <= area.width;
        let [figure, words] =
            area.layout(&Layout::horizontal([Length(if large { width + 1 } else { 0 }), Fill(1)]));
        Font::SMALL.text(&number, style).render(figure, buf);
        let unit = if large { currency.to_string() } else { format!("{number} {currency}") };
        Span::styled(unit, style).render(middle(words, 1), buf);
    }

    /// Deals the rows out to the currencies in turn, passing over any that has enough.
    fn share_rows(&self, rows: usize) -> Vec<usize> {
        let needs = self.currencies.iter().map(|&currency| {
            let affordable = self.hero.next_ranks.iter().filter(|next| next.shortfall == 0);
            affordable
                .filter(|next| next.price.is_some_and(|price| price.currency == currency))
                .count()
                .max(1)
        });
        let needs = needs.collect_vec();
        let turns = (0..rows)
            .cartesian_product(0..needs.len())
            .filter(|&(round, index)| round < needs[index]);
        let dealt = turns.take(rows).counts_by(|(_, index)| index);
        (0..needs.len()).map(|index| dealt.get(&index).copied().unwrap_or(1)).collect()
    }

    /// The dearest ranks within reach in one currency, or else the nearest one out of it.
    fn purchases(&self, currency: Currency, room: usize) -> Vec<Row<'static>> {
        let priced = self.hero.next_ranks.iter().filter_map(|next| {
            Some((next, next.price.filter(|price| price.currency == currency)?))
        });
        let (within_reach, beyond): (Vec<_>, Vec<_>) =
            priced.partition(|(next, _)| next.shortfall == 0);
        let row = |next: &NextRank, amount: Span<'static>| {
            Row::new([
                Line::from(next.talent.at(next.rank + 1)),
                Line::from(amount).right_aligned(),
            ])
        };
        if within_reach.is_empty() {
            let nearest = beyond.into_iter().min_by_key(|(next, _)| next.shortfall);
            let words = nearest.map(|(next, _)| format!("{} {currency} short", next.shortfall));
            return words
                .map(|words| Row::new([words]).style(self.theme.muted))
                .into_iter()
                .collect();
        }
        if room == 1 && within_reach.len() > 1 {
            return vec![Row::new([format!("{} {currency} ranks", within_reach.len())])];
        }
        let shown = if within_reach.len() > room { room - 1 } else { room };
        let more = (within_reach.len() > shown).then(|| {
            Row::new([format!("+{} more", within_reach.len() - shown)]).style(self.theme.muted)
        });
        let dearest =
            within_reach.into_iter().sorted_by_key(|(_, price)| Reverse(price.amount)).take(shown);
        let style = self.theme.currency(currency);
        dearest
            .map(|(next, price)| row(next, Span::styled(price.amount.to_string(), style)))
            .chain(more)
            .collect()
    }
}

impl Widget for PointsCard<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        panel(ellipsize(&self.hero.name, area.width.saturating_sub(4)), theme.heroes, false, theme)
            .title_bottom(caption(&self.footnote, theme.muted))
            .render(area, buf);
        let inner = area.inner(Margin::new(if area.width >= 20 { 2 } else { 1 }, 1));
        let count = cells(self.currencies.len());
        let large = inner.width >= WIDTH_WITH_PRICES
            && inner.height >= count * Font::SMALL.glyph.height + MIN_PURCHASE_ROWS;
        let height = if large { Font::SMALL.glyph.height } else { 1 };
        let marks = (self.hero.marks > 0)
            .then(|| format!("{} on the card", counted(self.hero.marks, "mark", "marks")));
        let remarks =
            wrapped_within(&marks.unwrap_or_default(), inner.width, (inner.height / 4).max(1));
        let [balances, below, purchases] = inner.layout(&Layout::vertical([
            Length(count * height),
            Length(cells(remarks.len())),
            Fill(1),
        ]));
        for (area, &currency) in balances
            .layout_vec(&Layout::vertical(vec![height; count.into()]))
            .into_iter()
            .zip(self.currencies)
        {
            self.render_balance(area, currency, buf);
        }
        Paragraph::new(remarks).style(theme.muted).render(below, buf);

        let gap = u16::from(purchases.height > count + 2);
        if purchases.height > count {
            let rooms = self.share_rows((purchases.height - 1 - gap).into());
            let rows = self
                .currencies
                .iter()
                .zip(rooms)
                .flat_map(|(&currency, room)| self.purchases(currency, room));
            let can_buy =
                self.hero.next_ranks.iter().any(|next| next.price.is_some() && next.shortfall == 0);
            let head = if can_buy {
                Row::new(["Can buy"]).style(theme.success.bold())
            } else {
                Row::new(["Next rank"])
            };
            let price_width = if inner.width >= WIDTH_WITH_PRICES { 3 } else { 0 };
            Widget::render(
                Table::new(rows, [Fill(1), Length(price_width)]).header(head.top_margin(gap)),
                purchases,
                buf,
            );
        }
    }
}
