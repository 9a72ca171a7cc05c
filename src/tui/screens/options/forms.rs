//! The forms that change house rules. Each shows what its answers would have paid.

use strum::VariantArray;

use crate::campaign::{Campaign, Edit};
use crate::report::house_rules;
use crate::report::settings::Setting;
use crate::rules::{Checklist, Options, Rate};
use crate::text::Name;
use crate::tui::command::Command;
use crate::tui::dialogs::{Form, FormError};

/// More would push the fields off a small screen.
const HEROES_IN_PREVIEW: usize = 5;

/// The options as a setting's form would leave them.
fn answered(setting: Setting, form: &Form, old: &Options) -> Result<Options, FormError> {
    let mut new = old.clone();
    match setting {
        Setting::RowPoints => new.row_points = form.number(0)?,
        Setting::SupportPoints => new.support_points = form.number(0)?,
        Setting::XpPerMark => new.xp_per_mark = form.number(0)?,
        Setting::XpPerDie => new.xp_per_die = form.number(0)?,
        Setting::StepCost => new.step_cost = form.number(0)?,
        Setting::List(list) => {
            new.checklists[list] = read_list(form, old, old.checklists[list].items.clone())?
        }
        Setting::AddList => new.checklists.push(read_list(form, old, vec![form.name(6)?])?),
        Setting::AddDeed(list) => new.checklists[list].items.push(form.name(0)?),
        Setting::Wording(list, item) => {
            let mut lists = Checklist::standard().into_iter();
            let usual = lists.find(|usual| usual.title == old.checklists[list].title);
            let usual = usual.and_then(|usual| usual.items.into_iter().nth(item));
            let words = Some(form.name(0)?).filter(|words| !words.is_empty());
            new.checklists[list].items[item] = words.or(usual).unwrap_or_default();
        }
        _ => {}
    }
    Ok(new)
}

fn list_form(list: Option<&Checklist>, options: &Options) -> Form {
    let currencies = options.list_currencies();
    let currency = currencies.iter().position(|&one| list.is_some_and(|list| list.currency == one));
    let [each, any, all] =
        list.map_or([1, 0, 0], |list| [list.each, list.any, list.all].map(Rate::get));
    let per_hero = list.is_some_and(|list| list.per_hero);
    Form::new(if list.is_some() { "Change a list" } else { "New list" }, "")
        .with_text("Title", list.map_or("", |list| &list.title), "")
        .with_choice("Pays in", &currencies, currency.unwrap_or(0))
        .with_text("For each", each, "0")
        .with_text("Once for any", any, "0")
        .with_text("More for all", all, "0")
        .with_choice("Ticked for", &["The party", "Each hero"], per_hero.into())
}

fn read_list(form: &Form, options: &Options, items: Vec<Name>) -> Result<Checklist, FormError> {
    Ok(Checklist {
        title: form.name(0)?,
        currency: options.list_currencies()[form.picked(1)],
        each: form.number(2)?,
        any: form.number(3)?,
        all: form.number(4)?,
        per_hero: form.picked(5) == 1,
        items,
    })
}

fn next<T: VariantArray + PartialEq + Copy>(current: T) -> T {
    let place = T::VARIANTS.iter().position(|&variant| variant == current).unwrap_or(0);
    T::VARIANTS[(place + 1) % T::VARIANTS.len()]
}

/// Moves to the next choice, or opens a form for a setting that is typed.
pub fn change(setting: Setting, campaign: &Campaign) -> Command {
    let old = Options::clone(&campaign.open().options);
    let set = |options| Command::Apply(Edit::SetOptions(options));
    let form = Form::new("Change an option", setting.explanation(&old));
    let form = form.with_text(setting.label(&old), setting.value(campaign, &old), "");
    let form = match setting {
        Setting::Games => return set(Options { games: next(old.games), ..old }),
        Setting::Scheme => return set(Options { scheme: next(old.scheme), ..old }),
        Setting::Method => return set(Options { method: next(old.method), ..old }),
        Setting::GreatTicksSuccess => {
            return set(Options { great_ticks_success: !old.great_ticks_success, ..old });
        }
        Setting::Name => return form.applying(|form| Ok(Edit::Rename(form.name(0)?))),
        Setting::FirstSession => {
            return form.applying(|form| Ok(Edit::Renumber(form.number(0)?)));
        }
        Setting::List(list) => list_form(old.checklists.get(list), &old),
        Setting::AddList => list_form(None, &old).with_text("First deed", "", ""),
        Setting::AddDeed(list) => Form::new(format!("Add to {}", old.checklists[list].title), "")
            .with_text("Deed", "", ""),
        _ => form,
    };
    let form = form.with_preview(move |form, books| {
        let old = &books.campaign().open().options;
        let new = answered(setting, form, old).ok()?;
        Checklist::validate(&new.checklists).ok()?;
        house_rules::between(books, old, &new, HEROES_IN_PREVIEW)
    });
    form.applying(move |form| Ok(Edit::SetOptions(answered(setting, form, &old)?)))
}

pub fn remove(setting: Setting, options: &Options) -> Command {
    let mut options = options.clone();
    match setting {
        Setting::List(list) => _ = options.checklists.remove(list),
        Setting::Wording(list, item) => _ = options.checklists[list].items.remove(item),
        _ => return Command::refuse("only a list or a deed can be removed"),
    }
    Command::Apply(Edit::SetOptions(options))
}
