//! Sample lines, for help and for an empty prompt.

use itertools::Itertools;

use super::names::Names;
use crate::campaign::{Campaign, Session};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    pub line: String,
    pub meaning: &'static str,
}

/// Lines that apply under a session's options, the most common first, about its first hero.
pub fn examples(campaign: &Campaign, session: &Session) -> Vec<Example> {
    let options = &session.options;
    let (one_ring, how) = (options.games.one_ring(), options.games.how());
    let roster = session.roster();
    let names = Names::new(campaign, session);
    let name = |seat: usize| roster.get(seat).map(|&hero| names.shortest(hero));
    let (first, second) = (name(0).unwrap_or_else(|| "name".into()), name(1));
    let examples = [
        (options.has_grid(), "awe great", "A skill roll"),
        (how, "@ 12 9 4d", "A test: goal, roll, dice"),
        (how && options.method.rewards_feats(), "@ damage 7", "Also spell 3, all hours 3"),
        (options.has_grid(), "@ lore fail supported", "With the hero, and help"),
        (how, "@ +25 xp the map", "A grant, or with - a cost"),
        (true, "note …", "For your eyes only"),
        (how, "@ by 3", "Or: pass 5d, fail, 4 5 pass"),
        (!how, "@ +2 sp Yule", "A grant, or with - a cost"),
        (one_ring, "all +1 ap oath", "To everyone present"),
        (one_ring, "@ buy awe", "The next rank"),
        (one_ring, "@ buy valour Keen", "With its Reward"),
        (how, "@ learn sword", "The next bonus"),
        (how && second.is_some(), "@ & pass", "Several heroes, or all"),
        (!how && second.is_some(), "@ +5, & +4 sp", "Different amounts"),
        (true, "Frerin joins", "A new hero"),
        (true, "@ absent", "Also here, retires, dies"),
        (second.is_some(), "table @ &", "Only these play tonight"),
        (how && options.method.uses_marks(), "@ +3 marks", "From a paper card; also cash"),
        (options.has_deeds(), "deed 1 a new song", "A deed, and what happened"),
        (one_ring, "@ has awe 3, song 2", "Ranks from earlier play"),
        (!one_ring, "@ has Axe +2", "Bonuses from earlier play"),
    ];
    let examples = examples.into_iter().filter(|(applies, ..)| *applies);
    let fill = |word| match word {
        "@" => first.as_str(),
        "&" => second.as_deref().unwrap_or_default(),
        word => word,
    };
    examples
        .map(|(_, line, meaning)| Example { line: line.split(' ').map(fill).join(" "), meaning })
        .collect()
}
