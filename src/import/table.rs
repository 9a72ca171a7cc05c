//! Reads a hero from each row, or each column, of the sheets that list them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;

use super::error::excerpt;
use super::header::{Header, Use};
use super::heading::{Field, Heading};
use super::sheet::{Grid, Line, Sheet, Way};
use super::{ImportError, ImportedHero, Problem, Source, number};
use crate::report::{skill_list, spreadsheet};
use crate::rules::Games;
use crate::text::fold;

/// A sheet both ways round.
pub struct Grids<'a>([(Way, Grid<'a>); 2]);

impl<'a> Grids<'a> {
    pub fn of(sheet: &'a Sheet) -> Self {
        Self([Way::Columns, Way::Rows].map(|way| (way, Grid::of(sheet, way))))
    }

    /// The way in which the header has more values. Rows win a tie.
    pub fn header(&self) -> Option<(Way, &Grid<'a>, Header<'_>)> {
        let headers =
            self.0.iter().filter_map(|(way, grid)| Some((*way, grid, Header::find(grid)?)));
        // Heroes may be called Song and Lore, but then no number stands beside them.
        let is_sound = |(way, grid, header): &(Way, &Grid, Header)| {
            *way == Way::Rows || header.values() > 0 && grid.lines().nth(1).is_some()
        };
        headers.filter(is_sound).max_by_key(|(.., header)| header.values())
    }
}

/// Reads every sheet that lists heroes.
pub fn read(sheets: &[Sheet], source: &mut Source) -> Result<(), ImportError> {
    let grids = sheets.iter().map(Grids::of).collect_vec();
    let headers = grids.iter().map(Grids::header).collect_vec();
    // Beside a sheet with points or ranks, one with only names or with awards is something else.
    let worth =
        |header: &Header| if header.log_label().is_some() { 1 } else { 2 * header.values().min(1) };
    let best = headers.iter().flatten().map(|(.., header)| worth(header)).max();
    let best = best.ok_or_else(|| Problem::NoHeader.at(&source.file))?;
    for (sheet, header) in sheets.iter().zip(headers) {
        let name = excerpt(sheet.name.as_deref().unwrap_or_default());
        let ignored = match header {
            Some((way, grid, header)) if worth(&header) == best => {
                let in_sheet = sheet.name.as_ref().map_or_default(|_| format!(", sheet {name}"));
                let table = Table { sheet, way, header, place: source.file.clone() + &in_sheet };
                table.read(grid, &in_sheet.replacen(',', " in", 1), source)?;
                continue;
            }
            _ if sheet.hidden => format!("hidden sheet {name}"),
            Some((.., header)) if worth(&header) == 1 => format!("sheet {name}, which is a log"),
            _ if sheet.cells.is_empty() => continue,
            _ => format!("sheet {name}, which has no points or ranks by name"),
        };
        source.ignored.push(ignored);
    }
    Ok(())
}

type Uses = BTreeMap<u32, Use>;

struct Table<'a> {
    sheet: &'a Sheet,
    way: Way,
    header: Header<'a>,
    /// The file and the sheet.
    place: String,
}

impl Table<'_> {
    fn place_of(&self, line: Line) -> String {
        format!("{}, {} {}", self.place, self.way.words()[0], self.way.name(line.number()))
    }

    fn read(&self, grid: &Grid, in_sheet: &str, source: &mut Source) -> Result<(), ImportError> {
        let header = &self.header;
        let in_header = |problem: Problem| problem.at(&self.place_of(header.line));
        if let Some(label) = header.log_label() {
            return Err(in_header(Problem::Log(format!("it has the heading \"{label}\""))));
        }
        let is_below = |line: &Line| line.number() > header.line.number();
        let filled = grid.lines().filter(is_below).flat_map(|line| line.places().zip(line.texts()));
        let numbers = filled.filter(|(_, text)| number::looks_like_one(text));
        let numeric: BTreeSet<u32> = numbers.map(|(place, _)| place).collect();
        let uses = header.uses(|place| numeric.contains(&place)).map_err(in_header)?;

        let (mut other_lines, mut seen) = (Vec::new(), HashMap::new());
        let mut places: BTreeSet<u32> = header.columns.keys().copied().collect();
        let is_header =
            |line: &Line| [Some(header.line.number()), header.upper].contains(&Some(line.number()));
        for line in grid.lines().filter(|line| !is_header(line)) {
            if !is_below(&line) || self.passes_over(line, &uses) {
                other_lines.push(line);
            } else if let Some(hero) = self.read_hero(line, &uses)? {
                if let Some(first) =
                    seen.insert(fold(&hero.hero.name), self.way.name(line.number()))
                {
                    let sign = format!("this hero is also in {} {first}", self.way.words()[0]);
                    return Err(Problem::Log(sign).at(&hero.place));
                }
                source.add(hero)?;
                places.extend(line.places());
            }
        }
        for (place, used) in &uses {
            places
                .retain(|other| other != place && !matches!(used, Use::Less(_, it) if it == other));
        }
        let other_places = places.into_iter().map(|place| match header.label(place) {
            "" => format!("number {} (no header)", place + u32::from(self.way == Way::Rows)),
            label => label.into(),
        });
        let title =
            |line: Line| format!("{} ({})", self.way.name(line.number()), line.first_label());
        let other_lines = other_lines.into_iter().map(title);
        let [line, place] = self.way.words();
        source.ignored.extend(listed(place, in_sheet, other_places));
        source.ignored.extend(listed(line, in_sheet, other_lines));
        Ok(())
    }

    /// Whether a line is no hero's: a remark, a banner, the header again, a ruled line or the sums.
    fn passes_over(&self, line: Line, uses: &Uses) -> bool {
        let name = line.label(self.header.names);
        let label = if name.is_empty() { line.first_label() } else { name };
        let values = uses.iter().filter(|(_, used)| **used != Use::Read(Field::Player));
        let has_value = values
            .filter(|(at, _)| **at != self.header.names)
            .any(|(&at, _)| line.text(at) != Ok(""));
        !line.places().any(|place| uses.contains_key(&place))
            || uses.len() > 1 && line.texts().eq(self.header.line.texts())
            || line.texts().all_equal() && has_value && label.contains(char::is_alphabetic)
            || line.texts().all(|text| text.chars().all(|c| "-=_*`:".contains(c)))
            || spreadsheet::is_total(&label)
    }

    /// None for a template's line, which has neither a name nor a value.
    fn read_hero(&self, line: Line, uses: &Uses) -> Result<Option<ImportedHero>, ImportError> {
        let (header, place) = (&self.header, self.place_of(line));
        let cell =
            |place: &str, at| format!("{place}, {} {}", self.way.words()[1], header.label(at));
        let in_name = |problem: Problem| problem.at(&cell(&place, header.names));
        let name = line.text(header.names).map_err(in_name)?;
        let (is_template, name) = (number::is_nothing(name), spreadsheet::unguard(name));
        let named = |name| ImportedHero::new(&place, name).map_err(in_name);
        let mut hero = named(if is_template { "no name" } else { &name })?;
        if header.values() == 0
            && line.places().count() > 1
            && Heading::of(&name).is_some_and(Heading::is_value)
        {
            return Err(Problem::HeadingAsName.at(&hero.place));
        }
        // An unquoted 1,350 would move every later value into the wrong column.
        let width = self.sheet.widths.iter().find(|(row, _)| *row == header.line.number());
        let is_extra = |at| {
            width.is_some_and(|&(_, width)| at >= width) && Some(&at) > header.columns.keys().last()
        };
        if self.way == Way::Rows && line.places().any(is_extra) {
            return Err(Problem::ExtraCells.at(&hero.place));
        }
        // Skills come before spells, whatever the order of the columns.
        for (&at, &used) in
            uses.iter().sorted_by_key(|(_, used)| **used == Use::Read(Field::Spells))
        {
            let read = self.read_cell(line, at, used, &mut hero).map_err(|problem| match problem {
                Problem::NotANumber(text) if Heading::of(&text).is_some() => {
                    Problem::HeadingAsValue(text)
                }
                problem => problem,
            });
            read.map_err(|problem| problem.at(&cell(&hero.place, at)))?;
        }
        match is_template {
            true if hero.has_values_in(Games::Both) => named("").map(Some),
            _ => Ok((!is_template).then_some(hero)),
        }
    }

    fn read_cell(
        &self,
        line: Line,
        at: u32,
        used: Use,
        hero: &mut ImportedHero,
    ) -> Result<(), Problem> {
        let (text, dot) = (line.text(at)?, self.sheet.dot);
        let text = if number::is_nothing(text) { "" } else { text };
        match used {
            Use::Read(Field::Name) => Ok(()),
            Use::Read(Field::Player) => hero.set_player(&spreadsheet::unguard(text)),
            Use::Read(Field::Retired) => hero.set_retired(text),
            Use::Read(field @ (Field::Skills | Field::Spells)) => read_skills(text, field, hero),
            Use::Read(field @ Field::Rank(_)) => hero.set(field, number::parse_rank(text, dot)?),
            Use::Read(field @ Field::Marks) => hero.set(field, number::parse_marks(text, dot)?),
            Use::Read(field) => hero.set(field, number::parse(text, dot)?),
            Use::Less(field, spent) => {
                let [total, spent] = [text, line.text(spent)?].map(|text| number::parse(text, dot));
                hero.set(field, total?.saturating_sub(spent?))
            }
            Use::Bonus => {
                hero.fields.insert(Field::Skills);
                hero.add_skill(self.header.label(at), number::parse(text, dot)?)
            }
        }
    }
}

/// "columns in sheet Party: Notes, Culture", or none if there are none.
fn listed(what: &str, in_sheet: &str, mut items: impl Iterator<Item = String>) -> Option<String> {
    const SHOWN: usize = 60;
    let shown = items.by_ref().take(SHOWN).collect_vec();
    let plural = if shown.len() == 1 { "" } else { "s" };
    let more = if items.next().is_some() { " and more" } else { "" };
    (!shown.is_empty()).then(|| format!("{what}{plural}{in_sheet}: {}{more}", shown.join(", ")))
}

fn read_skills(text: &str, field: Field, hero: &mut ImportedHero) -> Result<(), Problem> {
    hero.fields.insert(field);
    if text.eq_ignore_ascii_case("none") {
        return Ok(());
    }
    skill_list::read(&spreadsheet::unguard(text)).try_for_each(|item| {
        let (name, bonus) = item.map_err(|item| Problem::NotASkill(excerpt(item)))?;
        hero.add_skill(&name, bonus)
    })
}
