//! The Ledger's forms and questions: buying a rank, editing a hero and retiring one.

use crate::campaign::{Edit, Event, Hero, HeroId, NextRank, Rank, Ranks, Talent};
use crate::report::amounts;
use crate::rules::one_ring::Ability;
use crate::rules::{Currency, Games};
use crate::text::{Name, counted};
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::dialogs::{Form, FormError};
use crate::tui::keys::Action;
use crate::tui::screens::questions;

pub fn new_hero() -> Command {
    Form::new("New hero", "")
        .with_text("Name", "", "")
        .applying(|form| Ok(Edit::AddHero(form.name(0)?)))
}

pub fn retire(hero: HeroId, ctx: &Context) -> Command {
    let campaign = ctx.campaign();
    if campaign.is_retired(hero) {
        return questions::confirm(Edit::BringBack(hero), ctx);
    }
    let (name, number) = (campaign.name_of(hero), campaign.open_number());
    let before = (format!("Before session {number}"), Edit::Retire { hero, played: false });
    let after = (
        format!("After session {number}, which {name} still earns"),
        Edit::Retire { hero, played: true },
    );
    // With nothing logged, only the GM knows whether this evening has begun.
    let choices = if campaign.open().has_play() { vec![after] } else { vec![before, after] };
    questions::offer(format!("Retire {name}?"), String::new(), choices, ctx)
}

pub fn buy(hero: HeroId, next: &NextRank, ctx: &Context) -> Command {
    let (Some(price), Ok(rank)) = (next.price, Rank::try_from(next.rank + 1)) else {
        return Command::refuse(format!("there is no rank above {}", next.talent.at(next.rank)));
    };
    let (name, session) = (ctx.campaign().name_of(hero), ctx.campaign().open_index());
    let purchase =
        move |talent| Edit::Record { session, event: Event::purchase(hero, talent, rank) };
    if next.is_new_skill() {
        let form = Form::new(
            format!("New skill or spell for {name}"),
            format!("It starts at +1, for {price}."),
        );
        return form
            .with_text("Name", "", "")
            .applying(move |form| Ok(purchase(Talent::How(form.name(0)?))));
    }
    let mut intro = String::new();
    if matches!(next.talent, Talent::OneRing(_)) && !ctx.editor.ledger().ranks(hero).has_one_ring()
    {
        let key = ctx.keymap.key(Action::Revise);
        intro = format!(
            "{name} has no ranks yet, so this is a beginner's price. To enter them first, go back and press {key}."
        );
    }
    let title = format!("Buy {} for {name}?", next.talent.at(rank.get()));
    questions::offer(
        title,
        intro,
        vec![(format!("Pay {price}"), purchase(next.talent.clone()))],
        ctx,
    )
}

pub fn delete(hero: HeroId, ctx: &Context) -> Command {
    let (campaign, account) = (ctx.campaign(), ctx.editor.ledger().account(hero));
    let is_lost = |event: &Event| {
        event.hero() == Some(hero) && !matches!(event, Event::Roll { .. } | Event::Join(_))
    };
    let entries = campaign.entries().filter(|entry| is_lost(&entry.event)).count();
    let mut points = amounts(account.balance(), campaign.games());
    if campaign.games().how() {
        points += &format!(", {}", counted(account.marks, "mark"));
    }
    let intro = format!(
        "With them go {points}, their ranks and {}. Skill rolls still count for the fellowship. \
         To keep the records, retire them instead.",
        counted(entries, "entry")
    );
    let delete = ("Delete the hero".into(), Edit::DeleteHero(hero));
    questions::offer(format!("Delete {}?", campaign.name_of(hero)), intro, vec![delete], ctx)
}

/// Adds a field for the opening points in each of these currencies.
fn with_points(form: Form, hero: &Hero, currencies: &[Currency]) -> Form {
    let points = hero.opening.points();
    currencies
        .iter()
        .fold(form, |form, &one| form.with_text(format!("Opening {one}"), points[one], "0"))
}

/// The hero, with the points that are in the fields from `first` on.
fn read_points(
    form: &Form,
    first: usize,
    currencies: &[Currency],
    hero: &Hero,
) -> Result<Hero, FormError> {
    let mut hero = hero.clone();
    for (field, currency) in (first..).zip(currencies) {
        *hero.opening.amount_mut(*currency) = form.number(field)?;
    }
    Ok(hero)
}

pub fn hero(hero: &Hero, ctx: &Context) -> Command {
    let (currencies, hero) = (ctx.campaign().games().currencies(), hero.clone());
    let form = Form::new(&*hero.name, "Opening points are unspent ones brought from earlier play.");
    let form = with_points(form.with_text("Name", &hero.name, ""), &hero, currencies);
    form.with_extra("Player", &hero.player, "↓ to fill in").applying(move |form| {
        let (name, player) = (form.name(0)?, form.name(1 + currencies.len())?);
        Ok(Edit::ChangeHero(Hero { name, player, ..read_points(form, 1, currencies, &hero)? }))
    })
}

/// The whole One Ring sheet, a digit for each rank, starting at one of them; and then the points.
pub fn sheet(hero: &Hero, start: Ability) -> Command {
    let (ranks, hero) = (Ranks::brought(&hero.ranks), hero.clone());
    let talents = || Ability::all().map(Talent::OneRing);
    let currencies = Games::OneRing.currencies();
    let title = format!("What {} brings from earlier play", hero.name);
    let form = Form::new(title, "A digit sets a rank and moves on. Space skips one.");
    let form = talents().fold(form, |form, talent| form.with_digit(&talent, ranks.of(&talent)));
    let mut form = with_points(form, &hero, currencies);
    form.go_to(Ability::all().position(|ability| ability == start).unwrap_or(0));
    form.applying(move |form| {
        let changed = read_points(form, talents().count(), currencies, &hero)?;
        let mut edits = vec![Edit::ChangeHero(changed)];
        for (field, talent) in talents().enumerate() {
            edits.push(Edit::SetOpeningRank { hero: hero.id, talent, rank: form.number(field)? });
        }
        Ok(Edit::Several(edits))
    })
}

/// A HOW skill's opening bonus and its name, whether the hero has it already or not.
pub fn skill(hero: &Hero, known: Option<Name>, ctx: &Context) -> Command {
    let title = format!("Opening bonus for {}", hero.name);
    let form =
        Form::new(title, "What the hero had before this campaign's records, free of charge.");
    let hero = hero.id;
    let set = move |name, rank| Edit::SetOpeningRank { hero, talent: Talent::How(name), rank };
    let Some(old) = known else {
        let form = form.with_text("Skill or spell", "", "").with_text("Bonus", "", "1");
        return form.applying(move |form| Ok(set(form.name(0)?, form.number(1)?)));
    };
    let brought = ctx.campaign().opening_ranks(hero).of(&Talent::How(old.clone()));
    form.with_text("Bonus", brought, "0").with_text("Name", &old, "").applying(move |form| {
        let rename = Edit::RenameSkill { hero, old: old.clone(), new: form.name(1)? };
        Ok(Edit::Several(vec![set(old.clone(), form.number(0)?), rename]))
    })
}
