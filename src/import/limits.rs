//! How much a source may hold, so that a huge one is refused before it is expanded in memory.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::Problem;

pub const FILE_SIZE: u64 = 8 << 20;
/// For a workbook's parts, and again for its text once every shared or repeated cell is counted.
pub const UNPACKED_SIZE: u64 = 32 << 20;
pub const CELLS: u64 = 1_000_000;
/// The HOW skills and spells of one hero.
pub const SKILLS: usize = 200;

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

/// Unpacks every part and throws it away, since the sizes that an archive states can be wrong.
pub fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Problem> {
    let mut usage = Usage::default();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(Problem::workbook)?;
        let size = io::copy(&mut part.take(UNPACKED_SIZE + 1), &mut io::sink());
        usage.add(0, size.map_err(Problem::workbook)?)?;
    }
    Ok(())
}

/// Measures the sheets in an ods file's `content.xml`. A few bytes there can repeat a cell
/// millions of times, and calamine expands all of it as the file is opened.
pub fn check_ods_ranges(content: impl Read) -> Result<(), Problem> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let (mut usage, mut buffer) = (Usage::default(), Vec::new());
    let mut sheet = OdsSheet::default();
    loop {
        buffer.clear();
        let event = xml.read_event_into(&mut buffer).map_err(Problem::workbook)?;
        let mut bytes = event.len() as u64;
        match &event {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => sheet = OdsSheet::default(),
                "table:table-row" => sheet.start_row(tag),
                "table:table-cell" | "table:covered-table-cell" => {
                    usage.add(sheet.start_cell(tag), 0)?;
                }
                "text:s" => bytes = count(tag, "text:c"),
                _ => {}
            },
            Event::End(_) => bytes = 0,
            Event::Eof => return Ok(()),
            _ => {}
        }
        usage.add(0, bytes.saturating_mul(sheet.copies))?;
    }
}

/// A position in an ods sheet, and the extent of what came before it.
#[derive(Debug, Default)]
struct OdsSheet {
    rows: u64,
    row_repeats: u64,
    columns: u64,
    /// How many times the current cell's text is stored.
    copies: u64,
    /// The last column that holds anything, and the rectangle up to the last such row.
    width: u64,
    area: u64,
    /// The cells as written, before rows are repeated. A row's last run of blanks is not stored.
    written: u64,
    blanks: u64,
}

impl OdsSheet {
    fn start_row(&mut self, tag: &BytesStart) {
        self.row_repeats = count(tag, "table:number-rows-repeated");
        self.rows = self.rows.saturating_add(self.row_repeats);
        (self.columns, self.copies, self.blanks) = (0, 0, 0);
    }

    /// Returns the number of cells by which the sheet grows.
    fn start_cell(&mut self, tag: &BytesStart) -> u64 {
        let before = self.area.max(self.written);
        let repeats = count(tag, "table:number-columns-repeated");
        let filled = tag.attributes().flatten().any(|attribute| {
            attribute.key.0.starts_with("office:") || attribute.key.0 == "table:formula"
        });
        self.columns = self.columns.saturating_add(repeats);
        self.written = self.written.saturating_add(self.blanks);
        if filled {
            self.written = self.written.saturating_add(repeats);
            self.width = self.width.max(self.columns);
            self.area = self.width.saturating_mul(self.rows);
            (self.copies, self.blanks) = (repeats.saturating_mul(self.row_repeats), 0);
        } else {
            (self.copies, self.blanks) = (0, repeats);
        }
        self.area.max(self.written) - before
    }
}

/// A count of repeats, which is 1 where it is not given.
fn count(tag: &BytesStart, name: &str) -> u64 {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    attribute.map_or(1, |attribute| attribute.value.parse().unwrap_or(u64::MAX))
}
