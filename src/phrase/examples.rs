//! Sample lines, for help and for an empty prompt.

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
    let first = session.roster().first().and_then(|&hero| campaign.name_of(hero).split(' ').next());
    let name = first.unwrap_or("name").to_lowercase();
    let examples = [
        (options.checklists(), "awe great", "A skill roll"),
        (how, "@ 12 9 4d", "A test: goal, roll, dice"),
        (how && options.method.rewards_feats(), "@ damage 7", "Also spell 3, all hours 3"),
        (options.checklists(), "@ lore fail supported", "With the hero, and help"),
        (how, "@ +25 xp the map", "A grant, or with - a cost"),
        (true, "note …", "For your eyes only"),
        (how, "@ by 3", "Or: pass 5d, fail, 4 5 pass"),
        (!how, "@ +2 sp Yule", "A grant, or with - a cost"),
        (one_ring, "all +1 ap oath", "To everyone present"),
        (one_ring, "@ buy awe", "The next rank"),
        (how, "@ learn sword", "The next bonus"),
    ];
    let examples = examples.into_iter().filter(|(applies, ..)| *applies);
    examples.map(|(_, line, meaning)| Example { line: line.replace('@', &name), meaning }).collect()
}
