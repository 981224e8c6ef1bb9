//! A board with one kind of part, or one cat, taken away.

use crate::board::parts::{Art, Part};
use crate::board::{Board, Piece};
use crate::games::puzzle::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// Every one of this part.
    Part(Part),
    /// By its place among the cats.
    Cat(usize),
}

impl Omission {
    /// All that a puzzle has to take away. Walls are the shape of the board, and stay.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let Some(board) = puzzle.board() else {
            return Vec::new();
        };
        let parts = Part::all().filter(|&part| part != Part::Wall && board.has(part));
        parts
            .map(Self::Part)
            .chain((0..board.cats.len()).map(Self::Cat))
            .collect()
    }

    /// What is left of a puzzle, with all the time there is.
    pub fn apply(self, puzzle: &Puzzle) -> Puzzle {
        let Some(mut board) = puzzle.board().cloned() else {
            return puzzle.clone();
        };
        match self {
            Self::Part(part) => {
                board.tiles.retain(|_, tile| tile.part != part);
                board.edges.retain(|_, other| *other != part);
            }
            Self::Cat(index) => _ = board.cats.remove(index),
        }
        puzzle.with_board(board).without_clock().0
    }

    /// As JSON names it.
    pub fn key(self) -> String {
        match self {
            Self::Part(part) => part.facts().plural.into(),
            Self::Cat(index) => format!("cat {}", index + 1),
        }
    }

    /// "the ice", "the second cat".
    pub fn name(self, board: &Board) -> String {
        match self {
            Self::Part(part) => format!("the {}", part.facts().plural),
            Self::Cat(0) if board.cats.len() > 1 => "the first cat".into(),
            Self::Cat(index) => format!("the {}", Piece::Cat(index).name()),
        }
    }

    pub fn art(self, board: &Board) -> Art {
        match self {
            Self::Part(part) => part.facts().art,
            Self::Cat(index) => board.cats[index].mind.art(),
        }
    }
}
