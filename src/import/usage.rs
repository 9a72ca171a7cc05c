//! Counts what a source holds against the limits.

use super::error::Problem;
use super::limits::{CELLS, UNPACKED_SIZE};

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
        if self.cells > CELLS {
            Err(Problem::TooManyCells)
        } else if self.bytes > UNPACKED_SIZE {
            Err(Problem::UnpackedTooLarge)
        } else {
            Ok(())
        }
    }
}
