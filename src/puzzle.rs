//! A puzzle of any of the three games, and the titled entries that a pack is made of.

use std::fmt;
use std::sync::Arc;

use crate::board::{Board, Piece};
use crate::control::{Cancelled, Control, to_the_end};
use crate::game::Game;
use crate::games::Kind;
use crate::games::chase::{self, Arena, Chase, Extent};
use crate::games::maze::{self, Maze};
use crate::games::numbers::{self, Detail, Numbers};
use crate::grid::Cell;
use crate::position::{Position, Solved};

/// A puzzle, finished or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// Cat and Mouse II.
    Chase(Chase),
    /// Can the mouse reach the cheese?
    Maze(Maze),
    /// Can I Win.
    Numbers(Numbers),
}

impl Puzzle {
    /// Solves the whole game, and returns its starting position.
    ///
    /// # Errors
    /// If the puzzle lacks a piece or has no numbers.
    pub fn solve(&self) -> Result<Position, Incomplete> {
        let complete = self.complete()?;
        Ok(to_the_end(|control| complete.solve(control)))
    }

    /// Which game this is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Chase(_) => Kind::Chase,
            Self::Maze(_) => Kind::Maze,
            Self::Numbers(_) => Kind::Numbers,
        }
    }

    pub(crate) fn complete(&self) -> Result<Complete, Incomplete> {
        match self {
            Self::Chase(chase) => chase.arena().map(Complete::Chase).map_err(|pieces| Incomplete { pieces }),
            Self::Maze(maze) => match maze.start() {
                Some(start) => Ok(Complete::Maze(maze.board.clone(), start)),
                None => {
                    let lacking =
                        [Piece::Mouse, Piece::Cheese].into_iter().filter(|&piece| maze.board.find(piece).is_none());
                    Err(Incomplete { pieces: lacking.collect() })
                }
            },
            Self::Numbers(numbers) if numbers.pool.is_empty() => Err(Incomplete { pieces: Vec::new() }),
            Self::Numbers(numbers) => Ok(Complete::Numbers(numbers.clone())),
        }
    }

    pub(crate) fn board(&self) -> Option<&Board> {
        match self {
            Self::Chase(Chase { board, .. }) | Self::Maze(Maze { board }) => Some(board),
            Self::Numbers(_) => None,
        }
    }

    /// The same game and rules on another board.
    pub(crate) fn with_board(&self, board: Board) -> Self {
        match self {
            Self::Chase(chase) => Self::Chase(Chase { board, rules: chase.rules }),
            Self::Maze(_) => Self::Maze(Maze { board }),
            Self::Numbers(_) => self.clone(),
        }
    }

    /// About the most memory that solving takes.
    pub(crate) fn solving_bytes(&self) -> usize {
        match self {
            Self::Chase(chase) => 5 * chase.board.size().area().pow(2),
            Self::Maze(maze) => 5 * maze.board.size().area(),
            Self::Numbers(numbers) if numbers.reuse => 8 * usize::from(numbers.target),
            Self::Numbers(numbers) => 4 << numbers.pool.len().min(27),
        }
    }
}

impl From<Chase> for Puzzle {
    fn from(chase: Chase) -> Self {
        Self::Chase(chase)
    }
}

impl From<Maze> for Puzzle {
    fn from(maze: Maze) -> Self {
        Self::Maze(maze)
    }
}

impl From<Numbers> for Puzzle {
    fn from(numbers: Numbers) -> Self {
        Self::Numbers(numbers)
    }
}

/// A puzzle that has all it needs to be solved.
#[derive(Clone)]
pub enum Complete {
    Chase(Arena),
    Maze(Board, Cell),
    Numbers(Numbers),
}

impl Complete {
    pub fn solve(self, control: &Control) -> Result<Position, Cancelled> {
        self.solve_to(Extent::Whole, control)
    }

    /// A start of which only the value, the moves and the best line may be asked. That is quicker.
    pub fn solve_opening(self, control: &Control) -> Result<Position, Cancelled> {
        self.solve_to(Extent::Opening, control)
    }

    fn solve_to(self, extent: Extent, control: &Control) -> Result<Position, Cancelled> {
        fn start<G: Game>(table: G, solved: fn(Arc<G>, G::State) -> Solved) -> Position {
            let state = table.start();
            Position::at_ply_zero(solved(Arc::new(table), state))
        }
        Ok(match self {
            Self::Chase(arena) => start(chase::Table::solve(arena, extent, control)?, Solved::Chase),
            Self::Maze(board, mouse) => start(maze::Table::solve(board, mouse, control)?, Solved::Maze),
            Self::Numbers(game) => start(numbers::Table::solve(game, Detail::Plies, control)?, Solved::Numbers),
        })
    }
}

/// A puzzle cannot be solved yet. The message lists everything that it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incomplete {
    /// Empty for a number game, which can only lack numbers.
    pub(crate) pieces: Vec<Piece>,
}

impl fmt::Display for Incomplete {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pieces.is_empty() {
            return f.write_str("the game has no numbers");
        }
        let lacks: Vec<_> = self.pieces.iter().map(|piece| format!("no {}", piece.name())).collect();
        write!(f, "the board has {}", lacks.join(" and "))
    }
}

impl std::error::Error for Incomplete {}

/// A puzzle with its title and notes. A file holds a pack of these.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// A short name; may be empty.
    pub title: String,
    /// Anything else to say about it; may be empty.
    pub notes: String,
    /// The puzzle itself.
    pub puzzle: Puzzle,
}

impl Entry {
    /// An entry with no notes.
    pub fn new(title: impl Into<String>, puzzle: impl Into<Puzzle>) -> Self {
        Self { title: title.into(), notes: String::new(), puzzle: puzzle.into() }
    }

    /// The title, or something to call a puzzle that has none.
    pub(crate) fn name(&self) -> std::borrow::Cow<'_, str> {
        if self.title.trim().is_empty() {
            format!("Untitled {}", self.puzzle.kind().noun()).into()
        } else {
            self.title.as_str().into()
        }
    }
}
