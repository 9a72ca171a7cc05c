//! A number with limits.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A whole number that is known to lie in `MIN..=MAX`, so that sums of them cannot overflow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Bounded<const MIN: i32, const MAX: i32>(i32);

/// A number outside the range of a [`Bounded`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the number must be from {min} to {max}")]
pub struct OutOfRange {
    pub min: i32,
    pub max: i32,
}

impl<const MIN: i32, const MAX: i32> Bounded<MIN, MAX> {
    /// A constant, checked at compile time.
    pub const fn of<const VALUE: i32>() -> Self {
        const { assert!(MIN <= VALUE && VALUE <= MAX) };
        Self(VALUE)
    }

    pub const fn get(self) -> i64 {
        self.0 as i64
    }
}

impl<const MIN: i32, const MAX: i32> TryFrom<i64> for Bounded<MIN, MAX> {
    type Error = OutOfRange;

    fn try_from(value: i64) -> Result<Self, OutOfRange> {
        let is_within = (MIN.into()..=MAX.into()).contains(&value);
        if is_within { Ok(Self(value as i32)) } else { Err(OutOfRange { min: MIN, max: MAX }) }
    }
}

impl<const MIN: i32, const MAX: i32> From<Bounded<MIN, MAX>> for i64 {
    fn from(value: Bounded<MIN, MAX>) -> Self {
        value.get()
    }
}

impl<const MIN: i32, const MAX: i32> Default for Bounded<MIN, MAX> {
    fn default() -> Self {
        Self::of::<0>()
    }
}

impl<const MIN: i32, const MAX: i32> fmt::Display for Bounded<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// For leaving a value out of a saved file.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
