//! A session's recap, as Markdown for Discord.

use strum::VariantArray;

use super::amounts;
use crate::campaign::{Campaign, Editor, Event, Games, HeroSummary, Session};
use crate::rules::one_ring::{Deed, DeedGroup, Set};
use crate::rules::{Currency, counted};

/// The most characters that Discord takes in one message.
pub const MESSAGE_LIMIT: usize = 2000;

/// Room kept in each part for its "Part 12 of 34" line.
const PART_LABEL: usize = 32;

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

/// Keeps a user's words from becoming markup, a link, an emoji or a mention.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let glued = chars.peek().is_some_and(|&next| next != ' ');
        let starts_list = matches!(c, '-' | '+') && escaped.is_empty()
            || matches!(c, '.' | ')') && escaped.bytes().all(|byte| byte.is_ascii_digit());
        if "\\*_~`|<>[]#".contains(c) || matches!(c, ':' | '&') && glued || starts_list {
            escaped.push('\\');
        }
        escaped.push(c);
        // A backslash does not stop a mention; a zero-width space does.
        if c == '@' {
            escaped.push('\u{200b}');
        }
    }
    escaped
}

/// Discord counts UTF-16 units.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

fn into_messages(lines: &[String]) -> Vec<String> {
    let whole = lines.join("\n");
    if length(&whole) <= MESSAGE_LIMIT {
        return vec![whole];
    }
    let mut parts: Vec<String> = Vec::new();
    for line in lines {
        match parts.last_mut() {
            Some(part) if length(part) + length(line) < MESSAGE_LIMIT - PART_LABEL => {
                part.push('\n');
                part.push_str(line);
            }
            _ => parts.push(line.clone()),
        }
    }
    let count = parts.len();
    let labelled = |(index, part): (usize, &String)| {
        format!("{}\n*Part {} of {count}*", part.trim_matches('\n'), index + 1)
    };
    parts.iter().enumerate().map(labelled).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_never_become_markup_or_mentions() {
        assert_eq!(escape("*Arn* _the_ ||Bold||"), r"\*Arn\* \_the\_ \|\|Bold\|\|");
        assert_eq!(escape("@everyone <@1>"), "@\u{200b}everyone \\<@\u{200b}1\\>");
        assert_eq!(escape("[map](https://a.example) :ox:"), r"\[map\](https\://a.example) \:ox:");
        assert_eq!(escape("1. first"), r"1\. first");
        assert_eq!(escape("- Arn-Bera: it's fine."), r"\- Arn-Bera: it's fine.");
    }
}
