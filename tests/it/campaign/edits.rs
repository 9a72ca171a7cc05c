//! Edits, applied without the dashboard.

use std::sync::Arc;

use jiff::SignedDuration;
use tallymark::campaign::{
    BalanceChange, Edit, EditError, Editor, Event, HeroId, Moment, Recipient,
};
use tallymark::rules::how::{Method, STANDARD_DICE};
use tallymark::rules::one_ring::{Category, Cell, Tick};
use tallymark::rules::{Currency, FIRST_DEED, Games, Options, Points};

use crate::support::table::{Table, campaign, contents};

const ARN: HeroId = HeroId(1);
const BERA: HeroId = HeroId(2);
const HEART_FAIL: Cell = Cell { category: Category::Heart, tick: Tick::Fail };

fn day(days: i64) -> Moment {
    let evening: Moment = "2027-01-02T19:00:00+00:00".parse().unwrap();
    evening.plus(SignedDuration::from_hours(24 * days))
}

fn record(event: Event) -> Edit {
    Edit::Record { session: 0, event }
}

fn mark(hero: HeroId) -> Event {
    Event::Mark { hero, dice: STANDARD_DICE }
}

fn grant(hero: HeroId, amount: i64) -> Event {
    let amount = amount.try_into().unwrap();
    Event::Grant {
        to: Recipient::Hero(hero),
        amount,
        currency: Currency::XP,
        reason: Default::default(),
    }
}

fn editor_after(edits: impl IntoIterator<Item = Edit>) -> Editor {
    let mut editor = Editor::new(campaign(Games::Both, Method::HashMarks, &["Arn", "Bera"]));
    for edit in edits {
        editor.apply(edit, day(0)).unwrap();
    }
    editor
}

#[test]
fn an_edit_reports_what_it_did_and_whom_it_affected() {
    let mut editor = editor_after([record(mark(ARN)), record(mark(ARN)), record(grant(ARN, 10))]);
    let applied = editor.apply(Edit::End { adventure: true, at_gap: None }, day(0)).unwrap();
    assert_eq!(applied.change.edits, [Edit::End { adventure: true, at_gap: None }]);
    let xp = |amount| Points::new(0, 0, amount);
    assert_eq!(
        applied.effects,
        [BalanceChange { hero: ARN, points: xp(6), marks: -2, balance: xp(16) }]
    );
    let undone = editor.undo(day(0)).unwrap();
    assert_eq!(
        undone.effects,
        [BalanceChange { hero: ARN, points: xp(-6), marks: 2, balance: xp(10) }]
    );
}

#[test]
fn several_edits_are_made_and_undone_together_or_not_at_all() {
    let mut editor = editor_after([]);
    let before = editor.campaign().clone();
    let pay = |second| Edit::Several(vec![record(grant(ARN, 5)), record(grant(second, 4))]);
    assert_eq!(editor.apply(pay(HeroId(9)), day(0)), Err(EditError::UnknownHero(9)));
    assert_eq!(*editor.campaign(), before);
    assert_eq!(editor.apply(pay(BERA), day(0)).unwrap().effects.len(), 2);
    editor.undo(day(0)).unwrap();
    assert_eq!(contents(editor.campaign()), before);
}

#[test]
fn no_edit_alters_the_evening_before_a_gap_until_it_is_accepted() {
    let last_week = editor_after([
        record(Event::rolled(HEART_FAIL.into())),
        record(Event::deed(FIRST_DEED, None)),
        Edit::SetPresence { session: 0, hero: BERA, present: false },
        record(mark(ARN)),
    ]);
    for edit in [
        Edit::Remove { session: 0, position: 0 },
        Edit::Replace { session: 0, position: 3, event: mark(BERA) },
        Edit::Untick { session: 0, cell: HEART_FAIL },
        Edit::ToggleDeed { session: 0, number: FIRST_DEED, hero: None },
        Edit::DeleteHero(ARN),
        Edit::AddDie(None),
        Edit::SetOptions(Options { method: Method::Tft, ..Options::default() }),
    ] {
        let mut editor = last_week.clone();
        assert_eq!(editor.apply(edit.clone(), day(7)), Err(EditError::BeforeGap), "{edit:?}");
        assert_eq!(editor.campaign(), last_week.campaign());
        editor.accept_gap(editor.gap(day(7)).unwrap());
        assert!(editor.apply(edit, day(7)).is_ok());
    }
    assert!(last_week.clone().apply(record(mark(BERA)), day(7)).is_ok());
}

#[test]
fn a_moment_keeps_its_local_date() {
    let late: Moment = "2027-01-02T23:30:00-08:00".parse().unwrap();
    assert_eq!(late.local().date().to_string(), "2027-01-02");
    assert_eq!(late.to_string(), "2027-01-02T23:30:00-08:00");
    assert!("2027-01-02T23:30:00".parse::<Moment>().is_err());
}

#[test]
fn undo_keeps_no_old_version_of_a_session() {
    let mut table = Table::new();
    table.press("s1 c1");
    let old = Arc::downgrade(&table.campaign().sessions()[0]);
    table.press("h2");
    assert!(old.upgrade().is_none(), "memory would grow with the square of an evening's entries");
}
