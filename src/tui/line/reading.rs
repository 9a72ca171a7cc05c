//! What a piece of the line means on the screen where it is typed.

use itertools::Itertools;
use strum::VariantArray;

use super::split::Sense;
use crate::campaign::{Campaign, Edit, Event, Talent};
use crate::phrase::{self, Destination, ParseError, Parsed};
use crate::tui::keys::{Action, Key, Keymap, Scope};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reading {
    /// A pair's letter, or none for a bare digit; and the digit less one.
    Digit(Option<Action>, usize),
    Command(Action),
    /// What follows `import`.
    Import(String),
    Phrase(Result<Parsed, ParseError>),
}

#[derive(Debug, Clone)]
pub struct Reader<'a> {
    pub campaign: &'a Campaign,
    pub keymap: &'a Keymap,
    /// Where the keys apply: an open question first, and then the screen.
    pub scopes: Vec<Scope>,
    /// The session that a phrase goes into.
    pub session: usize,
    /// The books are being done, so the heroes of the evening just played can be named.
    pub bookkeeping: bool,
    /// The pairs whose game is on.
    pub pairs: Vec<Action>,
}

/// A line without the `/` that may open it.
fn bare(text: &str) -> &str {
    text.trim_start().trim_prefix('/').trim_start()
}

impl Reader<'_> {
    pub fn read(&self, text: &str) -> Reading {
        let (text, bare) = (text.trim_start(), bare(text));
        if let Some(digit) = self.digit(text) {
            return digit;
        }
        if let Some((word, files)) = bare.trim_end().split_once(' ')
            && self.keymap.command(word, &self.scopes) == Some(Action::Import)
            && files != "joins"
        {
            return Reading::Import(files.trim().into());
        }
        let symbol = text.chars().exactly_one().ok().map(Key::from).filter(|key| !key.is_letter());
        let symbol = symbol
            .and_then(|key| self.scopes.iter().find_map(|&scope| self.keymap.lookup(scope, key)));
        let is_on = |action: &Action| !action.begins_pair() || self.pairs.contains(action);
        match symbol.or_else(|| self.keymap.command(bare.trim_end(), &self.scopes).filter(is_on)) {
            Some(action) => Reading::Command(action),
            None => Reading::Phrase(self.parse(bare)),
        }
    }

    /// The pair that a letter begins.
    pub fn pair(&self, letter: char) -> Option<Action> {
        self.keymap
            .find(letter.into(), |action| self.pairs.contains(&action))
            .map(|(action, _)| action)
    }

    fn digit(&self, text: &str) -> Option<Reading> {
        let mut chars = text.chars();
        let digit = self.keymap.digit(chars.next_back()?)?;
        let letter = match (chars.next(), chars.as_str()) {
            (None, _) => None,
            (Some(letter), "" | " ") => Some(self.pair(letter)?),
            (Some(_), _) => return None,
        };
        Some(Reading::Digit(letter, digit))
    }

    fn destination(&self, session: usize) -> Destination {
        Destination { session, replacing: None }
    }

    fn parse(&self, text: &str) -> Result<Parsed, ParseError> {
        let parsed = phrase::parse(text, self.campaign, self.destination(self.session));
        let between = self.bookkeeping && !self.campaign.open().has_play();
        match (&parsed, self.campaign.last_ended().filter(|_| between)) {
            // A hero who left in the evening just played still has books to close.
            (Err(ParseError::NotInSession { .. }), Some(last)) => {
                let earlier = phrase::parse(text, self.campaign, self.destination(last)).ok();
                let is_bookkeeping = |edit: &Edit| edit.event().is_some_and(Event::is_bookkeeping);
                earlier
                    .filter(|earlier| earlier.edit.parts().iter().all(is_bookkeeping))
                    .map_or(parsed, Ok)
            }
            _ => parsed,
        }
    }

    pub fn sense(&self, text: &str) -> Sense {
        let text = text.trim_start();
        let is_digit = text.ends_with(|c: char| c.is_ascii_digit());
        match self.read(text) {
            // On a French keyboard é is a digit, but "Dé" goes on to be Déagol. It waits for Enter.
            Reading::Digit(..) if !is_digit && phrase::could_begin_name(text, self.campaign) => {
                Sense::Entry
            }
            Reading::Digit(Some(_), _) => Sense::Pair,
            Reading::Digit(None, _) if is_digit => Sense::Digit,
            Reading::Digit(None, _) => Sense::Symbol,
            Reading::Command(Action::Type | Action::Import) => Sense::Unfinished,
            Reading::Import(_) => Sense::Story,
            Reading::Command(_) if !text.contains(char::is_alphabetic) => Sense::Symbol,
            // Nearly any word ends in a command's letter, so only Enter on that alone runs it.
            Reading::Command(_) if bare(text).trim_end().chars().count() == 1 => Sense::Unfinished,
            Reading::Command(_) => Sense::Command,
            Reading::Phrase(Ok(parsed)) => self.sense_of(&parsed.edit),
            Reading::Phrase(Err(error)) if error.is_unfinished() => Sense::Unfinished,
            Reading::Phrase(Err(_)) if !self.commands_begun(text).is_empty() => Sense::Unfinished,
            Reading::Phrase(Err(_)) => Sense::Nonsense,
        }
    }

    fn sense_of(&self, edit: &Edit) -> Sense {
        let options = &self.campaign.sessions()[self.session].options;
        let mut events = edit.parts().iter().filter_map(Edit::event);
        if events.any(|event| self.campaign.check_event(event, options).is_err()) {
            return Sense::Nonsense;
        }
        let own_words = |edit: &Edit| match (edit, edit.event()) {
            (Edit::AddHero(_), _) => Some(Sense::Newcomer),
            (Edit::SetOpeningRank { talent: Talent::How(_), .. }, _) => Some(Sense::Named),
            (_, Some(Event::Note(_))) => Some(Sense::Note),
            (_, Some(Event::Deed { what: words, .. } | Event::Grant { reason: words, .. })) => {
                (!words.is_empty()).then_some(Sense::Story)
            }
            (_, Some(Event::Buy { talent, with, .. })) => {
                (!with.is_empty() || matches!(talent, Talent::How(_))).then_some(Sense::Named)
            }
            _ => None,
        };
        // The last words decide, but a newcomer must be told even with a note after them.
        let senses = edit.parts().iter().filter_map(own_words);
        senses.max_by_key(|&sense| sense == Sense::Newcomer).unwrap_or(Sense::Entry)
    }

    fn commands_begun(&self, text: &str) -> Vec<String> {
        let begun = bare(text).to_lowercase();
        let commands = Action::VARIANTS.iter().filter(|action| !action.is_answer());
        let words = commands.map(|action| action.declaration().word);
        words
            .filter(|word| !begun.is_empty() && word.starts_with(&begun))
            .map(String::from)
            .collect()
    }

    /// What the last word could become: the text before it, and each whole word.
    pub fn completions<'t>(&self, text: &'t str) -> (&'t str, Vec<String>) {
        let (bare, opening) = (bare(text), text.len() - bare(text).len());
        let (start, words) =
            phrase::completions(bare, self.campaign, self.destination(self.session));
        (&text[..opening + start], [words, self.commands_begun(text)].concat())
    }
}
