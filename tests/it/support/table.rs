//! The dashboard without a terminal or a disk, driven by key strings.

use std::path::Path;
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use jiff::SignedDuration;
use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use tallymark::campaign::{Account, Campaign, Ledger, Moment};
use tallymark::rules::how::Method;
use tallymark::rules::{Currency, Games, Options};
use tallymark::store::{decode, encode};
use tallymark::tui::{App, Config, Effect, Key, Keymap, Role, Theme};
use unicode_width::UnicodeWidthStr;

pub fn campaign(games: Games, method: Method, heroes: &[&str]) -> Campaign {
    let heroes = heroes.iter().map(|name| name.parse().unwrap()).collect();
    Campaign::new(
        "The Long Road".parse().unwrap(),
        Options { games, method, ..Options::default() },
        heroes,
    )
    .unwrap()
}

pub fn demo() -> Campaign {
    decode(include_bytes!("../../../assets/demo.ron"), Path::new("demo.ron")).unwrap()
}

pub struct Table {
    pub app: App,
    pub now: Moment,
    clock: Instant,
    /// What was asked of the runtime, besides the bell.
    pub effects: Vec<Effect>,
    pub bells: usize,
    pub size: (u16, u16),
}

impl Table {
    pub fn with(campaign: Campaign, role: Role, config: &str, theme: Theme) -> Self {
        let evening = "2027-01-02T19:00:00+00:00".parse().unwrap();
        let now = campaign.open().entries.last().map_or(evening, |entry| entry.at);
        let keymap = Keymap::new(ron::from_str::<Config>(config).unwrap()).unwrap();
        let app = App::new(campaign, role, "campaigns/road.ron".into(), keymap, theme, now);
        let mut table =
            Self { app, now, clock: Instant::now(), effects: Vec::new(), bells: 0, size: (80, 24) };
        table.frame();
        table
    }

    pub fn open(campaign: Campaign) -> Self {
        Self::with(campaign, Role::Writer, "()", Theme::colour())
    }

    pub fn with_heroes(games: Games, heroes: &[&str]) -> Self {
        Self::open(campaign(games, Method::HashMarks, heroes))
    }

    /// Both games, with Arn, Bera and Cole.
    pub fn new() -> Self {
        Self::playing(Games::Both, Method::HashMarks)
    }

    pub fn playing(games: Games, method: Method) -> Self {
        Self::open(campaign(games, method, &["Arn", "Bera", "Cole"]))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.size = (width, height);
        self.send(Event::Resize(width, height)).frame();
        self
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        // These go by what the last frame showed.
        let is_vertical =
            event.as_key_event().is_some_and(|key| key.code.is_up() || key.code.is_down());
        if is_vertical || event.is_mouse() {
            self.frame();
        }

        for effect in self.app.handle(event, self.now, self.clock) {
            match effect {
                Effect::Bell => self.bells += 1,
                effect => self.effects.push(effect),
            }
        }
        self
    }

    /// Presses keys. Spaces only separate them; `<enter>` and the like are named keys.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for word in keys.split_whitespace() {
            match word.strip_prefix('<').and_then(|name| name.strip_suffix('>')) {
                Some(name) => {
                    let plain = name.trim_start_matches("alt-");
                    let Key { code, ctrl } = Key::try_from(plain.to_owned()).unwrap();
                    let mut key = KeyEvent::from(code);
                    key.modifiers.set(KeyModifiers::CONTROL, ctrl);
                    key.modifiers.set(KeyModifiers::ALT, plain != name);
                    self.send(Event::Key(key))
                }
                None => self.write(word),
            };
        }
        self
    }

    /// Types each character. ↵ is Enter, ⌫ is Backspace and ⏸ is a pause.
    pub fn write(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |table, c| match c {
            '⏸' => table.pause(5),
            '↵' => table.send(Event::Key(KeyCode::Enter.into())),
            '⌫' => table.send(Event::Key(KeyCode::Backspace.into())),
            c => table.send(Event::Key(KeyCode::Char(c).into())),
        })
    }

    /// Types a line and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        self.write(text).press("<enter>")
    }

    /// The same after a slash, which any line may have.
    pub fn say(&mut self, line: &str) -> &mut Self {
        self.press("/").enter(line)
    }

    /// Goes to Options, finds an option by its name and presses Enter on it.
    #[track_caller]
    pub fn change_option(&mut self, name: &str) -> &mut Self {
        self.press("o↵ <home>");
        let selected = format!("▶ {name}");
        for _ in 0..100 {
            if self.screen().contains(&selected) {
                break;
            }
            self.press("<down>");
        }
        self.shows(&selected).press("<enter>")
    }

    pub fn end_session(&mut self) -> &mut Self {
        self.press("r↵ <enter> y↵ <esc>").wait(7 * 24)
    }

    pub fn wait(&mut self, hours: i64) -> &mut Self {
        self.pause(hours * 3600)
    }

    pub fn pause(&mut self, seconds: i64) -> &mut Self {
        self.clock += Duration::from_secs(seconds.unsigned_abs());
        self.now = self.now.plus(SignedDuration::from_secs(seconds));
        self
    }

    /// Comes back with nothing but what the file holds.
    pub fn restart(&mut self) -> &mut Self {
        let saved = decode(&encode(self.campaign()).unwrap(), Path::new("road.ron")).unwrap();
        *self = Self { now: self.now, size: self.size, ..Self::open(saved) };
        self
    }

    pub fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    /// The column and row where the screen first shows this.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let place = screen
            .lines()
            .zip(0..)
            .find_map(|(line, y)| Some((line[..line.find(text)?].width() as u16, y)));
        place.unwrap_or_else(|| panic!("{text:?} is not on the screen:\n{screen}"))
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let (x, y) = self.find(text);
        self.mouse(MouseEventKind::Down(MouseButton::Left), x, y)
    }

    pub fn frame(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap().buffer.clone()
    }

    pub fn screen(&mut self) -> String {
        let frame = self.frame();
        let mut text = String::new();
        for row in frame.content.chunks(frame.area.width.max(1).into()) {
            let mut x = 0;
            while let Some(cell) = row.get(x) {
                text += cell.symbol();
                x += cell.symbol().width().max(1);
            }
            text = text.trim_end_matches(' ').to_owned() + "\n";
        }
        text
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.find(text);
        self
    }

    #[track_caller]
    pub fn hides(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} is on the screen:\n{screen}");
        self
    }

    pub fn campaign(&self) -> &Campaign {
        self.app.campaign()
    }

    pub fn account(&self, name: &str) -> Account {
        let hero = self.campaign().heroes.iter().find(|hero| &*hero.name == name).unwrap();
        Ledger::of(self.campaign()).account(hero.id)
    }

    /// A hero's SP and AP.
    pub fn points(&self, name: &str) -> (i64, i64) {
        let left = self.account(name).balance();
        (left[Currency::SP], left[Currency::AP])
    }

    pub fn xp(&self, name: &str) -> i64 {
        self.account(name).balance()[Currency::XP]
    }

    pub fn marks(&self) -> Vec<i64> {
        self.campaign().heroes.iter().map(|hero| self.account(&hero.name).marks).collect()
    }

    /// The open session's entries, in words.
    pub fn log(&self) -> Vec<String> {
        let session = self.campaign().open();
        session.events().map(|event| self.campaign().describe(session, event)).collect()
    }
}

/// Seeded, so that a failure repeats. `PROPTEST_CASES` overrides the number of runs.
pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// What a campaign holds, without its record of when that changed.
pub fn contents(campaign: &Campaign) -> Campaign {
    let mut campaign = campaign.clone();
    campaign.stamps = Default::default();
    campaign
}
