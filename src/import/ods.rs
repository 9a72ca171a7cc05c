//! Looks through an ods file's `content.xml` for what calamine does not tell.

use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use super::error::Problem;
use super::limits::{self, Usage};
use super::sheet::Position;

#[derive(Debug, Default)]
pub struct Survey {
    /// The first and the last cell of each merged range.
    pub merges: Vec<(Position, Position)>,
    /// The formulas that have no stored result.
    pub unworked: Vec<Position>,
}

/// Surveys each sheet, and measures it too: a few bytes here can repeat a cell
/// millions of times, and calamine expands all of it as the file is opened.
pub fn survey(content: impl Read) -> Result<Vec<Survey>, Problem> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let (mut usage, mut buffer) = (Usage::default(), Vec::new());
    let (mut sheet, mut survey) = (OdsSheet::default(), Survey::default());
    let (mut surveys, mut unworked) = (Vec::new(), None);
    loop {
        buffer.clear();
        let event = xml.read_event_into(&mut buffer).map_err(Problem::workbook)?;
        let mut bytes = event.len() as u64;
        match &event {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => sheet = OdsSheet::default(),
                "table:table-row" => sheet.start_row(tag),
                "table:table-cell" | "table:covered-table-cell" => {
                    let row = (sheet.rows - sheet.row_repeats).saturating_add(1);
                    let at = (row as u32, sheet.columns as u32);
                    usage.add(sheet.start_cell(tag), 0)?;
                    let span = |name| count(tag, name).saturating_sub(1) as u32;
                    let bottom = at.0.saturating_add(span("table:number-rows-spanned"));
                    let last = (bottom, at.1.saturating_add(span("table:number-columns-spanned")));
                    survey.merges.extend((last != at).then_some((at, last)));
                    let has = |name| has_attribute(tag, |key| key.ends_with(name));
                    unworked = (has(":formula") && !has("value")).then_some(at);
                }
                "text:p" => unworked = None,
                "text:s" => bytes = count(tag, "text:c"),
                _ => {}
            },
            Event::End(tag) => {
                bytes = 0;
                survey.unworked.extend(unworked.take());
                surveys.extend(
                    (tag.name().as_ref() == "table:table").then(|| std::mem::take(&mut survey)),
                );
            }
            Event::Eof => return Ok(surveys),
            _ => {}
        }
        limits::SHEETS.check(surveys.len())?;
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
        let filled = has_attribute(tag, |key| key.starts_with("office:") || key == "table:formula");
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

fn has_attribute(tag: &BytesStart, is_it: impl Fn(&str) -> bool) -> bool {
    tag.attributes().flatten().any(|attribute| is_it(attribute.key.0))
}

/// A count of repeats, which is 1 where it is not given.
fn count(tag: &BytesStart, name: &str) -> u64 {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    attribute.map_or(1, |attribute| attribute.value.parse().unwrap_or(u64::MAX))
}
