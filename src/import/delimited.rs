//! CSV, TSV and Markdown tables as a sheet of cells.

use super::Problem;
use super::limits::{self, Usage};
use super::number::Dot;
use super::sheet::{Cell, Sheet};
use super::table::Grids;

/// The last wins a tie, so a plain list of names is not split at its commas.
const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];

/// Reads the text with the separator under which its header has the most known columns.
pub fn sheet(text: &str) -> Result<Sheet, Problem> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = text.split_inclusive('\n').filter(|line| *line != "\n");
    let top: String = lines.take(2 * limits::ROWS_TO_HEADER).collect();
    let known_columns = |&separator: &char| {
        let mut sheet = Sheet::default();
        // A fault is reported once the separator is known.
        let _ = fill(&mut sheet, &top[..top.floor_char_boundary(1 << 16)], separator);
        Grids::of(&sheet).header().map(|(.., header)| header.known())
    };
    let separator = SEPARATORS.into_iter().max_by_key(known_columns).unwrap_or(',');
    let dot = if separator == ';' { Dot::Thousands } else { Dot::Unknown };
    let mut sheet = Sheet { dot, ..Sheet::default() };
    fill(&mut sheet, &text, separator).map(|()| sheet)
}

fn fill(sheet: &mut Sheet, text: &str, separator: char) -> Result<(), Problem> {
    /// A last row that is added to the text. It goes missing if a quotation mark is left open.
    const END: &str = "end of the table";
    let text = format!("{}\n{END}", without_space_before_quotes(text, separator));
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator as u8);
    let mut reader = reader.from_reader(text.as_bytes());
    let (mut number, mut usage, mut record) = (0, Usage::default(), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(|_| Problem::UNKNOWN_FORMAT)? {
        if reader.position().byte() == text.len() as u64 && &record[0] == END {
            return Ok(());
        }
        usage.add(record.len() as u64, 0)?;
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number +=
            1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count() as u32;
        if record.iter().any(|cell| holds_rows(cell, separator, record.len())) {
            break;
        }
        sheet.widths.push((number, record.len() as u32));
        for (column, text) in (0..).zip(&record) {
            // In Markdown, stars make a cell bold.
            let plain = text.trim().trim_start_matches("**").trim_end_matches("**");
            let cell = Cell::text(if separator == '|' { plain } else { text });
            sheet.cells.extend(cell.map(|cell| ((number, column), cell)));
        }
    }
    Err(Problem::OpenQuote(number))
}

/// Whether a stray quotation mark has drawn later rows into a cell.
fn holds_rows(cell: &str, separator: char, width: usize) -> bool {
    cell.lines().skip(1).any(|line| {
        let mut cells = line.split(separator);
        cells.clone().count() >= width.max(2)
            && (separator == '\t' || cells.any(|cell| cell.trim().parse::<i64>().is_ok()))
    })
}

/// People type a space after a comma, and the reader would take the quotation mark after it for text.
fn without_space_before_quotes(text: &str, separator: char) -> String {
    let (mut tidy, mut is_quoted, mut cell) = (String::with_capacity(text.len()), false, 0);
    let mut has_text = false;
    for c in text.chars() {
        if c == '"' && !has_text {
            tidy.truncate(cell);
        }
        is_quoted ^= c == '"' && (!has_text || tidy[cell..].starts_with('"'));
        tidy.push(c);
        has_text |= c != ' ';
        if !is_quoted && (c == separator || c == '\n') {
            (cell, has_text) = (tidy.len(), false);
        }
    }
    tidy
}
