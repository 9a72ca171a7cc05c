//! Turns entries into balances.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;

use crate::campaign::{Campaign, Entry, Event, HeroId, Phase, Ranks, Session};
use crate::rules::{Currency, Games, Options, Points};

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
    /// This many marks, cashed.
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

    /// What was earned, and what the marks on the card would add.
    pub(crate) fn earned_with_card(&self, options: &Options) -> Points {
        self.earned + Points::of(Currency::XP, options.cash(self.marks))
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

    /// The heroes whose balance or card has moved.
    pub fn changes_since(&self, before: &Self, campaign: &Campaign) -> Vec<BalanceChange> {
        let effects = campaign.heroes.iter().map(|hero| {
            let (was, is) = (before.account(hero.id), self.account(hero.id));
            BalanceChange {
                hero: hero.id,
                points: is.balance() - was.balance(),
                marks: is.marks - was.marks,
                balance: is.balance(),
            }
        });
        effects.filter(|effect| effect.points != Points::default() || effect.marks != 0).collect()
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
    pub(crate) fn post<'a>(
        &mut self,
        index: usize,
        session: &'a Session,
        with_award: bool,
        on_line: &mut impl FnMut(LedgerLine<'a>),
    ) {
        let attendance = session.attendance();
        let mut posting =
            Posting { ledger: self, index, session, everyone: attendance.present(), on_line };
        session.entries_in(Phase::Play).for_each(|entry| posting.entry(entry));
        if with_award {
            let has_own_lists = session.options.checklists.iter().any(|list| list.per_hero);
            let shared = session.award(None).total();
            for hero in attendance.present() {
                let award = if has_own_lists { session.award(Some(hero)).total() } else { shared };
                award.nonzero().for_each(|(currency, amount)| {
                    posting.book(hero, currency, amount, Source::Award)
                });
            }
        }
        if session.ends_adventure() {
            let (heroes, away) =
                (posting.ledger.accounts.keys().copied().collect::<Vec<_>>(), attendance.away());
            heroes
                .into_iter()
                .filter(|hero| !away.contains(hero))
                .for_each(|hero| posting.cash(hero));
        }
        session.entries_in(Phase::Afterwards).for_each(|entry| posting.entry(entry));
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

/// One session on its way into a ledger.
struct Posting<'a, 'b, F> {
    ledger: &'b mut Ledger,
    index: usize,
    session: &'a Session,
    /// Whom an entry for all reaches.
    everyone: Vec<HeroId>,
    on_line: &'b mut F,
}

impl<'a, F: FnMut(LedgerLine<'a>)> Posting<'a, '_, F> {
    fn entry(&mut self, entry: &'a Entry) {
        let (event, options) = (&entry.event, &self.session.options);
        let (currency, amount, marks) = match *event {
            Event::Cash(hero) => return self.cash(hero),
            Event::Die(hero) => return self.everyone.retain(|&other| other != hero),
            Event::Grant { amount, currency, .. } => (currency, amount.get(), 0),
            Event::Buy { hero, ref talent, rank, .. } => {
                Arc::make_mut(&mut self.ledger.ranks)
                    .entry(hero)
                    .or_default()
                    .raise(talent, rank.get());
                let Some(price) = event.price(options) else { return };
                (price.currency, -price.amount, 0)
            }
            _ => {
                let Some(earning) = event.earning(options) else { return };
                (Currency::XP, earning.xp(), earning.marks())
            }
        };
        let everyone = std::mem::take(&mut self.everyone);
        for &hero in event.recipient().iter().flat_map(|recipient| recipient.among(&everyone)) {
            if marks != 0 {
                let account = self.ledger.accounts.entry(hero).or_default();
                // A correction can leave fewer marks than were forfeited, but no card goes below none.
                account.marks = (account.marks + marks).max(0);
            }
            self.book(hero, currency, amount, Source::Entry(entry));
        }
        self.everyone = everyone;
    }

    fn cash(&mut self, hero: HeroId) {
        let marks = std::mem::take(&mut self.ledger.accounts.entry(hero).or_default().marks);
        self.book(hero, Currency::XP, self.session.options.cash(marks), Source::Cashed(marks));
    }

    fn book(&mut self, hero: HeroId, currency: Currency, amount: i64, source: Source<'a>) {
        self.ledger.book(
            LedgerLine { hero, session: Some(self.index), currency, amount, source, balance: 0 },
            self.on_line,
        );
    }
}

impl LedgerLine<'_> {
    /// A grant or a purchase has the day on which it was made; the rest have the session's.
    pub fn date(&self, campaign: &Campaign) -> Option<Date> {
        let session = &campaign.sessions()[self.session?];
        match self.source {
            Source::Entry(entry)
                if !entry.event.is_play()
                    && (session.date.is_none() || entry.phase == Phase::Afterwards) =>
            {
                Some(entry.at.local().date())
            }
            _ => session.date(),
        }
    }
}

/// What one hero gained or lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BalanceChange {
    pub hero: HeroId,
    pub points: Points,
    pub marks: i64,
    /// What the hero has left afterwards.
    pub balance: Points,
}

impl BalanceChange {
    /// Whether the hero is worse off in any currency. Cashing marks is no loss.
    pub fn is_loss(&self) -> bool {
        let marks_lost = self.marks < 0 && self.points[Currency::XP] <= 0;
        marks_lost || self.points.nonzero().any(|(_, amount)| amount < 0)
    }
}
