//! Can I Win, LeetCode 464: the numbers 1 to n for n up to 20, and targets from 0 to 300.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{Family, Mistake, Problem, balanced, expected, telling, witnesses};
use crate::games::Kind;
use crate::games::numbers::{Numbers, Overshoot};
use crate::games::puzzle::Puzzle;

const HIGHEST: u16 = 20;
const MOST_TARGET: u16 = 300;

pub static PROBLEM: Problem = Problem {
    function: "canIWin",
    is_on_leetcode: true,
    input: "On its standard input, a command gets two lines: maxChoosableInteger and desiredTotal.",
    allows: |puzzle| game(figures(puzzle)).as_ref() == Some(puzzle),
    arguments: |puzzle| (figures(puzzle), Vec::new()),
    json: |puzzle| serde_json::json!({"maxChoosableInteger": figures(puzzle)[0], "desiredTotal": figures(puzzle)[1]}),
    case,
    heaviest: || {
        [150, 189, 200, 209, 210]
            .into_iter()
            .filter_map(|target| game([HIGHEST, target]))
            .collect()
    },
    smaller: |puzzle| {
        let [highest, target] = figures(puzzle);
        let steps = [(1, highest), (0, target / 2), (1, 0), (1, 1), (0, 1)];
        let smaller = steps
            .into_iter()
            .filter_map(|(cards, total)| game([highest - cards, target.checked_sub(total)?]));
        smaller.filter(|smaller| smaller != puzzle).collect()
    },
    mistakes: MISTAKES,
};

const MUST_PASS: &str =
    "agrees with a target that must be passed, so that making it exactly does not count";
const MEMO_BY_TOTAL: &str =
    "agrees with a memo that is keyed on the total alone, and not on the numbers that are left";

const MISTAKES: &[Mistake] = &[
    ("ignores that the numbers fall short", |puzzle| {
        if falls_short(puzzle) {
            figures(puzzle)[0] % 2 == 1
        } else {
            expected(puzzle)
        }
    }),
    (
        "ignores that the numbers fall short, and lets the first player win then",
        |puzzle| falls_short(puzzle) || expected(puzzle),
    ),
    ("takes a target of 0 for a loss", |puzzle| {
        figures(puzzle)[1] > 0 && expected(puzzle)
    }),
    (
        "gives up when the numbers add up to exactly the target",
        |puzzle| figures(puzzle)[1] != sum(figures(puzzle)[0]) && expected(puzzle),
    ),
    ("agrees with numbers that can be picked again", |puzzle| {
        changed(puzzle, |game| game.with_reuse(true))
    }),
    (
        "agrees with numbers that can be picked again, where their sum is enough",
        |puzzle| !falls_short(puzzle) && changed(puzzle, |game| game.with_reuse(true)),
    ),
    (MUST_PASS, must_pass),
    (MUST_PASS, must_pass_or_move_last),
    (MUST_PASS, |puzzle| {
        figures(puzzle)[1] <= figures(puzzle)[0] || must_pass_or_move_last(puzzle)
    }),
    (MEMO_BY_TOTAL, |puzzle| {
        remembers_only_totals(puzzle, Vec::from_iter(1..=figures(puzzle)[0]))
    }),
    (MEMO_BY_TOTAL, |puzzle| {
        remembers_only_totals(puzzle, Vec::from_iter((1..=figures(puzzle)[0]).rev()))
    }),
    ("agrees with a target that must be hit exactly", |puzzle| {
        figures(puzzle)[1] == 0 || changed(puzzle, |game| game.with_overshoot(Overshoot::Loses))
    }),
    ("leaves out the highest number", |puzzle| {
        changed(puzzle, |game| Numbers {
            pool: game.pool[..game.pool.len() - 1].into(),
            ..game
        })
    }),
];

fn sum(highest: u16) -> u16 {
    highest * (highest + 1) / 2
}

/// The highest number and the target.
fn figures(puzzle: &Puzzle) -> [u16; 2] {
    if let Puzzle::Numbers(game) = puzzle {
        [game.highest().unwrap_or(0), game.target]
    } else {
        [0; 2]
    }
}

fn game([highest, target]: [u16; 2]) -> Option<Puzzle> {
    if highest > HIGHEST || target > MOST_TARGET {
        return None;
    }
    Numbers::up_to(highest, target).ok().map(Puzzle::from)
}

fn falls_short(puzzle: &Puzzle) -> bool {
    figures(puzzle)[1] > sum(figures(puzzle)[0])
}

fn changed(puzzle: &Puzzle, change: fn(Numbers) -> Numbers) -> bool {
    matches!(puzzle, Puzzle::Numbers(game) if expected(&change(game.clone()).into()))
}

fn must_pass(puzzle: &Puzzle) -> bool {
    changed(puzzle, |game| Numbers {
        target: game.target + 1,
        ..game
    })
}

/// Where the numbers only just make the target, a search for a way past it ends with a player who cannot move.
fn must_pass_or_move_last(puzzle: &Puzzle) -> bool {
    let [highest, target] = figures(puzzle);
    if target == sum(highest) {
        highest % 2 == 1
    } else {
        must_pass(puzzle)
    }
}

/// What such a memo holds depends on the `order` in which the numbers are tried.
fn remembers_only_totals(puzzle: &Puzzle, order: Vec<u16>) -> bool {
    fn wins(order: &[u16], used: u32, left: u16, memo: &mut [Option<bool>]) -> bool {
        if let Some(known) = memo[usize::from(left)] {
            return known;
        }
        let mut free = order.iter().filter(|&&pick| used >> pick & 1 == 0);
        let is_won =
            free.any(|&pick| pick >= left || !wins(order, used | 1 << pick, left - pick, memo));
        memo[usize::from(left)] = Some(is_won);
        is_won
    }
    let target = figures(puzzle)[1];
    !falls_short(puzzle) && wins(&order, 0, target, &mut vec![None; usize::from(target) + 1])
}

fn any(most: u16, rng: &mut ChaCha8Rng) -> Puzzle {
    let highest = rng.random_range(1..=most);
    Numbers::up_to(highest, rng.random_range(0..=sum(highest) + 2))
        .expect("within the limits")
        .into()
}

fn case(family: Family, index: usize, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    match family {
        Family::Witnesses => witnesses::of(Kind::Numbers).nth(index),
        Family::Smallest => game(
            (1..=9)
                .flat_map(|highest| (0..=sum(highest) + 2).map(move |target| [highest, target]))
                .nth(index)?,
        ),
        Family::Edges => {
            let edges = |highest| {
                [
                    0,
                    1,
                    highest,
                    highest + 1,
                    highest + 2,
                    2 * highest + 1,
                    sum(highest) + 1,
                    MOST_TARGET,
                ]
                .map(|target| [highest, target])
            };
            let order = [HIGHEST, 1].into_iter().chain((2..HIGHEST).rev());
            game(order.flat_map(edges).nth(index)?)
        }
        Family::OneRule => (index < 400).then(|| telling(MISTAKES, index, || any(12, rng))),
        // They grow, so that a slow solution shows its other faults before it runs out of time.
        Family::Longest => game(
            (10..=HIGHEST)
                .flat_map(|highest| [0, 1, highest].map(|spare| [highest, sum(highest) - spare]))
                .nth(index)?,
        ),
        Family::Random => (index < 8000)
            .then(|| balanced(index, || any(HIGHEST.min(12 + (index / 12) as u16), rng))),
    }
}
