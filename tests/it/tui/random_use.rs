//! Random keys, clicks and sizes through every screen. `PROPTEST_CASES` sets how many runs.

use crossterm::event::{Event, MouseButton, MouseEventKind};
use proptest::prelude::*;
use proptest::sample::select;

use tallymark::campaign::Ledger;
use tallymark::rules::Games;
use tallymark::rules::how::Method;
use tallymark::store::{self, Autosaver, SaveFile};

use crate::support::Home;
use crate::support::table::{Table, campaign, contents, demo, seeded};

const KEYS: &str = "s1 h2 w3 d4 c1 c2 s d c 1 1 2 2 3 4 5 9 + ⏸ p↵ r↵ l↵ t↵ o↵ b↵ n↵ e↵ z↵ g↵ m↵ a↵ x↵ y↵ y↵ u↵ ? / é 灰 <ctrl-r> <enter> <enter> <enter> \
    <esc> <esc> <space> <tab> <backtab> <up> <up> <down> <down> <left> <right> <right> <home> <end> <pageup> <delete> <backspace>";

/// Runs of keys that chance alone would seldom find.
const ERRANDS: [&str; 9] = [
    "<esc> r↵ <enter> y↵ <esc>",
    "<esc> r↵ <enter> a↵ <esc>",
    "<esc> t↵ z↵ y↵",
    "<esc> x↵ y↵",
    "<esc> l↵ z↵ y↵",
    "<esc> t↵ <up> <right> <up> <delete>",
    "<esc> t↵ <up> c↵ 4",
    "<esc> l↵ <right> <down> <enter> y↵",
    "<esc> t↵ <right> <enter> <ctrl-u>",
];

const LINES: [&str; 9] = [
    "arn +400 xp",
    "all +30 sp",
    "bera 12 9 4d",
    "arn learn Fire",
    "arn buy awe",
    "all hours 2",
    "lore great supported",
    "note hello",
    "Zed",
];

#[derive(Debug, Clone)]
enum Step {
    Press(&'static str),
    Say(&'static str),
    Paste(String),
    Mouse(MouseEventKind, u16, u16),
    Resize(u16, u16),
    Wait(i64),
}

fn step() -> impl Strategy<Value = Step> {
    let click = MouseEventKind::Down(MouseButton::Left);
    let mouse = select(vec![click, click, MouseEventKind::ScrollUp, MouseEventKind::ScrollDown]);
    prop_oneof![
        30 => select(KEYS.split_whitespace().collect::<Vec<_>>()).prop_map(Step::Press),
        4 => select(&ERRANDS).prop_map(Step::Press),
        4 => select(&LINES).prop_map(Step::Say),
        1 => "(?s).{0,12}".prop_map(Step::Paste),
        6 => (mouse, 0..100_u16, 0..30_u16).prop_map(|(kind, x, y)| Step::Mouse(kind, x, y)),
        2 => (1..210_u16, 1..55_u16).prop_map(|(width, height)| Step::Resize(width, height)),
        1 => (-2..30_i64).prop_map(Step::Wait),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn nothing_panics_the_file_matches_and_everything_undoes(start in 0..3, steps in prop::collection::vec(step(), 0..300)) {
        let start = match start {
            0 => demo(),
            1 => campaign(Games::How, Method::Tft, &["Arn", "Bera"]),
            _ => campaign(Games::Both, Method::HashMarks, &[]),
        };
        let home = Home::new();
        let path = home.path("road.ron");
        store::create(&path, &start).unwrap();
        let autosaver = Autosaver::start(SaveFile::open(&path, None).unwrap().file.unwrap(), start.clone(), |report| panic!("{report:?}"));

        let mut table = Table::open(start.clone());
        for step in steps {
            let revision = table.app.editor().revision();
            match step {
                Step::Press(keys) => table.press(keys),
                Step::Say(line) => table.say(line),
                Step::Paste(text) => table.send(Event::Paste(text)),
                Step::Mouse(kind, x, y) => table.mouse(kind, x, y),
                Step::Resize(width, height) => table.resize(width, height),
                Step::Wait(hours) => table.wait(hours),
            }
            .frame();
            if table.app.editor().revision() != revision {
                prop_assert_eq!(table.campaign().validate(), Ok(()));
                prop_assert_eq!(table.app.editor().ledger(), &Ledger::of(table.campaign()));
                let campaign = table.campaign();
                if let Some(hero) = campaign.heroes.first().map(|hero| hero.id) {
                    let lines = Ledger::lines(campaign).into_iter().rev();
                    let lines = lines.filter(|line| line.hero == hero && campaign.games().uses(line.currency));
                    let skip = revision as usize % 30;
                    prop_assert!(table.app.editor().history(hero, skip).eq(lines.skip(skip)));
                }
                autosaver.save(table.campaign().clone());
            }
        }
        prop_assert_eq!(autosaver.flush(), Ok(()));
        prop_assert_eq!(&store::load(&path).unwrap(), table.campaign());

        let (end, changes) = (table.campaign().clone(), table.app.editor().revision() as usize);
        prop_assert_eq!(contents(table.press("<esc> <esc> <esc> p↵").press(&"u↵".repeat(changes)).campaign()), contents(&start));
        let undone = table.app.editor().revision() as usize - changes;
        prop_assert_eq!(contents(table.press(&"<ctrl-r> ".repeat(undone)).campaign()), contents(&end));
    }
}
