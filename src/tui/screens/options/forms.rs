//! The forms that change house rules. Each shows what its answers would have paid.

use std::rc::Rc;

use strum::VariantArray;

use crate::campaign::{Campaign, Edit, WhatIf};
use crate::report::house_rules;
use crate::report::settings::Setting;
use crate::rules::{Checklist, DeedNumber, Options, Rate, RuleChanges};
use crate::tui::command::Command;
use crate::tui::dialogs::{Form, FormError};

/// More would push the fields off a small screen.
const HEROES_IN_PREVIEW: usize = 5;

/// Opens a form whose answers `change` the options.
fn open(
    form: Form,
    old: &Options,
    change: impl Fn(&Form, &mut Options) -> Result<(), FormError> + 'static,
) -> Command {
    let old = old.clone();
    let answered = Rc::new(move |form: &Form| {
        let mut new = old.clone();
        change(form, &mut new).map(|()| new)
    });
    let previewed = Rc::clone(&answered);
    form.with_preview(move |form, editor| {
        let campaign = editor.campaign();
        let new = previewed(form).ok().filter(|new| new.validate().is_ok())?;
        let changes = RuleChanges::between(&campaign.open().options, &new);
        (!changes.is_empty() && campaign.last_ended().is_some()).then(|| {
            house_rules::what_if(&WhatIf::of(editor, &changes), campaign, HEROES_IN_PREVIEW)
        })
    })
    .open(move |form| Ok(Command::Apply(Edit::SetOptions(answered(form)?))))
}

/// Changes a list's title and amounts or, with none, adds a list.
fn list(index: Option<usize>, old: &Options) -> Command {
    let currencies = old.list_currencies();
    let blank = || Checklist {
        title: Default::default(),
        currency: currencies[0],
        each: Rate::of::<1>(),
        any: Rate::default(),
        all: Rate::default(),
        per_hero: false,
        items: Vec::new(),
    };
    let list = index.map_or_else(blank, |index| old.checklists[index].clone());
    let mut form = Form::new(if index.is_some() { "Change a list" } else { "New list" }, "")
        .with_text("Title", &list.title, "")
        .with_choice("Pays in", &currencies)
        .picking(currencies.iter().position(|&other| other == list.currency).unwrap_or(0))
        .with_text("For each", list.each, "0")
        .with_text("Once for any", list.any, "0")
        .with_text("More for all", list.all, "0")
        .with_choice("Ticked for", &["The party", "Each hero"])
        .picking(list.per_hero.into());
    if index.is_none() {
        form = form.with_text("First deed", "", "");
    }
    open(form, old, move |form, options| {
        let answered = Checklist {
            title: form.name(0)?,
            currency: currencies[form.picked(1)],
            each: form.number(2)?,
            any: form.number(3)?,
            all: form.number(4)?,
            per_hero: form.picked(5) == 1,
            items: if index.is_some() { list.items.clone() } else { vec![form.name(6)?] },
        };
        match index {
            Some(index) => options.checklists[index] = answered,
            None => options.checklists.push(answered),
        }
        Ok(())
    })
}

fn add_deed(list: usize, old: &Options) -> Command {
    let form = Form::new(format!("Add to {}", old.checklists[list].title), "");
    open(form.with_text("Deed", "", ""), old, move |form, options| {
        options.checklists[list].items.push(form.name(0)?);
        Ok(())
    })
}

fn reword(form: Form, number: DeedNumber, old: &Options) -> Command {
    let Some((list, item)) = old.place_of(number) else { return Command::Nothing };
    let standard =
        Checklist::standard().into_iter().find(|usual| usual.title == old.checklists[list].title);
    let usual = standard.and_then(|usual| usual.items.into_iter().nth(item));
    open(form, old, move |form, options| {
        let words = Some(form.name(0)?).filter(|words| !words.is_empty());
        options.checklists[list].items[item] = words.or(usual.clone()).unwrap_or_default();
        Ok(())
    })
}

fn next<T: VariantArray + PartialEq + Copy>(current: T) -> T {
    T::VARIANTS
        .iter()
        .cycle()
        .skip_while(|&&variant| variant != current)
        .nth(1)
        .copied()
        .unwrap_or(current)
}

/// Moves to the next choice, or opens a form for a setting that is typed.
pub fn change(setting: Setting, campaign: &Campaign) -> Command {
    let old = Options::clone(&campaign.open().options);
    let set = |options| Command::Apply(Edit::SetOptions(options));
    let form = Form::new("Change an option", setting.explanation(&old)).with_text(
        setting.label(),
        setting.value(campaign, &old),
        "",
    );
    match setting {
        Setting::Games => set(Options { games: next(old.games), ..old }),
        Setting::Scheme => set(Options { scheme: next(old.scheme), ..old }),
        Setting::GreatTicksSuccess => {
            set(Options { great_ticks_success: !old.great_ticks_success, ..old })
        }
        Setting::Method => set(Options { method: next(old.method), ..old }),
        Setting::Name => form.open(|form| Ok(Command::Apply(Edit::Rename(form.name(0)?)))),
        Setting::FirstSession => {
            form.open(|form| Ok(Command::Apply(Edit::Renumber(form.number(0)?))))
        }
        Setting::RowPoints => open(form, &old, |form, options| {
            form.number(0).map(|number| options.row_points = number)
        }),
        Setting::SupportPoints => open(form, &old, |form, options| {
            form.number(0).map(|number| options.support_points = number)
        }),
        Setting::XpPerMark => open(form, &old, |form, options| {
            form.number(0).map(|number| options.xp_per_mark = number)
        }),
        Setting::XpPerDie => open(form, &old, |form, options| {
            form.number(0).map(|number| options.xp_per_die = number)
        }),
        Setting::StepCost => open(form, &old, |form, options| {
            form.number(0).map(|number| options.step_cost = number)
        }),
        Setting::List(index) => list(Some(index), &old),
        Setting::Wording(number) => reword(form, number, &old),
        Setting::AddDeed(list) => add_deed(list, &old),
        Setting::AddList => list(None, &old),
    }
}

/// The options without this list or deed; none for any other setting.
pub fn removed_from(setting: Setting, options: &Options) -> Option<Options> {
    let mut options = options.clone();
    match setting {
        Setting::List(index) => drop(options.checklists.remove(index)),
        Setting::Wording(number) => {
            let (list, item) = options.place_of(number)?;
            options.checklists[list].items.remove(item);
        }
        _ => return None,
    }
    Some(options)
}
