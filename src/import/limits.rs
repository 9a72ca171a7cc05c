//! How much a source may hold, so that a huge one is refused before it is expanded in memory.

pub const FILE_SIZE: u64 = 8 << 20;
/// For a workbook's parts, and again for its text once every shared or repeated cell is counted.
pub const UNPACKED_SIZE: u64 = 32 << 20;
pub const CELLS: u64 = 1_000_000;
/// The HOW skills and spells of one hero.
pub const SKILLS: usize = 200;
/// Not counting empty ones.
pub const ROWS_TO_HEADER: usize = 100;
pub const COLUMNS: usize = 300;

pub const SHEETS: usize = 600;
