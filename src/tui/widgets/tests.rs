//! Snapshots of the widgets, each drawn by itself from plain data.

use itertools::Itertools;
use ratatui::backend::TestBackend;
use ratatui::prelude::*;
use ratatui::widgets::Block;

use super::bars::SessionBars;
use super::checklist::{Checklist, Framing};
use super::figures::{Figure, Figures};
use super::hero_card::{Face, HeroCard};
use super::log::{self, LogEntry};
use super::roster::{Roster, RosterEntry};
use super::sheet::Sheet;
use super::skill_grid::SkillGrid;
use super::tally::{Tally, TallyFont};
use super::*;
use crate::campaign::{NextRank, Talent};
use crate::report::players::{DeedItem, DeedList};
use crate::rules::one_ring::{Category, Cell, Grid, Outcome, Roll, Skill, Tick};
use crate::rules::{Currency, Options, Price};
use crate::tui::dialogs::Welcome;
use crate::tui::keys::{Config, Keymap};

static OPTIONS: std::sync::LazyLock<Options> = std::sync::LazyLock::new(Options::default);

fn framed(width: u16, height: u16, draw: impl FnOnce(&mut Frame)) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let buffer = terminal.draw(draw).unwrap().buffer;
    let row = |cells: &[ratatui::buffer::Cell]| {
        cells.iter().map(|cell| cell.symbol()).join("").trim_end().to_owned()
    };
    buffer.content.chunks(width.into()).map(row).join("\n")
}

fn drawn(widget: impl Widget, width: u16, height: u16) -> String {
    framed(width, height, |frame| frame.render_widget(widget, frame.area()))
}

fn labels() -> Vec<String> {
    (1..=9).map(|digit| digit.to_string()).collect()
}

fn digits(labels: &[String]) -> Digits<'_> {
    Digits { labels, style: Style::new() }
}

#[test]
fn tallies_come_in_fives_that_never_touch() {
    let theme = &Theme::plain();
    let tally = |marks, width, height| {
        drawn(
            Tally { marks, font: TallyFont::fitting(marks, Size::new(width, height)), theme },
            width,
            height,
        )
    };
    assert_eq!(tally(17, 10, 3), "┼┼┼┼ ┼┼┼┼\n\n┼┼┼┼ ││");
    assert_eq!(tally(17, 10, 1), "┼┼┼┼×3 ││");
    insta::assert_snapshot!(
        [tally(7, 24, 6), tally(7, 22, 4), tally(7, 20, 3), tally(7, 12, 3)].join("\n\n")
    );
}

#[test]
fn card_faces() {
    let theme = &Theme::plain();
    let card = |face, marks, banked| HeroCard {
        key: "2".into(),
        name: "Bera",
        face,
        marks,
        options: &OPTIONS,
        banked,
        next_bonus: 100,
        footnote: String::new(),
        focused: false,
        theme,
    };
    let tests = || Face::Xp {
        total: 7,
        entries: vec![("✗ 11/14".into(), 0), ("✓ 12/9, 4d".into(), 7)],
    };
    let faces = [
        drawn(card(Face::Marks { fullest: 7 }, 7, 49), 16, 4),
        drawn(card(Face::Marks { fullest: 12 }, 12, 70), 28, 12),
        drawn(card(tests(), 0, 107), 22, 7),
        drawn(card(tests(), 2, 7), 28, 13),
    ];
    insta::assert_snapshot!(faces.join("\n"));
}

#[test]
fn the_grid_small_and_large() {
    let (theme, labels) = (&Theme::plain(), labels());
    let rolls = [
        Roll::of(Skill::Awe, Outcome::Fail),
        Roll::of(Skill::Song, Outcome::Fail),
        Roll::of(Skill::Song, Outcome::Great),
    ];
    let options = Options::default();
    let cursor = Cell { category: Category::Wits, tick: Tick::Great };
    let grid = || SkillGrid {
        grid: Grid::of(rolls, false),
        options: &options,
        block: Block::bordered(),
        cursor: Some(cursor),
        keys: ["s", "h", "w"],
        digits: digits(&labels),
        ended: false,
        just_scored: None,
        theme,
    };
    assert_eq!(grid().cell_at(Rect::new(0, 0, 80, 9), Position::new(37, 5)), Some(cursor));
    insta::assert_snapshot!([drawn(grid(), 80, 9), drawn(grid(), 100, 12)].join("\n"));
}

#[test]
fn checklists_in_braces_and_in_panels() {
    let (theme, labels) = (&Theme::plain(), labels());
    let group = |title: &str, labels: [&'static str; 2], points| DeedList {
        title: title.into(),
        items: labels
            .map(|label| DeedItem {
                label: label.to_string(),
                ticked: points > 0,
                story: String::new(),
            })
            .into(),
        points: Some(points),
        currency: Currency::AP,
        reason: "why".into(),
    };
    let list = |framing| Checklist {
        groups: vec![group("Oaths", ["Swear", "Keep"], 2), group("Mercy", ["Spare", "Heal"], 0)],
        framing,
        selected: 2,
        focused: true,
        digits: digits(&labels),
        theme,
    };
    let panels = || Framing::Panels { key: "d" };
    insta::assert_snapshot!(
        [
            drawn(list(Framing::Braces(Box::new(Block::bordered()))), 30, 7),
            drawn(list(panels()), 30, 8),
            drawn(list(panels()), 30, 16)
        ]
        .join("\n")
    );
}

#[test]
fn figures_keep_apart_at_every_width() {
    let figure = |unit: &str| Figure { number: "8".into(), unit: unit.into(), style: Style::new() };
    let ink = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count();
    for width in 20..80 {
        let both = drawn(Figures(vec![figure("SP"), figure("SP")]), width, 8);
        let columns = both
            .lines()
            .flat_map(|line| line.chars().positions(|c| c != ' '))
            .sorted()
            .dedup()
            .collect_vec();
        let (left, right) = columns.split_at(columns.len() / 2);
        assert!(ink(&both).is_multiple_of(2) && right[0] - left[left.len() - 1] > 4, "{both}");
    }
}

#[test]
fn the_log_shortens_the_name_before_the_result() {
    let row = |text: &str, width| {
        let entry = LogEntry {
            time: "20:41".into(),
            text: text.into(),
            name: "Meriadoc Brandybuck",
            worth: "+2 marks".into(),
            colour: Style::new(),
            crossed_out: false,
        };
        drawn(log::Log(vec![entry], &Theme::plain()), width, 1)
    };
    assert_eq!(row("Meriadoc Brandybuck passes, 12/9, 4d", 24), "▌Meria… passes, 12/9, 4d");
    assert_eq!(
        row("Stealth success supported, Meriadoc Brandybuck", 27),
        "▌Stealth success sup., Mer…"
    );
    assert_eq!(
        row("Meriadoc Brandybuck passes, 4d", 48),
        "▌20:41 Meriadoc Brandybuck passes, 4d  +2 marks"
    );
}

#[test]
fn a_roster_a_sheet_and_bars() {
    let (theme, labels) = (&Theme::plain(), labels());
    let heroes = [("Arn", true), ("Bera", false), ("Cole", true)]
        .map(|(name, present)| RosterEntry { name, present, note: String::new() });
    let roster = Roster {
        heroes: heroes.into(),
        block: Block::bordered(),
        selected: 1,
        focused: true,
        digits: digits(&labels),
        theme,
    };
    let skill = |name: &str, rank, shortfall| NextRank {
        talent: Talent::How(name.parse().unwrap()),
        rank,
        price: Some(Price { amount: 100 * (rank + 1), currency: Currency::XP }),
        shortfall,
    };
    let sheet = Sheet {
        ranks: &[skill("Sword", 2, 50), skill("Blur", 1, 0)],
        block: Block::bordered(),
        selected: 0,
        focused: true,
        theme,
    };
    let bars = SessionBars {
        label: "XP".into(),
        series: vec![(vec![12, 3], Style::new())],
        max: 12,
        reference: None,
        axis: vec!["1".into(), "▲2".into()],
        pitch: 6,
        theme,
    };
    insta::assert_snapshot!(
        [drawn(roster, 44, 3), drawn(sheet, 44, 5), drawn(bars, 32, 5)].join("\n")
    );
}

#[test]
fn the_welcome_form() {
    let keymap = Keymap::new(Config::default()).unwrap();
    insta::assert_snapshot!(framed(80, 24, |frame| Welcome::first_run().render(
        frame,
        &keymap,
        &Theme::plain()
    )));
}
