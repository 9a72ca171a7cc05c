//! What one session did for each hero.

use crate::campaign::{
    Account, Books, Campaign, Ending, Event, HeroId, LedgerLine, Moment, Session, Source,
};
use crate::rules::how::Feat;
use crate::rules::{Currency, Points};
use crate::text::counted;
use itertools::Itertools;

/// What a session gives a hero, or would give if it ended now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeroSummary {
    pub hero: HeroId,
    pub present: bool,
    pub died: bool,
    /// The fellowship's SP and AP, and all the XP that the session brought.
    pub award: Points,
    /// What was spent meanwhile. Grants of SP and AP count in `before`.
    pub spent: Points,
    pub after: Account,
    /// Where the XP and the marks came from.
    pub reasons: Vec<String>,
}

impl HeroSummary {
    pub fn before(&self) -> Points {
        self.after.balance() - self.award + self.spent
    }

    pub fn all(books: &Books, index: usize) -> Vec<Self> {
        let (mut ledger, campaign) = (books.ledger_before(index).clone(), books.campaign());
        let mut session = Session::clone(&campaign.sessions()[index]);
        session.ended.get_or_insert(Ending { at: Moment::default(), adventure: false });
        let mut lines = Vec::new();
        ledger.post(index, &session, &mut |line| lines.push(line));
        let attendance = session.attendance();
        let summary = |hero| {
            let own = lines.iter().filter(|line| line.hero == hero).collect_vec();
            let sum = |counts: fn(&LedgerLine) -> bool| {
                let lines = own.iter().filter(|line| counts(line));
                lines.map(|line| Points::of(line.currency, line.amount.abs())).sum()
            };
            Self {
                hero,
                present: attendance.present().contains(&hero),
                died: attendance.dead.contains(&hero),
                award: sum(|line| {
                    line.source == Source::Award || line.currency == Currency::XP && line.amount > 0
                }),
                spent: sum(|line| line.amount < 0),
                after: ledger.account(hero),
                reasons: [on_the_card(hero, &session), xp_by_source(&own, campaign)].concat(),
            }
        };
        // A hero who has retired or is away gets a summary if their card is cashed.
        let cashed = lines.iter().filter(|line| matches!(line.source, Source::Cashed(_)));
        let heroes = attendance.seats.heroes().chain(cashed.map(|line| line.hero));
        heroes.unique().map(summary).collect()
    }
}

/// "4 passes", "1 fail", "5 new marks": those that are not zero.
fn on_the_card(hero: HeroId, session: &Session) -> Vec<String> {
    let card = session.card(hero);
    let tests = card.iter().filter_map(|(event, _)| event.test());
    let tests = |passed| tests.clone().filter(|test| test.passed() == passed).count() as i64;
    let marks = card.iter().map(|(_, earning)| earning.marks()).sum();
    let counts = [(tests(true), "pass"), (tests(false), "fail"), (marks, "new mark")].into_iter();
    counts.filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)).collect()
}

/// "10 XP from rewards" for each kind of entry, and then the reasons for the rest of the XP.
fn xp_by_source(lines: &[&LedgerLine], campaign: &Campaign) -> Vec<String> {
    const KINDS: [&str; 5] = ["tests", "damage", "spells", "hours", "rewards"];
    let kind = |line: &LedgerLine| match line.source {
        Source::Entry(entry) => Some(match entry.event {
            Event::Feat { what: Feat::Damage(_), .. } => "damage",
            Event::Feat { what: Feat::Spell(_), .. } => "spells",
            Event::Feat { what: Feat::Hours(_), .. } => "hours",
            Event::Grant { .. } => "rewards",
            _ => "tests",
        }),
        _ => None,
    };
    let gains = lines.iter().filter(|line| line.currency == Currency::XP && line.amount > 0);
    let of = |wanted| gains.clone().filter(move |line| kind(line) == wanted);
    let sum = |kind| {
        Some(format!("{} XP from {kind}", of(Some(kind)).map(|line| line.amount).sum1::<i64>()?))
    };
    KINDS.into_iter().filter_map(sum).chain(of(None).map(|line| line.reason(campaign))).collect()
}
