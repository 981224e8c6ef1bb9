//! Cat and Mouse II, LeetCode 1728: up to 8 × 8, with jumps from 1 to 8.

mod mistakes;

use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::index::sample;
use rand_chacha::ChaCha8Rng;

use super::smaller::smaller_boards;
use mistakes::MISTAKES;

use super::{Family, Problem, balanced, telling};
use crate::base::grid::{Cell, CellSet, Size};
use crate::engine::board::Piece;
use crate::games::chase::{Arena, Chase, RuleSet};
use crate::games::puzzle::Puzzle;

const MOST: u16 = 8;

pub static PROBLEM: Problem = Problem {
    function: "canMouseWin",
    is_on_leetcode: true,
    allows: |puzzle| {
        // A limit that is a few plies short, as in a later position, changes no answer on such a board.
        arena(puzzle).is_some_and(|Arena { walls, rules, .. }| {
            walls
                .size()
                .longer_side()
                .max(rules.cat_jump)
                .max(rules.mouse_jump)
                <= MOST
                && (800..=1000).contains(&rules.turn_limit)
        })
    },
    arguments,
    json: |puzzle| {
        let ([cat, mouse], grid) = arguments(puzzle);
        serde_json::json!({"grid": grid, "catJump": cat, "mouseJump": mouse})
    },
    case,
    smaller,
    mistakes: MISTAKES,
};

fn arena(puzzle: &Puzzle) -> Option<Arena> {
    if let Puzzle::Chase(chase) = puzzle {
        chase.arena()
    } else {
        None
    }
}

fn arguments(puzzle: &Puzzle) -> ([u16; 2], Vec<String>) {
    arena(puzzle)
        .map(|arena| {
            (
                [arena.rules.cat_jump, arena.rules.mouse_jump],
                Chase::from(arena).rows(),
            )
        })
        .unwrap_or_default()
}

fn puzzle(
    walls: CellSet,
    [mouse, cat, cheese]: [Cell; 3],
    [cat_jump, mouse_jump]: [u16; 2],
) -> Puzzle {
    Chase::from(Arena {
        walls,
        mouse,
        cat,
        cheese,
        rules: RuleSet {
            cat_jump,
            mouse_jump,
            ..RuleSet::default()
        },
    })
    .into()
}

fn random(size: Size, jumps: [u16; 2], density: f64, rng: &mut ChaCha8Rng) -> Puzzle {
    let places = sample(rng, size.area(), 3);
    let pieces = [0, 1, 2].map(|piece| size.cell_at(places.index(piece)));
    puzzle(
        CellSet::from_fn(size, |cell| {
            rng.random_bool(density) && !pieces.contains(&cell)
        }),
        pieces,
        jumps,
    )
}

fn any(longest_side: u16, longest_jump: u16, rng: &mut ChaCha8Rng) -> Puzzle {
    let rows = rng.random_range(1..=longest_side);
    let size = Size::new(rows, rng.random_range(3_u16.div_ceil(rows)..=longest_side));
    random(
        size,
        [0; 2].map(|_| rng.random_range(1..=longest_jump)),
        rng.random_range(0.0..0.4),
        rng,
    )
}

fn case(family: Family, index: usize, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    Some(match family {
        Family::Smallest => SMALLEST.get(index)?.clone(),
        Family::Edges => {
            let (rows, cols) =
                [(1, MOST), (MOST, 1), (MOST, MOST), (2, MOST), (MOST, 2)][index / 2 % 5];
            let jumps =
                [[1, MOST], [MOST, 1], [MOST, MOST], [1, 1], [MOST - 1, MOST]][index / 10 % 5];
            balanced(index, || {
                random(
                    Size::new(rows, cols),
                    jumps,
                    [0.25, 0.0, 0.6][index % 3],
                    rng,
                )
            })
        }
        Family::OneRule => telling(MISTAKES, index, || any(5, 3, rng)),
        Family::Longest => LONGEST.get(index)?.clone(),
        Family::Random => balanced(index, || {
            any(MOST, if index % 4 < 2 { 3 } else { MOST }, rng)
        }),
    })
}

/// Every chase of up to four cells, with jumps of 1 and 2.
static SMALLEST: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let mut puzzles = Vec::new();
    for size in [(1, 3), (3, 1), (2, 2), (1, 4), (4, 1)].map(|(rows, cols)| Size::new(rows, cols)) {
        let area = size.area();
        let placings = (0..area.pow(3)).map(|code| {
            [code / area / area, code / area % area, code % area].map(|index| size.cell_at(index))
        });
        for pieces in
            placings.filter(|[mouse, cat, cheese]| mouse != cat && cat != cheese && mouse != cheese)
        {
            for walls in [
                CellSet::empty(size),
                CellSet::from_fn(size, |cell| !pieces.contains(&cell)),
            ] {
                puzzles.extend(
                    [[1, 1], [1, 2], [2, 1]].map(|jumps| puzzle(walls.clone(), pieces, jumps)),
                );
            }
        }
    }
    puzzles
});

/// The longest wins known, and each position on their best lines, in an order that soon brackets a depth cap.
static LONGEST: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let files = [
        include_str!("../../../saves/longest.ron"),
        include_str!("../../../saves/long-way-round.ron"),
    ];
    let mut puzzles = Vec::new();
    for entry in files
        .into_iter()
        .flat_map(|text| crate::read(text, &Default::default()))
        .flatten()
    {
        let Ok(start) = entry.puzzle.solve() else {
            continue;
        };
        let positions = start.steps(start.best_line().into_iter()).step_by(2);
        puzzles.extend((0_usize..).zip(positions).map(|(turn, (position, _))| {
            (
                turn,
                entry
                    .puzzle
                    .starting_at(position.situation())
                    .without_clock()
                    .0,
            )
        }));
    }
    puzzles.sort_by_key(|(turn, _)| std::cmp::Reverse(turn.trailing_zeros()));
    let usual = |(_, long): (_, Puzzle)| {
        arena(&long).map(
            |Arena {
                 walls,
                 mouse,
                 cat,
                 cheese,
                 rules,
             }| {
                puzzle(
                    walls,
                    [mouse, cat, cheese],
                    [rules.cat_jump, rules.mouse_jump],
                )
            },
        )
    };
    puzzles.into_iter().filter_map(usual).collect()
});

fn smaller(puzzle: &Puzzle) -> Vec<Puzzle> {
    let Puzzle::Chase(chase @ Chase { board, .. }) = puzzle else {
        return Vec::new();
    };
    let rules = chase.rule_set();
    let jumps = [
        (rules.cat_jump - 1, rules.mouse_jump),
        (rules.cat_jump, rules.mouse_jump - 1),
    ];
    let shorter = jumps
        .into_iter()
        .filter_map(|(cat, mouse)| Chase::new(&board.rows(), cat, mouse).ok().map(Puzzle::from));
    smaller_boards(board, &Piece::ALL)
        .into_iter()
        .map(|board| puzzle.with_board(board))
        .chain(shorter)
        .collect()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::checker::problems::expected;

    #[test]
    fn the_plain_variant_is_right_and_each_other_is_told_from_it_at_once() {
        let rng = &mut ChaCha8Rng::seed_from_u64(15);
        for puzzle in (0..500).map(|_| any(MOST, 4, rng)) {
            assert_eq!(
                mistakes::wins(&puzzle, &[]),
                expected(&puzzle),
                "{puzzle:?}"
            );
        }
        let cases = Vec::from_iter(
            (0..3 * MISTAKES.len()).filter_map(|index| case(Family::OneRule, index, rng)),
        );
        for (name, answer) in MISTAKES {
            assert!(
                cases
                    .iter()
                    .any(|puzzle| answer(puzzle) != expected(puzzle)),
                "{name}"
            );
        }
    }
}
