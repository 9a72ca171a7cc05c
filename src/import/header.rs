//! Finds a sheet's header, and decides what each of its columns gives.
//!
//! It speaks of rows and columns as if the heroes ran down the sheet.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::heading::{Field, Heading, Share};
use super::sheet::{Grid, Line};
use super::{Problem, limits};
use crate::rules::Currency;
use crate::text::fold;

/// What may stand in the corner where the heroes' names meet the headings.
const CORNERS: [&str; 10] = [
    "",
    "skill",
    "skills",
    "stat",
    "stats",
    "ability",
    "abilities",
    "attribute",
    "attributes",
    "party",
];

#[derive(Debug, Clone)]
pub struct Column {
    pub label: String,
    heading: Option<Heading>,
    /// The label is a HOW skill, under a wider "Skills" or "Spells".
    in_list: bool,
}

#[derive(Debug, Clone)]
pub struct Header<'a> {
    pub line: Line<'a>,
    /// The row above, if it gives part of a heading.
    pub upper: Option<u32>,
    pub names: u32,
    pub columns: BTreeMap<u32, Column>,
}

/// What is done with a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read(Field),
    /// A lifetime total, less what this other column says was spent.
    Less(Field, u32),
    /// The bonus of the HOW skill that it is named for.
    Bonus,
}

fn heading_at(line: Line, place: u32) -> Option<Heading> {
    Heading::of(line.text(place).ok()?)
}

impl<'a> Header<'a> {
    /// The first row that names heroes and a value. A row that only names heroes comes second,
    /// since it may be a title.
    pub fn find(grid: &'a Grid) -> Option<Self> {
        let lines = grid.lines().take(limits::ROWS_TO_HEADER + 1).collect_vec();
        let at = |index: usize| {
            let line = lines[index];
            let upper = index
                .checked_sub(1)
                .map(|above| lines[above])
                .filter(|above| above.number() + 1 == line.number());
            Self::of(line, upper, grid)
        };
        let headers = (0..lines.len().min(limits::ROWS_TO_HEADER))
            .filter_map(|index| Some((index, at(index)?)));
        let (index, first) = headers.find_or_first(|(_, header)| header.values() > 0)?;
        // A row with headings and no hero's name is the header's second.
        let is_second = |line: &Line| {
            let name = line.label(first.names);
            (name.is_empty()
                || first.line.label(first.names).is_empty()
                    && Heading::of(&name) == Some(Heading::Plain(Field::Name))
                || name == first.line.label(first.names))
                && line.texts().all(|text| !text.starts_with(|c: char| c.is_ascii_digit()))
                && line.texts().any(|text| text != name && text.contains(char::is_alphabetic))
        };
        let second =
            lines.get(index + 1).filter(|line| is_second(line)).and_then(|_| at(index + 1));
        Some(second.filter(|second| second.upper.is_some()).unwrap_or(first))
    }

    fn of(line: Line<'a>, upper: Option<Line<'a>>, grid: &Grid) -> Option<Self> {
        let mut places = line.places().take(limits::COLUMNS).collect_vec();
        let is_heading = |&place: &u32| heading_at(line, place).is_some();
        let is_list = |above: Line| {
            above.places().take(limits::COLUMNS).any(|place| {
                matches!(
                    heading_at(above, place),
                    Some(Heading::Plain(Field::Skills | Field::Spells))
                )
            })
        };
        if !places.iter().any(is_heading) && !upper.is_some_and(is_list) {
            return None;
        }
        // A title is no part of the header.
        let is_wider = |above: &Line| {
            !above.texts().all_equal() || above.places().next() > line.places().next()
        };
        let upper = upper.filter(is_wider);
        places.extend(upper.into_iter().flat_map(|above| above.places().take(limits::COLUMNS)));
        let (mut columns, mut wide, mut counted, mut uses_upper) =
            (BTreeMap::new(), String::new(), None, false);
        for place in places.into_iter().sorted().dedup() {
            let (own, above) =
                (line.label(place), upper.map(|above| above.label(place)).unwrap_or_default());
            // Without the merge, as in a CSV, a wide heading stands over its first column alone.
            wide = if above.is_empty() { wide } else { above.clone() };
            let (heading, over) = (Heading::of(&own), Heading::of(&wide));
            let joined = format!("{wide} {own}");
            let (label, heading) = match (heading, Heading::of(&joined), counted) {
                _ if own.is_empty() => (above, over),
                (None | Some(Heading::Part(_)), count @ Some(Heading::Count(..)), _)
                    if !wide.is_empty() && (heading.is_some() || !above.is_empty()) =>
                {
                    (joined, count)
                }
                // "XP earned", "Spent", "Left".
                (
                    Some(Heading::Part(share @ (Share::Left | Share::Spent | Share::Total))),
                    _,
                    Some(field),
                ) => (own.clone(), Some(Heading::Count(field, share))),
                _ => (own.clone(), heading),
            };
            counted = if let Some(Heading::Count(field, _)) = heading { Some(field) } else { None };
            let in_list = own != wide
                && !own.is_empty()
                && matches!(over, Some(Heading::Plain(Field::Skills | Field::Spells)));
            uses_upper |= label != own || in_list;
            columns.insert(place, Column { label, heading, in_list });
        }
        let names = Self::find_names(line, &columns, grid)?;
        columns
            .entry(names)
            .or_insert(Column { label: "Name".into(), heading: None, in_list: false })
            .heading = Some(Heading::Plain(Field::Name));
        Some(Self { line, upper: upper.map(Line::number).filter(|_| uses_upper), names, columns })
    }

    /// The column under "Name", or else the one column of text that comes before the headings.
    fn find_names(line: Line, columns: &BTreeMap<u32, Column>, grid: &Grid) -> Option<u32> {
        let below = || grid.lines().skip_while(|other| other.number() <= line.number()).take(20);
        let mut named = columns
            .iter()
            .filter(|(_, column)| column.heading == Some(Heading::Plain(Field::Name)))
            .map(|(place, _)| *place);
        let is_list = |&place: &u32| {
            let names = below()
                .map(|row| row.text(place).unwrap_or_default())
                .filter(|name| !name.is_empty())
                .collect_vec();
            names.iter().any(|name| {
                name.contains(char::is_alphabetic)
                    && Heading::of(name) != Some(Heading::Plain(Field::Name))
            })
        };
        let first = named.clone().next();
        named
            .find(is_list)
            .or_else(|| {
                let is_corner = |place: &u32| {
                    columns
                        .get(place)
                        .is_none_or(|column| CORNERS.contains(&fold(&column.label).as_str()))
                };
                let (&first_value, _) = columns.iter().find(|(place, column)| {
                    column.heading.is_some_and(Heading::is_value) && !is_corner(place)
                })?;
                let places = below()
                    .flat_map(|row| row.places().take_while(|&place| place < first_value).take(20));
                // A title that is merged across the heroes says the same for each, and one that is not stands alone.
                let different = |&place: &u32| {
                    below()
                        .filter_map(|row| row.text(place).ok())
                        .filter(|text| !text.is_empty())
                        .unique()
                        .count()
                };
                places
                    .unique()
                    .filter(is_corner)
                    .filter(is_list)
                    .max_set_by_key(different)
                    .into_iter()
                    .exactly_one()
                    .ok()
            })
            .or(first)
    }

    fn headings(&self) -> impl Iterator<Item = Heading> + Clone {
        self.columns.values().filter_map(|column| column.heading)
    }

    pub fn values(&self) -> usize {
        self.columns
            .values()
            .filter(|column| column.in_list || column.heading.is_some_and(Heading::is_value))
            .count()
    }

    pub fn known(&self) -> usize {
        self.headings().count()
    }

    /// The label that shows the rows to be awards.
    pub fn log_label(&self) -> Option<&str> {
        self.columns
            .values()
            .find(|column| column.heading == Some(Heading::Log))
            .map(|column| &*column.label)
    }

    pub fn label(&self, place: u32) -> &str {
        self.columns.get(&place).map_or("", |column| &column.label)
    }

    /// What to do with each column that is read. `has_numbers` says whether a column holds any.
    pub fn uses(&self, has_numbers: impl Fn(u32) -> bool) -> Result<BTreeMap<u32, Use>, Problem> {
        if self.line.places().nth(limits::COLUMNS).is_some() {
            return Err(Problem::TooManyColumns);
        }
        let one_ring = |heading: &Heading| {
            matches!(heading, Heading::Plain(Field::Rank(_)) | Heading::Abbreviated(_))
        };
        let is_one_ring = self.headings().filter(one_ring).count() > 3
            || self.headings().any(|heading| {
                matches!(heading, Heading::Count(Field::Points(Currency::SP | Currency::AP), _))
            });
        let is_how =
            !is_one_ring && self.headings().any(|heading| matches!(heading, Heading::Count(..)));
        let (mut uses, mut counts) = (BTreeMap::new(), Vec::new());
        for (&place, Column { label, heading, in_list }) in &self.columns {
            let unplaced = || Err(Problem::Unplaced(label.clone()));
            match *heading {
                // On a One Ring sheet that may be short for Explore.
                Some(Heading::Count(..))
                    if is_one_ring && fold(label).trim_end_matches('.') == "exp" =>
                {
                    return unplaced();
                }
                Some(Heading::Count(field, share)) => counts.push((field, (share, place))),
                Some(Heading::Part(_)) if has_numbers(place) => return unplaced(),
                heading
                    if *in_list
                        && is_how
                        && heading.is_none_or(|heading| one_ring(&heading))
                        && has_numbers(place) =>
                {
                    _ = uses.insert(place, Use::Bonus)
                }
                Some(Heading::Plain(field)) => _ = uses.insert(place, Use::Read(field)),
                Some(Heading::Abbreviated(ability)) if is_one_ring && has_numbers(place) => {
                    _ = uses.insert(place, Use::Read(Field::Rank(ability)))
                }
                _ => {}
            }
        }
        for field in counts.iter().map(|(field, _)| *field).unique() {
            let columns = counts
                .iter()
                .filter(|(other, _)| *other == field)
                .map(|(_, column)| *column)
                .collect_vec();
            uses.extend(self.what_is_left(field, &columns, &has_numbers)?);
        }
        let read = uses.iter().filter(|(place, used)| {
            **used != Use::Bonus
                && (**used != Use::Read(Field::Name)
                    || **place == self.names
                    || self.has_text_beside(**place))
        });
        match read.tuple_combinations().find(|((_, one), (_, other))| one == other) {
            Some(((&one, _), (&other, _))) => Err(self.repeated(one, other)),
            None => Ok(uses),
        }
    }

    /// A "Name" that is merged over the names' own heading is no second column of names.
    fn has_text_beside(&self, place: u32) -> bool {
        self.line.label(self.names) != self.line.label(place)
            && Heading::of(&self.line.label(self.names)).is_some()
    }

    fn repeated(&self, one: u32, other: u32) -> Problem {
        Problem::RepeatedColumn(self.label(one).into(), self.label(other).into())
    }

    /// Of the columns that count one kind of points, the one that says what is left to spend.
    fn what_is_left(
        &self,
        field: Field,
        columns: &[(Share, u32)],
        has_numbers: impl Fn(u32) -> bool,
    ) -> Result<Option<(u32, Use)>, Problem> {
        let only = |wanted| {
            let places = columns
                .iter()
                .filter(|(share, _)| *share == wanted)
                .map(|(_, place)| *place)
                .collect_vec();
            if let [one, other, ..] = places[..] {
                Err(self.repeated(one, other))
            } else {
                Ok(places.first().copied())
            }
        };
        Ok(
            match (
                only(Share::Left)?,
                only(Share::Unsaid)?,
                only(Share::Total)?,
                only(Share::Spent)?,
            ) {
                (Some(left), Some(plain), None, None) => {
                    return Err(self.repeated(left.min(plain), left.max(plain)));
                }
                (Some(left), ..)
                | (None, Some(left), Some(_), _)
                | (None, Some(left), None, None) => Some((left, Use::Read(field))),
                (None, None, Some(total), Some(spent)) => Some((total, Use::Less(field, spent))),
                _ => match columns.iter().find(|(_, place)| has_numbers(*place)) {
                    Some(&(_, place)) => {
                        return Err(Problem::NotWhatIsLeft(self.label(place).into()));
                    }
                    None => None,
                },
            },
        )
    }
}
