//! The ledger as CSV or JSON.

use std::io;

use jiff::civil::Date;
use serde::Serialize;

use super::spreadsheet::{csv_writer, guard};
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
    Ledger::lines(campaign).into_iter().map(move |line| Row {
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
    serde_json::to_string_pretty(&Vec::from_iter(rows(campaign))).map(|json| (json + "\n").into())
}

pub fn export_csv(campaign: &Campaign) -> io::Result<Vec<u8>> {
    let mut csv = csv_writer();
    csv.write_record(COLUMNS)?;
    for row in rows(campaign) {
        csv.serialize(Row { hero: guard(&row.hero), reason: guard(&row.reason), ..row })?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}
