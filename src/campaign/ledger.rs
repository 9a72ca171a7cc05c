//! Turns entries into balances.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;

use super::{Campaign, Entry, Event, Games, HeroId, Ranks, Session};
use crate::rules::{Currency, Points, how};

/// One gain or cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LedgerLine<'a> {
    pub hero: HeroId,
    /// The session's index; none for opening points.
    pub session: Option<usize>,
    pub currency: Currency,
    pub amount: i64,
    pub source: Source<'a>,
    /// What the hero had left of this currency afterwards.
    pub balance: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source<'a> {
    Opening,
    Entry(&'a Entry),
    /// The fellowship's award at the end of a session.
    Award,
    /// This many marks, cashed at the end of an adventure.
    Cashed(i64),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Account {
    pub earned: Points,
    pub spent: Points,
    /// Still on the card.
    pub marks: i64,
    /// The number of gains and costs in each currency.
    lines: [usize; 3],
}

impl Account {
    /// The number of gains and costs in the games that are played.
    pub fn line_count(&self, games: Games) -> usize {
        games.currencies().iter().map(|&currency| self.lines[currency as usize]).sum()
    }

    /// What is left to spend; below zero after a correction that leaves a debt.
    pub fn balance(&self) -> Points {
        self.earned - self.spent
    }
}

/// Every hero's account and ranks at one point in the campaign.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Ledger {
    accounts: BTreeMap<HeroId, Account>,
    ranks: Arc<BTreeMap<HeroId, Ranks>>,
}

impl Ledger {
    /// The accounts after the first `count` sessions.
    pub fn after(campaign: &Campaign, count: usize) -> Self {
        Self::replay(campaign, count, &mut |_| ())
    }

    /// The accounts as they stand now.
    pub fn of(campaign: &Campaign) -> Self {
        Self::after(campaign, campaign.sessions().len())
    }

    /// Every gain and cost up to the end of the first `count` sessions, oldest first.
    pub fn lines(campaign: &Campaign, count: usize) -> Vec<LedgerLine<'_>> {
        let mut lines = Vec::new();
        Self::replay(campaign, count, &mut |line| lines.push(line));
        lines
    }

    pub fn account(&self, hero: HeroId) -> Account {
        self.accounts.get(&hero).copied().unwrap_or_default()
    }

    pub fn ranks(&self, hero: HeroId) -> Ranks {
        self.ranks.get(&hero).cloned().unwrap_or_default()
    }

    fn replay<'a>(
        campaign: &'a Campaign,
        count: usize,
        on_line: &mut impl FnMut(LedgerLine<'a>),
    ) -> Self {
        let ranks = campaign.heroes.iter().map(|hero| (hero.id, Ranks::brought(&hero.ranks)));
        let mut ledger = Self { ranks: Arc::new(ranks.collect()), ..Self::default() };
        for hero in &campaign.heroes {
            if hero.opening.marks.get() > 0 {
                ledger.accounts.entry(hero.id).or_default().marks = hero.opening.marks.get();
            }
            for (currency, amount) in hero.opening.points().nonzero() {
                let source = Source::Opening;
                ledger.book(
                    LedgerLine {
                        hero: hero.id,
                        session: None,
                        currency,
                        amount,
                        source,
                        balance: 0,
                    },
                    on_line,
                );
            }
        }
        for (index, session) in campaign.sessions()[..count].iter().enumerate() {
            ledger.post(index, session, session.ended.is_some(), on_line);
        }
        ledger
    }

    /// Books one session. This is the only place where what happened becomes a balance.
    pub(super) fn post<'a>(
        &mut self,
        index: usize,
        session: &'a Session,
        with_award: bool,
        on_line: &mut impl FnMut(LedgerLine<'a>),
    ) {
        let line = |hero, currency, amount, source| LedgerLine {
            hero,
            session: Some(index),
            currency,
            amount,
            source,
            balance: 0,
        };
        let present = session.present();
        for entry in &session.entries {
            let event = &entry.event;
            if let Event::Buy { hero, talent, rank, .. } = event {
                Arc::make_mut(&mut self.ranks).entry(*hero).or_default().raise(talent, rank.get());
            }
            let (currency, amount, marks) =
                if let Some(earning) = event.earning(session.options.method) {
                    (Currency::XP, earning.xp(), earning.marks())
                } else if let Some(price) = event.price(&session.options) {
                    (price.currency, -price.amount, 0)
                } else if let Event::Grant { amount, currency, .. } = event {
                    (*currency, amount.get(), 0)
                } else {
                    continue;
                };
            let Some(recipient) = event.recipient() else { continue };
            for &hero in recipient.among(&present) {
                self.accounts.entry(hero).or_default().marks += marks;
                self.book(line(hero, currency, amount, Source::Entry(entry)), on_line);
            }
        }
        if with_award {
            let award = session.award();
            for (&hero, (currency, amount)) in itertools::iproduct!(&present, award.nonzero()) {
                self.book(line(hero, currency, amount, Source::Award), on_line);
            }
        }
        if session.ends_adventure() {
            let cards = self
                .accounts
                .iter_mut()
                .map(|(&hero, account)| (hero, std::mem::take(&mut account.marks)));
            for (hero, marks) in cards.collect::<Vec<_>>() {
                self.book(
                    line(hero, Currency::XP, how::cash(marks), Source::Cashed(marks)),
                    on_line,
                );
            }
        }
    }

    fn book<'a>(&mut self, line: LedgerLine<'a>, on_line: &mut impl FnMut(LedgerLine<'a>)) {
        if line.amount != 0 {
            let account = self.accounts.entry(line.hero).or_default();
            let side = if line.amount > 0 { &mut account.earned } else { &mut account.spent };
            side[line.currency] += line.amount.abs();
            account.lines[line.currency as usize] += 1;
            on_line(LedgerLine { balance: account.balance()[line.currency], ..line });
        }
    }
}

impl LedgerLine<'_> {
    /// A grant or a purchase has the day on which it was made; the rest have the session's.
    pub fn date(&self, campaign: &Campaign) -> Option<Date> {
        match self.source {
            Source::Entry(entry) if !entry.event.is_play() => Some(entry.at.local().date()),
            _ => campaign.sessions()[self.session?].date(),
        }
    }
}
