//! What the grid and the checklists pay.

use tallymark::rules::one_ring::{Cell, Roll, Scheme};
use tallymark::rules::{Award, Checklist, DeedNumber, Options, Points, Rate};

/// Bit `4 × row + column` is a box.
fn rolls(state: u16) -> impl Iterator<Item = Roll> {
    Cell::all()
        .enumerate()
        .filter(move |(bit, _)| state >> bit & 1 == 1)
        .map(|(_, cell)| cell.into())
}

fn deeds(state: u8) -> Vec<DeedNumber> {
    (1..=6)
        .filter(|number| state >> (number - 1) & 1 == 1)
        .map(|number: i64| number.try_into().unwrap())
        .collect()
}

#[test]
fn all_4096_grids_score_by_the_rule() {
    let own = Options {
        row_points: Rate::of::<2>(),
        support_points: Rate::of::<7>(),
        ..Options::default()
    };
    for (options, row, support) in [(Options::default(), 1, 1), (own, 2, 7)] {
        let sets = [(0x007, row), (0x070, row), (0x700, row), (0x888, support)];
        let by_mask = |state: u16| {
            sets.iter().filter(|(mask, _)| state & mask == *mask).map(|set| set.1).sum::<i64>()
        };
        for state in 0..4096 {
            let award = Award::of(&options, rolls(state), &[]);
            assert_eq!(award.total(), Points::new(by_mask(state), 0, 0), "{state:#05x}");
            for (bit, cell) in Cell::all().enumerate() {
                let gains = by_mask(state | 1 << bit) > by_mask(state);
                assert_eq!(award.grid.would_score(cell), gains, "{state:#05x} {cell}");
                let listed = award.sets.iter().any(|set| set.progress.missing.contains(&cell));
                assert_eq!(listed, state >> bit & 1 == 0, "{state:#05x} {cell}");
            }
        }
    }
}

#[test]
fn all_64_sets_of_deeds_score_by_the_rule() {
    let (options, by_ticks) =
        (Options::default(), |bits: u8| [0, 1, 1, 2][bits.count_ones() as usize]);
    for state in 0..64 {
        let points = Points::new(0, by_ticks(state & 7) + by_ticks(state >> 3), 0);
        assert_eq!(Award::of(&options, [], &deeds(state)).total(), points, "{state:06b}");
    }
}

#[test]
fn the_books_award_ignores_the_checklists() {
    let options = Options { scheme: Scheme::Book, ..Options::default() };
    assert_eq!(Award::of(&options, rolls(0xfff), &deeds(1)).total(), Points::new(3, 3, 0));
}

fn paying(rates: [i64; 3]) -> Checklist {
    let [each, any, all] = rates.map(|rate| rate.try_into().unwrap());
    Checklist { each, any, all, ..Checklist::standard().remove(0) }
}

#[test]
fn the_three_amounts_add_up() {
    assert_eq!([0, 1, 2, 3].map(|done| paying([2, 10, 100]).pays(done)), [0, 12, 14, 116]);
    assert_eq!(Checklist { items: Vec::new(), ..paying([2, 10, 100]) }.pays(0), 0);
}

#[test]
fn reasons_say_what_would_earn_more() {
    let reasons = |rates| [0, 1, 3].map(|done| paying(rates).reason(done));
    assert_eq!(
        reasons([0, 1, 1]),
        ["any one of the three earns 1", "two more would earn another", "all three were done"]
    );
    assert_eq!(reasons([0, 0, 5])[..2], ["all three earn 5", "two more would earn 5 more"]);
}
