//! The lists of heroes to tick: tonight's table, and those who did a deed of their own.

use crate::campaign::{Edit, Event, HeroId};
use crate::rules::Deed;
use crate::text::fold;
use crate::tui::command::{Command, Dialog};
use crate::tui::context::Context;
use crate::tui::dialogs::Picker;

fn named(heroes: Vec<HeroId>, ctx: &Context) -> Vec<(HeroId, String)> {
    heroes.into_iter().map(|hero| (hero, ctx.campaign().name_of(hero).into())).collect()
}

/// Starts from last time's table.
pub fn for_table(ctx: &Context) -> Command {
    let (campaign, session) = (ctx.campaign(), ctx.campaign().open_index());
    let members = campaign.open().members();
    if members.is_empty() {
        return Command::info(ctx.no_heroes());
    }
    let last = campaign.last_table().unwrap_or_default().iter().copied();
    let ticked: Vec<HeroId> = last.filter(|hero| members.contains(hero)).collect();
    let mut heroes = named(members, ctx);
    heroes.sort_by_key(|(hero, name)| {
        (ticked.iter().position(|other| other == hero).unwrap_or(usize::MAX), fold(name))
    });
    let on_submit = move |heroes: &[HeroId]| match heroes {
        [] => Command::refuse("nobody was ticked, so the table stays as it was"),
        _ => Command::Apply(Edit::Record { session, event: Event::Table(heroes.into()) }),
    };
    let intro = "Tick the heroes in the order of their digits. The rest are away.".into();
    let picker = Picker::new("Tonight's table".into(), intro, heroes, ticked, None);
    Command::Open(Dialog::Picker(picker, Box::new(on_submit)))
}

pub fn for_deed(index: usize, deed: Deed, ctx: &Context) -> Command {
    let (session, number) = (&ctx.campaign().sessions()[index], deed.number);
    let roster = session.roster();
    let ticked: Vec<HeroId> =
        roster.iter().copied().filter(|&hero| session.is_ticked(number, Some(hero))).collect();
    let (before, heroes) = (ticked.clone(), named(roster.clone(), ctx));
    let on_submit = move |after: &[HeroId]| {
        let changed = roster.iter().filter(|hero| before.contains(hero) != after.contains(hero));
        let toggle = |&hero| Edit::ToggleDeed { session: index, number, hero: Some(hero) };
        Command::apply_all(changed.map(toggle).collect())
    };
    let (title, seats) = (format!("Deed {number}: who did it?"), session.attendance().seats);
    let picker = Picker::new(title, deed.wording.into(), heroes, ticked, Some(seats));
    Command::Open(Dialog::Picker(picker, Box::new(on_submit)))
}
