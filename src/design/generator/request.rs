//! What to search for, and what is refused before any search.

use std::time::Duration;

use crate::base::grid::{CellSet, Size};
use crate::base::limits::{self, SetupError};
use crate::engine::board::Board;
use crate::games::Kind;
use crate::games::chase::{Arena, Chase, surprises};
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

/// How long a search for the longest or the hardest puzzle runs unless it is told.
const USUAL_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub game: Kind,
    pub size: Size,
    pub count: usize,
    pub seed: u64,
    pub goal: Goal,
    pub min_plies: u32,
    pub min_surprises: u32,
    /// Exactly one first move wins.
    pub unique: bool,
    /// The obvious plan fails: running for the cheese, or taking the highest number.
    pub tricky: bool,
    pub time_limit: Option<Duration>,
    pub cat_jump: Option<u16>,
    pub mouse_jump: Option<u16>,
    pub turn_limit: Option<u16>,
    /// A maze has more than one way between its cells.
    pub loops: bool,
    /// A chase to change as little as will do, in place of random boards.
    pub origin: Option<Origin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The first puzzles that will do.
    Any,
    /// Surprises that rise evenly from the least to this.
    RisingTo(u32),
    /// The longest that are found in the time.
    Longest,
    Hardest,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub arena: Arena,
    /// Cells whose wall, floor or piece must stay.
    pub locked: CellSet,
}

impl Origin {
    /// `None` unless it is a finished chase.
    pub fn of(entry: &Entry) -> Option<Self> {
        let Puzzle::Chase(chase) = &entry.puzzle else {
            return None;
        };
        let none = || CellSet::empty(chase.board.size());
        Some(Self {
            arena: chase.arena()?,
            locked: entry.locked().cloned().unwrap_or_else(none),
        })
    }
    pub fn puzzle(&self) -> Puzzle {
        Chase::from(self.arena.clone()).into()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the count must be from 1 to the limit of 100,000 puzzles")]
    Count,
    /// A cat that is as fast and can get in a running mouse's way is no farther from the cheese than
    /// the mouse, so a mouse that loses a move loses the race.
    #[error(
        "found 0 puzzles: a chase can be tricky, or need a surprise, only if the mouse jumps further than the cat"
    )]
    NeverTricky,
    #[error("a {0} board has no room for the pieces")]
    Cramped(Size),
    #[error(
        "a {0} board is past the limit for counting surprises: 1024 cells in a chase, 1024 × 1024 in a maze"
    )]
    Uncounted(Size),
    #[error("{0} boards of {1} would pass a file's limit of 256 MiB; ask for fewer")]
    TooLarge(usize, Size),
}

impl Goal {
    /// Whether the search uses all its time.
    pub fn is_a_record(self) -> bool {
        matches!(self, Self::Longest | Self::Hardest)
    }
}

impl Request {
    pub fn new(game: Kind) -> Self {
        Self {
            game,
            size: Size::new(8, 8),
            count: 20,
            seed: 1,
            goal: Goal::Any,
            min_plies: 1,
            min_surprises: 0,
            unique: false,
            tricky: false,
            time_limit: None,
            cat_jump: None,
            mouse_jump: None,
            turn_limit: None,
            loops: false,
            origin: None,
        }
    }

    pub fn is_by_surprises(&self) -> bool {
        self.min_surprises > 0 || matches!(self.goal, Goal::RisingTo(_) | Goal::Hardest)
    }

    /// About the most memory that the search takes, with a board on each thread.
    pub fn solving_bytes(&self) -> usize {
        let board = Board::empty(self.size);
        Puzzle::blank(self.game).with_board(board).solving_bytes() * rayon::current_num_threads()
    }

    pub(super) fn time(&self) -> Option<Duration> {
        self.time_limit
            .or(self.goal.is_a_record().then_some(USUAL_TIME))
    }

    pub fn check(&self) -> Result<(), Refusal> {
        let figures = [
            (limits::CAT_JUMP, self.cat_jump),
            (limits::MOUSE_JUMP, self.mouse_jump),
            (limits::TURN_LIMIT, self.turn_limit),
        ];
        for (limit, figure) in figures {
            limit.check(figure.unwrap_or(limit.min))?;
        }
        if !(1..=limits::PUZZLES).contains(&self.count) {
            return Err(Refusal::Count);
        }
        let rules = self.origin.as_ref().map(|origin| origin.arena.rules);
        let cat = rules
            .map(|rules| rules.cat_jump)
            .or(self.cat_jump)
            .unwrap_or(limits::CAT_JUMP.min);
        let mouse = rules
            .map(|rules| rules.mouse_jump)
            .or(self.mouse_jump)
            .unwrap_or(limits::MOUSE_JUMP.max);
        let is_chase = self.game == Kind::Chase;
        if is_chase && (self.tricky || self.min_surprises > 0) && cat >= mouse {
            return Err(Refusal::NeverTricky);
        }
        let Some(side) = self.game.game().side_limit else {
            return Ok(());
        };
        side.check(self.size.rows).and(side.check(self.size.cols))?;
        let can_count = if is_chase {
            surprises::can_count(self.size)
        } else {
            self.size.area() <= crate::games::maze::surprises::MOST_CELLS
        };
        if self.size.area() < self.game.game().pieces.len() {
            Err(Refusal::Cramped(self.size))
        } else if self.is_by_surprises() && !can_count {
            Err(Refusal::Uncounted(self.size))
        } else if self.count * self.size.area() > limits::FILE_BYTES / 100 * 99 {
            Err(Refusal::TooLarge(self.count, self.size))
        } else {
            Ok(())
        }
    }
}
