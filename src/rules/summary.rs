//! A session's own rules, in a few sentences.

use itertools::Itertools;

use crate::rules::{Checklist, Currency, Games, Options};

impl Checklist {
    /// What it pays: "1 AP for any, 1 more for all".
    pub fn terms(&self) -> String {
        let amounts = [(self.each, "each"), (self.any, "any"), (self.all, "all")];
        let paying = amounts.into_iter().filter(|(amount, _)| amount.get() > 0).enumerate();
        let mut terms = paying.map(|(index, (amount, when))| match index {
            0 => format!("{amount} {} for {when}", self.currency),
            _ => format!("{amount} more for {when}"),
        });
        let terms = Some(terms.join(", ")).filter(|terms| !terms.is_empty());
        let whose = if self.per_hero { ", per hero" } else { "" };
        format!("{}{whose}", terms.as_deref().unwrap_or("no points"))
    }
}

impl Options {
    pub fn method_summary(&self) -> String {
        self.method.summary(self.xp_per_mark.get(), self.xp_per_die.get())
    }

    /// The rules of each game that is on, under the game's name.
    pub fn rules_in_brief(&self) -> Vec<(String, Vec<String>)> {
        let one_ring =
            self.games.one_ring().then(|| (Games::OneRing.to_string(), self.one_ring_rules()));
        let how = self.games.how().then(|| {
            let test = "A test passes at or under its goal. A failed one earns nothing.";
            let rules = [test.into(), self.method_summary()].into_iter();
            let lists = self.list_summaries(Games::How.currencies());
            (format!("{}: {}", Games::How, self.method), rules.chain(lists).collect())
        });
        one_ring.into_iter().chain(how).collect()
    }

    fn one_ring_rules(&self) -> Vec<String> {
        if self.book_award() {
            return vec!["Every hero present gets 3 SP and 3 AP.".into()];
        }
        let grid = format!(
            "{} SP for each row with Fail, Success and Great ticked, and {} for Supported in all \
             three. Great is a success that shows a 6; Supported had another hero's help.",
            self.row_points, self.support_points
        );
        let deeds = if Checklist::are_standard(&self.checklists) {
            vec!["Each group of three deeds gives 1 AP for any, and another for all three.".into()]
        } else {
            self.list_summaries(Games::OneRing.currencies())
        };
        [
            vec![grid],
            deeds,
            vec!["Every hero present gets the whole award, and then the boxes clear.".into()],
        ]
        .concat()
    }

    fn list_summaries(&self, currencies: &[Currency]) -> Vec<String> {
        let lists = self.lists_in_play().map(|numbered| numbered.list);
        lists
            .filter(|list| currencies.contains(&list.currency))
            .map(|list| format!("{}: {}.", list.title, list.terms()))
            .collect()
    }
}
