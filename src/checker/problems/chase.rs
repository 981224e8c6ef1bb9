//! Cat and Mouse II, LeetCode 1728: up to 8 × 8, with jumps from 1 to 8.

pub(super) mod mistakes;

use std::sync::LazyLock;

use mistakes::MISTAKES;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::smaller::smaller_boards;
use super::{Family, Problem, balanced, telling, winding, witnesses};
use crate::base::grid::{Cell, CellSet, Size};
use crate::board::Piece;
use crate::games::Kind;
use crate::games::chase::{Arena, RuleSet};
use crate::games::fronts::Chase;
use crate::games::level::Level;
use crate::games::puzzle::Puzzle;

const MOST: u16 = 8;

pub static PROBLEM: Problem = Problem {
    function: "canMouseWin",
    is_on_leetcode: true,
    input: "On its standard input, a command gets three lines: the rows as a JSON list of strings, the cat's jump and the mouse's jump.",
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
    heaviest: || {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        (0..8).map(|index| largest(index, false, rng)).collect()
    },
    smaller,
    mistakes: MISTAKES,
};

pub(super) fn arena(puzzle: &Puzzle) -> Option<Arena> {
    if let Puzzle::Chase(chase) = puzzle {
        chase.level.arena()
    } else {
        None
    }
}

fn arguments(puzzle: &Puzzle) -> ([u16; 2], Vec<String>) {
    arena(puzzle)
        .map(|arena| {
            (
                [arena.rules.cat_jump, arena.rules.mouse_jump],
                Level::from(arena).board.rows(),
            )
        })
        .unwrap_or_default()
}

fn puzzle(
    walls: CellSet,
    [mouse, cat, cheese]: [Cell; 3],
    [cat_jump, mouse_jump]: [u16; 2],
) -> Puzzle {
    let rules = RuleSet {
        cat_jump,
        mouse_jump,
        ..RuleSet::default()
    };
    Level::from(Arena::new(walls, [mouse, cat, cheese], rules)).into()
}

fn random(size: Size, jumps: [u16; 2], density: f64, rng: &mut ChaCha8Rng) -> Puzzle {
    let places = sample(rng, size.area(), 3);
    let pieces = [0, 1, 2].map(|piece| size.cell_at(places.index(piece)));
    let walls = CellSet::from_fn(size, |cell| {
        rng.random_bool(density) && !pieces.contains(&cell)
    });
    puzzle(walls, pieces, jumps)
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

/// A board of the full size, open or winding, with each jump at an end of its range.
fn largest(index: usize, is_winding: bool, rng: &mut ChaCha8Rng) -> Puzzle {
    let size = Size::new(MOST, MOST);
    let walls = if is_winding {
        winding(MOST, rng.random())
    } else {
        CellSet::empty(size)
    };
    let floor = Vec::from_iter(size.cells().filter(|&cell| !walls.contains(cell)));
    let jumps = [[MOST, MOST], [1, 1], [1, MOST], [MOST, 1]][index % 4];
    balanced(index / 4, || {
        let places = sample(rng, floor.len(), 3);
        puzzle(
            walls.clone(),
            [0, 1, 2].map(|piece| floor[places.index(piece)]),
            jumps,
        )
    })
}

fn case(family: Family, index: usize, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    Some(match family {
        Family::Witnesses => witnesses::of(Kind::Chase).nth(index)?,
        Family::Smallest => SMALLEST.get(index)?.puzzle(),
        Family::Edges if index % 7 < 2 => largest(index / 7, index % 7 == 1, rng),
        Family::Edges => {
            let (rows, cols) =
                [(1, MOST), (MOST, 1), (MOST, MOST), (2, MOST), (MOST, 2)][index / 2 % 5];
            let jumps =
                [[1, MOST], [MOST, 1], [MOST, MOST], [1, 1], [MOST - 1, MOST]][index / 10 % 5];
            let density = [0.25, 0.0, 0.6][index % 3];
            balanced(index, || random(Size::new(rows, cols), jumps, density, rng))
        }
        Family::OneRule => telling(MISTAKES, index, || any(5, 3, rng)),
        Family::Longest => LONGEST.get(index)?.clone(),
        Family::Random => balanced(index, || {
            any(MOST, if index % 4 < 2 { 3 } else { MOST }, rng)
        }),
    })
}

/// A small chase, in a form of which many thousands are cheap to keep.
pub(super) struct Layout {
    pub size: Size,
    /// A bit for each cell.
    pub walls: u16,
    pub pieces: [Cell; 3],
    jumps: [u16; 2],
}

impl Layout {
    pub fn puzzle(&self) -> Puzzle {
        let is_wall = |cell| self.walls >> self.size.index_of(cell) & 1 == 1;
        puzzle(
            CellSet::from_fn(self.size, is_wall),
            self.pieces,
            self.jumps,
        )
    }
}

/// Every chase of these rows and columns: by cells, then by walls, then by jumps.
pub(super) fn layouts(sizes: &[(u16, u16)]) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for &(rows, cols) in sizes {
        let size = Size::new(rows, cols);
        let area = size.area();
        let longest = size.longer_side() - 1;
        for code in 0..area.pow(3) {
            let places = [code / area / area, code / area % area, code % area];
            let taken = places.iter().fold(0_u16, |bits, place| bits | 1 << place);
            if taken.count_ones() < 3 {
                continue;
            }
            let pieces = places.map(|place| size.cell_at(place));
            for walls in (0..1 << area).filter(|walls| walls & taken == 0) {
                for cat in 1..=longest {
                    layouts.extend((1..=longest).map(|mouse| Layout {
                        size,
                        walls,
                        pieces,
                        jumps: [cat, mouse],
                    }));
                }
            }
        }
    }
    layouts.sort_by_cached_key(|one| {
        (
            one.size.area(),
            one.walls.count_ones(),
            one.jumps[0] + one.jumps[1],
        )
    });
    layouts
}

/// Up to five cells and 2 × 3, and then open rows with short jumps, since a long win needs no more than a row.
static SMALLEST: LazyLock<Vec<Layout>> = LazyLock::new(|| {
    let mut tiny = layouts(&[
        (1, 3),
        (3, 1),
        (1, 4),
        (4, 1),
        (2, 2),
        (1, 5),
        (5, 1),
        (2, 3),
        (3, 2),
    ]);
    for cols in 6..=MOST {
        let cell = |code: u16| Cell::new(0, code % cols);
        let placings =
            (0..cols.pow(3)).map(|code| [code / cols / cols, code / cols, code].map(cell));
        for pieces in
            placings.filter(|[mouse, cat, cheese]| mouse != cat && cat != cheese && mouse < cheese)
        {
            tiny.extend([[1, 1], [1, 2], [2, 1], [2, 2]].map(|jumps| Layout {
                size: Size::new(1, cols),
                walls: 0,
                pieces,
                jumps,
            }));
        }
    }
    tiny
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
        .flat_map(|text| crate::formats::read(text, &Default::default()))
        .flat_map(|pack| pack.entries)
    {
        let Ok(start) = entry.puzzle.solve() else {
            continue;
        };
        let positions = start.steps(start.best_line().into_iter()).step_by(2);
        let rests = positions.map(|(position, _)| entry.puzzle.starting_at(position.situation()));
        puzzles.extend(rests.map(|rest| rest.without_clock().0).enumerate());
    }
    puzzles.sort_by_key(|(turn, _)| std::cmp::Reverse(turn.trailing_zeros()));
    let usual = |(_, long): (_, Puzzle)| {
        let mut arena = arena(&long)?;
        arena.rules.turn_limit = RuleSet::default().turn_limit;
        Some(Level::from(arena).into())
    };
    puzzles.into_iter().filter_map(usual).collect()
});

fn smaller(puzzle: &Puzzle) -> Vec<Puzzle> {
    let Puzzle::Chase(chase) = puzzle else {
        return Vec::new();
    };
    let board = &chase.level.board;
    let rules = chase.level.rule_set();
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
