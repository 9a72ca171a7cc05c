//! A session's own rules, in a few sentences.

use crate::rules::how::Method;
use itertools::Itertools;

use crate::rules::{Checklist, Games, Options};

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
    /// The method in a line, with the group's own numbers.
    pub fn method_summary(&self) -> String {
        let Self { xp_per_mark: per_mark, xp_per_die: per_die, .. } = self;
        match self.method {
            Method::HashMarks => format!(
                "A pass is a mark, +1 per die above three; {per_mark} XP each at the adventure's end."
            ),
            Method::GoalRoll => {
                format!("A pass earns goal − roll in XP, +{per_die} per die above three, at once.")
            }
            Method::Tft => {
                "10 XP per die above three, 1 per damage or spell ST, 5 per hour, at once.".into()
            }
        }
    }

    /// One game's rules, a sentence or two at a time.
    pub fn rules_in_brief(&self, game: Games) -> Vec<String> {
        let lists =
            self.checklists.iter().filter(|list| self.is_in_play(list) && game.uses(list.currency));
        let lists = lists.map(|list| format!("{}: {}.", list.title, list.terms()));
        let grid = format!(
            "{} SP for each row with Fail, Success and Great ticked, and {} for Supported in all \
             three. Great is a success that shows a 6; Supported had another hero's help.",
            self.row_points, self.support_points
        );
        let test = "A test passes at or under its goal. A failed one earns nothing.";
        let award = "Every hero present gets the whole award, and then the boxes clear.";
        match game {
            Games::How => [test.into(), self.method_summary()].into_iter().chain(lists).collect(),
            _ if self.book_award() => vec!["Every hero present gets 3 SP and 3 AP.".into()],
            _ => [grid].into_iter().chain(lists).chain([award.into()]).collect(),
        }
    }
}
