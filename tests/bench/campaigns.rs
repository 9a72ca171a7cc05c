//! Long campaigns, played through the same edits as a real one.

use jiff::SignedDuration;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tallymark::campaign::{Campaign, Edit, Editor, Moment};
use tallymark::phrase::{self, Destination};
use tallymark::rules::how::Method;
use tallymark::rules::{Checklist, Options};
use tallymark::store;

const HEROES: [&str; 5] = ["Arn", "Bera", "Cole", "Dis", "Éowyn"];
const SKILLS: [&str; 9] =
    ["awe", "song", "strength", "travel", "battle", "heart", "lore", "scan", "wits"];
const ENTRIES: usize = 60;

/// `sessions` weekly sessions of 60 entries, the last of them open and under way now. Every other
/// adventure of five sessions uses goal-roll, which writes a ledger line for each pass.
pub fn generate(sessions: usize, seed: u8) -> Campaign {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let heroes = HEROES.map(|name| name.parse().unwrap()).to_vec();
    let mut editor = Editor::new(
        Campaign::new("The Long Road".parse().unwrap(), Options::default(), heroes).unwrap(),
    );
    let now = Moment::now();
    for session in 0..sessions {
        let to_come = sessions - 1 - session;
        let mut at = now.plus(SignedDuration::from_hours(-3 - 7 * 24 * to_come as i64));
        let method = if to_come / 5 % 2 == 1 { Method::GoalRoll } else { Method::HashMarks };
        // Refused when the method stays the same.
        let _ = editor.apply(Edit::SetOptions(Options { method, ..Options::default() }), at);
        while editor.campaign().open().entries.len() < ENTRIES {
            at = at.plus(SignedDuration::from_secs(rng.random_range(30..200)));
            let place = Destination { session, replacing: None };
            let edit = match line(&mut rng) {
                Some(line) => phrase::parse(&line, editor.campaign(), place).unwrap().edit,
                None => Edit::ToggleDeed {
                    session,
                    number: [1, 3, 5][rng.random_range(0..3)].try_into().unwrap(),
                    hero: None,
                },
            };
            // Purchases are refused when the hero cannot pay.
            let _ = editor.apply(edit, at);
        }
        if to_come > 0 {
            editor
                .apply(Edit::End { adventure: to_come.is_multiple_of(5), at_gap: None }, at)
                .unwrap();
        }
    }
    editor.campaign().clone()
}

fn line(rng: &mut TestRng) -> Option<String> {
    let hero = HEROES[rng.random_range(0..HEROES.len())];
    let skill = SKILLS[rng.random_range(0..SKILLS.len())];
    let result = ["fail", "success", "great", "success supported"][rng.random_range(0..4)];
    Some(match rng.random_range(0..200) {
        0..50 => format!("{skill} {result}"),
        50..70 => format!("{hero} {skill} {result}"),
        70..130 => format!("{hero} pass"),
        130..180 => format!(
            "{hero} {} {} {}d",
            rng.random_range(9..16),
            rng.random_range(4..18),
            rng.random_range(3..5)
        ),
        180..186 => format!("{hero} +10 xp held the bridge until the others were across"),
        186..191 => "note the ferryman knows more than he says about the drowned hall".into(),
        191 => format!("{hero} learn Spell {}", rng.random_range(1..6)),
        _ => return None,
    })
}

/// A rules file with the six usual deeds, which may be ticked, and 54 more.
pub fn house_rules() -> String {
    let list = |list: usize| Checklist {
        title: format!("Book {list}").parse().unwrap(),
        items: (1..=6)
            .map(|item| format!("Keep oath {item} of book {list}").parse().unwrap())
            .collect(),
        ..Checklist::standard().remove(0)
    };
    let lists: Vec<_> = Checklist::standard().into_iter().chain((1..=9).map(list)).collect();
    format!("(xp_per_mark: 4, checklists: {})", ron::to_string(&lists).unwrap())
}

/// The entries of a generated campaign, without the ids that format 2 lacks.
pub fn in_format_2(campaign: &Campaign) -> String {
    let text = String::from_utf8(store::encode(campaign).unwrap()).unwrap();
    let lines = text[..text.find("  stamps: [").or(text.find("  saved:")).unwrap()].lines();
    let lines = lines.filter(|line| !line.contains(" id: \"") && !line.contains(" place: \"")).map(
        |line| match line.split_once(" #") {
            Some((time, rest)) => format!("{time}{}\n", &rest[rest.find('"').unwrap()..]),
            None => format!("{line}\n"),
        },
    );
    lines.collect::<String>().replace("format: 3", "format: 2") + ")"
}
