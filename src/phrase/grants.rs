//! The phrases that give or take points: "arn +5, bera +4 sp Yule".

use itertools::Itertools;

use super::ParseError;
use super::candidate::{Candidate, keyword_candidates, strongest};
use super::error::{Edits, Parse};
use super::heroes::Who;
use super::reader::{Reader, number};
use super::vocabulary::{self, Term};
use super::words::{self, Word};
use crate::campaign::{Amount, Event, Recipient};
use crate::rules::{Currency, Games};
use crate::text::Reason;

/// One amount of a line, with what was typed for it.
struct Grant {
    to: Vec<Recipient>,
    amount: Amount,
    currency: Option<Currency>,
    reason: Reason,
}

fn currency_named(folded: &str) -> Option<Currency> {
    folded.to_uppercase().parse().ok()
}

/// Splits "+25xp" into its number and its unit.
fn split_unit(folded: &str) -> (&str, &str) {
    folded.split_at(folded.find(char::is_alphabetic).unwrap_or(folded.len()))
}

/// "1,000" is a thousand. "1,5" keeps its comma, and so is not a whole number.
fn without_separators(digits: &str) -> String {
    let mut groups = digits.trim_start_matches(['+', '-']).split(',');
    let grouped = groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.all(|group| group.len() == 3);
    if grouped { digits.replace(',', "") } else { digits.into() }
}

/// Whether `next` carries on a number that is written with spaces, as in "+1 350".
fn is_thousands(number: &Word, next: &Word) -> bool {
    let group = split_unit(&next.folded).0;
    let grouped = format!("{},{group}", number.folded);
    !number.ends_clause()
        && split_unit(&number.folded).1.is_empty()
        && group.bytes().all(|byte| byte.is_ascii_digit())
        && without_separators(&grouped) != grouped
}

impl Reader<'_> {
    /// Takes "+3 marks" or "-1 mark", if that is the rest of the line.
    pub(super) fn marks(&mut self) -> Parse<Option<Amount>> {
        let [count, unit] = self.unread() else { return Ok(None) };
        if !count.is_numeric() || !matches!(unit.folded.as_str(), "mark" | "marks") {
            return Ok(None);
        }
        let count: Amount = self.next_number("the number of marks")?;
        self.take();
        if count.get() == 0 { Err(ParseError::ZeroGrant) } else { Ok(Some(count)) }
    }

    fn currency_names(&self) -> &'static str {
        match self.options().games {
            Games::Both => "SP, AP or XP",
            Games::OneRing => "SP or AP",
            Games::How => "XP",
        }
    }

    pub(super) fn grants(&mut self, mut who: Who) -> Edits {
        let mut grants = vec![self.grant(&who)?];
        while self.skip_joiners() || !self.unread().is_empty() {
            if !self.amount_at(self.next) {
                let first = self.hero_or_keyword(&vocabulary::everyone(), "a hero")?;
                who = self.who(first)?;
            }
            grants.push(self.grant(&who)?);
        }
        // A reason at the end is for the whole line, unless an earlier amount has its own.
        if let Some((last, earlier)) = grants.split_last_mut()
            && earlier.iter().all(|grant| grant.reason.is_empty())
        {
            earlier.iter_mut().for_each(|grant| grant.reason = last.reason.clone());
        }
        let only_currency = self.options().games.currencies().iter().copied().exactly_one().ok();
        let mut edits = Vec::new();
        for (index, Grant { to, amount, reason, .. }) in grants.iter().enumerate() {
            // A missing currency is the next one named, or else the one before.
            let mut nearest = grants[index..].iter().chain(grants[..index].iter().rev());
            let currency = nearest.find_map(|grant| grant.currency).or(only_currency);
            let currency = currency.ok_or(ParseError::Incomplete(self.currency_names()))?;
            for &to in to {
                let is_repeat = |earlier: &Event| {
                    matches!(earlier, Event::Grant { to: whom, currency: unit, reason: why, .. }
                        if (*whom, *unit, why) == (to, currency, reason))
                };
                if edits.iter().any(is_repeat) {
                    return Err(ParseError::NamedTwice(match to {
                        Recipient::Hero(hero) => {
                            format!("{}'s {currency}", self.scope.campaign.name_of(hero))
                        }
                        Recipient::All => format!("everyone's {currency}"),
                    }));
                }
                edits.push(Event::Grant { to, amount: *amount, currency, reason: reason.clone() });
            }
        }
        Ok(edits.into_iter().map(|event| self.record(event)).collect())
    }

    fn grant(&mut self, who: &Who) -> Parse<Grant> {
        let to = self.recipients(who)?;
        let mut word = self.take().ok_or(ParseError::Incomplete("the amount"))?;
        if matches!(word.folded.as_str(), "+" | "-") {
            word.folded += &self.take().ok_or(ParseError::Incomplete("the amount"))?.folded;
        }
        while let Some(group) = self.peek().filter(|next| is_thousands(&word, next)) {
            word.folded = format!("{},{}", word.folded, group.folded);
            self.take();
        }
        let (digits, unit) = split_unit(&word.folded);
        let amount: Amount = number(&without_separators(digits), &word, "the amount")?;
        let currency = self.currency(unit)?;
        if amount.get() == 0 {
            return Err(ParseError::ZeroGrant);
        }
        Ok(Grant { to, amount, currency, reason: self.reason()? })
    }

    /// Where there are several currencies, a reason needs one before it.
    fn currency(&mut self, attached: &str) -> Parse<Option<Currency>> {
        let expected = self.currency_names();
        let unknown = |word: &str| ParseError::Unknown { word: word.into(), expected };
        if !attached.is_empty() {
            return currency_named(attached).map(Some).ok_or_else(|| unknown(attached));
        }
        match self.unread() {
            [] => Ok(None),
            // Marks are no reason, however they are spelt.
            [word, ..] if word.folded == "marks" || words::is_near(&word.folded, "marks") => {
                Err(unknown(word.raw))
            }
            [word, ..] if self.options().games == Games::How => {
                Ok(currency_named(&word.folded).inspect(|_| self.next += 1))
            }
            // Only the last word may be abbreviated: in "+25 a map", the "a" is not the start of AP.
            [_] => match self.keyword(&vocabulary::currencies(), expected)? {
                Term::Currency(currency) => Ok(Some(currency)),
                _ => Ok(None),
            },
            [word, ..] => match currency_named(&word.folded) {
                None if self.next_grant() == self.next => Ok(None),
                None => Err(unknown(word.raw)),
                named => Ok(self.take().and(named)),
            },
        }
    }

    /// Takes the words up to the next grant. A reason that fills the line in quotes is taken whole.
    fn reason(&mut self) -> Parse<Reason> {
        if let Some((text, taken)) = words::unquote(self.line, self.unread())
            && taken == self.unread().len()
        {
            self.next += taken;
            return Ok(text.parse()?);
        }
        let end = self.next_grant();
        if let Some(name) = (self.next..end).find(|&at| self.is_stray_name(at)) {
            let word = self.words[name].raw.into();
            return Err(ParseError::Unknown {
                word,
                expected: "a hero; put a comma after a reason",
            });
        }
        if end == self.words.len() {
            return Ok(self.take_rest().parse()?);
        }
        if end > self.next && self.names_at(end - 1).iter().any(|name| name.fit.is_whole()) {
            let name = words::without_punctuation(self.words[end - 1].raw);
            self.warning = Some(format!("is “{name}” part of the reason?"));
        }
        Ok(self.take_until(end).trim_end_matches([',', ';']).parse()?)
    }

    /// Whether a word of a reason stands where a name would, as in "arn +5 xp brea +5 xp".
    fn is_stray_name(&self, at: usize) -> bool {
        let is_misspelt = || {
            let names = self.scope.campaign.heroes.iter().flat_map(|hero| words::split(&hero.name));
            names.into_iter().any(|name| words::is_slip(&self.words[at].folded, &name.folded))
        };
        self.signed_at(at + 1)
            && !self.words[at].ends_clause()
            && (self.currency_at(at + 1) || is_misspelt())
    }

    /// The position at which the next grant begins, with its "and"; or else the end of the line.
    fn next_grant(&self) -> usize {
        let Some(last) = (self.next..self.words.len()).rfind(|&at| self.counts_points(at)) else {
            return self.words.len();
        };
        let begins_grant = |&at: &usize| {
            let opens_clause =
                at == self.next || self.words[at - 1].ends_clause() || self.words[at].is_joiner();
            let at = self.after_joiners(at);
            let same_heroes = self.currency_at(at) && (self.signed_at(at) || at == self.next);
            opens_clause && same_heroes || self.names_before_amount(at, opens_clause)
        };
        (self.next..=last).find(begins_grant).unwrap_or(self.words.len())
    }

    /// Whether a name and an amount come at a position, or if `in_list` several names and an amount.
    fn names_before_amount(&self, mut at: usize, in_list: bool) -> bool {
        loop {
            let names = self.names_at(at);
            // An abbreviation needs more evidence: in "a +1 sword", the "a" is not Arn.
            let ends_list = |name: &Candidate| {
                let amount = at + name.taken;
                let is_bare =
                    self.words.get(amount + 1).is_none() || self.words[amount].ends_clause();
                let is_sure = name.fit.is_whole()
                    || self.signed_at(amount) && (is_bare || self.currency_at(amount));
                self.counts_points(amount)
                    && (is_sure || at == self.next && self.currency_at(amount))
            };
            if names.iter().any(ends_list) {
                return true;
            }
            match strongest(&names).first() {
                Some(name)
                    if in_list && (name.fit.is_whole() || self.words[at].folded.len() > 2) =>
                {
                    at = self.after_joiners(at + name.taken);
                }
                _ => return false,
            }
        }
    }

    fn names_at(&self, at: usize) -> Vec<Candidate> {
        let everyone = |word| keyword_candidates(&vocabulary::everyone(), word);
        [self.heroes_at(at), self.words.get(at).map_or_default(everyone)].concat()
    }

    fn after_joiners(&self, at: usize) -> usize {
        at + self.words[at..].iter().take_while(|word| word.is_joiner()).count()
    }

    /// Whether an amount begins at a position, even if so far only its sign is typed.
    pub(super) fn amount_at(&self, at: usize) -> bool {
        self.words.get(at).is_some_and(|word| word.folded.starts_with(['+', '-']))
            || self.currency_at(at)
    }

    fn counts_points(&self, at: usize) -> bool {
        self.signed_at(at) || self.currency_at(at)
    }

    fn signed_at(&self, at: usize) -> bool {
        match self.words.get(at..).unwrap_or_default() {
            [word, ..] if word.is_numeric() => word.folded.starts_with(['+', '-']),
            // A lone minus is a dash, as in "saved Bera - 3 orcs", unless a currency follows.
            [sign, number, ..] => {
                number.is_numeric()
                    && (sign.folded == "+" || sign.folded == "-" && self.currency_at(at + 1))
            }
            _ => false,
        }
    }

    /// Whether a number with a currency begins at a position.
    fn currency_at(&self, at: usize) -> bool {
        let mut words = self.words.iter().skip(at).peekable();
        words.next_if(|word| matches!(word.folded.as_str(), "+" | "-"));
        words.next().filter(|word| Word::is_numeric(word)).is_some_and(|number| {
            let unit = match split_unit(&number.folded).1 {
                "" => words.next().map_or("", |word| &word.folded),
                attached => attached,
            };
            currency_named(unit).is_some()
        })
    }
}
