//! The document. It holds what happened and never a total, so mending one entry mends every balance.

mod attendance;
mod document;
mod entry;
mod error;
mod event;
mod hero;
mod key;
mod moment;
mod ranks;
mod rule_ids;
mod seats;
mod session;
mod stamp;
mod validate;

pub use attendance::Attendance;
pub use document::{Campaign, FIRST_SESSION, SessionNumber};
pub use entry::{Entry, Phase};
pub use error::{Doubt, EditError};
pub use event::{Event, Recipient};
pub use hero::{Amount, Hero, HeroId, MAX_HEROES, OpeningPoints, Rank, Talent};
pub use key::{HeroField, Key, Rule, SessionField, Stamps};
pub use moment::Moment;
pub use ranks::Ranks;
pub use rule_ids::RuleIds;
pub use seats::{DIGITS, Seats};
pub use session::{Ending, Gap, LONGEST_BREAK, Session};
pub use stamp::{Id, Stamp, checksum, random_seed};
pub use validate::{ValidationError, check_rank, clash_key};
