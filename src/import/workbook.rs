//! xlsx and ods workbooks as sheets of cells.

use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::Problem;
use super::error::excerpt;
use super::limits::{self, Usage};
use super::table::{Cell, Sheet};

/// Both formats are zip archives, which begin with this.
pub const SIGNATURE: &[u8] = b"PK\x03\x04";

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(Problem::workbook)?;
    limits::check_unpacked_size(&mut archive)?;
    match archive.by_name("content.xml") {
        Ok(content) => limits::check_ods_ranges(content).and_then(|()| ods_sheets(bytes)),
        Err(_) => xlsx_sheets(bytes),
    }
}

/// Cell by cell, so that a stray value in a far corner costs no more than any other.
fn xlsx_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(Problem::workbook)?;
    let mut usage = Usage::default();
    each_sheet(workbook.sheets_metadata().to_vec(), |name, sheet| {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(Problem::workbook)?;
        while let Some(found) =
            cells.next_cell_with_formula_metadata().map_err(Problem::workbook)?
        {
            let value = Data::from(found.value);
            usage.add(1, if let Data::String(text) = &value { text.len() as u64 } else { 0 })?;
            let cell = match value {
                Data::Empty if found.formula.is_some() => Some(Cell::Unusable(
                    "a formula with no result; open the workbook and save it again".into(),
                )),
                value => cell(&value),
            };
            put(sheet, found.pos, cell);
        }
        Ok(())
    })
}

fn ods_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(Problem::workbook)?;
    each_sheet(workbook.sheets_metadata().to_vec(), |name, sheet| {
        let range = workbook.worksheet_range(name).map_err(Problem::workbook)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            put(sheet, (top + row as u32, left + column as u32), cell(value));
        }
        Ok(())
    })
}

/// Has `fill` read each visible worksheet, by its name.
fn each_sheet(
    listed: Vec<calamine::Sheet>,
    mut fill: impl FnMut(&str, &mut Sheet) -> Result<(), Problem>,
) -> Result<Vec<Sheet>, Problem> {
    let mut sheets = Vec::new();
    for listed in listed.into_iter().filter(|listed| listed.typ == SheetType::WorkSheet) {
        let mut sheet =
            Sheet { hidden: listed.visible != SheetVisible::Visible, ..Sheet::default() };
        if !sheet.hidden {
            fill(&listed.name, &mut sheet)?;
        }
        sheets.push(Sheet { name: Some(listed.name), ..sheet });
    }
    Ok(sheets)
}

fn put(sheet: &mut Sheet, (row, column): (u32, u32), cell: Option<Cell>) {
    if let Some(cell) = cell {
        sheet.rows.entry(row.saturating_add(1)).or_default().cells.insert(column, cell);
    }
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
            Some(Cell::Unusable(format!("the error {}", excerpt(&error.to_string()))))
        }
        value => Cell::text(&value.to_string()),
    }
}
