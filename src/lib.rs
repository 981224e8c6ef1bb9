//! Exact solvers for three small games, and the files that their puzzles are kept in.
//!
//! Build a [`Chase`], a [`Maze`] or a game of [`Numbers`], or [`read`] some from text. Solving a
//! [`Puzzle`] gives its starting [`Position`], which knows its value, the value of every move and
//! the best line. [`write_file`] saves a pack of puzzles for the editor.
//!
//! ```
//! use pounce::{Chase, Entry, Pack, Puzzle, Side, Value};
//!
//! let rows = ["####F", "#C...", "M...."];
//! let puzzle = Puzzle::from(Chase::new(&rows, 1, 2)?);
//!
//! let start = puzzle.solve()?;
//! assert_eq!(start.value(), Value::Wins(Side::First, 5));
//! assert_eq!(start.moves()[0].play.to_string(), "c3");
//! assert_eq!(start.best_line().len(), 5);
//!
//! let pack = Pack::new([Entry::new("A close race", puzzle)]);
//! assert_eq!(pounce::read(pounce::write(&pack), &Default::default())?, pack);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `gui` adds the editor to the `pounce` program. The library is the same
//! without it.

// A few queries of the lower layers have the editor as their only caller.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod base;
mod board;
mod checker;
mod cli;
mod design;
#[cfg(feature = "gui")]
mod editor;
mod explain;
mod export;
mod formats;
mod games;
mod pack;
mod picture;
mod solver;
#[cfg(test)]
mod testing;
#[cfg(feature = "gui")]
mod ui;

pub use base::grid::Cell;
pub use base::limits::SetupError;
pub use board::parts::Mind;
pub use formats::{ErrorKind, ReadError, ReadOptions, read, read_file, write, write_file};
pub use games::Kind;
pub use games::fronts::{Chase, Maze};
pub use games::numbers::{Numbers, Overshoot};
pub use games::puzzle::Puzzle;
pub use games::setup::Incomplete;
pub use pack::lesson::LessonError;
pub use pack::{Entry, Pack, Warning};
pub use solver::game::{Choice, Move, Side, Value};
pub use solver::position::Position;

/// What the package's own program and benchmarks need. It is no part of the library's interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::{command, main};
    #[cfg(feature = "gui")]
    pub use crate::ui::bare_app;

    /// Each call weighs a board once, as the search for a record does.
    pub fn forward_searching(chase: &crate::Chase) -> impl FnMut() -> Option<u32> + use<> {
        let rules = chase.level.rules().expect("a finished chase");
        let mut search = crate::games::level::forward_search::ForwardSearch::default();
        let control = crate::base::control::Control::default();
        move || {
            search
                .shortest_win(&rules, &control)
                .expect("a small board")
        }
    }
}
