//! A session's recap, as Markdown for Discord.

use strum::VariantArray;

use super::amounts;
use super::markdown::{escape, into_messages};
use crate::campaign::{Campaign, Editor, Event, Games, HeroSummary, Session};
use crate::rules::one_ring::{Deed, DeedGroup, Set};
use crate::rules::{Currency, counted};

/// A session's recap as Markdown, in as few chat messages as will hold it. Notes are left out.
pub fn recap(editor: &Editor, index: usize) -> Vec<String> {
    let campaign = editor.campaign();
    let session = &campaign.sessions()[index];
    let games = session.options.games;
    let summaries = editor.summaries(index);

    let mut lines =
        vec![format!("## {} · {}", escape(&campaign.name), escape(&campaign.heading(index)))];
    lines.extend(session.date().map(|date| date.strftime("%A %-d %B %Y").to_string()));
    if session.ended.is_none() {
        lines.push("*Still open: this is what it would award now.*".into());
    } else if session.ends_adventure() {
        lines.push("The adventure ended, and the cards were cashed.".into());
    }
    if games.one_ring() {
        lines.extend(fellowship(session));
    }
    let section = |title: &str, items: Vec<String>| {
        let head = [String::new(), format!("**{title}**")];
        if items.is_empty() { items } else { head.into_iter().chain(items).collect() }
    };
    let news = session.events().filter(|event| {
        games.overlap(event.game())
            && matches!(
                event,
                Event::Grant { .. } | Event::Buy { .. } | Event::Join(_) | Event::Retire(_)
            )
    });
    let news = news.map(|event| {
        let cost = campaign.worth(session, event).map(|worth| format!(" ({worth})"));
        format!("- {}{}", escape(&campaign.describe(session, event)), cost.unwrap_or_default())
    });
    lines.extend(section("Along the way", news.collect()));
    let heroes = summaries.iter().flat_map(|summary| hero_lines(campaign, summary, games));
    lines.extend(section("Heroes", heroes.collect()));
    into_messages(&lines)
}

fn fellowship(session: &Session) -> Vec<String> {
    let score = session.score();
    let award = score.award();
    let (sp, ap) = (award[Currency::SP], award[Currency::AP]);
    if session.options.book_award() {
        return vec![
            String::new(),
            format!("**The book's award: {sp} SP and {ap} AP** to each hero present"),
        ];
    }
    let mut lines = vec![String::new(), format!("**Skill points: {sp}** to each hero present")];
    for progress in Set::ALL.map(|set| score.grid.progress(set)) {
        lines.push(format!("- {}: +{}, {}", progress.set, progress.points(), progress.verdict()));
    }
    lines.extend([String::new(), format!("**Adventure points: {ap}** to each hero present")]);
    for (&group, ordinal) in DeedGroup::VARIANTS.iter().zip(["First", "Second"]) {
        let progress = score.deeds.progress(group);
        lines.push(format!("- {ordinal} group: +{}, {}", progress.points(), progress.verdict()));
        let done = group.deeds().iter().filter(|&&deed| score.deeds.contains(deed));
        lines.extend(
            done.map(|&deed: &Deed| format!("  - {}", escape(session.options.wording_of(deed)))),
        );
    }
    lines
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
        line += &format!(", with {} on the card", counted(summary.after.marks, "mark", "marks"));
    }
    let why = (games.how() && !summary.reasons.is_empty())
        .then(|| format!("  - {}", summary.reasons.join(", ")));
    [line].into_iter().chain(why).collect()
}
