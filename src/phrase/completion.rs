//! What can be said of a line that is still being typed.

use itertools::Itertools;

use super::reader::{Reader, Tie};
use super::terms::strongest;
use super::vocabulary::{self, Term};
use super::{Destination, Scope, names, words};
use crate::campaign::{Campaign, HeroId, Name, fold};

/// The line with its last word finished, or extended as far as its candidates agree.
pub fn complete(line: &str, campaign: &Campaign, destination: Destination) -> Option<String> {
    let scope = Scope::new(campaign, destination);
    let mut reader = Reader::new(line, &scope, Tie::Keyword, Vec::new());
    // An unfinished line fails to parse; only the candidates matter.
    let _ = reader.phrase();
    let (start, candidates) =
        reader.completions.filter(|_| !line.ends_with(char::is_whitespace))?;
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

/// Every word that a phrase can begin with, in either game: in lower case, with its accents.
#[derive(Debug, Default)]
pub struct FirstWords {
    /// The names that the words were worked out for.
    names: Option<Vec<Name>>,
    words: Vec<String>,
}

impl FirstWords {
    /// Every key asks for them, so they are worked out again only when a name changes.
    pub fn of(&mut self, campaign: &Campaign) -> &[String] {
        let names = campaign.heroes.iter().map(|hero| &hero.name);
        if !self.names.as_ref().is_some_and(|known| known.iter().eq(names.clone())) {
            *self = Self { names: Some(names.cloned().collect()), words: first_words(campaign) };
        }
        &self.words
    }
}

fn first_words(campaign: &Campaign) -> Vec<String> {
    let keywords = [vocabulary::openers(), vocabulary::roll(&campaign.open().options)].concat();
    let names = campaign.heroes.iter().flat_map(|hero| {
        let whole =
            words::split(&hero.name).into_iter().map(|word| words::without_punctuation(word.raw));
        // A number stands for a hero only at the start of the name.
        let pieces = whole.chain(names::parts(&hero.name)).enumerate();
        pieces
            .filter(|(index, piece)| *index == 0 || !words::is_numeric(&fold(piece)))
            .map(|(_, piece)| piece.to_lowercase())
    });
    let known = names::Names::new(campaign, campaign.open());
    let spelt = campaign.heroes.iter().map(|hero| known.spell(hero.id, true).to_lowercase());
    let quoted = spelt
        .filter(|name| name.starts_with(words::QUOTES))
        .filter_map(|name| name.split(' ').next().map(String::from));
    keywords
        .into_iter()
        .map(|keyword| keyword.spelling.into_owned())
        .chain(names)
        .chain(quoted)
        .unique()
        .collect()
}

/// True unless the first word clearly stands for something other than a note.
///
/// The error for such a line quotes nothing after its first word.
pub fn may_be_note(line: &str, campaign: &Campaign, destination: Destination) -> bool {
    let scope = Scope::new(campaign, destination);
    let reader = Reader::new(line, &scope, Tie::Hero, Vec::new());
    let best = strongest(&reader.candidates(&reader.first_keywords()));
    best.is_empty() || best.iter().any(|candidate| candidate.term == Term::Note)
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
