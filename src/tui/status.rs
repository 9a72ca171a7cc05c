//! What the last key did, in words.

use std::fmt::Display;

use itertools::Itertools;

use crate::campaign::{Campaign, Change, Edit, Editor, Event, Recipient};
use crate::rules::Currency;
use crate::rules::how::Earning;
use crate::rules::one_ring::{Deed, MOST_POINTS, Roll, Set};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    /// Nothing changed.
    #[default]
    Quiet,
    Done,
    /// The fellowship has just earned a point: from this set of boxes, or else from a deed.
    Point(Option<Set>),
    Refused,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StatusMessage {
    pub text: String,
    pub tone: Tone,
}

fn stopped(clause: String) -> String {
    if clause.ends_with(['.', '?', '!']) { clause } else { clause + "." }
}

/// Makes a sentence of a clause.
pub fn sentence(clause: impl Display) -> String {
    let clause = clause.to_string();
    let mut chars = clause.chars();
    stopped(chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect())
}

fn paragraph(clauses: impl IntoIterator<Item = String>) -> String {
    clauses.into_iter().filter(|clause| !clause.is_empty()).map(stopped).join(" ")
}

impl StatusMessage {
    pub fn quiet(text: impl Into<String>) -> Self {
        Self { text: text.into(), tone: Tone::Quiet }
    }

    pub fn refused(cause: impl Display) -> Self {
        Self { text: sentence(cause), tone: Tone::Refused }
    }

    /// The newest entry that players may see, for a screen that did not make it.
    pub fn latest(campaign: &Campaign) -> Self {
        let session = campaign.open();
        let visible = |event: &Event| {
            !matches!(event, Event::Note(_)) && campaign.games().overlap(event.game())
        };
        Self::quiet(match session.entries.iter().rfind(|entry| visible(&entry.event)) {
            Some(entry) => {
                format!(
                    "Latest, at {}: {}",
                    entry.at.local().strftime("%H:%M"),
                    campaign.describe(session, &entry.event)
                )
            }
            None => format!("Session {} is open.", campaign.open_number()),
        })
    }

    /// A change and its effect on the balances, after a lead such as "Undone: ".
    pub fn change(lead: &str, change: Change) -> Self {
        let text = paragraph([format!("{lead}{}", change.summary), change.effects.join("; ")]);
        Self { text, tone: Tone::Done }
    }

    /// An edit and what follows from it. `editor` is as the edit leaves it.
    pub fn edit(edit: &Edit, change: Change, editor: &Editor) -> Self {
        let campaign = editor.campaign();
        let open = campaign.open_index();
        match edit {
            Edit::Anyway(edit) => Self::edit(edit, change, editor),
            Edit::ToggleDeed { session, deed } if *session == open => {
                deed_toggled(campaign, *deed, change)
            }
            Edit::Record {
                event: Event::Grant { to: Recipient::Hero(hero), currency, .. },
                ..
            } => {
                let left = editor.ledger().account(*hero).balance()[*currency];
                Self::change(
                    "",
                    Change {
                        effects: vec![format!("That makes {left} {currency} to spend")],
                        ..change
                    },
                )
            }
            Edit::Record { session, event } if *session == open => match event.roll() {
                Some(roll) => roll_ticked(campaign, roll, change),
                None if event.earning(campaign.open().options.method).is_some() => {
                    earned(editor, event, change)
                }
                None => Self::change("", change),
            },
            Edit::AddDie => match campaign.open().events().rfind(|event| event.test().is_some()) {
                Some(event) => earned(editor, event, change),
                None => Self::change("", change),
            },
            _ if edit.reaches_into_the_past(campaign) && change.effects.is_empty() => {
                Self::change("", Change { effects: vec!["No balance changes".into()], ..change })
            }
            _ => Self::change("", change),
        }
    }
}

fn roll_ticked(campaign: &Campaign, roll: Roll, change: Change) -> StatusMessage {
    let session = campaign.open();
    let grid = session.score().grid;
    let cells = roll.cells(session.options.great_ticks_success).collect_vec();
    let boxes = cells.iter().join(" and ");
    let lead =
        if boxes == change.summary { String::new() } else { format!("{}: ", change.summary) };
    let fresh =
        cells.iter().filter(|&&cell| grid.rolls(cell) == 1).map(|cell| grid.progress(cell.set()));
    let (complete, begun): (Vec<_>, Vec<_>) =
        fresh.dedup().partition(|progress| progress.is_complete());

    let ticked = format!("{lead}{boxes} ticked");
    let (clauses, tone) = match (complete.first(), begun.first()) {
        (Some(first), _) => {
            let sets = complete.iter().map(|progress| progress.set).join(" and ");
            let news = format!(
                "{sets} complete! +{} SP, {} of {MOST_POINTS}",
                complete.len(),
                grid.points()
            );
            ([ticked, news], Tone::Point(Some(first.set)))
        }
        (None, Some(progress)) => {
            let only = if progress.missing.len() == 1 { "only " } else { "" };
            (
                [ticked, format!("{} now needs {only}{}", progress.set, progress.lacking())],
                Tone::Done,
            )
        }
        (None, None) => {
            let times = cells.iter().map(|&cell| format!("×{}", grid.rolls(cell))).join(", ");
            ([format!("{ticked} again ({times})"), "A box scores once".into()], Tone::Done)
        }
    };
    StatusMessage { text: paragraph(clauses), tone }
}

fn deed_toggled(campaign: &Campaign, deed: Deed, change: Change) -> StatusMessage {
    let session = campaign.open();
    let deeds = session.score().deeds;
    let gained = deeds.points() > deeds.without(deed).points();
    let total = format!(
        "{}{} of {MOST_POINTS} {}",
        if gained { "+1 makes " } else { "" },
        deeds.points(),
        Currency::AP
    );
    let text =
        paragraph([format!("{}: {}", change.summary, session.options.wording_of(deed)), total]);
    StatusMessage { text, tone: if gained { Tone::Point(None) } else { Tone::Done } }
}

fn earned(editor: &Editor, event: &Event, change: Change) -> StatusMessage {
    let (campaign, session) = (editor.campaign(), editor.campaign().open());
    let mut clauses = vec![change.summary, campaign.worth(session, event).unwrap_or_default()];
    if let Some(Recipient::Hero(hero)) = event.recipient() {
        if let Some(marks @ Earning::Marks(_)) = event.earning(session.options.method) {
            clauses[1] = format!("+{marks}, {} on the card", editor.ledger().account(hero).marks);
        }
        if !session.present().contains(&hero) {
            clauses.push(format!("{} is still marked absent", campaign.name_of(hero)));
        }
    }
    StatusMessage { text: paragraph(clauses), tone: Tone::Done }
}
