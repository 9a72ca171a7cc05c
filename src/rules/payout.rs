//! What a checklist pays for the items that were ticked.

/// ```
/// use tallymark::rules::Payout;
///
/// let payout = Payout { each: 0, any: 1, all: 1 };
/// assert_eq!([0, 1, 2, 3].map(|done| payout.points(done, 3)), [0, 1, 1, 2]);
/// assert_eq!(payout.reason(2, 3), "one more would earn another");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Payout {
    /// For each item ticked.
    pub each: i64,
    /// Once, if any is.
    pub any: i64,
    /// Once more, if all are.
    pub all: i64,
}

fn in_words(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six"];
    words.get(count).map_or(count.to_string(), |&word| word.into())
}

impl Payout {
    /// What `done` items of a list of `len` pay.
    pub fn points(self, done: usize, len: usize) -> i64 {
        match done {
            0 => 0,
            _ => self.each * done as i64 + self.any + if done == len { self.all } else { 0 },
        }
    }

    /// Why the list pays that, once no more can be done.
    pub fn verdict(self, done: usize, len: usize) -> String {
        match done {
            0 => "none was done".into(),
            1 if len == 1 => "it was done".into(),
            _ if done == len => format!("all {} were done", in_words(len)),
            _ => format!(
                "{} of the {} {} done",
                in_words(done),
                in_words(len),
                if done == 1 { "was" } else { "were" }
            ),
        }
    }

    /// What it would take to earn more.
    pub fn reason(self, done: usize, len: usize) -> String {
        let gain = |more: usize| self.points(done + more, len) - self.points(done, len);
        match (1..=len.saturating_sub(done)).find(|&more| gain(more) > 0) {
            None => self.verdict(done, len),
            Some(1) if len == 1 => format!("it earns {}", gain(1)),
            Some(1) if done == 0 => format!("any one of the {} earns {}", in_words(len), gain(1)),
            Some(more) if done == 0 => format!("all {} earn {}", in_words(more), gain(more)),
            Some(more) if gain(more) == 1 => format!("{} more would earn another", in_words(more)),
            Some(more) => format!("{} more would earn {} more", in_words(more), gain(more)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_amounts_add_up() {
        let payout = Payout { each: 2, any: 10, all: 100 };
        assert_eq!([0, 1, 2, 3].map(|done| payout.points(done, 3)), [0, 12, 14, 116]);
        assert_eq!(payout.points(0, 0), 0);
    }

    #[test]
    fn reasons_say_what_would_earn_more() {
        let reasons = |payout: Payout| [0, 1, 3].map(|done| payout.reason(done, 3));
        assert_eq!(
            reasons(Payout { each: 0, any: 1, all: 1 }),
            ["any one of the three earns 1", "two more would earn another", "all three were done"]
        );
        assert_eq!(
            reasons(Payout { each: 0, any: 0, all: 5 })[..2],
            ["all three earn 5", "two more would earn 5 more"]
        );
    }
}
