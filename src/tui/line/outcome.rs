//! Says what the last key did, and what follows from it.

use itertools::Itertools;

use crate::campaign::{Applied, BalanceChange, Campaign, Change, Editor, Event, HeroId, Recipient};
use crate::report::wording::{self, sentence, sentences};
use crate::rules::DeedNumber;
use crate::rules::how::Earning;
use crate::rules::one_ring::Roll;
use crate::text::counted;
use crate::tui::widgets::{StatusMessage, Tone};

impl StatusMessage {
    /// The newest entry that players may see, for a screen that did not make it.
    pub fn latest(campaign: &Campaign) -> Self {
        let session = campaign.open();
        let visible = |event: &Event| {
            !matches!(event, Event::Note(_))
                && campaign.games().overlap(event.game(&session.options))
        };
        Self::info(match session.entries.iter().rfind(|entry| visible(&entry.event)) {
            Some(entry) => {
                let time = entry.at.local().strftime("%H:%M");
                format!("Latest, at {time}: {}", campaign.describe(session, &entry.event))
            }
            None => format!("Session {} is open.", campaign.open_number()),
        })
    }

    pub fn undone(applied: &Applied, campaign: &Campaign) -> Self {
        let unrecords = applied.change.corrected_session().is_some()
            && !applied.change.takes_away()
            && applied.effects.is_empty();
        Self::with_effects("Undone: ", applied, campaign).marked_if_loss(unrecords, applied)
    }

    pub fn redone(applied: &Applied, campaign: &Campaign) -> Self {
        Self::with_effects("Redone: ", applied, campaign)
            .marked_if_loss(applied.change.takes_away(), applied)
    }

    fn marked_if_loss(self, takes_away: bool, applied: &Applied) -> Self {
        let is_loss = takes_away || applied.effects.iter().any(BalanceChange::is_loss);
        if is_loss { Self { tone: Tone::Loss, ..self } } else { self }
    }

    /// A change and its effect on the balances, after a lead.
    fn with_effects(lead: &str, applied: &Applied, campaign: &Campaign) -> Self {
        let what = format!("{lead}{}", wording::change(campaign, &applied.change));
        Self::done(sentences([what, wording::effects(campaign, &applied.effects).join("; ")]))
    }

    /// An edit that was just made, with the detail that a GM wants of its kind.
    pub fn of_edit(applied: &Applied, editor: &Editor) -> Self {
        Self::in_detail(applied, editor).marked_if_loss(applied.change.takes_away(), applied)
    }

    fn in_detail(applied: &Applied, editor: &Editor) -> Self {
        let campaign = editor.campaign();
        let (open, what) = (campaign.open_index(), wording::change(campaign, &applied.change));
        let in_the_past = applied.change.corrected_session().is_some_and(|session| session < open);
        match &applied.change {
            Change::Recorded {
                event: Event::Grant { to: Recipient::Hero(hero), currency, .. },
                ..
            } => {
                let balance = editor.ledger().account(*hero).balance()[*currency];
                Self::done(sentences([what, format!("That makes {balance} {currency} to spend")]))
            }
            Change::Recorded { event, session } if event.recipient() == Some(Recipient::All) => {
                let count = counted(
                    campaign.sessions()[*session].everyone().len() as i64,
                    "hero",
                    "heroes",
                );
                Self::done(sentences([
                    what,
                    format!(
                        "{count} at the table: {}",
                        wording::effects(campaign, &applied.effects).join("; ")
                    ),
                ]))
            }
            Change::Several(changes)
                if changes
                    .iter()
                    .all(|change| matches!(change.recorded_event(), Some(Event::Grant { .. }))) =>
            {
                Self::done(sentences([
                    what,
                    counted(applied.effects.len() as i64, "hero", "heroes"),
                ]))
            }
            _ if in_the_past && applied.effects.is_empty() => {
                Self::done(sentences([what, "No balance changes".into()]))
            }
            _ if in_the_past => Self::with_effects("", applied, campaign),
            // The award has the effects.
            Change::Ended { .. } => Self::done(sentences([what])),
            Change::DeedSet { number, hero, .. }
            | Change::Recorded { event: Event::Deed { number, hero, .. }, .. } => {
                deed_set(campaign, *number, *hero)
            }
            Change::Recorded { event, .. } | Change::DieAdded(event) => {
                match (event.roll(), event.earning(&campaign.open().options)) {
                    (Some(roll), _) => roll_ticked(campaign, roll, what),
                    (None, Some(earning)) if event.is_play() => {
                        earned(editor, event, earning, what)
                    }
                    _ => Self::with_effects("", applied, campaign),
                }
            }
            Change::Several(changes) => match &changes[..] {
                [
                    roll @ Change::Recorded { .. },
                    Change::PresenceSet { hero, present: true, .. },
                ] => {
                    let message = Self::in_detail(
                        &Applied { change: roll.clone(), effects: applied.effects.clone() },
                        editor,
                    );
                    Self {
                        text: format!("{} is present. {}", campaign.name_of(*hero), message.text),
                        ..message
                    }
                }
                _ => Self::with_effects("", applied, campaign),
            },
            _ => Self::with_effects("", applied, campaign),
        }
    }
}

fn roll_ticked(campaign: &Campaign, roll: Roll, what: String) -> StatusMessage {
    let session = campaign.open();
    let score = session.award(None);
    let grid = score.grid;
    let cells = roll.cells(session.options.great_ticks_success).collect_vec();
    let boxes = cells.iter().join(" and ");
    let ticked =
        if boxes == what { format!("{boxes} ticked") } else { format!("{what}: {boxes} ticked") };
    let newly_ticked = cells.iter().filter(|&&cell| grid.rolls(cell) == 1);
    let (complete, begun): (Vec<_>, Vec<_>) = newly_ticked
        .map(|cell| grid.progress(cell.set()))
        .dedup()
        .partition(|progress| progress.is_complete());

    match (complete.first(), begun.first()) {
        (Some(first), _) => {
            let sets = complete.iter().map(|progress| progress.set).join(" and ");
            let news = format!(
                "{sets} complete! +{} SP, {} of {}",
                complete
                    .iter()
                    .map(|progress| session.options.set_points(progress.set))
                    .sum::<i64>(),
                score.grid_points(),
                score.most_grid_points()
            );
            StatusMessage { text: sentences([ticked, news]), tone: Tone::Point(Some(first.set)) }
        }
        (None, Some(progress)) => {
            let only = if progress.missing.len() == 1 { "only " } else { "" };
            let needs = format!("{} now needs {only}{}", progress.set, progress.lacking());
            StatusMessage::done(sentences([ticked, needs]))
        }
        (None, None) => {
            let times = cells.iter().map(|&cell| format!("×{}", grid.rolls(cell))).join(", ");
            StatusMessage::done(format!("{ticked} again ({times}). A box scores once."))
        }
    }
}

fn deed_set(campaign: &Campaign, number: DeedNumber, hero: Option<HeroId>) -> StatusMessage {
    let session = campaign.open();
    let (options, score) = (&session.options, session.award(hero));
    let Some(paid) = score.list_with(number) else {
        return StatusMessage::default();
    };
    let stories = session.stories(number, hero).collect_vec();
    let verb = ["unticked", "ticked"].get(stories.len()).unwrap_or(&"ticked again");
    let whose = hero.map(|hero| format!(" for {}", campaign.name_of(hero))).unwrap_or_default();
    let wording = options.deed(number).map_or("", |deed| deed.wording);
    let story = stories.last().map(|what| format!("“{what}”")).filter(|quoted| quoted != "“”");

    let (list, currency) = (paid.list, paid.list.currency);
    let gained = if stories.len() == 1 { paid.points - list.pays(paid.done.len() - 1) } else { 0 };
    let lead = if gained > 0 { format!("+{gained} makes ") } else { String::new() };
    let total = match hero {
        Some(_) => format!("{lead}{} {currency}", paid.points),
        None => format!(
            "{lead}{} of {} {currency}",
            session.award(None).deed_points()[currency],
            score.most_deed_points()[currency]
        ),
    };
    let text = sentences([
        format!("Deed {number} {verb}{whose}: {wording}"),
        story.unwrap_or_default(),
        total,
    ]);
    StatusMessage { text, tone: if gained > 0 { Tone::Point(None) } else { Tone::Done } }
}

fn earned(editor: &Editor, event: &Event, earning: Earning, what: String) -> StatusMessage {
    let worth = match event.hero().filter(|_| earning.marks() > 0) {
        Some(hero) => format!("+{earning}, {} on the card", editor.ledger().account(hero).marks),
        None => editor
            .campaign()
            .worth(editor.campaign().open(), event)
            .map(sentence)
            .unwrap_or_default(),
    };
    StatusMessage::done(sentences([what, worth]))
}
