//! Cat and Mouse II, LeetCode 1728: up to 8 × 8, with jumps from 1 to 8.

use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::index::sample;
use rand_chacha::ChaCha8Rng;

use super::smaller::smaller_boards;
use super::{Family, Mistake, Problem, balanced, telling};
use crate::base::grid::{Cell, CellSet, Direction, Size, ones};
use crate::engine::board::Piece;
use crate::engine::setup::Setup;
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

const MISTAKES: &[Mistake] = &[
    ("agrees with a mouse and a cat that cannot stay", |puzzle| {
        wins(
            puzzle,
            Variant {
                stays: [false; 2],
                ..PLAIN
            },
        )
    }),
    ("agrees with a cat that cannot stay", |puzzle| {
        wins(
            puzzle,
            Variant {
                stays: [true, false],
                ..PLAIN
            },
        )
    }),
    ("agrees with a mouse that cannot leap the cat", |puzzle| {
        wins(
            puzzle,
            Variant {
                leaps_cat: false,
                ..PLAIN
            },
        )
    }),
    ("agrees with a cat that cannot take the cheese", |puzzle| {
        wins(
            puzzle,
            Variant {
                cat_takes_cheese: false,
                ..PLAIN
            },
        )
    }),
    ("agrees with a cat that cannot catch the mouse", |puzzle| {
        wins(
            puzzle,
            Variant {
                cat_catches: false,
                ..PLAIN
            },
        )
    }),
    ("agrees with jumps that go through walls", |puzzle| {
        wins(
            puzzle,
            Variant {
                walls_stop: false,
                ..PLAIN
            },
        )
    }),
    ("agrees with the two jumps swapped", |puzzle| {
        wins(
            puzzle,
            Variant {
                jumps: |[mouse, cat]| [cat, mouse],
                ..PLAIN
            },
        )
    }),
    ("agrees with jumps that are one cell too short", |puzzle| {
        wins(
            puzzle,
            Variant {
                jumps: |jumps| jumps.map(|jump| jump - 1),
                ..PLAIN
            },
        )
    }),
    ("agrees with jumps that are one cell too long", |puzzle| {
        wins(
            puzzle,
            Variant {
                jumps: |jumps| jumps.map(|jump| jump + 1),
                ..PLAIN
            },
        )
    }),
    ("agrees with a cat that moves first", |puzzle| {
        wins(
            puzzle,
            Variant {
                mouse_starts: false,
                ..PLAIN
            },
        )
    }),
    ("counts an endless game as a win for the mouse", |puzzle| {
        wins(
            puzzle,
            Variant {
                endless_is_won: true,
                ..PLAIN
            },
        )
    }),
];

fn arena(puzzle: &Puzzle) -> Option<Arena> {
    if let Puzzle::Chase(chase) = puzzle {
        chase.rules().ok()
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
    let Puzzle::Chase(Chase { board, rules }) = puzzle else {
        return Vec::new();
    };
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

/// The rules, each of which a solution may have got wrong. Pairs are the mouse's and the cat's.
struct Variant {
    stays: [bool; 2],
    jumps: fn([u16; 2]) -> [u16; 2],
    leaps_cat: bool,
    walls_stop: bool,
    cat_takes_cheese: bool,
    cat_catches: bool,
    mouse_starts: bool,
    endless_is_won: bool,
}

const PLAIN: Variant = Variant {
    stays: [true; 2],
    jumps: |jumps| jumps,
    leaps_cat: true,
    walls_stop: true,
    cat_takes_cheese: true,
    cat_catches: true,
    mouse_starts: true,
    endless_is_won: false,
};

/// A plain solver. It keeps a word of mouse cells for each cat cell, and repeats until nothing changes.
fn wins(puzzle: &Puzzle, variant: Variant) -> bool {
    let Some(Arena {
        walls,
        mouse,
        cat,
        cheese,
        rules,
    }) = arena(puzzle)
    else {
        return false;
    };
    let (size, jumps) = (
        walls.size(),
        (variant.jumps)([rules.mouse_jump, rules.cat_jump]),
    );
    let bit = |cell| 1_u64 << size.index_of(cell);
    let moves = |side: usize, from: Cell, blocker: Option<Cell>| {
        let ray = |direction| {
            let cells = std::iter::successors(Some(from), move |&cell| size.step(cell, direction))
                .skip(1)
                .take(jumps[side].into());
            cells
                .take_while(|&cell| {
                    Some(cell) != blocker && !(variant.walls_stop && walls.contains(cell))
                })
                .filter(|&cell| !walls.contains(cell))
        };
        Direction::ALL
            .into_iter()
            .flat_map(ray)
            .chain(variant.stays[side].then_some(from))
            .map(bit)
            .fold(0, |cells, cell| cells | cell)
    };
    let all_moves =
        |side, blocker| Vec::from_iter(size.cells().map(|from| moves(side, from, blocker)));
    let pounces = all_moves(1, None);
    let runs = if variant.leaps_cat {
        vec![all_moves(0, None)]
    } else {
        size.cells().map(|cat| all_moves(0, Some(cat))).collect()
    };
    let decided = |cat: usize, mice: u64| match 1 << cat {
        cat if cat == bit(cheese) && variant.cat_takes_cheese => 0,
        cat => mice & !if variant.cat_catches { cat } else { 0 } | bit(cheese),
    };
    let mut won = Vec::from_iter(
        (0..size.area()).map(|cat| decided(cat, if variant.endless_is_won { u64::MAX } else { 0 })),
    );
    loop {
        let landings = |cat: usize| {
            decided(
                cat,
                ones(pounces[cat]).fold(u64::MAX, |mice, reply| mice & won[reply]),
            )
        };
        let with_a_move = |cat: usize| {
            let (good, runs) = (landings(cat), &runs[cat % runs.len()]);
            decided(
                cat,
                runs.iter()
                    .rev()
                    .fold(0, |mice, run| mice << 1 | u64::from(run & good != 0)),
            )
        };
        let next = Vec::from_iter((0..size.area()).map(with_a_move));
        if next == won {
            let cat = size.index_of(cat);
            return bit(mouse)
                & if variant.mouse_starts {
                    won[cat]
                } else {
                    landings(cat)
                }
                != 0;
        }
        won = next;
    }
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
            assert_eq!(wins(&puzzle, PLAIN), expected(&puzzle), "{puzzle:?}");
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
