//! A sheet of cells, to be read by rows or by columns.

use super::Problem;
use super::error::excerpt;
use super::number::Dot;
use crate::text::clean;

/// A row from 1, as a spreadsheet shows it, and a column from 0.
pub type Position = (u32, u32);

/// A delimited file, or one sheet of a workbook.
#[derive(Debug, Default)]
pub struct Sheet {
    /// None for a delimited file.
    pub name: Option<String>,
    pub hidden: bool,
    pub dot: Dot,
    /// Only the cells that hold something. Of two in one place, the later counts.
    pub cells: Vec<(Position, Cell)>,
    /// In a delimited file, each row's number and how many cells were written in it.
    pub widths: Vec<(u32, u32)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cell {
    Text(Box<str>),
    /// Neither text nor a number, but "a date", for example.
    Unusable(Box<str>),
}

impl Cell {
    /// None for text that is blank.
    pub fn text(text: &str) -> Option<Self> {
        let is_blank = !text.contains(|c: char| c.is_ascii_graphic()) && clean(text).is_empty();
        (!is_blank).then(|| Self::Text(text.trim().into()))
    }
}

/// Which way a sheet's heroes run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Rows,
    Columns,
}

impl Way {
    /// What a hero's line is called, and what a heading's.
    pub fn words(self) -> [&'static str; 2] {
        if self == Self::Rows { ["row", "column"] } else { ["column", "row"] }
    }

    pub fn name(self, line: u32) -> String {
        if self == Self::Rows { line.to_string() } else { column_letters(line) }
    }
}

fn column_letters(column: u32) -> String {
    let earlier = (column / 26).checked_sub(1).map_or_default(column_letters);
    format!("{earlier}{}", char::from(b'A' + (column % 26) as u8))
}

/// A sheet's cells, each under its line and its place in the line.
pub struct Grid<'a>(Vec<(Position, &'a Cell)>);

/// A row or a column that holds something.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a>(&'a [(Position, &'a Cell)]);

impl<'a> Grid<'a> {
    pub fn of(sheet: &'a Sheet, way: Way) -> Self {
        let turn =
            |(row, column): Position| if way == Way::Rows { (row, column) } else { (column, row) };
        let mut cells: Vec<_> =
            sheet.cells.iter().rev().map(|(at, cell)| (turn(*at), cell)).collect();
        cells.sort_by_key(|(at, _)| *at);
        cells.dedup_by_key(|(at, _)| *at);
        Self(cells)
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.0.chunk_by(|(one, _), (other, _)| one.0 == other.0).map(Line)
    }
}

impl<'a> Line<'a> {
    pub fn number(self) -> u32 {
        self.0[0].0.0
    }

    pub fn places(self) -> impl Iterator<Item = u32> + Clone {
        self.0.iter().map(|((_, place), _)| *place)
    }

    pub fn text(self, place: u32) -> Result<&'a str, Problem> {
        match self.0.binary_search_by_key(&place, |((_, place), _)| *place).map(|at| self.0[at].1) {
            Ok(Cell::Text(text)) => Ok(text),
            Ok(Cell::Unusable(what)) => Err(Problem::Unusable(what.to_string())),
            Err(_) => Ok(""),
        }
    }

    /// The text that can be shown for a cell.
    pub fn label(self, place: u32) -> String {
        excerpt(self.text(place).unwrap_or_default())
    }

    pub fn first_label(self) -> String {
        self.label(self.0[0].0.1)
    }

    pub fn texts(self) -> impl Iterator<Item = &'a str> + Clone {
        self.0.iter().map(|(_, cell)| if let Cell::Text(text) = cell { &**text } else { "?" })
    }
}
