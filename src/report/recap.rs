//! A session's recap, as Markdown for Discord.

use itertools::Itertools;

use super::amounts;
use super::markdown::{escape, into_messages};
use crate::campaign::{Books, Campaign, Event, Hero, Phase, Session};
use crate::report::HeroSummary;
use crate::report::settings::Setting;
use crate::rules::one_ring::BOOK_AWARD;
use crate::rules::{Currency, Games, SetAward};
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
        lines.push("The adventure ended, and the cards were cashed.".into());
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
    if session.options.book_award() {
        let (sp, ap) = (BOOK_AWARD[Currency::SP], BOOK_AWARD[Currency::AP]);
        return vec![
            String::new(),
            format!("**The book's award: {sp} SP and {ap} AP** to each hero present"),
        ];
    }
    let score = session.award(None);
    let mut lines = vec![
        String::new(),
        format!("**Skill points: {}** to each hero present", score.grid_points()),
    ];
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
        let ticks = session.events().filter_map(|event| match event {
            Event::Deed { number, hero, what } if *number == deed.number => Some((*hero, what)),
            _ => None,
        });
        let (heroes, stories): (Vec<_>, Vec<_>) = ticks.unzip();
        if !heroes.is_empty() {
            let names = campaign.names(heroes.into_iter().flatten().unique());
            let whose = if names.is_empty() { names } else { format!(" ({})", escape(&names)) };
            lines.push(format!("- {}{whose}", escape(deed.wording)));
            let stories =
                stories.into_iter().filter(|what| !what.is_empty()).map(|what| &**what).unique();
            lines.extend(stories.map(|what| format!("  - {}", escape(what))));
        }
    }
    let shared =
        score.lists.iter().filter(|one| options.is_in_play(one.list) && !one.list.per_hero);
    lines.extend(shared.map(|one| {
        let list = one.list;
        format!(
            "*{}: +{} {}, {}*",
            escape(&list.title),
            one.points,
            list.currency,
            list.verdict(one.done.len())
        )
    }));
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
    let joined = match joins.len() {
        0 => None,
        count => Some(format!(
            "{} {}",
            campaign.names(joins.iter().filter_map(|event| event.hero())),
            if count == 1 { "joins" } else { "join" }
        )),
    };
    joined
        .into_iter()
        .chain(campaign.describe_together(session, rest))
        .map(|line| format!("- {}", escape(&line)))
        .collect()
}

/// A line for each hero who bought something.
fn purchases(campaign: &Campaign, session: &Session) -> Vec<String> {
    let line = |hero: &Hero| {
        let mut bought = session.events().filter_map(|event| match event {
            Event::Buy { hero: buyer, talent, rank, with, .. } if *buyer == hero.id => {
                let with = if with.is_empty() { String::new() } else { format!(" with {with}") };
                Some(format!(
                    "{}{with} ({})",
                    talent.at(rank.get()),
                    event.price(&session.options)?
                ))
            }
            _ => None,
        });
        Some(bought.join(", "))
            .filter(|bought| !bought.is_empty())
            .map(|bought| format!("- **{}**: {}", escape(&hero.name), escape(&bought)))
    };
    campaign.heroes.iter().filter_map(line).collect()
}

fn hero_lines(campaign: &Campaign, summary: &HeroSummary, games: Games) -> Vec<String> {
    let gains = summary.award.nonzero().filter(|&(currency, _)| games.uses(currency));
    let gains: Vec<_> = gains.map(|(currency, amount)| format!("{amount:+} {currency}")).collect();
    let gains = if gains.is_empty() { String::new() } else { format!("{} → ", gains.join(", ")) };
    let mut line = format!(
        "- **{}**{}: {gains}now {}",
        escape(campaign.name_of(summary.hero)),
        if summary.present { "" } else { " (absent)" },
        amounts(summary.after.balance(), games)
    );
    if games.how() && summary.after.marks > 0 {
        line += &format!(", with {} on the card", counted(summary.after.marks, "mark"));
    }
    let why = (games.how() && !summary.reasons.is_empty())
        .then(|| format!("  - {}", summary.reasons.join(", ")));
    [line].into_iter().chain(why).collect()
}
