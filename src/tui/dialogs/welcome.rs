//! The form that makes a campaign.

use crossterm::event::Event;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use strum::VariantArray;

use super::form::{Form, FormError};
use crate::campaign::{Campaign, Games, Options};
use crate::tui::keys::{Action, Keymap, Scope, keystrokes};
use crate::tui::theme::Theme;
use crate::tui::widgets::figures::Font;
use crate::tui::widgets::middle;
use crate::tui::widgets::tally::{Tally, TallyFont};
use crate::tui::wording::sentence;

/// The least screen that has room for the logo.
const WITH_LOGO: Size = Size::new(60, 20);
const DEFAULT_NAME: &str = "My campaign";

#[derive(Debug)]
pub struct Welcome {
    form: Form,
    /// On a first run, Esc makes a campaign anyway. A file that was asked for is never made unasked.
    skippable: bool,
}

#[derive(Debug)]
pub enum Decision {
    Make(Campaign),
    Leave,
}

fn with_fields(form: Form, name: &str) -> Form {
    form.with_text("Campaign", name, DEFAULT_NAME).with_choice("Games", Games::VARIANTS).with_text(
        "Heroes",
        "",
        "names with commas between, or add them later",
    )
}

impl Welcome {
    pub fn first_run() -> Self {
        let intro = "Experience earned at the table, a key or two at a time. Name your party to begin; \
                     all of this can be changed later.";
        Self { form: with_fields(Form::new("Welcome to tallymark", intro), ""), skippable: true }
    }

    pub fn missing_file(path: &str, name: &str, has_backups: bool) -> Self {
        let backups = if has_backups {
            " It has backups: leave, and run “tallymark restore” to see them."
        } else {
            ""
        };
        let intro = format!("{path} does not exist.{backups} Fill this in to create it.");
        Self {
            form: with_fields(Form::new("Create a new campaign?", intro), name),
            skippable: false,
        }
    }

    pub fn handle(&mut self, event: Event, keymap: &Keymap) -> Option<Decision> {
        let Event::Key(key) = event else {
            self.form.handle(None, &event);
            return None;
        };
        keystrokes(key).into_iter().find_map(|key| {
            match keymap.lookup(Scope::Text, key).map(|(action, _)| action) {
                Some(Action::Cancel) if self.skippable => self.send(),
                Some(Action::Cancel | Action::Interrupt) => Some(Decision::Leave),
                action => self.form.handle(action, &Event::Key(key)).then(|| self.send()).flatten(),
            }
        })
    }

    pub fn render(&self, frame: &mut Frame, keymap: &Keymap, theme: &Theme) {
        let mut area = frame.area();
        if area.width >= WITH_LOGO.width && area.height >= WITH_LOGO.height {
            let [logo, rest] =
                middle(area, WITH_LOGO.height - 1).layout(&Layout::vertical([Length(4), Fill(1)]));
            let [marks, name] = logo.layout(
                &Layout::horizontal([12, Font::SMALL.width("tallymark".len())]).flex(Flex::Center),
            );
            frame.render_widget(
                Tally { marks: 5, font: TallyFont::fitting(5, marks.as_size()), theme },
                marks,
            );
            frame.render_widget(Font::SMALL.text("tallymark", theme.accent), name);
            area = rest;
        }
        self.form.render(
            frame,
            area,
            if self.skippable { "skips" } else { "leaves" },
            keymap,
            theme,
        );
    }

    fn send(&mut self) -> Option<Decision> {
        self.campaign()
            .map(Decision::Make)
            .map_err(|error| self.form.error = Some(sentence(error)))
            .ok()
    }

    fn campaign(&self) -> Result<Campaign, FormError> {
        let name = Some(self.form.name(0)?)
            .filter(|name| !name.is_empty())
            .unwrap_or(DEFAULT_NAME.parse()?);
        let options = Options { games: Games::VARIANTS[self.form.picked(1)], ..Options::default() };
        let heroes = self.form.text(2).replace(" and ", ",");
        let heroes = heroes.split([',', ';', '，', '、']).filter(|name| !name.trim().is_empty());
        Ok(Campaign::new(name, options, heroes.map(str::parse).collect::<Result<_, _>>()?)?)
    }
}
