//! The ledger as CSV or JSON.

use std::io;

use jiff::civil::Date;
use serde::{Serialize, Serializer};

use crate::campaign::{Campaign, Event, Ledger, Source};
use crate::rules::Currency;

const COLUMNS: [&str; 8] =
    ["session", "date", "hero", "kind", "currency", "amount", "balance", "reason"];

/// One ledger line, with its fields in the order of [`COLUMNS`].
#[derive(Debug, Serialize)]
struct Row {
    session: Option<i64>,
    date: Option<Date>,
    hero: String,
    kind: &'static str,
    currency: Currency,
    amount: i64,

    balance: i64,
    reason: String,
}

fn rows(campaign: &Campaign) -> impl Iterator<Item = Row> {
    Ledger::lines(campaign, campaign.sessions().len()).into_iter().map(move |line| Row {
        session: line.session.map(|index| campaign.number(index)),
        date: line.date(campaign),
        hero: campaign.name_of(line.hero).into(),
        kind: kind(line.source),
        currency: line.currency,
        amount: line.amount,
        balance: line.balance,
        reason: line.reason(campaign),
    })
}

fn kind(source: Source) -> &'static str {
    match source {
        Source::Opening => "opening",
        Source::Award => "award",
        Source::Cashed(_) => "marks",
        Source::Entry(entry) => match entry.event {
            Event::Grant { .. } => "grant",
            Event::Buy { .. } => "purchase",
            Event::Feat { .. } => "feat",
            _ => "test",
        },
    }
}

pub fn export_json(campaign: &Campaign) -> serde_json::Result<Vec<u8>> {
    let mut json = Vec::new();
    serde_json::Serializer::pretty(&mut json).collect_seq(rows(campaign))?;
    json.push(b'\n');
    Ok(json)
}

pub fn export_csv(campaign: &Campaign) -> io::Result<Vec<u8>> {
    // Without the byte-order mark, Excel reads accents in a local code page.
    let bom = "\u{feff}".as_bytes().to_vec();
    let mut csv = csv::WriterBuilder::new()
        .has_headers(false)
        .terminator(csv::Terminator::CRLF)
        .from_writer(bom);
    csv.write_record(COLUMNS)?;
    for row in rows(campaign) {
        csv.serialize(Row { hero: as_text(&row.hero), reason: as_text(&row.reason), ..row })?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula, number or date.
fn as_text(text: &str) -> String {
    let is_formula = |cell: &str| {
        cell.trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let is_value = text.contains(|c: char| c.is_ascii_digit())
        && !text.contains(|c: char| c.is_alphabetic() && !"eE".contains(c))
        || ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    // Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    let cells = text.split(';').enumerate().map(|(index, cell)| {
        let guard = if is_formula(cell) || index == 0 && is_value { "'" } else { "" };
        format!("{guard}{cell}")
    });
    cells.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_a_spreadsheet() {
        for risky in ["=1+1", "+Arn", "-Arn", "@SUM(A1)", "007", "1/2", "1e5", "TRUE"] {
            assert_eq!(as_text(risky), format!("'{risky}"));
        }
        assert_eq!(as_text("map;=1+1"), "map;'=1+1");
        for plain in ["Éowyn", "3 orcs; one troll", "Eee", "a = b"] {
            assert_eq!(as_text(plain), plain);
        }
    }
}
