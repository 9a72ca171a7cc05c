//! A letter picks a row or a panel of a session, and a digit acts on the numbered thing in it.

use itertools::Itertools;
use strum::VariantArray;

use super::session::{Cursor, Mode, Panel, Panels};
use crate::campaign::{Edit, Event};
use crate::phrase;
use crate::rules::DeedNumber;
use crate::rules::how::STANDARD_DICE;
use crate::rules::one_ring::{Category, Cell, Tick};
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input, Item, Motion, Pick, Target, row_of};
use crate::tui::screens::pickers;
use crate::tui::widgets::Hint;

fn step<T: Copy + PartialEq>(items: &[T], from: T, motion: Motion) -> T {
    items.get(motion.step(row_of(items, Some(from)), items.len())).copied().unwrap_or(from)
}

impl Cursor {
    /// `panels` shows the session as it was before this input.
    pub fn handle(&mut self, input: Input, panels: &Panels) -> Command {
        match input {
            Input::Pick(pick) => return self.pick(pick, panels),
            Input::Pair(pick, digit) => {
                return match self.pick(pick, panels) {
                    refusal @ Command::Refuse(_) => refusal,
                    _ => self.press_digit(self.picked, digit, panels),
                };
            }
            Input::Digit(_) if panels.is_focused(Panel::Heroes) && !panels.has_cards() => {
                let key = panels.ctx.keymap.key(Action::Heroes);
                return Command::refuse(format!("attendance takes its own {key} each time"));
            }
            Input::Digit(digit) => return self.press_digit(panels.focus, digit, panels),
            Input::Toggle => {
                return panels.selected().map_or(Command::Nothing, |item| panels.toggle(item));
            }
            Input::TakeBack => return panels.take_back(),
            Input::Click(Target::Item(item)) => return panels.toggle(self.go_to(item)),
            Input::Back => return Command::Back,
            Input::Move(motion) => self.step(motion, panels),
            Input::Wheel(Some(Target::Item(Item::Deed(_))), motion) => {
                self.deed = step(&panels.deeds, self.deed, motion)
            }
            Input::Wheel(Some(Target::Item(Item::Hero(_))), motion) => {
                self.select_hero(motion.step(panels.hero_row(), panels.heroes.len()), panels)
            }
            Input::Wheel(..) | Input::Click(_) | Input::Choose | Input::Do(_) => {}
        }
        Command::Nothing
    }

    fn select_hero(&mut self, row: usize, panels: &Panels) {
        self.hero = panels.heroes.get(row).or(panels.heroes.last()).copied();
    }

    fn go_to(&mut self, item: Item) -> Item {
        match item {
            Item::Box(cell) => (self.picked, self.cell) = (Some(Panel::Grid), cell),
            Item::Deed(deed) => (self.picked, self.deed) = (Some(Panel::Deeds), deed),
            Item::Hero(hero) => (self.picked, self.hero) = (Some(Panel::Heroes), Some(hero)),
        }
        item
    }

    fn pick(&mut self, pick: Pick, panels: &Panels) -> Command {
        let (panel, what) = match pick {
            Pick::Row(_) => (Panel::Grid, "rolls"),
            Pick::Deeds => (Panel::Deeds, "deeds"),
            Pick::Heroes => (Panel::Heroes, "heroes"),
        };
        if !panels.has(panel) {
            return Command::refuse(format!("this session has no {what} to tick; see Options"));
        }
        self.picked = Some(panel);
        let digits = panels.ctx.keymap.digits(panels.digits(panel));
        Command::info(match pick {
            Pick::Row(category) => {
                self.cell.category = category;
                let keys = panels.ctx.keymap.keys(Action::Number).iter().zip(Tick::VARIANTS);
                format!(
                    "{category}: {}.",
                    keys.map(|(key, tick)| format!("{key} {tick}")).join(", ")
                )
            }
            Pick::Deeds if panels.mode == Mode::Playing => format!("Deeds: {digits} ticks one."),
            Pick::Deeds => format!("Deeds: {digits} ticks or unticks one."),
            Pick::Heroes if panels.heroes.is_empty() => Context::NO_HEROES.into(),
            Pick::Heroes if panels.has_cards() => {
                format!("Cards: {digits} is a test for that hero.")
            }
            Pick::Heroes => format!("Party: {digits} marks that hero absent or present."),
        })
    }

    fn press_digit(&mut self, panel: Option<Panel>, index: usize, panels: &Panels) -> Command {
        let (keymap, number) = (panels.ctx.keymap, index + 1);
        let item = match panel {
            Some(Panel::Grid) => {
                let item =
                    Tick::VARIANTS.get(index).map(|&tick| Item::Box(Cell { tick, ..self.cell }));
                item.ok_or(format!(
                    "a row has only the boxes {}",
                    keymap.digits(Tick::VARIANTS.len())
                ))
            }
            Some(Panel::Deeds) => {
                let deed = panels.deeds.iter().copied().find(|deed| deed.get() == number as i64);
                deed.map(Item::Deed).ok_or(format!("there is no deed {number}"))
            }
            Some(Panel::Heroes) => {
                panels.seats.at(index).map(Item::Hero).ok_or(format!("there is no hero {number}"))
            }
            None => Err(format!(
                "a digit needs its letter here, as in {}{number}",
                keymap.key(Action::Heroes)
            )),
        };
        item.map_or_else(Command::refuse, |item| panels.press(self.go_to(item)))
    }

    /// The panels are stacked, and the cursor runs on from one to the next.
    fn step(&mut self, motion: Motion, panels: &Panels) {
        let panel = panels.focus.unwrap_or(Panel::Heroes);
        let (row, columns) = (panels.hero_row(), panels.hero_columns());
        let lowest_box = Item::Box(Cell { category: Category::Wits, ..self.cell });
        let lowest_box = panels.has(Panel::Grid).then_some(lowest_box);
        let [first_deed, last_deed] =
            [panels.deeds.first(), panels.deeds.last()].map(|deed| deed.copied().map(Item::Deed));
        let hero = panels.heroes.get(row).copied().map(Item::Hero);
        let beyond = match (panel, motion) {
            (Panel::Grid, Motion::Down) if self.cell.category == Category::Wits => {
                first_deed.or(hero)
            }
            (Panel::Deeds, Motion::Up) if panels.selected() == first_deed => lowest_box,
            (Panel::Deeds, Motion::Down) if panels.selected() == last_deed => hero,
            (Panel::Heroes, Motion::Up) if row < columns => last_deed.or(lowest_box).or(hero),
            _ => None,
        };
        self.picked = Some(panel);
        match (beyond, panel, motion) {
            (Some(item), ..) => _ = self.go_to(item),
            (_, Panel::Grid, Motion::Left | Motion::Right) => {
                self.cell.tick = step(Tick::VARIANTS, self.cell.tick, motion.turned())
            }
            (_, Panel::Grid, _) => {
                self.cell.category = step(Category::VARIANTS, self.cell.category, motion)
            }
            (_, Panel::Deeds, _) => self.deed = step(&panels.deeds, self.deed, motion),
            (_, Panel::Heroes, Motion::Up) => self.select_hero(row.saturating_sub(columns), panels),
            (_, Panel::Heroes, Motion::Down) => self.select_hero(row + columns, panels),
            (_, Panel::Heroes, _) => {
                self.select_hero(motion.turned().step(row, panels.heroes.len()), panels)
            }
        }
    }
}

impl Panels<'_> {
    fn selected(&self) -> Option<Item> {
        match self.focus? {
            Panel::Grid => Some(Item::Box(self.cursor.cell)),
            Panel::Deeds => self.deeds.get(self.deed_row()).copied().map(Item::Deed),
            Panel::Heroes => self.heroes.get(self.hero_row()).copied().map(Item::Hero),
        }
    }

    /// How many heroes stood side by side in the last frame.
    fn hero_columns(&self) -> usize {
        let heroes = self
            .ctx
            .targets
            .iter()
            .filter(|(_, target)| matches!(target, Target::Item(Item::Hero(_))));
        heroes.map(|(area, _)| area.x).unique().count().max(1)
    }

    /// The highest digit that stands for something in a panel.
    fn digits(&self, panel: Panel) -> usize {
        match panel {
            Panel::Grid => Tick::VARIANTS.len(),
            Panel::Deeds => self.deeds.last().map_or(0, |number| number.get() as usize),
            Panel::Heroes => self.seats.digits(),
        }
    }

    /// Whether a deed is on a list that each hero ticks alone.
    fn is_own_deed(&self, number: DeedNumber) -> bool {
        self.session.options.deed(number).is_some_and(|deed| deed.list.per_hero)
    }

    /// What a digit does.
    fn press(&self, item: Item) -> Command {
        let session = self.index;
        let record = |event| Command::Apply(Edit::Record { session, event });
        match item {
            Item::Box(cell) => record(Event::rolled(cell.into())),
            Item::Deed(number) if self.is_own_deed(number) => {
                Command::Write(format!("deed {number} "))
            }
            // In play a deed, like a roll, may be ticked again by a GM who cannot see that it already is.
            Item::Deed(number) if self.mode == Mode::Playing => record(Event::deed(number, None)),
            Item::Deed(_) => self.toggle(item),
            Item::Hero(hero) if !self.has_cards() => {
                let present = !self.session.present().contains(&hero);
                Command::Apply(Edit::SetPresence { session, hero, present })
            }
            Item::Hero(hero) if self.session.options.method.uses_marks() => {
                record(Event::Mark { hero, dice: STANDARD_DICE })
            }
            Item::Hero(hero) => {
                let name = phrase::address(hero, self.ctx.campaign(), session);
                // A name of one letter would make a pair with the goal.
                let slash = if name.chars().count() == 1 { "/" } else { "" };
                Command::Write(format!("{slash}{name} "))
            }
        }
    }

    /// What Space or a click does.
    fn toggle(&self, item: Item) -> Command {
        let session = self.index;
        match item {
            Item::Box(cell) if self.award.grid.is_ticked(cell) => {
                Command::Apply(Edit::Untick { session, cell })
            }
            Item::Deed(number) if self.is_own_deed(number) => {
                pickers::for_deed(session, number, &self.ctx)
            }
            Item::Deed(number) => Command::Apply(Edit::ToggleDeed { session, number, hero: None }),
            Item::Box(_) | Item::Hero(_) => self.press(item),
        }
    }

    fn take_back(&self) -> Command {
        let position = self.selected().and_then(|item| match item {
            Item::Box(cell) => self.session.rolls_behind(cell).pop(),
            Item::Deed(deed) => self.session.events().rposition(|event| event.is_deed(deed)),
            Item::Hero(hero) => self.session.newest_on_card(hero).filter(|_| self.has_cards()),
        });
        match position {
            Some(position) => Command::Apply(Edit::Remove { session: self.index, position }),
            None => Command::info("There is nothing under the cursor to take back."),
        }
    }

    /// The footer's hint for the digits, if they have anything to act on.
    pub fn digit_hint(&self) -> Option<Hint> {
        let panel = self.focus.filter(|&panel| self.digits(panel) > 0)?;
        let (letter, label) = match panel {
            Panel::Grid => ("", "tick"),
            Panel::Deeds => ("", "deed"),
            Panel::Heroes if !self.has_cards() => {
                (self.ctx.keymap.key(Action::Heroes), "absent or here")
            }
            Panel::Heroes if self.session.options.method.uses_marks() => ("", "mark"),
            Panel::Heroes => ("", "test"),
        };
        Some(Hint::new(format!("{letter}{}", self.ctx.keymap.digits(self.digits(panel))), label))
    }
}
