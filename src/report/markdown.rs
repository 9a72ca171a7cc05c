//! Markdown for Discord: escaping users' text, and splitting it into messages.

use itertools::Itertools;

/// The most characters that Discord takes in one message.
pub const MESSAGE_LIMIT: usize = 2000;

/// Room kept in each part for its "Part 12 of 34" line.
const PART_LABEL: usize = 32;

/// Keeps a user's words from becoming markup, a link, an emoji or a mention.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let glued = chars.peek().is_some_and(|&next| next != ' ');
        let starts_link = c == ':' && chars.peek() == Some(&'/');
        let starts_list = matches!(c, '-' | '+') && escaped.is_empty()
            || matches!(c, '.' | ')') && escaped.bytes().all(|byte| byte.is_ascii_digit());
        if "\\*_~`|<>[]#".contains(c) || c == '&' && glued || starts_link || starts_list {
            escaped.push('\\');
        }
        escaped.push(c);
        // A backslash does not stop a mention or an emoji; a zero-width space does.
        if c == '@' || c == ':' && glued && !starts_link {
            escaped.push('\u{200b}');
        }
    }
    escaped
}

/// Discord counts UTF-16 units.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Joins items into as few texts as will stay under a length.
pub(super) fn packed(items: &[String], separator: &str, limit: usize) -> Vec<String> {
    let texts =
        items.iter().cloned().coalesce(|text, item| match length(&text) + length(&item) < limit {
            true => Ok(text + separator + &item),
            false => Err((text, item)),
        });
    texts.collect()
}

/// Joins lines into as few messages as will hold them.
pub(super) fn into_messages(lines: &[String]) -> Vec<String> {
    let whole = lines.join("\n");
    if length(&whole) <= MESSAGE_LIMIT {
        return vec![whole];
    }
    let parts = packed(lines, "\n", MESSAGE_LIMIT - PART_LABEL);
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
        assert_eq!(escape("[map](https://a.example)"), r"\[map\](https\://a.example)");
        assert_eq!(escape(":ox: :+1:"), ":\u{200b}ox: :\u{200b}+1:");
        assert_eq!(escape("1. first"), r"1\. first");
        assert_eq!(escape("- Arn-Bera: it's fine."), r"\- Arn-Bera: it's fine.");
    }
}
