//! xlsx and ods workbooks as sheets of cells.

use std::collections::HashMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::error::{Problem, excerpt};
use super::limits::{self, MIB, UNPACKED, Usage};
use super::ods::{self, Survey};
use super::sheet::{Cell, Position, Sheet};

/// Both formats are zip archives, which begin with this.
pub const SIGNATURE: &[u8] = b"PK\x03\x04";
const UNWORKED: &str = "a formula with no result; open the workbook and save it again";

/// The first and the last cell of each merged range.
type Merges = Vec<(Position, Position)>;

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(Problem::workbook)?;
    check_unpacked_size(&mut archive)?;
    if archive.by_name("xl/workbook.bin").is_ok() {
        return Err(Problem::Unsupported("is an xlsb workbook"));
    }
    let mut manifest = String::new();
    let _ =
        archive.by_name("META-INF/manifest.xml").map(|mut part| part.read_to_string(&mut manifest));
    if manifest.contains("encryption-data") {
        return Err(Problem::Unsupported("has a password"));
    }
    match archive.by_name("content.xml") {
        Ok(content) => ods_sheets(bytes, ods::survey(content)?),
        Err(_) => xlsx_sheets(bytes),
    }
}

/// Unpacks every part and throws it away, since the sizes that an archive states can be wrong.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Problem> {
    let mut usage = Usage::default();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(Problem::workbook)?;
        let size = io::copy(&mut part.take(UNPACKED.0 as u64 * MIB + 1), &mut io::sink());
        usage.add(0, size.map_err(Problem::workbook)?)?;
    }
    Ok(())
}

/// An archive in which no part can be opened again and again, as it would be if many tabs named it.
struct ReadOnce<'a> {
    bytes: Cursor<&'a [u8]>,
    visits: HashMap<u64, u8>,
}

impl Read for ReadOnce<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

impl Seek for ReadOnce<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        if let SeekFrom::Start(offset @ 1..) = to {
            let visits = self.visits.entry(offset).or_default();
            *visits = visits.saturating_add(1);
            if *visits > 4 {
                return Err(io::Error::other("several tabs name one sheet"));
            }
        }
        self.bytes.seek(to)
    }
}

/// Cell by cell, so that a stray value in a far corner costs no more than any other.
fn xlsx_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let archive = ReadOnce { bytes: Cursor::new(bytes), visits: HashMap::new() };
    let mut workbook = Xlsx::new(archive).map_err(Problem::workbook)?;
    each_sheet(workbook.sheets_metadata().to_vec(), |_, name, sheet, usage| {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(Problem::workbook)?;
        while let Some(found) =
            cells.next_cell_with_formula_metadata().map_err(Problem::workbook)?
        {
            let value = Data::from(found.value);
            usage.add(1, if let Data::String(text) = &value { text.len() as u64 } else { 0 })?;
            let cell = match value {
                Data::Empty if found.formula.is_some() => Some(Cell::Unusable(UNWORKED.into())),
                value => cell(&value),
            };
            sheet.cells.extend(cell.map(|cell| (position(found.pos), cell)));
        }
        drop(cells);
        let merges = workbook.merge_cells_by_sheet_name(name).map_err(Problem::workbook)?;
        Ok(merges.into_iter().map(|range| (position(range.start), position(range.end))).collect())
    })
}

fn ods_sheets(bytes: &[u8], surveys: Vec<Survey>) -> Result<Vec<Sheet>, Problem> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(Problem::workbook)?;
    each_sheet(workbook.sheets_metadata().to_vec(), |index, name, sheet, _| {
        let range = workbook.worksheet_range(name).map_err(Problem::workbook)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.cells.extend(
                cell(value).map(|cell| (position((top + row as u32, left + column as u32)), cell)),
            );
        }
        let Some(Survey { merges, unworked }) = surveys.get(index) else { return Ok(Vec::new()) };
        sheet.cells.extend(unworked.iter().map(|&at| (at, Cell::Unusable(UNWORKED.into()))));
        Ok(merges.clone())
    })
}

/// Has `fill` read each visible worksheet, by its index and name, and give its merged ranges.
fn each_sheet(
    listed: Vec<calamine::Sheet>,
    mut fill: impl FnMut(usize, &str, &mut Sheet, &mut Usage) -> Result<Merges, Problem>,
) -> Result<Vec<Sheet>, Problem> {
    let (mut sheets, mut usage) = (Vec::new(), Usage::default());
    let listed = listed.into_iter().enumerate();
    for (index, listed) in listed.filter(|(_, listed)| listed.typ == SheetType::WorkSheet) {
        limits::SHEETS.check(index + 1)?;
        let mut sheet =
            Sheet { hidden: listed.visible != SheetVisible::Visible, ..Sheet::default() };
        if !sheet.hidden {
            let merges = fill(index, &listed.name, &mut sheet, &mut usage)?;
            spread(merges, &mut sheet, &mut usage)?;
        }
        sheets.push(Sheet { name: Some(listed.name), ..sheet });
    }
    Ok(sheets)
}

/// Gives every cell of a merged range the value that is shown across it.
fn spread(merges: Merges, sheet: &mut Sheet, usage: &mut Usage) -> Result<(), Problem> {
    let last_of = HashMap::<_, _>::from_iter(merges);
    let merged = sheet.cells.iter().filter(|(at, _)| last_of.contains_key(at));
    for (first, cell) in Vec::from_iter(merged.cloned()) {
        let (last, Cell::Text(text) | Cell::Unusable(text)) = (last_of[&first], &cell);
        for at in itertools::iproduct!(first.0..=last.0, first.1..=last.1.max(first.1)) {
            usage.add(1, text.len() as u64)?;
            sheet.cells.push((at, cell.clone()));
        }
    }
    Ok(())
}

fn position((row, column): (u32, u32)) -> Position {
    (row.saturating_add(1), column)
}

fn cell(value: &Data) -> Option<Cell> {
    match value {
        // A formula's result can miss a whole number by a rounding error.
        Data::Float(number) if (number - number.round()).abs() < 1e-9 => {
            Cell::text(&number.round().to_string())
        }
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Some(Cell::Unusable("a date or a time; format it as text or a number".into()))
        }
        Data::Error(error) => {
            Some(Cell::Unusable(format!("the error {}", excerpt(&error.to_string())).into()))
        }
        value => Cell::text(&value.to_string()),
    }
}
