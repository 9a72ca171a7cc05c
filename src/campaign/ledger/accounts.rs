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

    /// How far off the cheapest HOW bonus is. Marks on the card count towards it.
    pub fn xp_to_bonus(&self, options: &Options) -> i64 {
        (options.step_cost.get() - self.balance()[Currency::XP] - options.cash(self.marks)).max(0)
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
    /// The accounts as they stand now.
    pub fn of(campaign: &Campaign) -> Self {
        Self::replay(campaign, &mut |_| ())
    }

    /// Every gain and cost, oldest first.
    pub fn lines(campaign: &Campaign) -> Vec<LedgerLine<'_>> {
        let mut lines = Vec::new();
        Self::replay(campaign, &mut |line| lines.push(line));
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

    fn replay<'a>(campaign: &'a Campaign, on_line: OnLine<'a, '_>) -> Self {
        let mut ledger = Self::opening(campaign, on_line);
        for (index, session) in campaign.sessions().iter().enumerate() {
            ledger.post(index, session, on_line);
        }
        ledger
    }

    /// What the heroes brought from earlier play.
    pub(super) fn opening(campaign: &Campaign, on_line: OnLine) -> Self {
        let ranks = campaign.heroes.iter().map(|hero| (hero.id, Ranks::brought(&hero.ranks)));
        let mut ledger = Self { ranks: Arc::new(ranks.collect()), ..Self::default() };
        let mut posting = Posting { ledger: &mut ledger, index: None, on_line };
        for hero in &campaign.heroes {
            posting.add_marks(hero.id, hero.opening.marks.get());
            posting.book(hero.id, hero.opening.points(), Source::Opening);
        }
        ledger
    }

    /// Books one session. This is the only place where what happened becomes a balance.
    pub(crate) fn post<'a>(&mut self, index: usize, session: &'a Session, on_line: OnLine<'a, '_>) {
        let (attendance, options) = (session.attendance(), &session.options);
        let mut posting = Posting { ledger: self, index: Some(index), on_line };
        let mut everyone = attendance.present();
        session.entries_in(Phase::Play).for_each(|one| posting.entry(one, options, &mut everyone));
        if session.ended.is_some() {
            let has_own_lists = options.checklists.iter().any(|list| list.per_hero);
            let shared = session.award(None).total();
            for hero in attendance.present() {
                let award = if has_own_lists { session.award(Some(hero)).total() } else { shared };
                posting.book(hero, award, Source::Award);
            }
        }
        if session.ends_adventure() {
            let (heroes, away) = (posting.ledger.accounts.clone().into_keys(), attendance.away());
            heroes.filter(|hero| !away.contains(hero)).for_each(|hero| posting.cash(hero, options));
        }
        let afterwards = session.entries_in(Phase::Afterwards);
        afterwards.for_each(|entry| posting.entry(entry, options, &mut everyone));
    }
}

/// What is told of each gain and cost.
type OnLine<'a, 'b> = &'b mut dyn FnMut(LedgerLine<'a>);

/// A session, or the opening points, on the way into a ledger.
struct Posting<'a, 'b> {
    ledger: &'b mut Ledger,
    index: Option<usize>,
    on_line: OnLine<'a, 'b>,
}

impl<'a> Posting<'a, '_> {
    /// `everyone` is whom an entry for all reaches.
    fn entry(&mut self, entry: &'a Entry, options: &Options, everyone: &mut Vec<HeroId>) {
        let event = &entry.event;
        let (points, marks) = match *event {
            Event::Cash(hero) => return self.cash(hero, options),
            Event::Die(hero) => return everyone.retain(|&other| other != hero),
            Event::Grant { amount, currency, .. } => (Points::of(currency, amount.get()), 0),
            Event::Buy { hero, ref talent, rank, .. } => {
                let ranks = Arc::make_mut(&mut self.ledger.ranks);
                ranks.entry(hero).or_default().raise(talent, rank.get());
                let Some(price) = event.price(options) else { return };
                (Points::of(price.currency, -price.amount), 0)
            }
            _ => {
                let Some(earning) = event.earning(options) else { return };
                (Points::of(Currency::XP, earning.xp()), earning.marks())
            }
        };
        for &hero in event.recipient().iter().flat_map(|recipient| recipient.among(everyone)) {
            self.add_marks(hero, marks);
            self.book(hero, points, Source::Entry(entry));
        }
    }

    /// A correction can leave fewer marks than were forfeited, but no card goes below none.
    fn add_marks(&mut self, hero: HeroId, marks: i64) {
        if marks != 0 {
            let account = self.ledger.accounts.entry(hero).or_default();
            account.marks = (account.marks + marks).max(0);
        }
    }

    fn cash(&mut self, hero: HeroId, options: &Options) {
        let marks = std::mem::take(&mut self.ledger.accounts.entry(hero).or_default().marks);
        self.book(hero, Points::of(Currency::XP, options.cash(marks)), Source::Cashed(marks));
    }

    fn book(&mut self, hero: HeroId, points: Points, source: Source<'a>) {
        for (currency, amount) in points.nonzero() {
            let account = self.ledger.accounts.entry(hero).or_default();
            let side = if amount > 0 { &mut account.earned } else { &mut account.spent };
            side[currency] += amount.abs();
            account.lines[currency as usize] += 1;
            let (session, balance) = (self.index, account.balance()[currency]);
            (self.on_line)(LedgerLine { hero, session, currency, amount, source, balance });
        }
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
