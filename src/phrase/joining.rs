//! The phrase that adds a hero: "Frerin joins".

use super::ParseError;
use super::words::{self, Word};
use crate::campaign::{Campaign, Edit};
use crate::text::{Name, fold};

/// None if the line is not this phrase.
pub fn read(line: &str, campaign: &Campaign) -> Option<Result<Edit, ParseError>> {
    let words = words::split(line);
    let (verb, name) = words.split_last().filter(|(verb, _)| verb.folded == "joins")?;
    // "arn +5 xo when Bera joins" is a grant with a slip in it.
    let is_amount = |word: &Word| word.is_numeric() && word.folded.starts_with(['+', '-']);
    let is_sentence = |name: &[Word]| {
        name.len() > 1
            && (name[0].raw.starts_with(char::is_lowercase) || words::looks_like_note(line))
    };
    let name = match words::unquote(line, name) {
        Some((quoted, taken)) if taken == name.len() => quoted,
        _ if name.is_empty() || name.iter().any(is_amount) => return None,
        // Every player sees a name, so a stray sentence or a mistyped note must not become one.
        _ if is_sentence(name) || name[0].folded.starts_with("note") => {
            return Some(Err(ParseError::DoubtfulName));
        }
        _ => line[..verb.start].into(),
    };
    Some(name.parse().map(|name| join(name, campaign)).map_err(Into::into))
}

fn join(name: Name, campaign: &Campaign) -> Edit {
    let namesake = campaign.heroes.iter().find(|hero| fold(&hero.name) == fold(&name));
    match namesake.filter(|hero| campaign.is_retired(hero.id)) {
        Some(hero) => Edit::BringBack(hero.id),
        None => Edit::AddHero(name),
    }
}
