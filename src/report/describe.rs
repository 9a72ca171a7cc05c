//! Entries and ledger lines in words.

use itertools::Itertools;

use crate::campaign::{
    Campaign, Event, HeroId, LedgerLine, Rank, Recipient, Session, Source, Talent,
};
use crate::rules::{Games, Points};
use crate::text::counted;

/// "Valour 2", or "Valour 2 (Keen sword)".
fn purchase(talent: &Talent, rank: Rank, with: &str) -> String {
    let rank = talent.at(rank.get());
    if with.is_empty() { rank } else { format!("{rank} ({with})") }
}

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

    /// An event as a line of the log.
    pub fn describe(&self, session: &Session, event: &Event) -> String {
        let who = event.hero().map_or("Everyone present", |hero| self.name_of(hero));
        let whose = event.hero().map_or_default(|_| format!(", {who}"));
        match event {
            Event::Roll { .. } => format!("{}{whose}", event.roll().iter().join("")),
            Event::Deed { number, what, .. } => {
                let wording = session.options.deed(*number).map_or("", |deed| deed.wording);

                format!("Deed {number}{whose}: {}", if what.is_empty() { wording } else { what })
            }
            Event::Mark { .. } | Event::Test { .. } => {
                format!("{who} {}", event.test().iter().join(""))
            }
            Event::Feat { what, .. } => format!("{who}: {what}"),
            Event::Grant { amount, currency, reason, .. } => {
                let separator = if reason.is_empty() { "" } else { ": " };
                format!("{who} {:+} {currency}{separator}{reason}", amount.get())
            }
            Event::Buy { talent, rank, with, .. } => {
                format!("{who} buys {}", purchase(talent, *rank, with))
            }
            Event::Marks { count, .. } => format!(
                "{who} {} {}",
                if count.get() < 0 { "forfeits" } else { "adds" },
                counted(count.get().abs(), "mark")
            ),
            Event::Cash(_) => format!("{who} cashes the card"),
            Event::Order(seats) => format!("The party's order: {}", self.names(seats.heroes())),
            Event::Table(heroes) => format!("At the table: {}", self.names(heroes.iter().copied())),
            Event::Here(_) => format!("{who} is here"),
            Event::Die(_) => format!("{who} dies"),
            Event::Note(note) => format!("Note: {note}"),
            Event::Join(_) => format!("{who} joins"),
            Event::Absent(_) => format!("{who} is absent"),
            Event::Retire(_) => format!("{who} retires"),
        }
    }

    /// Events as lines that are fit for players, with a run of equal grants as one line.
    pub fn describe_together<'a>(
        &self,
        session: &Session,
        events: impl IntoIterator<Item = &'a Event>,
    ) -> Vec<String> {
        let events = events.into_iter().collect_vec();
        let is_same_grant = |one: &&Event, other: &&Event| {
            matches!(one, Event::Grant { .. })
                && other.hero().is_some_and(|hero| {
                    one.hero().is_some_and(|first| first != hero)
                        && Event::clone(one).addressed_to(hero) == **other
                })
        };
        let line = |run: &[&Event]| {
            let earlier = run[..run.len() - 1].iter().filter_map(|event| event.hero());
            let last = self.describe_publicly(session, run[run.len() - 1]);
            earlier.map(|hero| self.name_of(hero).to_owned()).chain([last]).join(", ")
        };
        events.chunk_by(is_same_grant).map(line).collect()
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
        let earning =
            event.earning(&session.options).filter(|_| !matches!(event, Event::Marks { .. }))?;
        Some(match event.recipient()? {
            Recipient::Hero(hero) => format!("{earning} for {}", self.name_of(hero)),
            Recipient::All => format!("{earning} each"),
        })
    }
}

impl LedgerLine<'_> {
    /// As [`Self::reason`], but with an award's deeds by their lists, since nobody remembers their numbers.
    pub fn reason_in_words(&self, campaign: &Campaign) -> String {
        match self.session.filter(|_| self.source == Source::Award) {
            Some(index) => {
                campaign.sessions()[index].award(Some(self.hero)).reason_in_words(self.currency)
            }
            None => self.reason(campaign),
        }
    }

    /// Why the hero gained or paid this.
    pub fn reason(&self, campaign: &Campaign) -> String {
        let session = &campaign.sessions()[self.session.unwrap_or(0)];
        match self.source {
            Source::Opening => "Brought from earlier play".into(),
            Source::Award => session.award(Some(self.hero)).reason(self.currency),
            Source::Cashed(marks) => format!("cashed {}", counted(marks, "mark")),
            Source::Entry(entry) => match &entry.event {
                Event::Grant { reason, .. } if reason.is_empty() => "Grant".into(),
                Event::Grant { reason, .. } => reason.to_string(),
                Event::Buy { talent, rank, with, .. } => {
                    format!("Bought {}", purchase(talent, *rank, with))
                }
                Event::Feat { what, .. } => format!("For {what}"),
                event => {
                    let working = event.test().zip(event.earning(&session.options));
                    working.iter().map(|(test, earning)| format!("Test {test}: {earning}")).join("")
                }
            },
        }
    }
}

/// The amounts of the games that are played: "3 SP, 2 AP".
pub fn amounts(points: Points, games: Games) -> String {
    let amounts =
        games.currencies().iter().map(|&currency| format!("{} {currency}", points[currency]));
    amounts.collect::<Vec<_>>().join(", ")
}
