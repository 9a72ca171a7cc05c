//! The words of typed entry.

use std::borrow::Cow;

use itertools::concat;
use strum::VariantArray;

use crate::campaign::HeroId;
use crate::rules::one_ring::{Ability, Category, Outcome, Skill, Subject};
use crate::rules::{Currency, Options};

/// What a word can mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Term {
    Hero(HeroId),
    All,
    Note,
    Subject(Subject),
    /// `fail` also fails a HOW test.
    Outcome(Outcome),
    Supported,
    Pass,
    By,
    Damage,
    Spell,
    Hours,
    Buy,
    Learn,
    Has,
    Absent,
    Here,
    Retires,
    Dies,
    Cash,
    Table,
    Deed,
    Ability(Ability),
    Currency(Currency),
}

const FAILS: (&str, Term) = ("fail fails failed failure", FAIL);
const PASS: (&str, Term) = ("pass passes passed", Term::Pass);

pub const FAIL: Term = Term::Outcome(Outcome::Fail);

/// Which keyword gets an abbreviation that several share, weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// Never abbreviated: `all`, and the words of a game that is off.
    Whole,
    /// Synonyms, and the rarer words.
    Secondary,
    Primary,
}

#[derive(Debug, Clone)]
pub struct Keyword {
    /// In lower case.
    pub spelling: Cow<'static, str>,
    pub term: Term,
    pub priority: Priority,
}

fn priority(in_play: bool) -> Priority {
    if in_play { Priority::Primary } else { Priority::Whole }
}

/// Each row's first spelling has this priority, and its synonyms come second at best.
fn keywords(priority: Priority, table: &[(&'static str, Term)]) -> Vec<Keyword> {
    let spellings = table.iter().flat_map(|&(spellings, term)| {
        spellings.split(' ').enumerate().map(move |(index, spelling)| Keyword {
            spelling: spelling.into(),
            term,
            priority: if index == 0 { priority } else { priority.min(Priority::Secondary) },
        })
    });
    spellings.collect()
}

fn named<T: ToString + Copy>(
    items: impl IntoIterator<Item = T>,
    in_play: bool,
    term: fn(T) -> Term,
) -> Vec<Keyword> {
    let keyword = |item: T| Keyword {
        spelling: item.to_string().to_lowercase().into(),
        term: term(item),
        priority: priority(in_play),
    };
    items.into_iter().map(keyword).collect()
}

pub fn everyone() -> Vec<Keyword> {
    keywords(Priority::Whole, &[("all everyone party", Term::All)])
}

/// The words that open a phrase, other than names and the words of a skill roll.
pub fn openers() -> Vec<Keyword> {
    concat([
        everyone(),
        keywords(Priority::Primary, &[("note", Term::Note)]),
        keywords(Priority::Secondary, &[("deed", Term::Deed), ("table", Term::Table)]),
    ])
}

/// The words of a skill roll.
pub fn roll(options: &Options) -> Vec<Keyword> {
    let categories = Category::VARIANTS.iter().copied().map(Subject::Any);
    let skills = Skill::VARIANTS.iter().copied().map(Subject::Skill);
    let results = [
        FAILS,
        ("success succeeds succeeded", Term::Outcome(Outcome::Success)),
        ("great extraordinary", Term::Outcome(Outcome::Great)),
        ("supported helped", Term::Supported),
    ];
    let in_play = options.has_grid();
    concat([
        named(categories.chain(skills), in_play, Term::Subject),
        keywords(priority(in_play), &results),
        keywords(Priority::Secondary, &[PASS]),
    ])
}

/// The words of a HOW test.
pub fn test(options: &Options) -> Vec<Keyword> {
    let words = [PASS, FAILS, ("by", Term::By)];
    keywords(priority(options.games.how()), &words)
}

pub fn feat(options: &Options) -> Vec<Keyword> {
    let words = [("damage dmg", Term::Damage), ("spell", Term::Spell), ("hours", Term::Hours)];
    keywords(priority(options.games.how() && options.method.rewards_feats()), &words)
}

/// Every word that can follow a hero's name.
pub fn after_hero(options: &Options) -> Vec<Keyword> {
    let buy = keywords(Priority::Primary, &[("buy buys", Term::Buy)]);
    let learn = keywords(priority(options.games.how()), &[("learn learns", Term::Learn)]);
    let others = keywords(
        Priority::Secondary,
        &[
            ("has have", Term::Has),
            ("absent", Term::Absent),
            ("here present", Term::Here),
            ("retires retire retired", Term::Retires),
            ("dies died dead", Term::Dies),
            ("cash cashes", Term::Cash),
            ("deed", Term::Deed),
        ],
    );
    concat([roll(options), test(options), feat(options), buy, learn, others])
}

pub fn abilities() -> Vec<Keyword> {
    let american = keywords(Priority::Secondary, &[("valor", Term::Ability(Ability::Valour))]);
    concat([named(Ability::all(), true, Term::Ability), american])
}

pub fn currencies() -> Vec<Keyword> {
    named(Currency::VARIANTS.iter().copied(), true, Term::Currency)
}
