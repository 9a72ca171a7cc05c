//! CSV and TSV text as a sheet of cells.

use super::Problem;
use super::limits::Usage;
use super::number::Dot;
use super::table::{Cell, HEADER_SEARCH_ROWS, Row, Sheet};

/// The last wins a tie, so a plain list of names is not split at its commas.
const SEPARATORS: [u8; 4] = *b"|;,\t";

/// A last row that is added to the text. It goes missing if a quotation mark is left open.
const END: &str = "end of the table";

/// Reads the text with the separator under which its header has the most known columns.
pub fn sheet(text: &str) -> Result<Sheet, Problem> {
    let text = format!("{}\n{END}", text.replace("\r\n", "\n").replace('\r', "\n"));
    let known_columns = |&separator: &u8| {
        let top = rows(&text, separator).map_while(Result::ok).take(HEADER_SEARCH_ROWS);
        Sheet { rows: top.collect(), ..Sheet::default() }.header().map(|header| header.fields.len())
    };
    let separator = SEPARATORS.into_iter().max_by_key(known_columns).unwrap_or(b',');
    let dot = if separator == b';' { Dot::Thousands } else { Dot::Unknown };
    let rows = rows(&text, separator).collect::<Result<_, _>>()?;
    let mut sheet = Sheet { rows, dot, ..Sheet::default() };
    match sheet.rows.pop_last() {
        Some((number, last)) if last.cells.get(&0) != Some(&Cell::Text(END.into())) => {
            Err(Problem::OpenQuote(number))
        }
        _ => Ok(sheet),
    }
}

/// The rows that hold something, with their numbers.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<(u32, Row), Problem>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let (mut number, mut usage) = (0, Usage::default());
    let rows = reader.from_reader(text.as_bytes()).into_records().map(move |record| {
        let record = record.map_err(|_| Problem::UnknownFormat)?;
        usage.add(record.len() as u64, 0)?;
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells =
            (0..).zip(&record).filter_map(|(column, text)| Some((column, Cell::text(text)?)));
        Ok((number as u32, Row { cells: cells.collect(), width: Some(record.len() as u32) }))
    });
    rows.filter(|row| !matches!(row, Ok((_, Row { cells, .. })) if cells.is_empty()))
}
