//! The lists to choose from: tonight's table, those who did a deed of their own, and the campaigns.

use itertools::Itertools;

use crate::campaign::{Edit, Event, HeroId};
use crate::rules::DeedNumber;
use crate::store::KnownCampaign;
use crate::text::fold;
use crate::tui::command::{Command, Dialog, Effect};
use crate::tui::context::Context;
use crate::tui::dialogs::Picker;

fn open(picker: Picker, then: impl Fn(&[usize]) -> Command + 'static) -> Command {
    Command::Open(Dialog::Picker(picker, Box::new(then)))
}

fn names(heroes: &[HeroId], ctx: &Context) -> Vec<String> {
    heroes.iter().map(|&hero| ctx.campaign().name_of(hero).into()).collect()
}

/// Starts from last time's table.
pub fn for_table(ctx: &Context) -> Command {
    let (campaign, session) = (ctx.campaign(), ctx.campaign().open_index());
    let (mut heroes, last) = (campaign.open().members(), campaign.last_table().unwrap_or_default());
    if heroes.is_empty() {
        return Command::info(Context::NO_HEROES);
    }
    let seat = |hero: &HeroId| last.iter().position(|other| other == hero).unwrap_or(usize::MAX);
    heroes.sort_by_key(|hero| (seat(hero), fold(campaign.name_of(*hero))));
    let ticked = heroes.iter().positions(|hero| last.contains(hero)).collect();
    let intro = "Tick the heroes in the order of their digits. The rest are away.";
    let picker = Picker::new("Tonight's table", intro, names(&heroes, ctx), Some(ticked));
    open(picker, move |ticked| {
        let event = Event::Table(ticked.iter().map(|&index| heroes[index]).collect());
        match ticked {
            [] => Command::refuse("nobody was ticked, so the table stays as it was"),
            _ => Command::Apply(Edit::Record { session, event }),
        }
    })
}

pub fn for_deed(index: usize, number: DeedNumber, ctx: &Context) -> Command {
    let session = &ctx.campaign().sessions()[index];
    let (seats, heroes): (Vec<_>, Vec<_>) = session.attendance().seats.numbered().unzip();
    let before =
        heroes.iter().positions(|&hero| session.is_ticked(number, Some(hero))).collect_vec();
    let wording = session.options.deed(number).map_or("", |deed| deed.wording);
    let title = format!("Deed {number}: who did it?");
    let mut picker = Picker::new(&title, wording, names(&heroes, ctx), Some(before.clone()));
    picker.digits = seats;
    open(picker, move |after| {
        let changed = (0..heroes.len()).filter(|row| before.contains(row) != after.contains(row));
        let toggle =
            |row: usize| Edit::ToggleDeed { session: index, number, hero: Some(heroes[row]) };
        Command::Apply(Edit::together(changed.map(toggle).collect()))
    })
}

/// Offers these campaigns, and a new one.
pub fn for_campaign(known: Vec<KnownCampaign>) -> Dialog {
    let names = known.iter().map(ToString::to_string);
    let picker =
        Picker::new("Switch to", "", names.chain(["A new campaign".into()]).collect(), None);
    let path = move |row: usize| known.get(row).map(|one| one.path.clone());
    Dialog::Picker(picker, Box::new(move |rows| Command::Request(Effect::Switch(path(rows[0])))))
}
