//! The phrase that adds a hero: "Frerin joins", or "Frerin joins, played by Dave".

use super::ParseError;
use super::words::{self, Word};
use crate::campaign::{Campaign, Edit, Hero};
use crate::text::{Name, fold};

/// None if the line is not this phrase.
pub fn read(line: &str, campaign: &Campaign) -> Option<Result<Edit, ParseError>> {
    let words = words::split(line);
    let credit = words
        .windows(3)
        .position(|three| three.iter().map(|word| &word.folded).eq(["joins", "played", "by"]));
    let (words, player) =
        credit.map_or((&words[..], None), |at| (&words[..=at], Some(&words[at + 3..])));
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
    let player = match player.map(<[Word]>::first) {
        Some(None) => return Some(Err(ParseError::Incomplete("the player's name"))),
        first => first.flatten().map_or("", |first| &line[first.start..]),
    };
    Some(
        name.parse().and_then(|name| Ok(join(name, player.parse()?, campaign))).map_err(Into::into),
    )
}

fn join(name: Name, player: Name, campaign: &Campaign) -> Edit {
    let namesake = campaign.heroes.iter().find(|hero| fold(&hero.name) == fold(&name));
    let (hero, arrival) = match namesake.filter(|hero| campaign.is_retired(hero.id)) {
        Some(hero) => (Some(hero.clone()), Edit::BringBack(hero.id)),
        None => (campaign.next_hero(name.clone()).ok(), Edit::AddHero(name)),
    };
    match hero.filter(|_| !player.is_empty()) {
        Some(hero) => Edit::Several(vec![arrival, Edit::ChangeHero(Hero { player, ..hero })]),
        None => arrival,
    }
}
