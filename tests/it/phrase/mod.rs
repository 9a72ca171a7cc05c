//! Lines and what they record.

mod names;
mod phrases;
mod round_trip;

use itertools::Itertools;

use tallymark::campaign::{Campaign, Edit, Editor, Event, Moment};
use tallymark::phrase::*;
use tallymark::rules::how::Method;
use tallymark::rules::{Games, Options};

const HERE: Destination = Destination { session: 0, replacing: None };

/// What Tab makes of a line.
fn complete(line: &str, campaign: &Campaign, destination: Destination) -> Option<String> {
    let (start, words) = completions(line, campaign, destination);
    completed(line, start, &words)
}

fn campaign_of(options: Options, heroes: &[&str]) -> Campaign {
    let names = heroes.iter().map(|name| name.parse().unwrap()).collect();
    Campaign::new("Test".parse().unwrap(), options, names).unwrap()
}

fn table(method: Method, heroes: &[&str]) -> Campaign {
    campaign_of(Options { method, ..Options::default() }, heroes)
}

fn usual(method: Method) -> Campaign {
    table(method, &["Arn", "Bera", "Éowyn of Rohan", "Глоин", "灰色🧙"])
}

fn playing(games: Games, heroes: &[&str]) -> Campaign {
    campaign_of(Options { games, ..Options::default() }, heroes)
}

fn after(campaign: Campaign, lines: &[&str]) -> Campaign {
    let mut editor = Editor::new(campaign);
    for line in lines {
        editor.apply(parse(line, editor.campaign(), HERE).unwrap().edit, Moment::now()).unwrap();
    }
    editor.campaign().clone()
}

fn describe(campaign: &Campaign, edit: &Edit) -> String {
    let name = |hero| campaign.name_of(hero);
    match edit {
        Edit::Record { event, .. } => {
            let worth = campaign.worth(campaign.open(), event).map(|worth| format!(" = {worth}"));
            campaign.describe(campaign.open(), event) + &worth.unwrap_or_default()
        }
        Edit::Several(edits) => {
            assert!(edits.len() > 1);
            edits.iter().map(|edit| describe(campaign, edit)).join("; ")
        }
        Edit::SetPresence { hero, present, .. } => format!("{} present: {present}", name(*hero)),
        Edit::Retire { hero, played: true } => format!("{} retires", name(*hero)),
        Edit::SetOpeningRank { hero, talent, rank } => {
            format!("{} has {}", name(*hero), talent.at(rank.get()))
        }
        other => format!("{other:?}"),
    }
}

/// The log lines and what they earn, or the error.
fn read(campaign: &Campaign, line: &str) -> String {
    match parse(line, campaign, HERE) {
        Ok(parsed) => describe(campaign, &parsed.edit),
        Err(error) => format!("! {error}"),
    }
}

/// Each line does just what its simpler lines do, in order.
fn check_same(campaign: &Campaign, cases: &[(&str, &[&str])]) {
    for (line, parts) in cases {
        let expected = parts.iter().map(|part| read(campaign, part)).join("; ");
        assert!(!expected.contains("! "), "{expected}");
        assert_eq!(read(campaign, line), expected, "{line}");
    }
}

fn check_refused(campaign: &Campaign, lines: &[&str]) {
    for line in lines {
        assert!(parse(line, campaign, HERE).is_err(), "{line}: {}", read(campaign, line));
    }
}

fn check(campaign: &Campaign, cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        assert_eq!(read(campaign, line), *expected, "{line}");
    }
}

#[test]
fn skill_rolls_come_in_any_order() {
    check(
        &usual(Method::HashMarks),
        &[
            ("awe great", "Awe great"),
            ("arn stealth fail supported", "Stealth fail supported, Arn"),
            ("supported fail ARN   stealth", "Stealth fail supported, Arn"),
            ("arn fail stealth", "Stealth fail, Arn"),
            ("Arn: stealth, failed.", "Stealth fail, Arn"),
            ("heart success", "Heart success"),
            ("wits sup", "Wits supported"),
            ("gr ath eowyn of rohan", "Athletics great, Éowyn of Rohan"),
            ("ex gr", "Explore great"),
            ("arn passed awe", "Awe success, Arn"),
            ("awe great success", "Awe great"),
        ],
    );
}

#[test]
fn tests_are_scored_by_the_method() {
    check(
        &usual(Method::GoalRoll),
        &[
            ("bera 10 7", "Bera passes, 10/7 = 10 − 7 = 3 XP for Bera"),
            ("b 10, 7 4d6", "Bera passes, 10/7, 4d = 10 − 7 + 4 = 7 XP for Bera"),
            ("bera 10/7 4 dice", "Bera passes, 10/7, 4d = 10 − 7 + 4 = 7 XP for Bera"),
            ("bera by 3", "Bera passes by 3 = 3 XP for Bera"),
            ("bera pass 5d", "Bera passes, 5d = 0 + 8 = 8 XP for Bera"),
            ("bera 4 5 pass", "Bera passes, 4/5 = 0 XP for Bera"),
            ("bera 17 17 fail", "Bera fails, 17/17 = no XP for Bera"),
            ("глоин fail", "Глоин fails = no XP for Глоин"),
            ("灰色🧙 by 1", "灰色🧙 passes by 1 = 1 XP for 灰色🧙"),
        ],
    );
    check(&usual(Method::HashMarks), &[("bera pass 5d", "Bera passes, 5d = 3 marks for Bera")]);
    check(
        &usual(Method::Tft),
        &[
            ("bera damage 7", "Bera: 7 damage = 7 XP for Bera"),
            ("bera spell 3", "Bera: 3 ST on a spell = 3 XP for Bera"),
            ("all hours 3", "Everyone present: 3 hours played = 15 XP each"),
            ("everyone 3 hours", "Everyone present: 3 hours played = 15 XP each"),
            ("arn 7 damage", "Arn: 7 damage = 7 XP for Arn"),
            ("all hours 3,5", "Everyone present: 3 hours played = 15 XP each"),
        ],
    );
}

#[test]
fn grants_notes_and_purchases_keep_the_words_as_typed() {
    check(
        &usual(Method::HashMarks),
        &[
            ("arn +25 xp found the Map", "Arn +25 XP: found the Map"),
            ("arn 25xp", "Arn +25 XP"),
            ("arn + 25 XP", "Arn +25 XP"),
            ("all +1 sp", "Everyone present +1 SP"),
            ("arn −5 ap heir", "Arn -5 AP: heir"),
            ("note 3 orcs at the Ford", "Note: 3 orcs at the Ford"),
            ("arn learn sword+2", "Arn buys sword +2 = costs 200 XP"),
            ("arn learn R2", "Arn buys R2 +1 = costs 100 XP"),
            ("arn buy val", "Arn buys Valour 2 = costs 8 AP"),
            ("arn learn Fire Ball +1", "Arn buys Fire Ball +1 = costs 100 XP"),
        ],
    );
}

#[test]
fn an_unclear_line_says_why() {
    check(
        &usual(Method::GoalRoll),
        &[
            ("aw great", "! “aw” could be awe, awareness"),
            ("awe", "! add the result: fail, success, great or supported"),
            ("awe great fail", "! “fail” is one word too many"),
            ("zed 10 7", "! “zed” is not a hero, a skill, “deed”, “all” or “note”"),
            ("bera 10", "! add the roll after the goal"),
            ("bera 10 7 4", "! “4” is one word too many"),
            ("bera 10 7 99d", "! the number of dice must be from 1 to 20"),
            ("bera +1,00 xp", "! “+1,00” is not a whole number"),
            ("bera +99999999999999999999 xp", "! the amount must be from -1000000 to 1000000"),
            ("arn +25 a map", "! “a” is not SP, AP or XP"),
            ("arn stelth great", "! “stelth” is not a word here; did you mean “stealth”?"),
            ("bera +5 gold", "! “gold” is not SP, AP or XP"),
        ],
    );
}

#[test]
fn names_that_look_like_other_words() {
    let heroes = ["Arn", "Arnor", "Arn the Younger", "Song", "Bo Steadfast", "Agent 47"];
    check(
        &table(Method::HashMarks, &heroes),
        &[
            ("arn awe great", "Awe great, Arn"),
            ("ar pass", "! “ar” could be Arn, Arnor, Arn the Younger"),
            ("arn the awe great", "Awe great, Arn the Younger"),
            ("song great", "Song great"),
            ("song song great", "Song great, Song"),
            (
                "song fail",
                "! “song” could be the hero (type /\"Song\" fail), the game's word (type fail song)",
            ),
            ("bo ste fail", "Stealth fail, Bo Steadfast"),
            ("agent 47 4 3", "Agent 47 passes, 4/3 = 1 mark for Agent 47"),
            ("agent 4 3", "Agent 47 passes, 4/3 = 1 mark for Agent 47"),
        ],
    );
}

#[test]
fn tab_completes_as_far_as_the_candidates_agree() {
    let campaign = usual(Method::HashMarks);
    let tab = |line| complete(line, &campaign, HERE);
    assert_eq!(tab("eow").as_deref(), Some("Éowyn of Rohan "));
    assert_eq!(tab("arn ste").as_deref(), Some("arn stealth "));
    assert_eq!(tab("arn he").as_deref(), Some("arn hea"));
    assert_eq!(tab("arn aw"), None);
    assert_eq!(tab("note ste"), None);
}
