//! A board with one kind of part, or one cat, taken away.

use super::Level;
use super::plates::Plates;
use super::rules::LevelRules;
use super::state::GONE;
use crate::board::parts::{Art, Part};
use crate::board::{Board, MOST_CATS, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// Every one of this part.
    Part(Part),
    /// By its place among the cats.
    Cat(usize),
}

impl Omission {
    /// All that a board has to take away. Walls are its shape and plates its aim, so those stay, with the crates
    /// that they need. Gates of both kinds go together.
    pub fn all(board: &Board) -> Vec<Self> {
        let parts = Part::all().filter(|&part| match part {
            Part::Wall | Part::Plate | Part::OpenGate => false,
            Part::Gate => board.has_gates(),
            Part::Crate => board.has(part) && !board.has(Part::Plate),
            _ => board.has(part),
        });
        parts
            .map(Self::Part)
            .chain((0..board.cats.len()).map(Self::Cat))
            .collect()
    }

    /// What is left of a finished level, with all the time there is.
    pub fn apply(self, level: &Level) -> Level {
        self.left_of(&LevelRules::of(level)).level()
    }

    /// The same in the engine's form, which is quicker for a search.
    pub fn left_of(self, rules: &LevelRules) -> LevelRules {
        let mut less = LevelRules {
            turn_limit: None,
            ..rules.clone()
        };
        match self {
            Self::Part(Part::Crate) => less.start.crates.clear(),
            Self::Part(part) => {
                less.terrain.remove(part);
                if part == Part::Gate {
                    less.terrain.remove(Part::OpenGate);
                }
                less.plates = Plates::of(&less.terrain, &less.cheeses);
            }
            Self::Cat(index) => {
                less.start.cats[index..].rotate_left(1);
                less.start.cats[MOST_CATS - 1] = GONE;
                less.cats.remove(index);
            }
        }
        less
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
