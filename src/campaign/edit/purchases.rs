//! The rules for buying a rank, and for other costs.

use std::convert::identity;

use super::transaction::Transaction;
use crate::campaign::edit::transaction::EditResult;
use crate::campaign::{Doubt, EditError, Entry, Event, HeroId, Phase, Session, Source, Talent};

impl Transaction<'_> {
    pub(super) fn check_next_rank(&self, index: usize, event: &Event) -> EditResult {
        let Some((hero, talent, rank)) = event.bought() else { return Ok(()) };
        if index < self.campaign.open_index() {
            self.forbid_purchases(hero, talent, |session, _| session > index)?;
        }
        let next = self.ledger_before(self.campaign.sessions.len()).ranks(hero).of(talent) + 1;
        let skipped = || EditError::NotNextRank { hero: self.name(hero), next: talent.at(next) };
        (rank == next).ok_or_else(skipped)
    }

    /// The marks on a hero's card when the books reach an entry.
    fn marks_before(&self, index: usize, position: usize, hero: HeroId) -> i64 {
        let mut earlier = self.session(index).clone();
        let later = earlier.entries.split_off(position);
        if later[0].phase == Phase::Play {
            earlier.entries.retain(|entry| entry.phase == Phase::Play);
            earlier.ended = None;
        } else {
            earlier.entries.extend(later.into_iter().filter(|entry| entry.phase == Phase::Play));
        }
        let mut ledger = self.ledger_before(index);
        ledger.post(index, &earlier, &mut |_| ());
        ledger.account(hero).marks
    }

    /// Whether the hero can pay for an entry that has just been added. Every purchase and cost,
    /// by whatever route, passes through here.
    pub(super) fn check_paid(&self, index: usize, position: usize) -> EditResult {
        let session = self.session(index);
        let entry = &session.entries[position];
        let require_marks = |hero, needed| match self.marks_before(index, position, hero) {
            marks if marks < needed => Err(EditError::TooFewMarks { hero: self.name(hero), marks }),
            _ => Ok(()),
        };
        match entry.event {
            Event::Buy { hero, ref talent, rank, .. } => {
                let debt = self.deepest_debt(index, entry).zip(entry.event.price(&session.options));
                if let Some(((_, shortfall), price)) = debt {
                    let (hero, purchase) = (self.name(hero), talent.at(rank.get()));
                    return Err(EditError::CannotAfford { hero, purchase, price, shortfall });
                }
                self.check_phase_limit(index, entry)
            }
            Event::Grant { amount, currency, .. } if amount.get() < 0 => {
                let Some((hero, debt)) = self.deepest_debt(index, entry) else { return Ok(()) };
                self.doubt(Doubt::Debt { hero: self.name(hero), debt, currency })
            }
            Event::Marks { hero, count } => require_marks(hero, -count.get()),
            Event::Cash(hero) => require_marks(hero, 1),
            _ => Ok(()),
        }
    }

    /// How far below zero a balance that an entry draws on goes, there or at any later line.
    fn deepest_debt(&self, index: usize, entry: &Entry) -> Option<(HeroId, i64)> {
        let (mut ledger, mut drawn_on, mut lowest) =
            (self.ledger_before(index), Vec::new(), None::<(HeroId, i64)>);
        for (index, session) in self.campaign.sessions.iter().enumerate().skip(index) {
            ledger.post(index, session, &mut |line| {
                if matches!(line.source, Source::Entry(other) if std::ptr::eq(other, entry)) {
                    drawn_on.push((line.hero, line.currency));
                }
                if drawn_on.contains(&(line.hero, line.currency))
                    && -line.balance > lowest.map_or(0, |(_, debt)| debt)
                {
                    lowest = Some((line.hero, -line.balance));
                }
            });
        }
        lowest
    }

    /// A Fellowship phase is a session, or a stretch without an evening's play.
    fn check_phase_limit(&self, index: usize, entry: &Entry) -> EditResult {
        let Some((buyer, &Talent::OneRing(ability), _)) = entry.event.bought() else {
            return Ok(());
        };
        let sessions = &self.campaign.sessions;
        let earlier = sessions[..index].iter().rev().flat_map(|one| between_play(one).rev());
        let earlier = earlier.map_while(identity);
        let earlier = earlier.filter(|_| between_play(&sessions[index]).all(|one| one.is_some()));
        let later = sessions[index + 1..].iter().flat_map(|one| between_play(one));
        let later = later.map_while(identity);
        let same_session =
            sessions[index].entries.iter().filter(|other| !std::ptr::eq(*other, entry));
        let bought = same_session.chain(earlier).chain(later).filter_map(|one| one.event.bought());
        let is_rival = |one: &Talent| matches!(one, Talent::OneRing(other) if other.shares_limit_with(ability));
        let rival = { bought }.find(|&(hero, talent, _)| hero == buyer && is_rival(talent));
        let Some((_, talent, rank)) = rival else { return Ok(()) };
        self.doubt(Doubt::PastPhaseLimit { hero: self.name(buyer), earlier: talent.at(rank) })
    }

    /// Keeps a talent's purchases in order: refuses if one, by session and rank, is `in_the_way`.
    pub(super) fn forbid_purchases(
        &self,
        hero: HeroId,
        talent: &Talent,
        in_the_way: impl Fn(usize, i64) -> bool,
    ) -> EditResult {
        let purchases = self.campaign.purchases(hero).filter(|(_, bought, _)| bought.is(talent));
        let last = purchases.filter(|&(session, _, rank)| in_the_way(session, rank)).last();
        let Some((session, bought, rank)) = last else { return Ok(()) };
        let (purchase, session) = (bought.at(rank), self.campaign.number(session));
        Err(EditError::PurchaseInTheWay { hero: self.name(hero), purchase, session })
    }
}

/// A session's entries, with none in the place of play. Under the book's award no roll is logged, so
/// the ending stands for the evening's play.
fn between_play(session: &Session) -> impl DoubleEndedIterator<Item = Option<&Entry>> {
    let evening = (session.ended.is_some() && session.options.book_award()).then_some(None);
    let entries = |phase| {
        let entries = session.entries.iter().filter(move |entry| entry.phase == phase);
        entries.map(|entry| Some(entry).filter(|entry| !entry.event.is_play()))
    };
    entries(Phase::Play).chain(evening).chain(entries(Phase::Afterwards))
}
