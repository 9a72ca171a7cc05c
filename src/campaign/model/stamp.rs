//! Ids, and the stamps that say which of two changes came later.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::num::ParseIntError;

use serde::{Deserialize, Serialize, Serializer};

use super::Moment;

/// A time in seconds, over 30 random bits that keep two laptops apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "&str")]
pub struct Stamp(pub u64);

/// A thing is known by the stamp of its making.
pub type Id = Stamp;

const RANDOM_BITS: u32 = 30;
const RANDOM: u64 = (1 << RANDOM_BITS) - 1;

impl Stamp {
    /// Older than any other; as an id, one that has yet to be given.
    pub const NONE: Self = Self(0);

    /// A new stamp that is later than this one, whatever the clock says. Two copies get different ones
    /// from different seeds.
    pub fn later(self, now: Moment, seed: u64) -> Self {
        let random = BuildHasherDefault::<DefaultHasher>::new().hash_one((self, seed)) & RANDOM;
        Self::at(now, random as u32).max(Self(self.0.saturating_add(1 + (random >> 4))))
    }

    /// For what has no stamp of its own: every copy works out the same one.
    pub fn at(time: Moment, checksum: u32) -> Self {
        Self(u64::from(time.seconds()) << RANDOM_BITS | u64::from(checksum) & RANDOM)
    }

    /// The least stamp that is later than this one, which is the same in every copy.
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// Whether it stands for a change that was made in an older format, at an unknown time.
    pub fn is_undated(self) -> bool {
        self.0 <= u32::MAX.into()
    }
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0)
}

/// Saved files hold these, so the way that they are worked out must never change.
pub fn checksum(value: impl Serialize) -> u32 {
    crc32fast::hash(&serde_json::to_vec(&value).unwrap_or_default())
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", self.0)
    }
}

impl TryFrom<&str> for Stamp {
    type Error = ParseIntError;

    fn try_from(text: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

impl Serialize for Stamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
