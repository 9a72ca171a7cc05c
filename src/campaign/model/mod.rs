//! The document. It holds what happened and never a total, so mending one entry mends every balance.

mod attendance;
mod document;
mod entry;
mod error;
mod event;
pub(crate) mod fact;
mod hero;
mod moment;
mod ranks;
mod removal;
mod seats;
mod session;
pub(crate) mod validate;

pub use attendance::Attendance;
pub use document::{Campaign, FIRST_SESSION, SessionNumber};
pub use entry::{Entry, Phase};
pub use error::{Doubt, EditError};
pub use event::{Event, Recipient};
pub use fact::Fingerprint;
pub use hero::{Amount, Hero, HeroId, MAX_HEROES, OpeningPoints, Rank, Talent};
pub use moment::Moment;
pub use ranks::Ranks;
pub use removal::Removal;
pub use seats::{DIGITS, Seats};
pub use session::{Ending, Gap, LONGEST_BREAK, Session};
pub use validate::{ValidationError, check_rank};
