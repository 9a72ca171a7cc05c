//! Says what the last key did, and what follows from it.

use itertools::Itertools;

use crate::campaign::{Applied, BalanceChange, Books, Campaign, Edit, Event, HeroId, Recipient};
use crate::report::wording::{self, sentence, sentences};
use crate::rules::DeedNumber;
use crate::rules::SetAward;
use crate::rules::how::Earning;
use crate::rules::one_ring::{Roll, Set};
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

    /// An undo, or else a redo.
    pub fn of_step(is_undo: bool, Applied { change, effects, after, .. }: &Applied) -> Self {
        let lead = if is_undo { "Undone" } else { "Redone" };
        let what = format!("{lead}: {}", change.name);
        let unrecords = change.corrected_session().is_some() && effects.is_empty();
        let is_loss = if is_undo { unrecords && !change.takes_away() } else { change.takes_away() };
        let message = Self::done(sentences([what, wording::effects(after, effects).join("; ")]));
        message.marked_if_loss(is_loss, effects)
    }

    fn marked_if_loss(self, takes_away: bool, effects: &[BalanceChange]) -> Self {
        let is_loss = takes_away || effects.iter().any(BalanceChange::is_loss);
        if is_loss { Self { tone: Tone::Loss, ..self } } else { self }
    }

    /// An edit that was just made, with the detail that a GM wants of its kind.
    pub fn of_edit(applied @ Applied { change, effects, .. }: &Applied, books: &Books) -> Self {
        let message = match change.edits[..] {
            [Edit::Record { .. }, Edit::SetPresence { hero, present: true, .. }] => {
                let Self { text, tone } = in_detail(&change.edits[..1], applied, books);
                Self { text: format!("{} is present. {text}", applied.after.name_of(hero)), tone }
            }
            _ => in_detail(&change.edits, applied, books),
        };
        message.marked_if_loss(change.takes_away(), effects)
    }
}

fn in_detail(edits: &[Edit], applied: &Applied, books: &Books) -> StatusMessage {
    let Applied { change, effects, .. } = applied;
    let (campaign, what) = (books.campaign(), wording::edits(edits, applied));
    let session = change.corrected_session().unwrap_or(campaign.open_index());
    let moved = wording::effects(campaign, effects).join("; ");
    let event = match edits {
        [Edit::AddDie(_)] => applied.altered_event(),
        [only] => only.event(),
        _ => None,
    };
    let is_grant = |edit: &Edit| matches!(edit.event(), Some(Event::Grant { .. }));
    let detail = match (edits, event) {
        (_, Some(&Event::Grant { to: Recipient::Hero(hero), currency, .. })) => {
            let balance = books.ledger().account(hero).balance()[currency];
            format!("That makes {balance} {currency} to spend")
        }
        (_, Some(event)) if event.recipient() == Some(Recipient::All) => {
            let count = campaign.sessions()[session].everyone().len();
            format!("{} at the table: {moved}", counted(count, "hero"))
        }
        _ if edits.iter().all(is_grant) => counted(effects.len(), "hero"),
        _ if session < campaign.open_index() && effects.is_empty() => "No balance changes".into(),
        _ if session < campaign.open_index() => moved,
        // The award has the effects.
        ([Edit::End { at_gap: None, .. }], _) => String::new(),
        (&[Edit::ToggleDeed { number, hero, .. }], _)
        | (_, Some(&Event::Deed { number, hero, .. })) => {
            return deed_set(campaign, number, hero);
        }
        (_, Some(event)) if event.is_play() => {
            match (event.roll(), event.earning(&campaign.open().options).zip(event.hero())) {
                (Some(roll), _) => return roll_ticked(campaign, roll, what),
                (_, Some((earning @ Earning::Marks(_), hero))) => {
                    format!("+{earning}, {} on the card", books.ledger().account(hero).marks)
                }
                _ => campaign.worth(campaign.open(), event).map_or_default(sentence),
            }
        }
        _ => moved,
    };
    StatusMessage::done(sentences([what, detail]))
}

fn roll_ticked(campaign: &Campaign, roll: Roll, what: String) -> StatusMessage {
    let session = campaign.open();
    let score = session.award(None);
    let grid = score.grid;
    let cells = roll.cells(session.options.great_ticks_success).collect_vec();
    let boxes = cells.iter().join(" and ");
    let ticked =
        if boxes == what { format!("{boxes} ticked") } else { format!("{what}: {boxes} ticked") };
    let is_new = |set: Set| cells.iter().any(|&cell| cell.set() == set && grid.rolls(cell) == 1);
    let advanced = score.sets.iter().filter(|one| is_new(one.progress.set));
    let (complete, begun): (Vec<_>, Vec<_>) = advanced.partition(|one| one.progress.is_complete());
    match (complete.first(), begun.first()) {
        (Some(first), _) => {
            let sets = complete.iter().map(|one| one.progress.set).join(" and ");
            let gain: i64 = complete.iter().map(|one| one.points).sum();
            let (total, most) = (score.grid_points(), score.most_grid_points());
            let text =
                sentences([ticked, format!("{sets} complete! +{gain} SP, {total} of {most}")]);
            StatusMessage { text, tone: Tone::Point(Some(first.progress.set)) }
        }
        (None, Some(SetAward { progress, .. })) => {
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
    let whose = hero.map_or_default(|hero| format!(" for {}", campaign.name_of(hero)));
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
