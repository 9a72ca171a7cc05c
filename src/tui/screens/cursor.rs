//! A letter picks a row or a panel of a session, and a digit acts on the numbered thing in it.
//!
//! Play, Review and the Timeline each keep a cursor of their own.

use itertools::Itertools;
use strum::VariantArray;

use crate::campaign::{Edit, Event};
use crate::phrase;
use crate::rules::how::STANDARD_DICE;
use crate::rules::one_ring::{Category, Cell, Tick};
use crate::tui::command::Command;
use crate::tui::keys::{Action, Input, Motion, Pick, row_of};
use crate::tui::screens::panels::selection::{Panel, SessionCursor, Target};
use crate::tui::screens::panels::{Mode, Panels};
use crate::tui::screens::pickers;
use crate::tui::widgets::footer::Hint;

fn step<T: Copy + PartialEq>(items: &[T], from: T, motion: Motion) -> T {
    items[motion.step(row_of(items, Some(from)), items.len())]
}

impl SessionCursor {
    /// `panels` shows the session as it was before this input.
    pub fn handle(&mut self, input: Input, panels: &Panels) -> Command {
        let under_cursor = panels.focus.and_then(|panel| self.target(panel, panels));
        match input {
            Input::Pick(pick) => self.pick(pick, panels),
            Input::Pair(pick, index) => match self.pick(pick, panels) {
                refusal @ Command::Refuse(_) => refusal,
                _ => self.press_digit(self.picked, index, panels),
            },
            Input::Digit(index) => match panels.focus {
                Some(Panel::Heroes) if !panels.has_cards() => Command::refuse(format!(
                    "attendance takes its own {} each time",
                    panels.ctx.keymap.key(Action::Heroes)
                )),
                focus => self.press_digit(focus, index, panels),
            },
            Input::Toggle => under_cursor.map_or(Command::Nothing, |target| toggle(target, panels)),
            Input::TakeBack => take_back(under_cursor, panels),
            Input::Click(position) => match panels.target_at(position) {
                Some(target) => toggle(self.go_to(target), panels),
                None => Command::Nothing,
            },
            Input::Move(motion) => {
                self.move_cursor(motion, panels);
                Command::Nothing
            }
            Input::Wheel(position, motion) => {
                match panels.target_at(position) {
                    Some(Target::Deed(_)) => self.deed = step(&panels.deeds, self.deed, motion),
                    Some(Target::Hero(_)) => self
                        .select_hero(motion.step(panels.hero_row(), panels.heroes.len()), panels),
                    Some(Target::Box(_)) | None => {}
                }
                Command::Nothing
            }
            Input::Choose => Command::Nothing,
            Input::Back => Command::Back,
        }
    }

    fn select_hero(&mut self, row: usize, panels: &Panels) {
        self.hero = panels.heroes.get(row).or(panels.heroes.last()).copied();
    }

    fn target(&self, panel: Panel, panels: &Panels) -> Option<Target> {
        match panel {
            Panel::Grid => Some(Target::Box(self.cell)),
            Panel::Deeds => {
                panels.deeds.get(row_of(&panels.deeds, Some(self.deed))).copied().map(Target::Deed)
            }
            Panel::Heroes => panels.heroes.get(panels.hero_row()).copied().map(Target::Hero),
        }
    }

    fn go_to(&mut self, target: Target) -> Target {
        match target {
            Target::Box(cell) => (self.picked, self.cell) = (Some(Panel::Grid), cell),
            Target::Deed(deed) => (self.picked, self.deed) = (Some(Panel::Deeds), deed),
            Target::Hero(hero) => (self.picked, self.hero) = (Some(Panel::Heroes), Some(hero)),
        }
        target
    }

    fn pick(&mut self, pick: Pick, panels: &Panels) -> Command {
        let keymap = panels.ctx.keymap;
        let (panel, prompt) = match pick {
            Pick::Row(_) if !panels.has(Panel::Grid) => {
                return Command::refuse(panels.why_no("rolls"));
            }
            Pick::Deeds if !panels.has(Panel::Deeds) => {
                return Command::refuse(panels.why_no("deeds"));
            }
            Pick::Row(category) => {
                self.cell.category = category;
                let mut columns = keymap
                    .keys(Action::Number)
                    .iter()
                    .zip(Tick::VARIANTS)
                    .map(|(digit, tick)| format!("{digit} {tick}"));
                (Panel::Grid, format!("{category}: {}.", columns.join(", ")))
            }
            Pick::Deeds => {
                let does = if panels.mode == Mode::Playing { "ticks" } else { "ticks or unticks" };
                (
                    Panel::Deeds,
                    format!("Deeds: {} {does} one.", keymap.digits(panels.deed_digits())),
                )
            }
            Pick::Heroes => match keymap.digits(panels.hero_digits()) {
                _ if panels.heroes.is_empty() => (Panel::Heroes, panels.ctx.no_heroes()),
                digits if panels.has_cards() => {
                    (Panel::Heroes, format!("Cards: {digits} is a test for that hero."))
                }
                digits => {
                    (Panel::Heroes, format!("Party: {digits} marks that hero absent or present."))
                }
            },
        };
        self.picked = Some(panel);
        Command::info(prompt)
    }

    fn press_digit(&mut self, panel: Option<Panel>, index: usize, panels: &Panels) -> Command {
        self.numbered(panel, index, panels)
            .map_or_else(Command::refuse, |target| press(self.go_to(target), panels))
    }

    fn numbered(
        &self,
        panel: Option<Panel>,
        index: usize,
        panels: &Panels,
    ) -> Result<Target, String> {
        let (keymap, number) = (panels.ctx.keymap, index + 1);
        match panel {
            Some(Panel::Grid) => {
                let tick = Tick::VARIANTS.get(index).ok_or_else(|| {
                    format!("a row has only the boxes {}", keymap.digits(Tick::VARIANTS.len()))
                })?;
                Ok(Target::Box(Cell { tick: *tick, ..self.cell }))
            }
            Some(Panel::Deeds) => {
                let deed = panels.deeds.iter().copied().find(|deed| deed.get() == number as i64);
                deed.map(Target::Deed).ok_or_else(|| format!("there is no deed {number}"))
            }
            Some(Panel::Heroes) => {
                let hero = panels
                    .seats
                    .numbered()
                    .find(|&(seat, _)| seat == index)
                    .map(|(_, hero)| Target::Hero(hero));
                hero.ok_or_else(|| format!("there is no hero {number}"))
            }
            None => {
                let deeds = panels
                    .has(Panel::Deeds)
                    .then(|| format!("{} for the deeds or ", keymap.key(Action::Deeds)));
                Err(format!(
                    "a digit needs its letter here: {}{} for the party",
                    deeds.unwrap_or_default(),
                    keymap.key(Action::Heroes)
                ))
            }
        }
    }

    fn enter_grid_from_below(&mut self, panels: &Panels) {
        if panels.has(Panel::Grid) {
            self.go_to(Target::Box(Cell { category: Category::Wits, ..self.cell }));
        }
    }

    /// The panels are stacked, and the cursor runs on from one to the next.
    fn move_cursor(&mut self, motion: Motion, panels: &Panels) {
        let panel = panels.focus.unwrap_or(Panel::Heroes);
        let (row, columns) = (panels.hero_row(), panels.hero_columns());
        self.picked = Some(panel);
        match (panel, motion) {
            (Panel::Grid, Motion::Left | Motion::Right) => {
                self.cell.tick = step(Tick::VARIANTS, self.cell.tick, motion.turned())
            }
            (Panel::Grid, Motion::Down) if self.cell.category == Category::Wits => {
                match panels.deeds.first() {
                    Some(&first) => _ = self.go_to(Target::Deed(first)),
                    None => self.picked = Some(Panel::Heroes),
                }
            }
            (Panel::Grid, _) => {
                self.cell.category = step(Category::VARIANTS, self.cell.category, motion)
            }
            (Panel::Deeds, Motion::Up) if row_of(&panels.deeds, Some(self.deed)) == 0 => {
                self.enter_grid_from_below(panels)
            }
            (Panel::Deeds, Motion::Down) if Some(&self.deed) == panels.deeds.last() => {
                self.picked = Some(Panel::Heroes)
            }
            (Panel::Deeds, _) => self.deed = step(&panels.deeds, self.deed, motion),
            (Panel::Heroes, Motion::Up) => match (row.checked_sub(columns), panels.deeds.last()) {
                (Some(above), _) => self.select_hero(above, panels),
                (None, Some(&last)) => _ = self.go_to(Target::Deed(last)),
                (None, None) => self.enter_grid_from_below(panels),
            },
            (Panel::Heroes, Motion::Down) => self.select_hero(row + columns, panels),
            (Panel::Heroes, _) => {
                self.select_hero(motion.turned().step(row, panels.heroes.len()), panels)
            }
        }
    }
}

/// What a digit does.
fn press(target: Target, panels: &Panels) -> Command {
    let (session, campaign) = (panels.index, panels.ctx.campaign());
    Command::Apply(match target {
        Target::Box(cell) => Edit::Record { session, event: Event::rolled(cell.into()) },
        Target::Deed(number) if panels.own_deed(number).is_some() => {
            return Command::Write(format!("deed {number} "));
        }
        // In play a deed, like a roll, may be ticked again by a GM who cannot see that it already is.
        Target::Deed(number) if panels.mode == Mode::Playing => {
            Edit::Record { session, event: Event::deed(number, None) }
        }
        Target::Deed(_) => return toggle(target, panels),
        Target::Hero(hero) if !panels.has_cards() => {
            Edit::SetPresence { session, hero, present: !panels.session.present().contains(&hero) }
        }
        Target::Hero(hero) if panels.session.options.method.uses_marks() => {
            Edit::Record { session, event: Event::Mark { hero, dice: STANDARD_DICE } }
        }
        Target::Hero(hero) => {
            let name = phrase::address(hero, campaign, session);
            // A name of one letter would make a pair with the goal.
            let slash = if name.chars().count() == 1 { "/" } else { "" };
            return Command::Write(format!("{slash}{name} "));
        }
    })
}

/// What Space or a click does.
fn toggle(target: Target, panels: &Panels) -> Command {
    match target {
        Target::Box(cell) if panels.award.grid.is_ticked(cell) => {
            Command::Apply(Edit::Untick { session: panels.index, cell })
        }
        Target::Deed(number) => match panels.own_deed(number) {
            Some(deed) => pickers::for_deed(panels.index, deed, &panels.ctx),
            None => Command::Apply(Edit::ToggleDeed { session: panels.index, number, hero: None }),
        },
        Target::Box(_) | Target::Hero(_) => press(target, panels),
    }
}

fn take_back(target: Option<Target>, panels: &Panels) -> Command {
    let session = panels.session;
    let position = target.and_then(|target| match target {
        Target::Box(cell) => session.rolls_behind(cell).pop(),
        Target::Deed(deed) => session
            .events()
            .rposition(|event| matches!(event, Event::Deed { number, .. } if *number == deed)),
        Target::Hero(hero) => session.newest_on_card(hero).filter(|_| panels.has_cards()),
    });
    match position {
        Some(position) => Command::Apply(Edit::Remove { session: panels.index, position }),
        None => Command::info("There is nothing under the cursor to take back."),
    }
}

/// The footer's hint for the digits, if they have anything to act on.
pub fn digit_hint(panels: &Panels) -> Option<Hint> {
    let (count, label) = match (panels.focus?, panels.mode) {
        (Panel::Grid, _) => (Tick::VARIANTS.len(), "tick"),
        (Panel::Deeds, _) => (panels.deed_digits(), "deed"),
        (Panel::Heroes, Mode::Playing) if panels.has_cards() => (
            panels.hero_digits(),
            if panels.session.options.method.uses_marks() { "mark" } else { "test" },
        ),
        (Panel::Heroes, _) => (panels.hero_digits(), "absent or here"),
    };
    let keymap = panels.ctx.keymap;
    let letter = if panels.is_focused(Panel::Heroes) && !panels.has_cards() {
        keymap.key(Action::Heroes)
    } else {
        ""
    };
    (count > 0).then(|| Hint {
        keys: format!("{letter}{}", keymap.digits(count)),
        label,
        action: None,
    })
}
