//! The 0/1/9 maze: the mouse starts top left, and there is one cheese at most.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::smaller::smaller_boards;
use super::{Family, Mistake, Problem, balanced, expected, telling, winding, witnesses};
use crate::base::grid::{Cell, CellSet, Size};
use crate::board::{Board, Piece};
use crate::games::Kind;
use crate::games::level::Level;
use crate::games::puzzle::Puzzle;

const LONGEST_SIDE: u16 = 30;
const STEPS: [(i16, i16); 8] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];

pub static PROBLEM: Problem = Problem {
    function: "canReachCheese",
    is_on_leetcode: false,
    input: "On its standard input, a command gets a line for each row, with its digits parted by spaces.",
    allows: |puzzle| {
        puzzle
            .board()
            .is_some_and(|board| board.mouse == Some(Cell::default()))
    },
    arguments: |puzzle| ([0; 2], rows(puzzle)),
    json: |puzzle| serde_json::json!({"maze": Vec::from_iter(rows(puzzle).iter().map(|row| Vec::from_iter(row.bytes().map(|digit| digit - b'0'))))}),
    case,
    heaviest: || (0..).map_while(largest).collect(),
    smaller: |puzzle| {
        let boards = puzzle
            .board()
            .map_or(Vec::new(), |board| smaller_boards(board, &[Piece::Cheese]));
        boards
            .into_iter()
            .map(|board| maze(board.walls, board.cheeses.first()))
            .collect()
    },
    mistakes: MISTAKES,
};

const MISTAKES: &[Mistake] = &[
    (
        "agrees with a mouse that steps only right and down",
        |puzzle| reaches(puzzle, &STEPS[..2], false),
    ),
    ("agrees with a mouse that cannot step up", |puzzle| {
        reaches(puzzle, &STEPS[..3], false)
    }),
    ("agrees with a mouse that cannot step left", |puzzle| {
        reaches(puzzle, &[STEPS[0], STEPS[1], STEPS[3]], false)
    }),
    ("agrees with a mouse that steps diagonally too", |puzzle| {
        reaches(puzzle, &STEPS, false)
    }),
    ("agrees with a mouse that can start on a wall", |puzzle| {
        reaches(puzzle, &STEPS[..4], true)
    }),
    ("misses a cheese that lies on the start", |puzzle| {
        expected(puzzle) && !rows(puzzle)[0].starts_with('9')
    }),
];

fn rows(puzzle: &Puzzle) -> Vec<String> {
    if let Puzzle::Maze(maze) = puzzle {
        maze.level.board.digit_rows().collect()
    } else {
        Vec::new()
    }
}

fn maze(mut walls: CellSet, cheese: Option<Cell>) -> Puzzle {
    if let Some(cell) = cheese {
        walls.set(cell, false);
    }
    let cheeses = CellSet::from_cells(walls.size(), cheese);
    Level::on(Board {
        cheeses,
        mouse: Some(Cell::default()),
        ..Board::with_walls(walls)
    })
    .into()
}

fn random(size: Size, may_start_on_wall: bool, rng: &mut ChaCha8Rng) -> Puzzle {
    let density = rng.random_range(0.1..0.45);
    let walls = CellSet::from_fn(size, |cell| {
        rng.random_bool(density) && (may_start_on_wall || cell != Cell::default())
    });
    maze(walls, Some(size.cell_at(rng.random_range(0..size.area()))))
}

fn any(longest_side: u16, may_start_on_wall: bool, rng: &mut ChaCha8Rng) -> Puzzle {
    let [rows, cols] = [(); 2].map(|()| rng.random_range(1..=longest_side));
    random(Size::new(rows, cols), may_start_on_wall, rng)
}

/// The mazes of the full size, open and winding, with the cheese in each far corner and with none.
fn largest(index: usize) -> Option<Puzzle> {
    let last = LONGEST_SIDE - 1;
    let corners = [(last, last), (last, 0), (0, last)].map(|(row, col)| Cell::new(row, col));
    let walls = match index / 4 {
        0 => CellSet::empty(Size::new(LONGEST_SIDE, LONGEST_SIDE)),
        1 => winding(LONGEST_SIDE, true),
        2 => winding(LONGEST_SIDE, false),
        _ => return None,
    };
    Some(maze(walls, corners.get(index % 4).copied()))
}

fn case(family: Family, index: usize, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    match family {
        Family::Witnesses => witnesses::of(Kind::Maze).nth(index),
        Family::Smallest => {
            let sizes = [
                (1, 1),
                (1, 2),
                (2, 1),
                (1, 3),
                (3, 1),
                (2, 2),
                (1, 4),
                (4, 1),
                (1, 5),
                (5, 1),
                (2, 3),
                (3, 2),
            ]
            .map(|(rows, cols)| Size::new(rows, cols));
            let mut all = sizes.into_iter().flat_map(|size| {
                (0..1 << size.area()).flat_map(move |walls: u32| {
                    let floor = (0..size.area()).filter(move |cheese| walls >> cheese & 1 == 0);
                    floor
                        .map(Some)
                        .chain([None])
                        .map(move |cheese| (size, walls, cheese))
                })
            });
            let (size, walls, cheese) = all.nth(index)?;
            Some(maze(
                CellSet::from_fn(size, |cell| walls >> size.index_of(cell) & 1 == 1),
                cheese.map(|cheese| size.cell_at(cheese)),
            ))
        }
        Family::Edges if let Some(puzzle) = largest(index) => Some(puzzle),
        Family::Edges => {
            let (rows, cols) = [
                (1, LONGEST_SIDE),
                (LONGEST_SIDE, 1),
                (2, 9),
                (9, 2),
                (LONGEST_SIDE, LONGEST_SIDE),
            ][index / 2 % 5];
            let size = Size::new(rows, cols);
            Some(if index % 11 == 10 {
                maze(CellSet::empty(size), None)
            } else {
                balanced(index, || random(size, false, rng))
            })
        }
        Family::OneRule => Some(telling(MISTAKES, index, || any(5, true, rng))),
        Family::Longest => {
            // A snake, with the cheese at its tail.
            let side = Some(5 + 2 * index as u16).filter(|&side| side <= LONGEST_SIDE)?;
            Some(maze(
                winding(side, true),
                Some(Cell::new(side - 1, side / 2)),
            ))
        }
        Family::Random => Some(balanced(index, || {
            any(if index % 4 < 2 { 12 } else { LONGEST_SIDE }, false, rng)
        })),
    }
}

fn reaches(puzzle: &Puzzle, steps: &[(i16, i16)], may_start_on_wall: bool) -> bool {
    let Some(Board { walls, cheeses, .. }) = puzzle.board() else {
        return false;
    };
    let mut seen = walls.clone();
    let mut open = Vec::from_iter(
        Some(Cell::default()).filter(|&start| may_start_on_wall || !walls.contains(start)),
    );
    while let Some(cell) = open.pop() {
        if cheeses.contains(cell) {
            return true;
        }
        for &(down, right) in steps {
            let next = Cell::new(
                cell.row.wrapping_add_signed(down),
                cell.col.wrapping_add_signed(right),
            );
            if walls.size().contains(next) && !seen.contains(next) {
                seen.set(next, true);
                open.push(next);
            }
        }
    }
    false
}
