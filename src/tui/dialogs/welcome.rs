//! The form that makes a campaign.

use crossterm::event::Event;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use std::path::Path;

use crate::campaign::{Campaign, MAX_HEROES, SessionNumber};
use crate::rules::{Games, Options};
use crate::store::display_path;
use crate::text::{clean, fold};
use crate::tui::dialogs::form::{Form, FormError};
use crate::tui::keys::{Action, Keymap, Scope, is_alt_chord, pressed};
use crate::tui::widgets::{Font, Tally, TallyFont, Ui, cells, middle, vertical};

/// The least screen that has room for the logo.
const WITH_LOGO: Size = Size::new(60, 20);
const GAMES: [Games; 3] = [Games::OneRing, Games::How, Games::Both];
const DEFAULT_NAME: &str = "My campaign";

pub struct Welcome {
    form: Form,
    /// On a first run, Esc makes a campaign anyway. A file that was asked for is never made unasked.
    skippable: bool,
}

#[derive(Debug)]
pub enum Decision {
    /// With the file to import heroes from, as it was typed.
    Make(Campaign, Option<String>),
    Leave,
}

/// The fields before the heroes, who have a line each.
const FIRST_HERO: usize = 4;

fn with_fields(form: Form, name: &str) -> Form {
    let form = form
        .with_text("Campaign", name, DEFAULT_NAME)
        .with_choice("Game", &GAMES, GAMES.len())
        .with_text("First session", "", "1")
        .with_extra("Import", "", "↑ or ↓ here for a spreadsheet of heroes");
    with_hero_line(form, "")
}

fn with_hero_line(form: Form, name: &str) -> Form {
    let number = form.fields.len() - FIRST_HERO + 1;
    form.with_text(format!("Hero {number}"), name, "one to a line; an empty line finishes")
}

/// The names in a line. "Arn, Bera and Cole" are three, but "Geira, daughter of Gautarr" is one.
fn names_in(line: &str) -> Vec<String> {
    let listed = line.replace(" and ", ",");
    let parts = listed.split([',', ';', '，', '、']).map(str::trim).filter(|part| !part.is_empty());
    // A title comes straight after the name, and "of" shows one only if nobody else is listed.
    let is_one = line.split_once(',').is_some_and(|(_, rest)| {
        let words: Vec<String> = rest.split_whitespace().map(fold).collect();
        let [rest_is_lower, name_is_lower] =
            [rest.trim(), line].map(|text| text.starts_with(char::is_lowercase));
        words.len() > 1 && (words[0] == "the" || rest_is_lower && !name_is_lower)
            || words.contains(&"of".into()) && parts.clone().count() == 2
    });
    if is_one { vec![line.into()] } else { parts.map(String::from).collect() }
}

impl Welcome {
    pub fn first_run() -> Self {
        let intro = "Experience earned at the table, a key or two at a time. Name your party to begin; \
                     all of this can be changed later.";
        Self { form: with_fields(Form::new("Welcome to tallymark", intro), ""), skippable: true }
    }

    pub fn new_campaign() -> Self {
        let intro = "Name the campaign and its party; all of this can be changed later.";
        Self { form: with_fields(Form::new("A new campaign", intro), ""), skippable: false }
    }

    pub fn missing_file(path: &Path, has_backups: bool) -> Self {
        let backups = " It has backups: leave, and run “tallymark restore” to see them.";
        let backups = if has_backups { backups } else { "" };
        let intro =
            format!("{} does not exist.{backups} Fill this in to create it.", display_path(path));
        let name = clean(&path.file_stem().unwrap_or_default().to_string_lossy());
        let form = with_fields(Form::new("Create a new campaign?", intro), &name);
        Self { form, skippable: false }
    }

    pub fn handle(&mut self, event: Event, keymap: &Keymap) -> Option<Decision> {
        let on_last_line = self.form.active + 1 == self.form.fields.len();
        let key = match event {
            Event::Key(key) => pressed(key)?,
            Event::Paste(text) if on_last_line && text.trim().contains(['\r', '\n']) => {
                self.add_heroes(text.split(['\r', '\n']).map(String::from).collect());
                return None;
            }
            _ => {
                self.form.handle(None, &event);
                return None;
            }
        };
        match keymap.lookup(Scope::Text, key).filter(|_| !is_alt_chord(key)) {
            Some(Action::Cancel) if self.skippable => self.send(),
            Some(Action::Cancel | Action::Interrupt) => Some(Decision::Leave),
            Some(Action::Submit) if on_last_line && !self.last_line().is_empty() => {
                self.add_heroes(Vec::new());
                None
            }
            // A name typed here by mistake is caught before more are.
            Some(Action::Submit) if self.first_session().is_err() => self.send(),
            action => self.form.handle(action, &Event::Key(key)).then(|| self.send()).flatten(),
        }
    }

    fn last_line(&self) -> &str {
        self.form.text(self.form.fields.len() - 1)
    }

    /// Gives each name on the last line, and each of `more`, a line of its own, and opens an empty one.
    fn add_heroes(&mut self, more: Vec<String>) {
        let names =
            names_in(self.last_line()).into_iter().chain(more.iter().map(|name| clean(name)));
        let names =
            names.filter(|name| !name.is_empty()).take(MAX_HEROES + 1).chain([String::new()]);
        let mut form = std::mem::take(&mut self.form);
        form.fields.pop();
        self.form = names.fold(form, |form, name| with_hero_line(form, &name));
        self.form.active = self.form.fields.len() - 1;
    }

    pub fn draw(&self, ui: &mut Ui) {
        let height = WITH_LOGO.height + cells(self.form.fields.len() - FIRST_HERO);
        let has_logo = ui.buf.area.width >= WITH_LOGO.width && ui.buf.area.height >= height;
        let [logo, rest] =
            vertical(middle(ui.buf.area, height), [Length(4 * u16::from(has_logo)), Fill(1)]);
        self.form.draw(if self.skippable { "skips" } else { "leaves" }, rest, ui);
        let columns = Layout::horizontal([12, Font::SMALL.width("tallymark".len())]);
        let [marks, name] = logo.layout(&columns.flex(Flex::Center));
        ui.buf.set_style(logo, Style::reset());
        ui.draw(
            Tally { marks: 5, font: TallyFont::fitting(5, marks.as_size()), colour: ui.theme.xp },
            marks,
        );
        ui.draw(Font::SMALL.text("tallymark", ui.theme.accent), name);
    }

    fn send(&mut self) -> Option<Decision> {
        if !self.last_line().is_empty() {
            self.add_heroes(Vec::new());
        }
        let to_import =
            Some(self.form.text(FIRST_HERO - 1).to_owned()).filter(|file| !file.is_empty());
        let campaign = self.campaign().map_err(|error| self.form.reject(&error)).ok()?;
        Some(Decision::Make(campaign, to_import))
    }

    fn campaign(&self) -> Result<Campaign, FormError> {
        let first_session = self.first_session()?;
        let name = Some(self.form.name(0)?)
            .filter(|name| !name.is_empty())
            .unwrap_or(DEFAULT_NAME.parse()?);
        let games = GAMES.get(self.form.picked(1)).copied().unwrap_or_default();
        let options = Options { games, ..Options::default() };
        let lines = (FIRST_HERO..self.form.fields.len()).map(|field| self.form.text(field));
        let heroes =
            lines.filter(|line| !line.is_empty()).map(str::parse).collect::<Result<_, _>>()?;
        let mut campaign = Campaign::new(name, options, heroes)?;
        campaign.first_session = first_session;
        Ok(campaign)
    }

    fn first_session(&self) -> Result<SessionNumber, FormError> {
        self.form.number(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_several_heroes_and_a_name_with_a_title_is_one() {
        for line in [
            "Geira, daughter of Gautarr",
            "Aragorn, Son of Arathorn",
            "Tom, the Old",
            "Bo, lately returned",
        ] {
            assert_eq!(names_in(line), [line]);
        }
        assert_eq!(names_in("Arn, Old Tom and Bera"), ["Arn", "Old Tom", "Bera"]);
        assert_eq!(names_in("Arn, Bo and Sig of Dale"), ["Arn", "Bo", "Sig of Dale"]);
        assert_eq!(names_in("arn, old tom,"), ["arn", "old tom"]);
    }
}
