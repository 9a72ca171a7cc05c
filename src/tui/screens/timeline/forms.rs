//! Giving a session a title or a date, and changing one of its entries.

use jiff::civil::Date;

use crate::campaign::Edit;
use crate::phrase::{self, Destination};
use crate::tui::command::{Command, Dialog};
use crate::tui::context::Context;
use crate::tui::dialogs::{Correction, Form};
use crate::tui::keys::Action;

fn about(session: usize, intro: &str, ctx: &Context) -> Form {
    Form::new(format!("Session {}", ctx.campaign().number(session)), intro)
}

pub fn title(session: usize, ctx: &Context) -> Command {
    let form =
        about(session, "", ctx).with_text("Title", &ctx.campaign().sessions()[session].title, "");
    form.applying(move |form| Ok(Edit::Retitle { session, title: form.name(0)? }))
}

pub fn date(session: usize, ctx: &Context) -> Command {
    const NO_DATE: &str = "write a real date as year-month-day, such as 2027-01-31";
    let intro = "The day that it was played. Empty goes back to the day of its first roll.";
    let date = ctx.campaign().sessions()[session].date().map(|date| date.to_string());
    let form = about(session, intro, ctx).with_text("Date", date.unwrap_or_default(), "2027-01-31");
    form.applying(move |form| {
        let date = match form.text(0) {
            "" => None,
            text => Some(Date::strptime("%Y-%m-%d", text).map_err(|_| NO_DATE)?),
        };
        Ok(Edit::Redate { session, date })
    })
}

pub fn correct(session: usize, position: usize, ctx: &Context) -> Command {
    let event = &ctx.campaign().sessions()[session].entries[position].event;
    let destination = Destination { session, replacing: Some(position) };
    let [party, remove] = [Action::Heroes, Action::TakeBack].map(|action| ctx.keymap.key(action));
    match phrase::retype(event, ctx.campaign(), destination) {
        Some(line) => Command::Open(Dialog::Correction(Correction::new(destination, line))),
        None => Command::info(format!(
            "This entry cannot be retyped. {party} changes attendance; {remove} removes it."
        )),
    }
}
