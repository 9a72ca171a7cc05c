//! A hero's points, ranks and next purchases, as Markdown for Discord.

use itertools::Itertools;

use super::markdown::{MESSAGE_LIMIT, escape, into_messages, packed};
use crate::campaign::{Account, Books, HeroId, NextRank, Talent};
use crate::rules::{Options, Points, Price};
use crate::text::counted;

/// Messages are split between lines, so a longer list carries on in the next line.
const LINE_LIMIT: usize = MESSAGE_LIMIT / 2;

/// A hero's sheet as Markdown, in as few chat messages as will hold it.
pub fn sheet(books: &Books, hero: HeroId) -> Vec<String> {
    let campaign = books.campaign();
    let account = books.ledger().account(hero);
    let next_ranks = books.next_ranks(hero);
    let retired = if campaign.is_retired(hero) { " (retired)" } else { "" };
    let mut lines = vec![
        format!("## {}{retired} · {}", escape(campaign.name_of(hero)), escape(&campaign.name)),
        balances(account, &campaign.open().options),
    ];
    let player = campaign.hero(hero).map(|hero| &hero.player).filter(|player| !player.is_empty());
    lines.splice(1..1, player.map(|player| format!("Played by {}", escape(player))));
    lines.extend(rank_lines(&next_ranks));

    let (mut affordable, mut later, mut goals) = (Vec::new(), Vec::new(), Points::default());
    for (price, purchases) in purchases_by_price(&next_ranks) {
        match price.shortfall(account.balance()) {
            0 => affordable.extend(list(&format!("- **{price}**:"), purchases, ", ")),
            // Only the two nearest goals in each currency are worth saving for.
            short if goals[price.currency] < 2 => {
                goals[price.currency] += 1;
                later.extend(list(&format!("- **{price}**, {short} short:"), purchases, ", "));
            }
            _ => {}
        }
    }
    for (title, items) in [("Can buy now", affordable), ("Not yet", later)] {
        if !items.is_empty() {
            lines.extend([String::new(), format!("**{title}**")]);
            lines.extend(items);
        }
    }
    into_messages(&lines)
}

fn balances(account: Account, options: &Options) -> String {
    let games = options.games;
    let left = super::amounts(account.balance(), games);
    let mut line = format!("**{left}** to spend");
    if games.how() && account.marks > 0 {
        let marks = counted(account.marks, "mark");
        line += &format!(", and {marks} on the card, worth {} XP", options.cash(account.marks));
    }
    line
}

/// The ranks in the rows of a character sheet, as a quotation.
fn rank_lines(next_ranks: &[NextRank]) -> Vec<String> {
    let (skills, abilities): (Vec<_>, Vec<_>) = next_ranks
        .iter()
        .filter(|next| !next.is_new_skill())
        .partition(|next| matches!(next.talent, Talent::How(_)));
    let rows = abilities.into_iter().chain(skills).chunk_by(|next| next.talent.heading());
    let lines = rows.into_iter().flat_map(|(row, ranks)| {
        let ranks = ranks.map(|next| escape(&next.talent.at(next.rank)));
        list(&format!("> **{row}**:"), ranks, " · ")
    });
    lines.collect()
}

/// Every next rank under its price, by currency and then the cheapest first.
fn purchases_by_price(next_ranks: &[NextRank]) -> Vec<(Price, Vec<String>)> {
    let name = |next: &NextRank| match next.is_new_skill() {
        true => "a new skill or spell at +1".into(),
        false => escape(&next.talent.at(next.rank + 1)),
    };
    let purchases = next_ranks
        .iter()
        .filter_map(|next| Some((next.price?, name(next))))
        .sorted_by_key(|(price, _)| (price.currency as usize, price.amount))
        .chunk_by(|&(price, _)| price);
    let groups = purchases.into_iter();
    groups.map(|(price, group)| (price, group.map(|(_, what)| what).collect())).collect()
}

/// The items after a label, which is repeated on as many lines as they need.
fn list(label: &str, items: impl IntoIterator<Item = String>, separator: &str) -> Vec<String> {
    let lines = packed(&Vec::from_iter(items), separator, LINE_LIMIT);
    lines.into_iter().map(|line| format!("{label} {line}")).collect()
}
