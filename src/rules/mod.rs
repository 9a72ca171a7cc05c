//! What happened goes in; points and the reasons for them come out.
//!
//! ```
//! use tallymark::rules::how::{Dice, Method, Test, Throw};
//! use tallymark::rules::one_ring::{Category, Grid, Outcome, Roll, Set, Skill};
//!
//! // The One Ring: a fail, a success and a great success complete a row.
//! let rolls = [
//!     Roll::of(Skill::Awe, Outcome::Fail),
//!     Roll::of(Skill::Song, Outcome::Success),
//!     Roll::of(Skill::Craft, Outcome::Great),
//!     Roll::of(Skill::Travel, Outcome::Fail),
//! ];
//! let grid = Grid::of(rolls, false);
//! assert_eq!(grid.points(), 1);
//! assert_eq!(grid.progress(Set::Row(Category::Heart)).reason(), "needs success, great");
//!
//! // Heroes & Other Worlds: 9 on four dice, against a goal of 12.
//! let throw = Throw::Rolled { goal: 12.try_into()?, roll: 9.try_into()? };
//! let earning = Method::GoalRoll.score(Test::new(Dice::try_from(4)?, throw)?);
//! assert_eq!(earning.xp(), 7);
//! assert_eq!(earning.to_string(), "12 − 9 + 4 = 7 XP");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Award::of`] scores a whole session under a group's own [`Options`]. Nothing here reads a file, a clock or a terminal.

mod award;
mod bounded;
mod checklist;
pub mod how;
pub mod one_ring;
mod options;
mod points;
mod summary;

pub use award::{Award, ListAward, SetAward};
pub(crate) use bounded::is_default;
pub use bounded::{Bounded, OutOfRange};
pub use checklist::{Checklist, Deed, DeedNumber, FIRST_DEED, InvalidRules, Rate};
pub use options::{Games, Options, RuleChanges};
pub use points::{Currency, Points, Price};
