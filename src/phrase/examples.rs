//! Sample lines, for help and for an empty prompt.

use itertools::Itertools;

use super::names::Names;
use crate::campaign::{Campaign, Session};

/// Tasks and their lines that apply under a session's options, about its first hero.
pub fn examples(campaign: &Campaign, session: &Session) -> Vec<(&'static str, String)> {
    let options = &session.options;
    let (one_ring, how) = (options.games.one_ring(), options.games.how());
    let roster = session.roster();
    let names = Names::new(campaign, session);
    let name = |seat: usize| roster.get(seat).map(|&hero| names.shortest(hero));
    let (first, second) = (name(0).unwrap_or_else(|| "name".into()), name(1));
    let examples = [
        (options.has_grid(), "A roll", "awe great"),
        (options.has_grid(), "A roll", "@ lore fail supported"),
        (options.has_deeds(), "A deed", "deed 1 a new song"),
        (how, "A test", "@ 12 9 4d"),
        (how, "A test", "@ by 3"),
        (how && second.is_some(), "A test", "@ & pass"),
        (how && options.method.rewards_feats(), "A feat", "@ damage 7"),
        (how && options.method.rewards_feats(), "A feat", "@ spell 3"),
        (how && options.method.rewards_feats(), "A feat", "all hours 3"),
        (one_ring, "Give", "@ +2 sp Yule"),
        (one_ring, "Give", "all +1 ap"),
        (how, "Give", "all +25 xp the map"),
        (!one_ring && options.method.uses_marks(), "Give", "@ +3 marks"),
        (one_ring, "Spend", "@ buy awe"),
        (!how, "Spend", "@ buy valour Keen"),
        (how, "Spend", "@ learn sword"),
        (true, "Who is here", "@ absent"),
        (second.is_some(), "Who is here", "table @ &"),
        (true, "Heroes", "Frerin joins"),
        (one_ring, "Heroes", "@ has awe 3"),
        (!one_ring, "Heroes", "@ has Axe +2"),
        (true, "Heroes", "@ retires"),
        (true, "Remember", "note only you see this"),
    ];
    let examples = examples.into_iter().filter(|(applies, ..)| *applies);
    let fill = |word| match word {
        "@" => first.as_str(),
        "&" => second.as_deref().unwrap_or_default(),
        word => word,
    };
    examples.map(|(_, task, line)| (task, line.split(' ').map(fill).join(" "))).collect()
}
