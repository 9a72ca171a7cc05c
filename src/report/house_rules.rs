//! What other rules would have paid.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::amounts;
use crate::campaign::{Books, Campaign, Earnings, WhatIf};
use crate::rules::{Options, RuleChanges};
use crate::text::counted;

/// What the ended sessions would have paid with the changes from `old` to `new`, if there are any of both.
pub fn between(books: &Books, old: &Options, new: &Options, most: usize) -> Option<String> {
    books.campaign().last_ended().filter(|_| old != new)?;
    let trial = WhatIf::of(books, &RuleChanges::between(old, new));
    Some(what_if(&trial, books.campaign(), most).join("\n"))
}

/// A heading, a line for each of the first `most` heroes, and what the figures leave out.
pub fn what_if(what_if: &WhatIf, campaign: &Campaign, most: usize) -> Vec<String> {
    if what_if.sessions == 0 {
        return vec!["No session has ended yet, so there is nothing to compare.".into()];
    }
    let sessions = counted(what_if.sessions, "ended session");
    let mut lines = vec![format!("{sessions}: paid → would have paid")];
    let shown = &what_if.heroes[..most.min(what_if.heroes.len())];
    let width = shown.iter().map(|row| campaign.name_of(row.hero).width()).max().unwrap_or(0);
    for &Earnings { hero, paid, would_pay } in shown {
        let (name, games) = (campaign.name_of(hero), what_if.games);
        let [paid, would] = [paid, would_pay].map(|points| amounts(points, games));
        let would = if paid == would { "the same" } else { &would };
        let padding = " ".repeat(width - name.width());
        lines.push(format!("{name}{padding}  {paid} → {would}"));
    }
    if shown.len() < what_if.heroes.len() {
        lines.push(format!("and {} more", what_if.heroes.len() - shown.len()));
    }
    if !what_if.untried.is_empty() {
        let items = what_if.untried.iter().map(|item| format!("\"{item}\"")).join(", ");
        lines.push(format!("No session had these, so they are untried: {items}"));
    }
    for (old, new) in &what_if.reworded {
        lines.push(format!("\"{new}\" takes the ticks of \"{old}\"."));
    }
    lines.extend(unscored(what_if.unscored));
    lines
}

/// Says how many passes a comparison with goal-roll lacks the numbers for.
pub fn unscored(passes: usize) -> Option<String> {
    let tests = counted(passes, "test");
    (passes > 0).then(|| {
        format!("Goal-roll could not score {tests} with no margin; only extra dice count there.")
    })
}
