//! A letter picks the row or panel, and a digit acts on the numbered thing in it.

use strum::VariantArray;

use crate::campaign::{Edit, Event, HeroId};
use crate::phrase::Destination;
use crate::rules::how::STANDARD_DICE;
use crate::rules::one_ring::{Category, Cell, Deed, Tick};
use crate::tui::keys::Action;
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;
use crate::tui::status::StatusMessage;

impl App<'_> {
    pub fn pick_row(&mut self, category: Category) {
        self.cursor.cell = Cell { category, ..self.cursor.cell };
        self.pick(Pane::Grid);
    }

    pub fn pick(&mut self, pane: Pane) {
        self.charts = false;
        // Kept even if the pane is not in play, so that the digit that follows hits nothing else.
        self.cursor.set_focus(self.screen, Some(pane));
        let digits = self.keymap.digits(self.len(pane));
        self.status = match pane {
            _ if self.focus() != Some(pane) => self.not_in_play(),
            Pane::Grid => {
                let columns = Tick::VARIANTS
                    .iter()
                    .enumerate()
                    .map(|(index, tick)| format!("{} {tick}", self.keymap.digit(index)));
                StatusMessage::info(format!(
                    "{}: {}.",
                    self.cursor.cell.category,
                    columns.collect::<Vec<_>>().join(", ")
                ))
            }
            Pane::Deeds => StatusMessage::info(format!("Deeds: {digits} ticks or unticks one.")),
            _ if self.len(pane) == 0 => StatusMessage::info(self.no_heroes()),
            Pane::Cards => StatusMessage::info(format!("Cards: {digits} is a test for that hero.")),
            _ => StatusMessage::info(format!("Party: {digits} marks that hero absent or present.")),
        };
    }

    fn not_in_play(&self) -> StatusMessage {
        StatusMessage::refused(format!(
            "that panel is not in play under this session's options ({})",
            self.keymap.key(Action::Options)
        ))
    }

    pub fn press_digit(&mut self, index: usize) {
        let session = self.viewed();
        let picked = self.cursor.focus(self.screen).or(self.focus());
        let Some(pane) = self.focus().filter(|&pane| Some(pane) == picked) else {
            self.status = self.not_in_play();
            return;
        };
        match (pane, Tick::VARIANTS.get(index), Deed::VARIANTS.get(index), self.heroes().get(index))
        {
            (Pane::Grid, Some(&tick), ..) => {
                self.cursor.cell = Cell { tick, ..self.cursor.cell };
                self.log_roll();
            }
            (Pane::Deeds, _, Some(&deed), _) => {
                self.select(pane, index);
                self.submit(Edit::ToggleDeed { session, deed });
            }
            (Pane::Cards, .., Some(&hero)) => {
                self.select(pane, index);
                self.log_test(hero);
            }
            (Pane::Party, .., Some(&hero)) => {
                self.select(pane, index);
                let present = !self.session().present().contains(&hero);
                self.submit(Edit::SetPresence { session, hero, present });
            }
            (Pane::Heroes | Pane::Ranks | Pane::History, .., Some(_)) => {
                self.select(Pane::Heroes, index)
            }
            (Pane::Sessions | Pane::Entries, ..) => {
                let [deeds, party] =
                    [Action::Deeds, Action::Heroes].map(|action| self.keymap.key(action));
                self.status = StatusMessage::refused(format!(
                    "press {deeds} for the deeds or {party} for the party first"
                ));
            }
            (Pane::Grid, ..) => {
                self.status = StatusMessage::refused(format!(
                    "a row has only the boxes {}",
                    self.keymap.digits(4)
                ))
            }
            (Pane::Deeds, ..) => {
                self.status = StatusMessage::refused(format!("there is no deed {}", index + 1))
            }
            _ => {
                let add = self.keymap.key(Action::NewHero);
                self.status = StatusMessage::refused(format!(
                    "there is no hero {}; {add} adds one",
                    index + 1
                ));
            }
        }
    }

    fn log_roll(&mut self) {
        let event = Event::rolled(self.cursor.cell.into());
        self.submit(Edit::Record { session: self.viewed(), event });
    }

    fn log_test(&mut self, hero: HeroId) {
        let session = self.viewed();
        if self.session().options.method.uses_marks() {
            self.submit(Edit::Record { session, event: Event::Mark { hero, dice: STANDARD_DICE } });
        } else {
            self.start_typing(
                Destination { session, replacing: None },
                format!("{} ", self.campaign().name_of(hero)),
            );
        }
    }

    pub fn toggle_box(&mut self) {
        let cell = self.cursor.cell;
        if self.session().score().grid.is_ticked(cell) {
            self.submit(Edit::Untick { session: self.viewed(), cell })
        } else {
            self.log_roll()
        }
    }

    pub fn take_back(&mut self) {
        let session = self.session();
        let position = match self.focus() {
            Some(Pane::Grid) => session.rolls_behind(self.cursor.cell).pop(),
            Some(Pane::Deeds) => {
                session.position(&Event::Deed(Deed::VARIANTS[self.row(Pane::Deeds)]))
            }
            Some(Pane::Cards) => {
                self.hero_in(Pane::Cards).and_then(|hero| session.newest_on_card(hero))
            }
            Some(Pane::Entries) => self.selected_entry(),
            _ => None,
        };
        match position {
            Some(position) => self.submit(Edit::Remove { session: self.viewed(), position }),
            None => {
                self.status = StatusMessage::info("No entry of this session is under the cursor.")
            }
        }
    }
}
