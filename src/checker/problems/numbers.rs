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
    allows: |puzzle| game(figures(puzzle)).as_ref() == Some(puzzle),
    arguments: |puzzle| (figures(puzzle), Vec::new()),
    json: |puzzle| serde_json::json!({"maxChoosableInteger": figures(puzzle)[0], "desiredTotal": figures(puzzle)[1]}),
    case,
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
    (
        "agrees with a target that must be passed, not just reached",
        |puzzle| {
            changed(puzzle, |game| Numbers {
                target: game.target + 1,
                ..game
            })
        },
    ),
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
    Numbers::up_to(highest, target)
        .ok()
        .filter(|_| highest <= HIGHEST && target <= MOST_TARGET)
        .map(Puzzle::from)
}

fn falls_short(puzzle: &Puzzle) -> bool {
    figures(puzzle)[1] > sum(figures(puzzle)[0])
}

fn changed(puzzle: &Puzzle, change: fn(Numbers) -> Numbers) -> bool {
    matches!(puzzle, Puzzle::Numbers(game) if expected(&change(game.clone()).into()))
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
            game(
                [HIGHEST, 1]
                    .into_iter()
                    .chain((2..HIGHEST).rev())
                    .flat_map(edges)
                    .nth(index)?,
            )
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
