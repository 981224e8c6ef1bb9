//! Keeps a set varied: no puzzle twice, however it is turned, and no chase that is a small edit of another.

use std::collections::HashSet;

use super::Request;
use crate::board::Board;
use crate::games::Kind;
use crate::games::numbers::Numbers;
use crate::grid::Size;
use crate::puzzle::Puzzle;

/// Random mazes with more cells than this do not repeat, and turning them takes long.
const LARGEST_COMPARED: usize = 64 * 64;

pub struct Seen {
    /// Boards that differ in no more cells than this are twins.
    tolerance: usize,
    boards: HashSet<(Size, String)>,
    games: Vec<Numbers>,
}

impl Seen {
    pub fn new(request: &Request) -> Self {
        let wants_variety = request.game == Kind::Chase && request.origin.is_none() && !request.longest;
        Self {
            tolerance: if wants_variety { request.size.area() / 8 } else { 0 },
            boards: HashSet::new(),
            games: Vec::new(),
        }
    }

    /// Returns whether the puzzle is new.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        let key = |board: &Board| (board.size(), board.rows().concat());
        match (puzzle, puzzle.board()) {
            (Puzzle::Numbers(game), _) if self.games.contains(game) => return false,
            (Puzzle::Numbers(game), _) => self.games.push(game.clone()),
            (_, Some(board)) if board.size().area() <= LARGEST_COMPARED => {
                if board.symmetries().iter().any(|turned| self.has(&key(turned))) {
                    return false;
                }
                self.boards.insert(key(board));
            }
            _ => {}
        }
        true
    }

    fn has(&self, board: &(Size, String)) -> bool {
        let is_near = |(size, cells): &(Size, String)| {
            *size == board.0 && cells.bytes().zip(board.1.bytes()).filter(|(a, b)| a != b).nth(self.tolerance).is_none()
        };
        self.boards.contains(board) || self.tolerance > 0 && self.boards.iter().any(is_near)
    }
}
