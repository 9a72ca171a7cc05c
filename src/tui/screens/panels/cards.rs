//! The heroes' index cards in Heroes & Other Worlds.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::{line, row};
use ratatui::prelude::*;
use ratatui::widgets::{LineGauge, Table};

use super::session::{Panel, Panels};
use crate::campaign::{Account, Event, HeroId};
use crate::rules::Currency;
use crate::text::counted;
use crate::tui::keys::{Action, Item, Target};
use crate::tui::widgets::*;

pub const CARD_SIZE: Size = Size::new(13, 6);
/// A card this short still shows its marks and their sum.
pub const CRAMPED_CARD_HEIGHT: u16 = 4;
/// Columns to a row, for the shape of an index card.
const ASPECT: u16 = 3;
const HEIGHT_WITH_GAUGE: u16 = 12;

impl Panels<'_> {
    /// The heroes as cards or as a roster, whichever the games call for.
    pub fn draw_heroes(&self, area: Rect, ui: &mut Ui) {
        if !self.has_cards() || self.heroes.is_empty() {
            return self.draw_roster(area, ui);
        }
        let tiles = Tiles::cards(area, CARD_SIZE, ASPECT, self.heroes.len(), self.hero_row());
        let account = |row: usize| self.ctx.editor.ledger().account(self.heroes[row]);
        // Every card has the font that fits the fullest, so that they can be compared.
        let fullest = tiles.areas.iter().map(|&(row, _)| account(row).marks).max().unwrap_or(0);

        let attendance = self.session.attendance();
        for &(row, area) in &tiles.areas {
            let (hero, account) = (self.heroes[row], account(row));
            let footnote = match attendance.present().contains(&hero) {
                _ if attendance.dead.contains(&hero) => "† died".into(),
                false => "absent".into(),
                true => tiles.footnote(row),
            };
            let face = self.draw_card(hero, account, footnote, area, ui);
            if self.session.options.method.uses_marks() {
                let font = TallyFont::fitting(fullest, face.as_size());
                ui.draw(Tally { marks: account.marks, font, colour: ui.theme.xp }, face);
            } else {
                self.draw_tests(hero, account, face, ui);
            }
        }
    }

    /// Draws all but the face of a card, and returns the room for that.
    fn draw_card(
        &self,
        hero: HeroId,
        account: Account,
        footnote: String,
        area: Rect,
        ui: &mut Ui,
    ) -> Rect {
        let options = &self.session.options;
        let (marks, banked) = (account.marks, account.balance()[Currency::XP]);
        let (rate, xp, price) = (options.xp_per_mark, options.cash(marks), options.step_cost.get());
        let picked = self.is_focused(Panel::Heroes);
        let key = match &*ui
            .digit(self.seats.seat_of(hero).filter(|_| !self.ctx.watching), false)
            .content
        {
            " " => String::new(),
            digit if picked => digit.into(),
            digit => format!("{}{digit}", self.ctx.label(Action::Heroes)),
        };
        let (distance, style) = match account.xp_to_bonus(options) {
            _ if !footnote.is_empty() => ([footnote.clone(), footnote], ui.theme.muted),
            _ if banked >= price => {
                (["can buy a bonus", "can buy"].map(String::from), ui.theme.success)
            }
            0 => (["a bonus once cashed", "+1 if cashed"].map(String::from), ui.theme.success),
            short => ([format!("{short} XP to a bonus"), format!("{short} to go")], ui.theme.muted),
        };
        let distance = caption(first_that_fits(area.width.saturating_sub(4), distance), style);
        let name = self.short_name(hero, area.width.saturating_sub(5 + widest([&key])));
        let block =
            ui.keyed_panel(&key, name, ui.theme.xp, picked && self.heroes[self.hero_row()] == hero);
        ui.draw(block.title_bottom(distance), area);
        ui.on_click(area, Target::Item(Item::Hero(hero)));

        let has_sum = marks > 0 || options.method.uses_marks();
        let shown = [has_sum, area.height > CRAMPED_CARD_HEIGHT, area.height >= HEIGHT_WITH_GAUGE];
        let [sum, bank, gauge] = shown.map(|is_shown| Length(is_shown.into()));
        // A stroke next to the border would read as part of it.
        let [face, sum, bank, gauge] =
            vertical(area.inner(Margin::new(2, 1)), [Fill(1), sum, bank, gauge]);
        let sums = [
            format!("{} × {rate} = {xp} XP", counted(marks, "mark")),
            format!("{marks} × {rate} = {xp} XP"),
            format!("{marks}×{rate}={xp} XP"),
            format!("{marks}×{rate}={xp}"),
            format!("={xp} XP"),
        ];
        ui.draw(first_that_fits(sum.width, sums).bold(), sum);
        let words =
            first_that_fits(bank.width, [format!("banked {banked} XP"), format!("{banked} XP")]);
        ui.draw(ui.muted(words), bank);
        let bar = LineGauge::default().ratio(((banked + xp) as f64 / price as f64).clamp(0.0, 1.0));
        let bar = bar.label("").filled_symbol("━").filled_style(ui.theme.xp);
        ui.draw(bar.unfilled_style(ui.theme.muted), gauge);
        face
    }

    /// The session's XP, and what earned how much of it, newest first.
    fn draw_tests(&self, hero: HeroId, account: Account, area: Rect, ui: &mut Ui) {
        let height = if area.height >= 7 { Font::SMALL.glyph.height + 1 } else { 1 };
        let [top, list] = vertical(area, [Length(height), Fill(1)]);
        let earned =
            account.earned - self.ctx.editor.ledger_before(self.index).account(hero).earned;
        ui.draw(Figure::new(format!("+{}", earned[Currency::XP]), "XP", ui.theme.xp), top);
        let card = self.session.card(hero).into_iter().rev();
        let entries = card.filter_map(|(event, earning)| Some((in_brief(event)?, earning.xp())));
        let rows = entries.take(list.height.into()).enumerate().map(|(index, (what, xp))| {
            let xp = if xp > 0 { format!("+{xp}") } else { String::new() };
            let style = if index == 0 { Style::new() } else { ui.theme.muted };
            row![what, line![xp].right_aligned()].style(style)
        });
        ui.draw(Table::new(rows, [Fill(1), Length(3)]), list);
    }
}

fn in_brief(event: &Event) -> Option<String> {
    if let Event::Feat { what, .. } = event {
        return Some(format!("• {what}"));
    }
    let test = event.test()?;
    let (sign, verdict) = if test.passed() { ('✓', "pass") } else { ('✗', "fail") };
    let details = test.details();
    Some(format!("{sign} {}", if details.is_empty() { verdict } else { &details }))
}
