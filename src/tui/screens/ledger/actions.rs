//! The Ledger's forms and questions: buying a rank, editing a hero and retiring one.

use super::{Ledger, LedgerLayout, Pane};
use crate::campaign::{Edit, Event, Hero, HeroId, NextRank, Rank, Talent};
use crate::rules::Currency;
use crate::tui::command::{Command, Context};
use crate::tui::dialogs::{Form, Question};
use crate::tui::keys::Action;

impl Ledger {
    /// The selected rank; none on the row for a new HOW skill.
    fn selected_rank<'a>(&self, layout: &'a LedgerLayout, ctx: &Context) -> Option<&'a NextRank> {
        let (row, _) = self.row(Pane::Ranks, layout);
        layout.ranks.get(row).filter(|_| row > 0 || !ctx.campaign().games().how())
    }

    pub(super) fn choose(&mut self, layout: &LedgerLayout, ctx: &Context) -> Command {
        match (self.focus, self.selected_rank(layout, ctx)) {
            (Pane::Heroes, _) => {
                self.focus = Pane::Ranks;
                Command::Nothing
            }
            (Pane::Ranks, Some(next)) => ask_to_buy(layout.hero, next, ctx),
            (Pane::Ranks, None) => learn_form(layout.hero, ctx),
            (Pane::History, _) => Command::info("Entries are changed on the Timeline."),
        }
    }

    /// Opens the form for the hero, or for the selected opening rank.
    pub fn edit(&self, ctx: &Context) -> Command {
        let Some(layout) = self.layout(ctx) else { return Command::info(ctx.no_heroes()) };
        match (self.focus, ctx.campaign().hero(layout.hero)) {
            (Pane::Heroes | Pane::History, Some(hero)) => hero_form(hero, ctx),
            _ => {
                let talent = self.selected_rank(&layout, ctx).map(|next| next.talent.clone());
                opening_rank_form(layout.hero, talent, ctx)
            }
        }
    }

    pub fn toggle_retirement(&mut self, ctx: &Context) -> Command {
        let Some(LedgerLayout { hero, .. }) = self.layout(ctx) else {
            return Command::info(ctx.no_heroes());
        };
        // The list is about to change its order.
        self.hero = Some(hero);
        let campaign = ctx.campaign();
        if campaign.is_retired(hero) {
            return Command::Apply(Edit::BringBack(hero));
        }
        let (name, number) = (campaign.name_of(hero), campaign.open_number());
        let before = (format!("Before session {number}"), Edit::Retire { hero, played: false });
        let after = (
            format!("After session {number}, which {name} still earns"),
            Edit::Retire { hero, played: true },
        );
        // With nothing logged, only the GM knows whether this evening has begun.
        let choices = if campaign.open().has_play() { vec![after] } else { vec![before, after] };
        let choices = [Action::Yes, Action::Also]
            .into_iter()
            .zip(choices)
            .map(|(key, (label, edit))| (key, label, edit));
        Question::offer(format!("Retire {name}?"), String::new(), choices.collect(), ctx)
    }
}

fn ask_to_buy(hero: HeroId, next: &NextRank, ctx: &Context) -> Command {
    let (Some(price), Ok(rank)) = (next.price, Rank::try_from(next.rank + 1)) else {
        return Command::refuse(format!("there is no rank above {}", next.talent.at(next.rank)));
    };
    let title = format!("Buy {} for {}?", next.talent.at(rank.get()), ctx.campaign().name_of(hero));
    let event = Event::purchase(hero, next.talent.clone(), rank);
    let edit = Edit::Record { session: ctx.campaign().open_index(), event };
    Question::offer(title, String::new(), vec![(Action::Yes, format!("Pay {price}"), edit)], ctx)
}

fn learn_form(hero: HeroId, ctx: &Context) -> Command {
    let campaign = ctx.campaign();
    let (session, price) = (campaign.open_index(), campaign.open().options.step_cost);
    let title = format!("New skill or spell for {}", campaign.name_of(hero));
    Form::new(title, format!("It starts at +1, for {price} XP.")).with_text("Name", "", "").open(
        move |form| {
            let event = Event::purchase(hero, Talent::How(form.name(0)?), Rank::of::<1>());
            Ok(Command::Apply(Edit::Record { session, event }))
        },
    )
}

fn hero_form(hero: &Hero, ctx: &Context) -> Command {
    let (currencies, Hero { id, name, opening, .. }) =
        (ctx.campaign().games().currencies(), hero.clone());
    let mut form =
        Form::new(name.to_string(), "Opening points are unspent ones brought from earlier play.")
            .with_text("Name", name, "");
    for &currency in currencies {
        form = form.with_text(format!("Opening {currency}"), opening.points()[currency], "0");
    }
    form.open(move |form| {
        let mut opening = opening;
        for (field, currency) in (1..).zip(currencies) {
            *match currency {
                Currency::SP => &mut opening.sp,
                Currency::AP => &mut opening.ap,
                Currency::XP => &mut opening.xp,
            } = form.number(field)?;
        }
        Ok(Command::Apply(Edit::ChangeHero { hero: id, name: form.name(0)?, opening }))
    })
}

/// Without a talent, the form also asks for the name of a HOW skill.
fn opening_rank_form(hero: HeroId, talent: Option<Talent>, ctx: &Context) -> Command {
    let title = format!("Opening rank for {}", ctx.campaign().name_of(hero));
    let form =
        Form::new(title, "What the hero had before this campaign's records, free of charge.");
    let form = match &talent {
        Some(talent) => form.with_text(
            talent,
            ctx.campaign().opening_ranks(hero).of(talent),
            &talent.lowest_rank().to_string(),
        ),
        None => form.with_text("Skill or spell", "", "").with_text("Bonus", "", "1"),
    };
    form.open(move |form| {
        let (talent, rank) = match &talent {
            Some(talent) => (talent.clone(), form.number(0)?),
            None => (Talent::How(form.name(0)?), form.number(1)?),
        };
        Ok(Command::Apply(Edit::SetOpeningRank { hero, talent, rank }))
    })
}
