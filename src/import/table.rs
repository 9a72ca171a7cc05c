//! Finds the header in a sheet of cells, and reads a hero from each row below it.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::error::excerpt;
use super::field::Field;
use super::number::{self, Dot};
use super::{ImportError, ImportedHero, Problem, Source};
use crate::report::{skill_list, spreadsheet};
use crate::text::clean;

/// The header is looked for in this many rows, not counting empty ones.
pub const HEADER_SEARCH_ROWS: usize = 100;

/// A delimited file, or one sheet of a workbook.
#[derive(Debug, Default)]
pub struct Sheet {
    /// None for a delimited file.
    pub name: Option<String>,
    pub hidden: bool,
    pub dot: Dot,
    /// Only the rows that hold something, under the numbers that a spreadsheet shows.
    pub rows: BTreeMap<u32, Row>,
}

#[derive(Debug, Default)]
pub struct Row {
    /// Only the cells that hold something, by column from 0.
    pub cells: BTreeMap<u32, Cell>,
    /// In a delimited file, the number of cells that were written, blank ones included.
    pub width: Option<u32>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Cell {
    Text(String),
    /// Neither text nor a number, but "a date", for example.
    Unusable(String),
}

impl Cell {
    /// None for text that is blank.
    pub fn text(text: &str) -> Option<Self> {
        (!clean(text).is_empty()).then(|| Self::Text(text.trim().into()))
    }
}

impl Row {
    fn text(&self, column: u32) -> Result<&str, Problem> {
        match self.cells.get(&column) {
            Some(Cell::Text(text)) => Ok(text),
            Some(Cell::Unusable(what)) => Err(Problem::Unusable(what.clone())),
            None => Ok(""),
        }
    }

    /// The text that can be shown for a cell.
    fn label(&self, column: u32) -> String {
        excerpt(self.text(column).unwrap_or_default())
    }

    fn first_label(&self) -> String {
        self.cells.keys().next().map(|&column| self.label(column)).unwrap_or_default()
    }
}

#[derive(Debug)]
pub struct Header<'a> {
    number: u32,
    row: &'a Row,
    name_column: u32,
    /// The columns that are read, the name's included.
    pub fields: Vec<(u32, Field)>,
}

impl Sheet {
    /// The first row that names heroes and a value. A row that only names heroes comes second,
    /// since it may be a title.
    pub fn header(&self) -> Option<Header<'_>> {
        let headers = self.rows.iter().take(HEADER_SEARCH_ROWS).filter_map(|(&number, row)| {
            let field = |&column: &u32| Some((column, Field::named(&row.label(column))?));
            let fields = row.cells.keys().filter_map(field).collect_vec();
            let &(name_column, _) = fields.iter().find(|(_, field)| *field == Field::Name)?;
            Some(Header { number, row, name_column, fields })
        });
        headers.find_or_first(Header::has_values)
    }
}

impl Header<'_> {
    fn has_values(&self) -> bool {
        self.fields
            .iter()
            .any(|(_, field)| !matches!(field, Field::Name | Field::Retired | Field::Player))
    }

    fn reads(&self, column: u32) -> bool {
        self.fields.iter().any(|&(read, _)| read == column)
    }

    fn check_repeats(&self) -> Result<(), Problem> {
        let mut pairs = self.fields.iter().tuple_combinations();
        pairs.find(|((_, a), (_, b))| a == b).map_or(Ok(()), |(&(a, _), &(b, _))| {
            Err(Problem::RepeatedColumn(self.row.label(a), self.row.label(b)))
        })
    }

    /// Whether a row is no hero's: a remark, the header again, a ruled line or the sums.
    fn passes_over(&self, row: &Row) -> bool {
        let is_ruled = |&column: &u32| {
            row.text(column).is_ok_and(|text| text.chars().all(|c| "-=_*`".contains(c)))
        };
        let label = match row.label(self.name_column) {
            name if name.is_empty() => row.first_label(),
            name => name,
        };
        !row.cells.keys().any(|&column| self.reads(column))
            || self.fields.len() > 1 && row.cells == self.row.cells
            || row.cells.keys().all(is_ruled)
            || spreadsheet::is_total(&label)
    }
}

/// Reads every sheet that lists heroes.
pub fn read(sheets: &[Sheet], source: &mut Source) -> Result<(), ImportError> {
    let headers = sheets.iter().map(|sheet| sheet.header().filter(|_| !sheet.hidden)).collect_vec();
    if headers.iter().all(Option::is_none) {
        return Err(Problem::NoHeader.at(&source.file));
    }
    // Beside a sheet with points or ranks, one with only names is a list of something else.
    let any_values = headers.iter().flatten().any(Header::has_values);
    for (sheet, header) in sheets.iter().zip(headers) {
        let name = sheet.name.as_deref().map(excerpt);
        match (header.filter(|header| header.has_values() == any_values), name) {
            (Some(header), name) => read_sheet(sheet, &header, name, source)?,
            (None, Some(name)) if sheet.hidden => {
                source.ignored.push(format!("hidden sheet {name}"))
            }
            (None, Some(name)) if !sheet.rows.is_empty() => {
                source.ignored.push(format!("sheet {name}, which has no points or ranks by name"));
            }
            (None, _) => {}
        }
    }
    Ok(())
}

fn read_sheet(
    sheet: &Sheet,
    header: &Header,
    name: Option<String>,
    source: &mut Source,
) -> Result<(), ImportError> {
    let in_sheet = name.map(|name| format!(", sheet {name}")).unwrap_or_default();
    let table = format!("{}{in_sheet}", source.file);
    let place = |number| format!("{table}, row {number}");
    header.check_repeats().map_err(|problem| problem.at(&place(header.number)))?;

    let mut other_rows = Vec::new();
    let mut columns: BTreeSet<u32> = header.row.cells.keys().copied().collect();
    for (&number, row) in sheet.rows.iter().filter(|&(&number, _)| number != header.number) {
        if number < header.number || header.passes_over(row) {
            other_rows.push(format!("{number} ({})", row.first_label()));
        } else {
            source.add(read_hero(header, row, &place(number), sheet.dot)?)?;
            columns.extend(row.cells.keys());
        }
    }
    let other_columns = columns.into_iter().filter(|&column| !header.reads(column));
    let other_columns = other_columns.map(|column| match header.row.label(column) {
        label if label.is_empty() => format!("number {} (no header)", column + 1),
        label => label,
    });
    let in_sheet = in_sheet.replacen(',', " in", 1);
    for (what, list) in [("column", other_columns.collect_vec()), ("row", other_rows)] {
        if !list.is_empty() {
            let plural = if list.len() == 1 { "" } else { "s" };
            source.ignored.push(format!("{what}{plural}{in_sheet}: {}", abridged(&list)));
        }
    }
    Ok(())
}

fn abridged(items: &[String]) -> String {
    const SHOWN: usize = 60;
    match items.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

fn read_hero(
    header: &Header,
    row: &Row,
    place: &str,
    dot: Dot,
) -> Result<ImportedHero, ImportError> {
    let cell = |place: &str, column| format!("{place}, column {}", header.row.label(column));
    let name = row.text(header.name_column).map(spreadsheet::unguard);
    let mut hero = name
        .and_then(|name| ImportedHero::new(place, &name))
        .map_err(|problem| problem.at(&cell(place, header.name_column)))?;
    // An unquoted 1,350 would move every later value into the wrong column.
    if header.row.width.is_some_and(|width| row.cells.range(width..).next().is_some()) {
        return Err(Problem::ExtraCells.at(&hero.place));
    }
    // Skills come before spells, whatever the order of the columns.
    for &(column, field) in header.fields.iter().sorted_by_key(|(_, field)| *field == Field::Spells)
    {
        let read = row.text(column).and_then(|text| match field {
            Field::Name => Ok(()),
            Field::Player => spreadsheet::unguard(text)
                .parse()
                .map(|player| hero.player = player)
                .map_err(Into::into),
            Field::Retired => hero.set_retired(text),
            Field::Skills | Field::Spells => read_skills(text, field, &mut hero),
            Field::Points(_) | Field::Marks | Field::Rank(_) => {
                hero.set(field, number::parse(text, dot)?)
            }
        });
        read.map_err(|problem| problem.at(&cell(&hero.place, column)))?;
    }
    Ok(hero)
}

fn read_skills(text: &str, field: Field, hero: &mut ImportedHero) -> Result<(), Problem> {
    hero.fields.push(field);
    if number::is_blank(text) || text.eq_ignore_ascii_case("none") {
        return Ok(());
    }
    skill_list::read(&spreadsheet::unguard(text)).try_for_each(|item| {
        let (name, bonus) = item.map_err(|item| Problem::NotASkill(excerpt(item)))?;
        hero.add_skill(&name, bonus)
    })
}
