//! What combining two copies did, in words. Players may be reading, so no note is quoted.

use itertools::Itertools;

use crate::campaign::{Campaign, Ledger};
use crate::merge::{Combined, Conflict, Kept, Removed};
use crate::text::counted;

/// What came from the other copy: "3 entries in session 5", "the hero Dara".
pub fn arrivals(combined: &Combined) -> Vec<String> {
    let Combined { campaign, arrivals, .. } = combined;
    let entries = arrivals.entries.iter().map(|&(session, count)| {
        let count = counted(count as i64, "entry", "entries");
        format!("{count} in session {}", campaign.number(session))
    });
    let endings = arrivals
        .endings
        .iter()
        .map(|&index| format!("the end of session {}", campaign.number(index)));
    let heroes = arrivals.heroes.iter().map(|name| format!("the hero {name}"));
    entries.chain(endings).chain(heroes).chain(arrivals.details.iter().cloned()).collect()
}

/// Entries first, and then other things.
pub fn removals(Removed { entries, details }: &Removed) -> Vec<String> {
    [&entries[..], details].concat()
}

/// Which version of one thing was kept, as a sentence.
pub fn conflict(Conflict { what, ours, theirs, kept }: &Conflict) -> String {
    let (whose, kept, dropped) = match kept {
        Kept::Ours => ("this copy's", ours, theirs),
        Kept::Theirs => ("the other copy's", theirs, ours),
        Kept::Both => return format!("The copies differ in {what}: kept both."),
    };
    let values =
        if kept.is_empty() { String::new() } else { format!(" “{kept}”, not “{dropped}”") };
    format!("The copies differ in {what}: kept {whose}{values}.")
}

/// A sentence for each hero who has spent more than they have, as when both copies spent the same points.
pub fn debts(campaign: &Campaign) -> Vec<String> {
    let ledger = Ledger::of(campaign);
    let debts = campaign.heroes.iter().filter_map(|hero| {
        let balance = ledger.account(hero.id).balance();
        let owed = balance.nonzero().filter(|&(_, amount)| amount < 0);
        let owed = owed.map(|(currency, amount)| format!("{} {currency}", -amount)).join(" and ");
        (!owed.is_empty()).then(|| format!("{} owes {owed}.", hero.name))
    });
    debts.collect()
}
