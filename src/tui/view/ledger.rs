//! The heroes, and for one of them the balances, the ranks and every gain and cost.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::canvas::Canvas;
use super::panel::{List, Panel};
use super::space::{Cut, cells};
use super::totals;
use crate::campaign::{HeroId, NextRank, Talent};
use crate::report::amounts;
use crate::rules::one_ring::Ability;
use crate::tui::app::App;
use crate::tui::cursor::Pane;
use crate::tui::keys::Action;
use crate::tui::theme::Hue;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let Some(hero) = app.hero_in(Pane::Heroes) else {
        let inner = canvas.panel(area, Panel::new("Heroes", Hue::Moss));
        return canvas.placeholder(inner, &app.no_heroes());
    };
    if area.width < 72 || area.height < 12 {
        return match app.focus() {
            Some(Pane::Ranks) => ranks(canvas, area, app),
            Some(Pane::History) => history(canvas, area, app, hero),
            _ => heroes(canvas, area, app),
        };
    }
    let least = if area.height >= 34 && area.width >= 120 { 11 } else { 6 };
    let (top, bottom) =
        area.cut_top((cells(app.heroes().len()) + 2).min(area.height * 2 / 5).max(least));
    let left = (area.width * 2 / 5).clamp(38, 56);
    heroes(canvas, top.cut_left(left).0, app);
    account(canvas, top.cut_left(left).1, app, hero);
    ranks(canvas, bottom.cut_left(left).0, app);
    history(canvas, bottom.cut_left(left).1, app, hero);
}

fn heroes(canvas: &mut Canvas, area: Rect, app: &App) {
    let (campaign, heroes) = (app.campaign(), app.heroes());
    let panel = Panel::new("Heroes", Hue::Moss).focused(app.shows_focus(Pane::Heroes));
    let (roster, staying) = (campaign.open().roster(), campaign.open().staying());
    canvas.list(area, panel, List::of(app, Pane::Heroes, heroes.len()), |canvas, row, index| {
        let hero = heroes[index];
        let standing = match (staying.contains(&hero), roster.contains(&hero)) {
            (true, _) => amounts(app.editor.ledger().account(hero).balance(), campaign.games()),
            (false, true) => "retiring".into(),
            (false, false) => "retired".into(),
        };
        let (name, rest) =
            row.cut_left(row.width.saturating_sub(cells(standing.len()) + 1).max(10));
        canvas.text(
            name,
            vec![app.keymap.digit(index).bold(), " ".into(), campaign.name_of(hero).into()],
        );
        canvas.text_right(rest, canvas.dim(standing));
    });
}

fn account(canvas: &mut Canvas, area: Rect, app: &App, hero: HeroId) {
    let (account, games) = (app.editor.ledger().account(hero), app.campaign().games());
    let card = (games.how() && account.marks > 0)
        .then(|| format!("+{} XP on the card", account.card_value()));
    let inner = canvas.panel(
        area,
        Panel::new(app.campaign().name_of(hero), Hue::Teal).badge(card.unwrap_or_default()),
    );
    let (labels, columns) = inner.cut_left(8);
    let figures = inner.height >= 9;
    let lines =
        |area: Rect| if figures { area.cut_bottom(4).1 } else { area.middle(area.width, 4) };
    for (y, label) in (1..).zip(["Earned", "Spent", "Left"]) {
        canvas.text(lines(labels).row(y).cut_left(1).1, canvas.dim(label));
    }
    for (index, &currency) in games.currencies().iter().enumerate() {
        let column = columns.column_of(index, games.currencies().len());
        let left = account.balance()[currency];
        let rows = lines(column).middle(if figures { 10 } else { column.width - 1 }, 4);
        if figures {
            totals::figure(canvas, column.cut_top(1).1.cut_top(4).0, &left.to_string(), currency);
        } else {
            canvas.text_right(rows.row(0), canvas.strong(currency.into(), currency.to_string()));
        }
        canvas.text_right(rows.row(1), account.earned[currency].to_string());
        canvas.text_right(rows.row(2), account.spent[currency].to_string());
        let left = if left < 0 {
            canvas.strong(Hue::Ember, format!("debt {left}"))
        } else {
            left.to_string().bold()
        };
        canvas.text_right(rows.row(3), left);
    }
}

fn ranks(canvas: &mut Canvas, area: Rect, app: &App) {
    let offers = app.offers();
    let panel =
        Panel::new("Ranks", Hue::Gold).badge("next costs").focused(app.shows_focus(Pane::Ranks));
    canvas.list(area, panel, List::of(app, Pane::Ranks, offers.len()), |canvas, row, index| {
        let Some(NextRank { talent, rank, price, shortfall }) = &offers[index] else {
            canvas.text(row, canvas.ink(Hue::Teal, "+ New skill or spell"));
            return;
        };
        let (rest, verdict) = row.cut_right(10);
        let (rest, cost) = rest.cut_right(7);
        let (name, pips) = rest.cut_right(7);
        canvas.text(name, talent.to_string());
        let hue = match talent {
            Talent::OneRing(Ability::Skill(skill)) => skill.category().into(),
            Talent::OneRing(_) => Hue::Heather,
            Talent::How(_) => Hue::Teal,
        };
        let pips = pips.cut_left(1).1;
        if let Talent::OneRing(_) = talent {
            canvas.text(
                pips,
                vec![
                    canvas.ink(hue, "◆".repeat(*rank as usize)),
                    canvas.dim("◇".repeat((talent.top_rank() - rank) as usize)),
                ],
            );
        } else {
            canvas.text(pips, canvas.strong(hue, talent.rank_label(*rank)));
        }
        let Some(price) = price else {
            canvas.text_right(verdict, canvas.dim("top rank"));
            return;
        };
        canvas.text_right(cost, price.to_string());
        let words = if *shortfall == 0 {
            canvas.strong(Hue::Moss, "can buy")
        } else {
            canvas.dim(format!("{shortfall} short"))
        };
        canvas.text_right(verdict, words);
    });
}

fn history(canvas: &mut Canvas, area: Rect, app: &App, hero: HeroId) {
    let campaign = app.campaign();
    let list = List::of(app, Pane::History, app.len(Pane::History));
    // Rows are painted in order, so the history is opened once, at the first of them.
    let mut lines = None;
    let panel = Panel::new("Gains and costs", Hue::Teal)
        .badge("newest first")
        .focused(app.shows_focus(Pane::History));
    let number_width = campaign.open_number().to_string().len();
    let inner = canvas.list(area, panel, list, |canvas, row, index| {
        let Some(line) = lines.get_or_insert_with(|| app.editor.history(hero, index)).next() else {
            return;
        };
        let session =
            line.session.map_or("–".into(), |index| format!("#{}", campaign.number(index)));
        let date = line
            .date(campaign)
            .filter(|_| row.width >= 70)
            .map_or(String::new(), |date| date.strftime("%e %b %Y").to_string());
        let date_width = if row.width >= 70 { 13 } else { 0 };
        canvas.text(
            row,
            vec![
                canvas
                    .dim(format!("{session:<width$}{date:>date_width$}", width = number_width + 1)),
                canvas.strong(
                    line.currency.into(),
                    format!("{:>+5} {} ", line.amount, line.currency),
                ),
                line.reason(campaign).into(),
            ],
        );
    });
    if list.len == 0 {
        canvas.placeholder(
            inner,
            &format!(
                "Nothing yet. {} on the hero sets opening points.",
                app.keymap.key(Action::Revise)
            ),
        );
    }
}
