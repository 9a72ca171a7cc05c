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

const NAME: Option<Heading> = Some(Heading::Plain(Field::Name));

fn is_list(heading: Option<Heading>) -> bool {
    matches!(heading, Some(Heading::Plain(Field::Skills | Field::Spells)))
}

fn places(line: Line) -> impl Iterator<Item = u32> {
    line.places().take(limits::HEADINGS.0)
}

fn headings_in(line: Line) -> impl Iterator<Item = Option<Heading>> {
    places(line).map(move |place| Heading::of(line.text(place).ok()?))
}

impl<'a> Header<'a> {
    /// The first row that names heroes and a value. A row that only names heroes comes second,
    /// since it may be a title.
    pub fn find(grid: &'a Grid) -> Option<Self> {
        let lines = grid.lines().take(limits::ROWS_TO_HEADER + 1).collect_vec();
        let at = |index: usize| {
            let (line, upper) = (lines[index], lines[..index].last().copied());
            Self::of(line, upper.filter(|above| above.number() + 1 == line.number()), grid)
        };
        let indexes = 0..lines.len().min(limits::ROWS_TO_HEADER);
        let headers = indexes.filter_map(|index| Some((index, at(index)?)));
        let (index, first) = headers.find_or_first(|(_, header)| header.values() > 0)?;
        let next = lines.get(index + 1).filter(|&&line| first.goes_on_in(line));
        let second = next.and_then(|_| at(index + 1));
        Some(second.filter(|second| second.upper.is_some()).unwrap_or(first))
    }

    /// A row with headings and no hero's name is the header's second.
    fn goes_on_in(&self, line: Line) -> bool {
        let [above, name] = [self.line, line].map(|line| line.label(self.names));
        (name.is_empty() || name == above || above.is_empty() && Heading::of(&name) == NAME)
            && line.texts().all(|text| !text.starts_with(|c: char| c.is_ascii_digit()))
            && line.texts().any(|text| text != name && text.contains(char::is_alphabetic))
    }

    fn of(line: Line<'a>, upper: Option<Line<'a>>, grid: &Grid) -> Option<Self> {
        let is_under_list = || upper.into_iter().flat_map(headings_in).any(is_list);
        if headings_in(line).all(|heading| heading.is_none()) && !is_under_list() {
            return None;
        }
        // A title is no part of the header.
        let is_indented = |above: &Line| above.places().next() > line.places().next();
        let upper = upper.filter(|above| !above.texts().all_equal() || is_indented(above));
        let (mut columns, mut wide) = (BTreeMap::new(), String::new());
        let (mut last, mut uses_upper) = (None, false);
        for place in places(line).chain(upper.into_iter().flat_map(places)).sorted().dedup() {
            let own = line.label(place);
            let above = upper.map_or_default(|above| above.label(place));
            // Without the merge, as in a CSV, a wide heading stands over its first column alone.
            wide = if above.is_empty() { wide } else { above.clone() };
            let (heading, over) = (Heading::of(&own), Heading::of(&wide));
            let joined = format!("{wide} {own}");
            let is_under = !wide.is_empty() && (heading.is_some() || !above.is_empty());
            let (label, heading) = match (heading, Heading::of(&joined), last) {
                _ if own.is_empty() => (above, over),
                (None | Some(Heading::Part(_)), count @ Some(Heading::Count(..)), _)
                    if is_under =>
                {
                    (joined, count)
                }
                // "XP earned", "Spent", "Left".
                (Some(Heading::Part(share)), _, Some(Heading::Count(field, _)))
                    if matches!(share, Share::Left | Share::Spent | Share::Total) =>
                {
                    (own.clone(), Some(Heading::Count(field, share)))
                }
                _ => (own.clone(), heading),
            };
            let in_list = own != wide && !own.is_empty() && is_list(over);
            (last, uses_upper) = (heading, uses_upper || label != own || in_list);
            columns.insert(place, Column { label, heading, in_list });
        }
        let names = Self::find_names(line, &columns, grid)?;
        let unlabelled = Column { label: "Name".into(), heading: NAME, in_list: false };
        columns.entry(names).or_insert(unlabelled).heading = NAME;
        Some(Self { line, upper: upper.map(Line::number).filter(|_| uses_upper), names, columns })
    }

    /// The column under "Name", or else the one column of text that comes before the headings.
    fn find_names(line: Line, columns: &BTreeMap<u32, Column>, grid: &Grid) -> Option<u32> {
        let below = || grid.lines().skip_while(|other| other.number() <= line.number()).take(20);
        let texts = |place| below().filter_map(move |row| row.text(place).ok());
        let is_name = |text: &str| text.contains(char::is_alphabetic) && Heading::of(text) != NAME;
        let has_names = |&place: &u32| texts(place).any(is_name);
        let is_corner = |place: &u32| {
            columns.get(place).is_none_or(|column| CORNERS.contains(&&*fold(&column.label)))
        };
        let before_values = || {
            let is_value = |place| columns[place].heading.is_some_and(Heading::is_value);
            let first = columns.keys().find(|&place| is_value(place) && !is_corner(place))?;
            let places = below().flat_map(|row| row.places().take_while(|at| at < first).take(20));
            // A title that is merged across the heroes says the same for each, and one that is not stands alone.
            let different = |&at: &u32| texts(at).filter(|text| !text.is_empty()).unique().count();
            let lists = places.unique().filter(is_corner).filter(has_names);
            lists.max_set_by_key(different).into_iter().exactly_one().ok()
        };
        let mut named = columns.keys().copied().filter(|place| columns[place].heading == NAME);
        named.clone().find(has_names).or_else(before_values).or(named.next())
    }

    fn headings(&self) -> impl Iterator<Item = Heading> + Clone {
        self.columns.values().filter_map(|column| column.heading)
    }

    pub fn values(&self) -> usize {
        let is_value = |one: &&Column| one.in_list || one.heading.is_some_and(Heading::is_value);
        self.columns.values().filter(is_value).count()
    }

    pub fn known(&self) -> usize {
        self.headings().count()
    }

    /// The label that shows the rows to be awards.
    pub fn log_label(&self) -> Option<&str> {
        Some(&self.columns.values().find(|column| column.heading == Some(Heading::Log))?.label)
    }

    pub fn label(&self, place: u32) -> &str {
        self.columns.get(&place).map_or("", |column| &column.label)
    }

    /// What to do with each column that is read. `has_numbers` says whether a column holds any.
    pub fn uses(&self, has_numbers: impl Fn(u32) -> bool) -> Result<BTreeMap<u32, Use>, Problem> {
        limits::HEADINGS.check(self.line.places().count())?;
        let one_ring = |heading: &Heading| {
            matches!(heading, Heading::Plain(Field::Rank(_)) | Heading::Abbreviated(_))
        };
        let counts =
            |field| self.headings().any(|one| matches!(one, Heading::Count(it, _) if it == field));
        let is_one_ring = self.headings().filter(one_ring).count() > 3
            || [Currency::SP, Currency::AP].map(Field::Points).into_iter().any(counts);
        let is_how =
            !is_one_ring && self.headings().any(|heading| matches!(heading, Heading::Count(..)));
        let (mut uses, mut counted) = (BTreeMap::new(), Vec::new());
        for (&place, Column { label, heading, in_list }) in &self.columns {
            let is_bonus = *in_list && is_how && heading.as_ref().is_none_or(one_ring);
            // On a One Ring sheet that may be short for Explore.
            let is_unclear = is_one_ring && fold(label).trim_end_matches('.') == "exp";
            match *heading {
                Some(Heading::Count(field, _)) if !is_unclear => counted.push(field),
                Some(Heading::Count(..)) => return Err(Problem::Unplaced(label.clone())),
                Some(Heading::Part(_)) if has_numbers(place) => {
                    return Err(Problem::Unplaced(label.clone()));
                }
                _ if is_bonus && has_numbers(place) => _ = uses.insert(place, Use::Bonus),
                Some(Heading::Plain(field)) => _ = uses.insert(place, Use::Read(field)),
                Some(Heading::Abbreviated(ability)) if is_one_ring && has_numbers(place) => {
                    _ = uses.insert(place, Use::Read(Field::Rank(ability)))
                }
                _ => {}
            }
        }
        for field in counted.into_iter().unique() {
            uses.extend(self.what_is_left(field, &has_numbers)?);
        }
        let read = uses.iter().filter(|&(&place, &used)| match used {
            Use::Read(Field::Name) => place == self.names || self.has_text_beside(place),
            used => used != Use::Bonus,
        });
        match read.array_combinations().find(|[(_, one), (_, other)]| one == other) {
            Some([(&one, _), (&other, _)]) => Err(self.repeated(one, other)),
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
        has_numbers: impl Fn(u32) -> bool,
    ) -> Result<Option<(u32, Use)>, Problem> {
        let columns = self.columns.iter().filter_map(|(&place, column)| match column.heading? {
            Heading::Count(counted, share) if counted == field => Some((share, place)),
            _ => None,
        });
        let only = |wanted| match columns.clone().filter(|one| one.0 == wanted).collect_vec()[..] {
            [(_, one), (_, other), ..] => Err(self.repeated(one, other)),
            ref places => Ok(places.first().map(|&(_, place)| place)),
        };
        let (left, plain) = (only(Share::Left)?, only(Share::Unsaid)?);
        match (left, plain, only(Share::Total)?, only(Share::Spent)?) {
            (Some(left), Some(plain), None, None) => {
                Err(self.repeated(left.min(plain), left.max(plain)))
            }
            (Some(left), ..) | (None, Some(left), Some(_), _) | (None, Some(left), None, None) => {
                Ok(Some((left, Use::Read(field))))
            }
            (None, None, Some(total), Some(spent)) => Ok(Some((total, Use::Less(field, spent)))),
            _ => match columns.clone().find(|&(_, place)| has_numbers(place)) {
                Some((_, place)) => Err(Problem::NotWhatIsLeft(self.label(place).into())),
                None => Ok(None),
            },
        }
    }
}
