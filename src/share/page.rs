//! The players' view as HTML. maud escapes every name and story.

use itertools::Itertools;
use maud::{DOCTYPE, Html, html};
use strum::VariantArray;

use crate::campaign::HeroId;
use crate::report::players::{DeedList, HeroView, Need, PlayersView, Stage};
use crate::rules::one_ring::{Cell, Grid, Set, Tick};
use crate::rules::{Points, SetAward};
use crate::text::counted;

const STYLE: Html = Html::from_already_escaped_const(include_str!("../../assets/page.css"));
pub const SCRIPT: &str = include_str!("../../assets/page.js");
/// More marks than this are only counted.
const MOST_DRAWN: i64 = 60;

pub struct Page {
    view: PlayersView,
    /// The sections that are the same on every phone.
    shared: Html,
}

impl Page {
    pub fn of(view: PlayersView) -> Self {
        let stage = view.stage;
        let shared = html! {
            @match stage {
                Stage::Play => (needs(&view.needs)),
                Stage::Review | Stage::Award => (award(&view)),
                Stage::Spending => {},
            }
            @if stage != Stage::Spending {
                @if let Some((boxes, sets)) = &view.grid { (grid(boxes, sets)) }
                @if !view.lists.is_empty() { section #deeds { @for list in &view.lists { (deeds(list)) } } }
            }
            section #heroes aria-label="Heroes" { @for hero in &view.heroes { (card(hero, &view)) } }
        };
        Self { view, shared }
    }

    pub fn whole(&self, secret: &str, hero: Option<HeroId>) -> String {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.view.campaign) }
                    link rel="icon" href="data:,";
                    style { (STYLE) }
                    script defer src={ "/" (secret) "/page.js" } {}
                }
                body {
                    p #stale role="alert" hidden { "Out of date. Looking for the GM's laptop…" }
                    main { (Html::from_already_escaped(self.contents(hero))) }
                    p #news .unseen role="status" {}
                }
            }
        }
        .into()
    }

    /// What changes, with this hero's sheet. It is one line, as an event must be.
    pub fn contents(&self, hero: Option<HeroId>) -> String {
        let view = &self.view;
        let own = view.heroes.iter().find(|one| Some(one.id) == hero);
        let contents = html! {
            header #top {
                h1 { (view.campaign) }
                p { (view.heading) " · " b { (view.stage) } }
                @if let Some(hero) = own { a href="#sheet" { (hero.name) ": " (amounts(hero.balance, view)) } }
            }
            (self.shared)
            @if let Some(hero) = own { (sheet(hero, view)) }
        };
        contents.into_string().replace(['\r', '\n'], " ")
    }
}

fn amounts(points: Points, view: &PlayersView) -> Html {
    html! { @for &currency in view.currencies { span class=(currency) { b { (points[currency]) } " " (currency) } " " } }
}

fn needs(needs: &[Need]) -> Html {
    let has_near = needs.iter().any(|need| need.is_near);
    html! {
        @if !needs.is_empty() {
            section #needs {
                h2 { @if has_near { "One roll from a point" } @else { "Still needed" } }
                @for need in needs {
                    div .need .near[need.is_near] .(need.set) {
                        p { b { (need.set) } " " span .pay { "+" (need.points) " SP" } }
                        p .what { (need.lacking) }
                        @if need.is_near || !has_near { p .quiet { (need.skills) } }
                    }
                }
            }
        }
    }
}

fn award(view: &PlayersView) -> Html {
    html! {
        @if view.award != Points::default() || view.grid.is_some() {
            section #award {
                h2 { @if view.stage == Stage::Award { "Everyone who was here gains" } @else { "As it stands, everyone here gains" } }
                p { @for &currency in view.currencies { span class=(currency) { b { "+" (view.award[currency]) } " " (currency) } " " } }
            }
        }
    }
}

fn grid(grid: &Grid, sets: &[SetAward]) -> Html {
    let pay = |set: &SetAward| html! { @if set.progress.is_complete() { span .pay { "★ +" (set.points) " SP" } } };
    html! {
        section #grid {
            h2 { "Skill rolls" }
            table {
                tr { td {} @for tick in Tick::VARIANTS { th scope="col" { (tick) } } }
                @for set in sets {
                    @if let Set::Row(category) = set.progress.set {
                        tr class=(category) {
                            th scope="row" { (category) (pay(set)) }
                            @for &tick in Tick::VARIANTS {
                                @let cell = Cell { category, tick };
                                td { (tick_box(&cell.to_string(), grid.is_ticked(cell), grid.would_score(cell))) }
                            }
                        }
                    } @else if set.progress.is_complete() {
                        tr { td colspan="4" {} th { (pay(set)) } }
                    }
                }
            }
        }
    }
}

fn tick_box(name: &str, ticked: bool, scores: bool) -> Html {
    let (sign, state) = if ticked {
        ("✓", "ticked")
    } else if scores {
        ("+", "would score")
    } else {
        ("", "open")
    };
    html! { span .box .on[ticked] .scores[scores] data-name=(name) role="img" aria-label=(state) { (sign) } }
}

fn deeds(list: &DeedList) -> Html {
    html! {
        div class=(list.currency) {
            h2 { (list.title) @if let Some(points @ 1..) = list.points { " " span .pay { "★ +" (points) " " (list.currency) } } }
            ul {
                @for item in &list.items {
                    li { (tick_box(&item.label, item.ticked, false)) span { (item.label) @if !item.story.is_empty() { i { (item.story) } } } }
                }
            }
        }
    }
}

/// Strokes in fives, each fifth across the other four.
fn tally(marks: i64) -> Html {
    const STROKES: [&str; 5] =
        ["M7 4l-1 32", "M16 3v33", "M25 4l1 31", "M35 3l-1 33", "M1 30L40 9"];
    html! {
        span .tally aria-hidden="true" {
            @for first in (0..marks.min(MOST_DRAWN)).step_by(5) {
                svg viewBox="0 0 42 40" { path d=(STROKES[..(marks - first).min(5) as usize].concat()) {} }
            }
        }
    }
}

fn card(hero: &HeroView, view: &PlayersView) -> Html {
    let tonight = hero.tonight.as_ref().filter(|_| view.stage != Stage::Spending);
    let gains = tonight
        .filter(|_| view.stage != Stage::Play)
        .map_or(Points::default(), |tonight| tonight.award);
    let can_buy = hero.next_ranks.iter().filter(|next| next.price.is_some() && next.shortfall == 0);
    html! {
        a .card href={ "?hero=" (hero.id.0) "#sheet" } data-hero=(hero.id.0) {
            h3 { (hero.name) @if tonight.is_some_and(|tonight| !tonight.present) { " " small { "absent" } } }
            @if hero.marks > 0 || view.has_marks && view.stage == Stage::Play {
                div .marks .on[hero.marks > 0] data-name={ (hero.name) ": " (counted(hero.marks, "mark")) } {
                    (tally(hero.marks))
                    p { (counted(hero.marks, "mark")) " = " (hero.marks_xp) " XP" }
                }
            }
            p { (amounts(hero.balance, view)) }
            @if gains != Points::default() {
                p .pay { (gains.nonzero().map(|(currency, amount)| format!("+{amount} {currency}")).join(", ")) " tonight" }
            }
            @if let Some(tonight) = tonight.filter(|_| view.stage != Stage::Play || !view.has_marks) { p .quiet { (tonight.reasons.join(", ")) } }
            @if view.stage == Stage::Spending {
                p .quiet { (counted(can_buy.count(), "rank")) " within reach" }
            }
        }
    }
}

fn sheet(hero: &HeroView, view: &PlayersView) -> Html {
    html! {
        section #sheet {
            h2 { (hero.name) @if !hero.player.is_empty() { " " small { (hero.player) } } " " a href="?" data-hero="" { "Close" } }
            p { (amounts(hero.balance, view)) "to spend" }
            div {
                @for group in hero.next_ranks.chunk_by(|one, other| one.talent.heading() == other.talent.heading()) {
                    table {
                        caption { (group[0].talent.heading()) }
                        @for next in group {
                            tr {
                                th scope="row" { (next.talent) }
                                td { span role="img" aria-label=(next.rank) { (next.talent.pips(next.rank).concat()) } }
                                @match next.price {
                                    Some(price) if next.shortfall == 0 => td .pay { "buy: " (price) },
                                    Some(price) => td .quiet { (price) },
                                    None => td .quiet { "top" },
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
