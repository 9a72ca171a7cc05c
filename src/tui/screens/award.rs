//! The award: what the session that has just ended gave each hero, and what they can buy with it.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use crate::campaign::Campaign;
use crate::report::HeroSummary;
use crate::rules::{Currency, Points};
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input};
use crate::tui::screens::panels::award_figures;
use crate::tui::screens::spending;
use crate::tui::theme::filled;
use crate::tui::widgets::figures::{Figure, Figures};
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::on_border;
use crate::tui::widgets::page::Tiles;
use crate::tui::widgets::points_card::{self, PointsCard};
use crate::tui::widgets::text::ellipsize;

/// The screen's heights from which the banner has figures, and larger ones.
const HEIGHT_WITH_FIGURES: u16 = 15;
const HEIGHT_WITH_LARGE_FIGURES: u16 = 38;

#[derive(Debug, Clone, Default)]
pub struct Award {
    /// The row that is kept in view, when the party does not fit.
    scroll: usize,
}

pub fn session(campaign: &Campaign) -> usize {
    campaign.last_ended().unwrap_or(0)
}

pub fn hints(ctx: &Context) -> Vec<Hint> {
    let hints = [
        (Action::Ledger, "spend the points"),
        (Action::CopyRecap, "copy recap"),
        (Action::Back, "back to play"),
        (Action::Undo, "undo"),
        (Action::BigView, "big"),
    ];
    hints.map(|(action, label)| ctx.hint(action, label)).into()
}

impl Award {
    fn layout(&self, heroes: usize, ctx: &Context) -> (Rect, Tiles) {
        let banner = match ctx.area.height {
            HEIGHT_WITH_LARGE_FIGURES.. => 11,
            HEIGHT_WITH_FIGURES.. => 7,
            _ => 3,
        };
        let [banner, cards] = ctx.area.layout(&Layout::vertical([Length(banner), Fill(1)]));
        (
            banner,
            Tiles::cards(cards, points_card::MIN_SIZE, points_card::ASPECT, heroes, self.scroll),
        )
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        match input {
            Input::Move(motion) | Input::Wheel(_, motion) => {
                let heroes = HeroSummary::all(ctx.editor, session(ctx.campaign())).len();
                let page = self.layout(heroes, ctx).1.areas.len().max(1);
                self.scroll = motion.step(self.scroll / page, heroes.div_ceil(page)) * page;
                Command::Nothing
            }
            Input::Back => Command::Back,
            Input::Digit(_) => {
                Command::refuse("the session has ended, and a digit does nothing on its award")
            }
            Input::Pick(_)
            | Input::Pair(..)
            | Input::Toggle
            | Input::Choose
            | Input::TakeBack
            | Input::Click(_) => Command::Nothing,
        }
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        let summaries = HeroSummary::all(ctx.editor, session(ctx.campaign()));
        let (banner, tiles) = self.layout(summaries.len(), ctx);
        render_banner(banner, &summaries, ctx, buf);
        for (slot, &(index, area)) in tiles.areas.iter().enumerate() {
            let more = if slot + 1 == tiles.areas.len() { tiles.label() } else { String::new() };
            card(&summaries[index], more, ctx).render(area, buf);
        }
    }
}

fn render_banner(area: Rect, summaries: &[HeroSummary], ctx: &Context, buf: &mut Buffer) {
    let (campaign, theme) = (ctx.campaign(), ctx.theme);
    let index = session(campaign);
    let session = &campaign.sessions()[index];
    let what = if session.ends_adventure() { "and the adventure have" } else { "has" };
    let title = on_border(
        format!(" ★ Session {} {what} ended ★ ", campaign.number(index)),
        filled(theme.earned),
    );
    let (figures, reason, whom) = if session.options.games.one_ring()
        || session.award(None).total() != Points::default()
    {
        let reasons = session
            .award(None)
            .total()
            .nonzero()
            .map(|(currency, _)| session.award(None).reason(currency));
        (
            award_figures(session, ctx),
            reasons.dedup().join(" · "),
            " Awarded to every hero who was here ",
        )
    } else {
        let xp: i64 = summaries.iter().map(|summary| summary.award[Currency::XP]).sum();
        let passes = Figure {
            number: session.passes().to_string(),
            unit: "passed".into(),
            style: theme.success,
        };
        let xp =
            (xp > 0).then(|| Figure { number: xp.to_string(), unit: "XP".into(), style: theme.xp });
        (
            Figures([passes].into_iter().chain(xp).collect()),
            session.options.method.to_string(),
            " Awarded across the party ",
        )
    };
    let block = Block::bordered()
        .border_type(BorderType::Double)
        .border_style(theme.earned)
        .title(Line::from(title).centered())
        .title_bottom(Line::from(on_border(whom.into(), Style::new())).centered());
    let inner = block.inner(area);
    block.render(area, buf);
    let [words, large] =
        inner.layout(&Layout::vertical([Length((inner.height > 1).into()), Fill(1)]));
    figures.render(large, buf);
    Line::styled(ellipsize(&reason, words.width), theme.muted).centered().render(words, buf);
}

fn card<'a>(summary: &HeroSummary, more: String, ctx: &Context<'a>) -> PointsCard<'a> {
    let card = spending::card(summary.hero, ctx);
    let reasons = summary.reasons.iter().rev().filter(|_| ctx.campaign().games().how());
    let remarks =
        [&card.remarks].into_iter().chain(reasons).filter(|remark| !remark.is_empty()).join(", ");
    let notes = [
        ctx.campaign().has_died(summary.hero).then_some("† died"),
        (!summary.present).then_some("absent"),
        (!more.is_empty()).then_some(more.as_str()),
    ];
    PointsCard {
        gained: summary.award,
        remarks,
        footnote: notes.into_iter().flatten().join(" · "),
        ..card
    }
}
