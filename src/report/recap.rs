//! A session's recap, as Markdown for Discord.

use itertools::Itertools;

use super::amounts;
use super::markdown::{escape, into_messages};
use crate::campaign::{Books, Campaign, Event, Hero, Phase, Session};
use crate::report::HeroSummary;
use crate::report::settings::Setting;
use crate::rules::one_ring::BOOK_AWARD;
use crate::rules::{Currency, Games, ListAward, SetAward};
use crate::text::counted;

/// A session's recap as Markdown, in as few chat messages as will hold it. Notes are left out.
pub fn recap(books: &Books, index: usize) -> Vec<String> {
    let campaign = books.campaign();
    let session = &campaign.sessions()[index];
    let games = session.options.games;
    let summaries = HeroSummary::all(books, index);

    let mut lines =
        vec![format!("## {} · {}", escape(&campaign.name), escape(&campaign.heading(index)))];
    lines.extend(session.date().map(|date| date.strftime("%A %-d %B %Y").to_string()));
    if session.ended.is_none() {
        lines.push("*Still open: this is what it would award now.*".into());
    } else if session.ends_adventure() {
        let cards = if games.how() { ", and the cards were cashed" } else { "" };
        lines.push(format!("The adventure ended{cards}."));
    }
    lines.extend(
        Setting::new_in(campaign, index).map(|new| format!("*New rule: {}*", escape(&new))),
    );
    lines.extend(section("Along the way", news(campaign, session, Phase::Play)));
    lines.extend(deeds(campaign, session));
    if games.one_ring() {
        lines.extend(rolls(session));
    }
    lines.extend(section("Between evenings", news(campaign, session, Phase::Afterwards)));
    lines.extend(section("Bought", purchases(campaign, session)));
    let heroes = summaries.iter().flat_map(|summary| hero_lines(campaign, summary, games));
    lines.extend(section("Heroes", heroes.collect()));
    into_messages(&lines)
}

fn section(title: &str, items: Vec<String>) -> Vec<String> {
    let head = [String::new(), format!("**{title}**")];
    if items.is_empty() { items } else { head.into_iter().chain(items).collect() }
}

fn rolls(session: &Session) -> Vec<String> {
    let score = session.award(None);
    if score.is_flat {
        let (sp, ap) = (BOOK_AWARD[Currency::SP], BOOK_AWARD[Currency::AP]);
        return vec![format!("\n**The book's award: {sp} SP and {ap} AP** to each hero present")];
    }
    let mut lines =
        vec![format!("\n**Skill points: {}** to each hero present", score.grid_points())];
    for SetAward { progress, points, .. } in &score.sets {
        lines.push(format!("- {}: +{points}, {}", progress.set, progress.verdict()));
    }
    lines
}

/// What was done, in the words that the table gave it, and then what each list paid for it.
fn deeds(campaign: &Campaign, session: &Session) -> Vec<String> {
    let (options, score) = (&session.options, session.award(None));
    if !options.has_deeds() {
        return Vec::new();
    }
    let paid = score
        .deed_points()
        .nonzero()
        .map(|(currency, amount)| format!("{amount} {currency}"))
        .join(" and ");
    let heading = if paid.is_empty() {
        "**Deeds**".into()
    } else {
        format!("**Deeds: {paid}** to each hero present")
    };
    let mut lines = vec![String::new(), heading];
    for deed in options.deeds_in_play() {
        let (heroes, stories): (Vec<_>, Vec<_>) = session.ticks(deed.number).unzip();
        if !heroes.is_empty() {
            let names = campaign.names(heroes.into_iter().flatten().unique());
            let whose = if names.is_empty() { names } else { format!(" ({})", escape(&names)) };
            lines.push(format!("- {}{whose}", escape(deed.wording)));
            let stories = stories.into_iter().filter(|what| !what.is_empty()).unique();
            lines.extend(stories.map(|what| format!("  - {}", escape(what))));
        }
    }
    for ListAward { list, points, done, .. } in &score.lists {
        let (title, currency, verdict) =
            (escape(&list.title), list.currency, list.verdict(done.len()));
        let is_shared = options.is_in_play(list) && !list.per_hero;
        lines.extend(is_shared.then(|| format!("*{title}: +{points} {currency}, {verdict}*")));
    }
    lines
}

/// Grants, and comings and goings.
fn news(campaign: &Campaign, session: &Session, phase: Phase) -> Vec<String> {
    let options = &session.options;
    let events = session.entries_in(phase).map(|entry| &entry.event);
    let is_news = |event: &&Event| {
        let is_shown = phase == Phase::Afterwards || options.games.overlap(event.game(options));
        is_shown && (event.is_bookkeeping() || matches!(event, Event::Join(_)))
    };
    let (joins, rest): (Vec<_>, Vec<_>) = events
        .filter(is_news)
        .filter(|event| event.price(options).is_none())
        .partition(|event| matches!(event, Event::Join(_)));
    let newcomers = campaign.names(joins.iter().filter_map(|event| event.hero()));
    let verb = if joins.len() == 1 { "joins" } else { "join" };
    let joined = (!joins.is_empty()).then(|| format!("{newcomers} {verb}"));
    let lines = joined.into_iter().chain(campaign.describe_together(session, rest));
    lines.map(|line| format!("- {}", escape(&line))).collect()
}

/// A line for each hero who bought something.
fn purchases(campaign: &Campaign, session: &Session) -> Vec<String> {
    let purchase = |event: &Event| {
        let Event::Buy { talent, rank, with, .. } = event else { return None };
        let with = if with.is_empty() { String::new() } else { format!(" with {with}") };
        Some(format!("{}{with} ({})", talent.at(rank.get()), event.price(&session.options)?))
    };
    let line = |hero: &Hero| {
        let own = session.events().filter(|event| event.hero() == Some(hero.id));
        let bought = escape(&own.filter_map(purchase).join(", "));
        (!bought.is_empty()).then(|| format!("- **{}**: {bought}", escape(&hero.name)))
    };
    campaign.heroes.iter().filter_map(line).collect()
}

fn hero_lines(campaign: &Campaign, summary: &HeroSummary, games: Games) -> Vec<String> {
    let gains = summary.award.nonzero().filter(|&(currency, _)| games.uses(currency));
    let gains: Vec<_> = gains.map(|(currency, amount)| format!("{amount:+} {currency}")).collect();
    let gains = if gains.is_empty() { String::new() } else { format!("{} → ", gains.join(", ")) };
    let (name, now) =
        (escape(campaign.name_of(summary.hero)), amounts(summary.after.balance(), games));
    let absent = if summary.present { "" } else { " (absent)" };
    let mut line = format!("- **{name}**{absent}: {gains}now {now}");
    if games.how() && summary.after.marks > 0 {
        line += &format!(", with {} on the card", counted(summary.after.marks, "mark"));
    }
    let why = (games.how() && !summary.reasons.is_empty())
        .then(|| format!("  - {}", summary.reasons.join(", ")));
    [line].into_iter().chain(why).collect()
}
