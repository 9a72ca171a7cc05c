//! The time of an entry.

use std::fmt;
use std::str::FromStr;

use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A time on the GM's clock, to the second. It keeps its offset, so an evening keeps its date
/// wherever the file is opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    instant: Timestamp,
    offset: Offset,
}

impl Default for Moment {
    fn default() -> Self {
        Self { instant: Timestamp::UNIX_EPOCH, offset: Offset::UTC }
    }
}

impl Moment {
    pub fn now() -> Self {
        let now = Timestamp::now();
        let instant = Timestamp::from_second(now.as_second()).unwrap_or(now);
        Self { instant, offset: TimeZone::system().to_offset(instant) }
    }

    pub fn local(self) -> DateTime {
        self.offset.to_datetime(self.instant)
    }

    /// Since 1970, as far as 32 bits reach.
    pub fn seconds(self) -> u32 {
        self.instant.as_second().clamp(0, u32::MAX.into()) as u32
    }

    pub fn since(self, earlier: Self) -> SignedDuration {
        SignedDuration::from_secs(self.instant.as_second() - earlier.instant.as_second())
    }

    pub fn plus(self, duration: SignedDuration) -> Self {
        Self { instant: self.instant.checked_add(duration).unwrap_or(self.instant), ..self }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.instant.display_with_offset(self.offset).fmt(f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("expected a real time with its offset, such as \"2027-01-02T20:41:00+01:00\"")]
pub struct NotAMoment;

impl FromStr for Moment {
    type Err = NotAMoment;

    fn from_str(text: &str) -> Result<Self, NotAMoment> {
        let pieces = Pieces::parse(text).map_err(|_| NotAMoment)?;
        let (time, offset) = pieces.time().zip(pieces.to_numeric_offset()).ok_or(NotAMoment)?;
        let instant = offset.to_timestamp(pieces.date().to_datetime(time));
        Ok(Self { instant: instant.map_err(|_| NotAMoment)?, offset })
    }
}

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
