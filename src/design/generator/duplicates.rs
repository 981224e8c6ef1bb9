//! Keeps a set varied: no puzzle twice, however it is turned, no chase that is a small edit of another, and no
//! level whose solution has the shape of another's.

use std::collections::{HashSet, VecDeque};

use super::{Candidate, Request};
use crate::base::grid::{Cell, Size};
use crate::board::Board;
use crate::games::Kind;
use crate::games::puzzle::Puzzle;

/// Random mazes with more rows and more columns than this do not repeat, and turning them takes long.
const WIDEST_COMPARED: u16 = 64;

/// Near-copies are looked for among this many of the latest boards, so that a large set costs no more for each.
const MOST_COMPARED: usize = 200;
/// In a larger set, the easy levels would run out of shapes.
const MOST_SHAPES: usize = 50;

pub struct Seen {
    /// Boards that differ in no more cells than this are near-copies.
    tolerance: usize,
    boards: HashSet<(Size, String)>,
    latest: VecDeque<(Size, String)>,
    games: HashSet<String>,
    /// `None` if solutions may repeat.
    shapes: Option<HashSet<Vec<i8>>>,
}

impl Seen {
    pub fn new(request: &Request) -> Self {
        let wants_variety = request.kind != Kind::Numbers
            && !request.is_carved()
            && request.origin.is_none()
            && request.goal != super::Goal::Longest;
        Self {
            tolerance: if wants_variety {
                request.size.area() / if request.varied { 16 } else { 8 }
            } else {
                0
            },
            boards: HashSet::new(),
            latest: VecDeque::new(),
            games: HashSet::new(),
            shapes: (wants_variety && request.count <= MOST_SHAPES).then(HashSet::new),
        }
    }

    /// Returns whether the candidate is new.
    pub fn insert(&mut self, candidate: &Candidate) -> bool {
        let shape = (!candidate.way.is_empty()).then(|| shape(&candidate.way));
        let is_known = self
            .shapes
            .as_ref()
            .zip(shape.as_ref())
            .is_some_and(|(shapes, shape)| shapes.contains(shape));
        let is_new = !is_known && self.insert_puzzle(&candidate.puzzle);
        if is_new && let Some(shapes) = &mut self.shapes {
            shapes.extend(shape);
        }
        is_new
    }

    fn insert_puzzle(&mut self, puzzle: &Puzzle) -> bool {
        let key = |board: &Board| {
            let mut cells = board.rows().concat();
            if !board.is_plain() {
                cells += &board.tile_rows().concat();
                cells.extend(board.spell(|cell| {
                    if board.crates.contains(&cell) {
                        '$'
                    } else {
                        '.'
                    }
                }));
                cells.extend(board.size().edges().map(|edge| {
                    board
                        .edges
                        .get(&edge)
                        .map_or('.', |&part| char::from(b'a' + part as u8))
                }));
            }
            (board.size(), cells)
        };
        match (puzzle, puzzle.board()) {
            (_, None) => return self.games.insert(format!("{puzzle:?}")),
            (_, Some(board)) if board.size().rows.min(board.size().cols) <= WIDEST_COMPARED => {
                if board
                    .symmetries()
                    .iter()
                    .any(|turned| self.has(&key(turned)))
                {
                    return false;
                }
                self.boards.insert(key(board));
                self.latest.push_front(key(board));
                self.latest.truncate(MOST_COMPARED);
            }
            _ => {}
        }
        true
    }

    fn has(&self, board: &(Size, String)) -> bool {
        let is_near = |(size, cells): &(Size, String)| {
            let mut changes = cells.bytes().zip(board.1.bytes()).filter(|(a, b)| a != b);
            (*size, cells.len()) == (board.0, board.1.len())
                && changes.nth(self.tolerance).is_none()
        };
        self.boards.contains(board) || self.tolerance > 0 && self.latest.iter().any(is_near)
    }
}

/// The turns of a way, however it is turned or mirrored: 1 and -1 to the sides, and 0 for back or for a wait.
fn shape(way: &[Cell]) -> Vec<i8> {
    let heading = |step: &[Cell]| {
        [
            step[1].row.cmp(&step[0].row) as i8,
            step[1].col.cmp(&step[0].col) as i8,
        ]
    };
    let mut headings = Vec::from_iter(way.windows(2).map(heading));
    headings.dedup();
    let turns = Vec::from_iter(
        headings
            .windows(2)
            .map(|pair| (pair[0][0] * pair[1][1] - pair[0][1] * pair[1][0]).signum()),
    );
    let mirrored = turns.iter().map(|turn| -turn).collect();
    turns.max(mirrored)
}
