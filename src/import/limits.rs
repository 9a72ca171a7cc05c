//! How much a source may hold, so that a huge one is refused before it is expanded in memory.

use super::error::Problem;
use crate::campaign::MAX_HEROES;

/// A number, and what it counts.
pub struct Limit(pub usize, &'static str);

pub const MIB: u64 = 1 << 20;
pub const FILE: Limit = Limit(8, "MiB");
/// For a workbook's parts, and again for its text once every shared or repeated cell is counted.
pub const UNPACKED: Limit = Limit(32, "MiB unpacked; copy the heroes to a file of their own");
const CELLS: Limit = Limit(1_000_000, "cells; copy the heroes to a file of their own");
pub const HEADINGS: Limit = Limit(300, "headings");
pub const SHEETS: Limit = Limit(600, "sheets");
pub const HEROES: Limit = Limit(MAX_HEROES, "heroes");
pub const SKILLS: Limit = Limit(200, "skills and spells");
/// Not counting empty ones.
pub const ROWS_TO_HEADER: usize = 100;

impl Limit {
    pub fn check(self, count: impl TryInto<usize>) -> Result<(), Problem> {
        let is_within = count.try_into().is_ok_and(|count| count <= self.0);
        if is_within { Ok(()) } else { Err(Problem::PastLimit(self.0, self.1)) }
    }
}

/// The cells and the text that a source has been found to hold so far.
#[derive(Debug, Default)]
pub struct Usage {
    cells: u64,
    bytes: u64,
}

impl Usage {
    pub fn add(&mut self, cells: u64, bytes: u64) -> Result<(), Problem> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        CELLS.check(self.cells).and(UNPACKED.check(self.bytes.div_ceil(MIB)))
    }
}
