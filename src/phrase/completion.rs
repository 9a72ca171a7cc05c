//! What can be said of a line that is still being typed.

use super::candidate::strongest;
use super::reader::{Reader, Tie};
use super::scope::Scope;
use super::vocabulary::Term;
use super::{Destination, names, words};
use crate::campaign::{Campaign, HeroId};
use crate::text::fold;

/// Where the last word of a line starts, and the whole words that it could become.
pub fn completions(
    line: &str,
    campaign: &Campaign,
    destination: Destination,
) -> (usize, Vec<String>) {
    let scope = Scope::new(campaign, destination);
    let mut reader = Reader::new(line, &scope, Tie::Keyword, Vec::new());
    // An unfinished line fails to parse; only the candidates matter.
    let _ = reader.phrase();
    reader.completions.filter(|_| !line.ends_with(char::is_whitespace)).unwrap_or_default()
}

/// The line with the word at `start` finished, or extended as far as its candidates agree.
pub fn completed(line: &str, start: usize, candidates: &[String]) -> Option<String> {
    let (head, typed) = line.split_at(start);
    let first = candidates.first()?;
    if candidates.len() == 1 {
        // After a bare "learn", the skill is a new word.
        let space = if typed.is_empty() { " " } else { "" };
        return Some(format!("{head}{space}{first} "));
    }
    let stems = first.char_indices().map(|(end, _)| &first[..end]).chain([first.as_str()]);
    let shared = stems
        .rev()
        .find(|stem| candidates.iter().all(|other| fold(other).starts_with(&fold(stem))))?;
    let is_longer = fold(shared).strip_prefix(&fold(typed)).is_some_and(|added| !added.is_empty());
    (is_longer && !typed.is_empty()).then(|| format!("{head}{shared}"))
}

/// Whether some text is written as a name is, or is how a hero's name begins, accents and all.
pub fn could_begin_name(text: &str, campaign: &Campaign) -> bool {
    let mut chars = text.chars();
    let is_capitalised = chars.next().is_some_and(char::is_uppercase)
        && !chars.any(|c| c.is_uppercase() || !c.is_alphabetic());
    let mut words = campaign.heroes.iter().flat_map(|hero| names::parts(&hero.name));
    is_capitalised || words.any(|word| word.to_lowercase().starts_with(&text.to_lowercase()))
}

/// A hero's name as the start of a line, in quotes if it could be misread.
pub fn address(hero: HeroId, campaign: &Campaign, session: usize) -> String {
    names::Names::new(campaign, &campaign.sessions()[session]).spell(hero, true)
}

/// The heroes who best fit a name or a part of one, as typed entry would find them.
pub fn heroes_called(name: &str, campaign: &Campaign) -> Vec<HeroId> {
    let names = names::Names::new(campaign, campaign.open());
    let fitting = |line: &str| {
        let typed = words::split(line);
        let found = names.candidates(line, &typed);
        strongest(found.iter().filter(|candidate| candidate.taken == typed.len()))
    };
    let best = Some(fitting(&words::quote(name))).filter(|best| !best.is_empty());
    let heroes = best.unwrap_or_else(|| fitting(name)).into_iter();
    heroes.filter_map(|one| if let Term::Hero(id) = one.term { Some(id) } else { None }).collect()
}
