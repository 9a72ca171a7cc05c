//! Entries and ledger lines in words.

use itertools::Itertools;
use strum::VariantArray;

use super::{Campaign, Event, HeroId, LedgerLine, Recipient, Session, Source};
use crate::rules::one_ring::{Deed, Scheme, Set};
use crate::rules::{Currency, counted};

impl Campaign {
    /// "Session 9", or "Session 9 · The Ford" once it has a title.
    pub fn heading(&self, index: usize) -> String {
        let title = &self.sessions[index].title;
        let separator = if title.is_empty() { "" } else { " · " };
        format!("Session {}{separator}{title}", self.number(index))
    }

    pub fn names(&self, heroes: impl IntoIterator<Item = HeroId>) -> String {
        heroes.into_iter().map(|hero| self.name_of(hero)).join(", ")
    }

    pub fn recipient_name(&self, recipient: Recipient) -> &str {
        match recipient {
            Recipient::Hero(hero) => self.name_of(hero),
            Recipient::All => "Everyone present",
        }
    }

    /// An event as a line of the log.
    pub fn describe(&self, session: &Session, event: &Event) -> String {
        let who = event.recipient().map_or("", |recipient| self.recipient_name(recipient));
        match event {
            Event::Roll { hero, .. } => event
                .roll()
                .iter()
                .map(ToString::to_string)
                .chain(hero.map(|_| who.into()))
                .join(", "),
            Event::Deed(deed) => {
                format!("Deed {}: {}", deed.number(), session.options.wording_of(*deed))
            }
            Event::Mark { .. } | Event::Test { .. } => {
                format!("{who} {}", event.test().iter().join(""))
            }
            Event::Feat { what, .. } => format!("{who}: {what}"),
            Event::Grant { amount, currency, reason, .. } => {
                let separator = if reason.is_empty() { "" } else { ": " };
                format!("{who} {:+} {currency}{separator}{reason}", amount.get())
            }
            Event::Buy { talent, rank, .. } => format!("{who} buys {}", talent.at(rank.get())),
            Event::Note(note) => format!("Note: {note}"),
            Event::Join(_) => format!("{who} joins"),
            Event::Absent(_) => format!("{who} is absent"),
            Event::Retire(_) => format!("{who} retires"),
        }
    }

    /// Like [`Self::describe`], but fit for players to see: the text of a note is left out.
    pub fn describe_publicly(&self, session: &Session, event: &Event) -> String {
        if let Event::Note(_) = event { "A note".into() } else { self.describe(session, event) }
    }

    /// What an event earns or costs: "10 − 7 + 4 = 7 XP for Bera".
    pub fn worth(&self, session: &Session, event: &Event) -> Option<String> {
        if let Some(price) = event.price(&session.options) {
            return Some(format!("costs {price}"));
        }
        let earning = event.earning(session.options.method)?;
        Some(match event.recipient()? {
            Recipient::Hero(hero) => format!("{earning} for {}", self.name_of(hero)),
            Recipient::All => format!("{earning} each"),
        })
    }
}

impl LedgerLine<'_> {
    /// Why the hero gained or paid this.
    pub fn reason(&self, campaign: &Campaign) -> String {
        let session = &campaign.sessions()[self.session.unwrap_or(0)];
        match self.source {
            Source::Opening => "Brought from earlier play".into(),
            Source::Award => session.award_reason(self.currency),
            Source::Cashed(marks) => format!("cashed {}", counted(marks, "mark", "marks")),
            Source::Entry(entry) => match &entry.event {
                Event::Grant { reason, .. } if reason.is_empty() => "Grant".into(),
                Event::Grant { reason, .. } => reason.to_string(),
                Event::Buy { talent, rank, .. } => format!("Bought {}", talent.at(rank.get())),
                Event::Feat { what, .. } => format!("For {what}"),
                event => {
                    let working = event.test().zip(event.earning(session.options.method));
                    working.iter().map(|(test, earning)| format!("Test {test}: {earning}")).join("")
                }
            },
        }
    }
}

impl Session {
    /// Why the session gives its SP, or its AP.
    pub fn award_reason(&self, currency: Currency) -> String {
        let score = self.score();
        match (score.scheme, currency) {
            (Scheme::Book, _) => "The book's flat award".into(),
            (Scheme::Checklists, Currency::SP) => {
                let mut complete =
                    Set::ALL.into_iter().filter(|&set| score.grid.progress(set).is_complete());
                format!("Completed {}", complete.join(", "))
            }
            (Scheme::Checklists, _) => {
                let done = Deed::VARIANTS.iter().filter(|&&deed| score.deeds.contains(deed));
                let numbers = done.map(|deed| deed.number()).collect_vec();
                format!(
                    "Deed{} {}",
                    if numbers.len() == 1 { "" } else { "s" },
                    numbers.iter().join(", ")
                )
            }
        }
    }
}
