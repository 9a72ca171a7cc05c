//! Why an edit is refused.

use crate::campaign::MAX_HEROES;
use crate::rules::how::ImpossibleRoll;
use crate::rules::{Currency, Games, InvalidRules, Price};
use crate::text::counted;

/// Why a change was not made, or why a saved campaign cannot be right.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("{0} needs a name")]
    Unnamed(&'static str),
    #[error("there is already a hero called {0}")]
    NameTaken(String),
    #[error("a campaign holds at most {MAX_HEROES} heroes")]
    TooManyHeroes,
    #[error("no hero has the id {0}")]
    UnknownHero(u32),
    #[error("{0} is listed twice")]
    Duplicate(String),
    #[error("a roll needs fail, success, great or supported")]
    EmptyRoll,
    #[error(transparent)]
    ImpossibleRoll(#[from] ImpossibleRoll),
    #[error("{0} is an attribute, and XP never raises attributes")]
    Attribute(String),
    #[error("{talent} goes from {lowest} to {top}")]
    NoSuchRank { talent: String, lowest: i64, top: i64 },
    #[error("ranks are bought one at a time: the next for {hero} is {next}")]
    NotNextRank { hero: String, next: String },
    #[error("{purchase} costs {price}, and {hero} is {shortfall} short")]
    CannotAfford { hero: String, purchase: String, price: Price, shortfall: i64 },
    #[error("{hero} bought {purchase} in session {session}; remove that purchase first")]
    PurchaseInTheWay { hero: String, purchase: String, session: i64 },
    /// The one error that the GM can overrule.
    #[error(transparent)]
    Doubtful(#[from] Doubt),
    #[error("rank {rank} skips a rank: {hero} neither brought nor bought {talent}")]
    SkippedRank { hero: String, talent: String, rank: i64 },
    #[error("there is no deed {0}")]
    NoSuchDeed(i64),
    #[error("deed {0} is on a list for each hero, so it needs a hero")]
    DeedNeedsHero(i64),
    #[error("deed {0} is the whole party's, so it takes no hero")]
    DeedIsShared(i64),
    #[error(transparent)]
    InvalidRules(#[from] InvalidRules),
    #[error("{0} has already left the party")]
    AlreadyLeft(String),
    #[error("{0} has died, and the card is closed")]
    CardClosed(String),
    #[error("{hero}'s card has {}", counted(*.marks, "mark"))]
    TooFewMarks { hero: String, marks: i64 },
    #[error("{0} would drop out of every later session; mark them absent, or delete the hero")]
    JoinIsNeeded(String),
    #[error("{0} is turned off")]
    GameOff(Games),
    #[error("this session uses the book's flat award, so rolls and deeds earn nothing")]
    NoChecklists,
    #[error("damage, spells and hours earn XP only under The Fantasy Trip")]
    NotTft,
    #[error("nobody is present")]
    NobodyPresent,
    #[error("a die can only be added to a test that has just been passed")]
    NoPass,
    #[error("no test has more dice than that")]
    TooManyDice,
    #[error("a great roll ticks this box; untick Great first")]
    TickedByGreat,
    #[error(
        "session {0} has only just opened and is empty; give it a note or a title to end it anyway"
    )]
    EmptySession(i64),
    #[error("session {0} is still open")]
    StillOpen(i64),
    #[error("no session has ended yet")]
    NothingEnded,
    #[error("session {0} has entries under other options; change the options back first")]
    OptionsDiffer(i64),
    #[error("that would change the evening before the gap")]
    BeforeGap,
    #[error("every session but the last needs `ended`, and the last must not have it")]
    BadEnding,
    #[error("a campaign needs at least one session")]
    NoSessions,
    #[error("another copy has since built on that, so it cannot be undone")]
    BuiltOn,
    #[error("that hero is playing at another table")]
    AtAnotherTable,
    #[error("nothing to {0}")]
    NoHistory(&'static str),
    #[error("that changes nothing")]
    Unchanged,
}

/// Why an edit is possible, but needs the GM's word first.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    #[error(
        "{hero} has just bought {earlier}, and the book allows one such rank per Fellowship phase"
    )]
    PastPhaseLimit { hero: String, earlier: String },
    #[error("that would leave {hero} {debt} {currency} in debt")]
    Debt { hero: String, debt: i64, currency: Currency },
    #[error(
        "{hero} has bought {talent} since, so those purchases move with it, at their new prices"
    )]
    PurchasesMove { hero: String, talent: String },
    #[error("{0} are at this session's table; another table has a session of its own")]
    SecondTable(String),
    #[error("a goal of {0} is very low; was the hero's digit left out?")]
    LowGoal(i64),
    #[error("“{0}” is ticked in this session, and the tick goes with it")]
    TickGoes(String),
    #[error("{0} has played since, and would lose their share of those sessions")]
    LeavesLaterSessions(String),
}
