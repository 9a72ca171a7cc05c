//! Currencies, amounts and prices.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

/// The three kinds of experience. None converts into another.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
)]
pub enum Currency {
    /// The One Ring's skill points.
    SP,
    /// The One Ring's adventure points.
    AP,
    /// Experience points in Heroes & Other Worlds.
    XP,
}

/// An amount of each currency.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Points([i64; 3]);

impl Points {
    pub const fn new(sp: i64, ap: i64, xp: i64) -> Self {
        Self([sp, ap, xp])
    }

    /// An amount of one currency.
    pub fn of(currency: Currency, amount: i64) -> Self {
        let mut points = Self::default();
        points[currency] = amount;
        points
    }

    /// The currencies whose amount is not zero.
    pub fn nonzero(self) -> impl Iterator<Item = (Currency, i64)> + Clone {
        Currency::VARIANTS
            .iter()
            .map(move |&currency| (currency, self[currency]))
            .filter(|&(_, amount)| amount != 0)
    }
}

impl Index<Currency> for Points {
    type Output = i64;

    fn index(&self, currency: Currency) -> &i64 {
        &self.0[currency as usize]
    }
}

impl IndexMut<Currency> for Points {
    fn index_mut(&mut self, currency: Currency) -> &mut i64 {
        &mut self.0[currency as usize]
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::default(), Add::add)
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] - other.0[i]))
    }
}

/// What a rank costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Price {
    pub amount: i64,
    pub currency: Currency,
}

impl Price {
    /// How much more a hero with this balance needs; 0 if they can pay.
    pub fn shortfall(self, balance: Points) -> i64 {
        (self.amount - balance[self.currency]).max(0)
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.amount, self.currency)
    }
}
