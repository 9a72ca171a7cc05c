//! The Ledger's forms and questions: buying a rank, editing a hero and retiring one.

use super::{LedgerLayout, LedgerScreen, Pane};
use crate::campaign::{Edit, Event, Hero, HeroId, NextRank, OpeningPoints, Rank, Talent};
use crate::report::{self, amounts};
use crate::rules::one_ring::Ability;
use crate::rules::{Currency, Games};
use crate::text::{Name, counted};
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::dialogs::{Form, FormError};
use crate::tui::keys::Action;
use crate::tui::screens::questions;

impl LedgerScreen {
    /// The selected rank; none on the row for a new HOW skill.
    fn selected_rank<'a>(&self, layout: &'a LedgerLayout, ctx: &Context) -> Option<&'a NextRank> {
        let (row, _) = self.row(Pane::Ranks, layout);
        layout.ranks.get(row).filter(|_| row > 0 || !ctx.campaign().games().how())
    }

    pub(super) fn choose(&mut self, layout: &LedgerLayout, ctx: &Context) -> Command {
        match (self.focus, self.selected_rank(layout, ctx)) {
            (Pane::Heroes, _) if self.adding => new_hero_form(),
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
            (Pane::Ranks, Some(hero)) => {
                match self.selected_rank(&layout, ctx).map(|next| &next.talent) {
                    Some(&Talent::OneRing(ability)) => sheet_form(hero, ability, ctx),
                    Some(Talent::How(name)) => skill_form(hero.id, Some(name.clone()), ctx),
                    None => skill_form(hero.id, None, ctx),
                }
            }
            (_, None) => Command::Nothing,
        }
    }

    pub fn copy_sheet(&self, ctx: &Context) -> Command {
        let Some(LedgerLayout { hero, .. }) = self.layout(ctx) else {
            return Command::info(ctx.no_heroes());
        };
        Command::Copy {
            parts: report::sheet(ctx.editor, hero),
            what: format!("{}'s sheet", ctx.campaign().name_of(hero)),
        }
    }

    pub fn move_hero(&mut self, later: bool, ctx: &Context) -> Command {
        let Some(LedgerLayout { hero, .. }) = self.layout(ctx) else {
            return Command::info(ctx.no_heroes());
        };
        self.hero = Some(hero);
        Command::Apply(Edit::MoveHero { hero, later })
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
        questions::offer(format!("Retire {name}?"), String::new(), choices.collect(), ctx)
    }
}

pub(super) fn new_hero_form() -> Command {
    Form::new("New hero", "")
        .with_text("Name", "", "")
        .open(|form| Ok(Command::Apply(Edit::AddHero(form.name(0)?))))
}

fn ask_to_buy(hero: HeroId, next: &NextRank, ctx: &Context) -> Command {
    let (Some(price), Ok(rank)) = (next.price, Rank::try_from(next.rank + 1)) else {
        return Command::refuse(format!("there is no rank above {}", next.talent.at(next.rank)));
    };
    let title = format!("Buy {} for {}?", next.talent.at(rank.get()), ctx.campaign().name_of(hero));
    let event = Event::purchase(hero, next.talent.clone(), rank);
    let edit = Edit::Record { session: ctx.campaign().open_index(), event };
    let is_blank = matches!(next.talent, Talent::OneRing(_))
        && !ctx.editor.ledger().ranks(hero).has_one_ring();
    let intro = is_blank.then(|| format!("{} has no ranks yet, so this is a beginner's price. To enter them first, go back and press {}.", ctx.campaign().name_of(hero), ctx.keymap.key(Action::Revise)));
    questions::offer(
        title,
        intro.unwrap_or_default(),
        vec![(Action::Yes, format!("Pay {price}"), edit)],
        ctx,
    )
}

pub(super) fn ask_to_delete(hero: HeroId, ctx: &Context) -> Command {
    let (campaign, account) = (ctx.campaign(), ctx.editor.ledger().account(hero));
    let events = campaign.sessions().iter().flat_map(|session| session.events());
    let entries = events
        .filter(|event| {
            event.hero() == Some(hero) && !matches!(event, Event::Roll { .. } | Event::Join(_))
        })
        .count();
    let marks = if campaign.games().how() {
        format!(", {}", counted(account.marks, "mark", "marks"))
    } else {
        String::new()
    };
    let intro = format!(
        "With them go {}{marks}, their ranks and {}. Skill rolls still count for the fellowship. To keep the records, retire them instead.",
        amounts(account.balance(), campaign.games()),
        counted(entries as i64, "entry", "entries")
    );
    let delete = (Action::Yes, "Delete the hero".into(), Edit::DeleteHero(hero));
    questions::offer(format!("Delete {}?", campaign.name_of(hero)), intro, vec![delete], ctx)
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

/// Adds a field for the opening points in each of these currencies.
fn with_points(form: Form, opening: OpeningPoints, currencies: &[Currency]) -> Form {
    currencies.iter().fold(form, |form, &currency| {
        form.with_text(format!("Opening {currency}"), opening.points()[currency], "0")
    })
}

/// Reads those fields, which start at `first`.
fn read_points(
    form: &Form,
    first: usize,
    mut opening: OpeningPoints,
    currencies: &[Currency],
) -> Result<OpeningPoints, FormError> {
    for (field, currency) in (first..).zip(currencies) {
        *opening.amount_mut(*currency) = form.number(field)?;
    }
    Ok(opening)
}

fn hero_form(hero: &Hero, ctx: &Context) -> Command {
    let (currencies, Hero { id, name, opening, player, .. }) =
        (ctx.campaign().games().currencies(), hero.clone());
    let form =
        Form::new(name.to_string(), "Opening points are unspent ones brought from earlier play.")
            .with_text("Name", &name, "");
    with_points(form, opening, currencies).with_extra("Player", &player, "↓ to fill in").open(
        move |form| {
            let (new_name, points) = (form.name(0)?, read_points(form, 1, opening, currencies)?);
            let new_player = form.name(1 + currencies.len())?;
            let edits = [
                ((&new_name, points) != (&name, opening)).then_some(Edit::ChangeHero {
                    hero: id,
                    name: new_name,
                    opening: points,
                }),
                (new_player != player).then_some(Edit::SetPlayer { hero: id, player: new_player }),
            ];
            Ok(Command::apply_all(edits.into_iter().flatten().collect()))
        },
    )
}

/// The whole One Ring sheet, a digit for each rank, starting at one of them; and then the points.
fn sheet_form(hero: &Hero, start: Ability, ctx: &Context) -> Command {
    let (ranks, Hero { id, name, opening, .. }) =
        (ctx.campaign().opening_ranks(hero.id), hero.clone());
    let (talents, currencies) =
        (Ability::all().map(Talent::OneRing).collect::<Vec<_>>(), Games::OneRing.currencies());
    let form = Form::new(
        format!("What {name} brings from earlier play"),
        "A digit sets a rank and moves on. Space skips one.",
    );
    let form = talents.iter().fold(form, |form, talent| form.with_digit(talent, ranks.of(talent)));
    let form = with_points(form, opening, currencies)
        .starting_at(Ability::all().position(|ability| ability == start).unwrap_or(0));
    form.open(move |form| {
        let mut edits = Vec::new();
        for (field, talent) in talents.iter().enumerate() {
            let rank: Rank = form.number(field)?;
            edits.extend((rank.get() != ranks.of(talent)).then(|| Edit::SetOpeningRank {
                hero: id,
                talent: talent.clone(),
                rank,
            }));
        }
        let points = read_points(form, talents.len(), opening, currencies)?;
        edits.extend((points != opening).then(|| Edit::ChangeHero {
            hero: id,
            name: name.clone(),
            opening: points,
        }));
        Ok(Command::apply_all(edits))
    })
}

/// A HOW skill's opening bonus and its name, whether the hero has it already or not.
fn skill_form(hero: HeroId, known: Option<Name>, ctx: &Context) -> Command {
    let form = Form::new(
        format!("Opening bonus for {}", ctx.campaign().name_of(hero)),
        "What the hero had before this campaign's records, free of charge.",
    );
    let Some(old) = known else {
        return form.with_text("Skill or spell", "", "").with_text("Bonus", "", "1").open(
            move |form| {
                Ok(Command::Apply(Edit::SetOpeningRank {
                    hero,
                    talent: Talent::How(form.name(0)?),
                    rank: form.number(1)?,
                }))
            },
        );
    };
    let brought = ctx.campaign().opening_ranks(hero).of(&Talent::How(old.clone()));
    form.with_text("Bonus", brought, "0").with_text("Name", &old, "").open(move |form| {
        let (rank, new): (Rank, _) = (form.number(0)?, form.name(1)?);
        let bonus = (rank.get() != brought).then(|| Edit::SetOpeningRank {
            hero,
            talent: Talent::How(old.clone()),
            rank,
        });
        let name = (new != old).then(|| Edit::RenameSkill { hero, old: old.clone(), new });
        Ok(Command::apply_all(bonus.into_iter().chain(name).collect()))
    })
}
