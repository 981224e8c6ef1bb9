//! A pack: the puzzles of one file, each with its words.
//!
//! A [`Pack`] has a title, an author and a list of entries. An [`Entry`] is a puzzle with its title, its notes and
//! its [`lesson`], which is a tree of moves with comments.

pub mod lesson;

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use lesson::{Lesson, LessonError};

use crate::base::grid::{Cell, CellSet};
use crate::base::limits::{self, SetupError};
use crate::base::text;
use crate::games::puzzle::Puzzle;

/// All that a saved file holds. Two packs are equal if their files would be.
#[derive(Clone, Debug, Default, Eq)]
#[non_exhaustive]
pub struct Pack {
    /// May be empty.
    pub title: String,
    /// May be empty.
    pub author: String,
    /// The puzzles, in order.
    pub entries: Vec<Entry>,
    pub(crate) warnings: Vec<Warning>,
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title && self.author == other.author && self.entries == other.entries
    }
}

/// Something that was passed over in reading a puzzle. The message names the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) puzzle: usize,
    pub(crate) text: String,
}

impl Warning {
    /// Which of the pack's puzzles it is about, counted from zero.
    pub fn puzzle(&self) -> usize {
        self.puzzle
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Pack {
    /// A pack with no title and no author.
    pub fn new(entries: impl Into<Vec<Entry>>) -> Self {
        Self {
            entries: entries.into(),
            ..Self::default()
        }
    }

    /// If the pack was read, the warnings that the commands would print.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(crate) fn credits(&self) -> Credits {
        Credits {
            title: self.title.clone(),
            author: self.author.clone(),
        }
    }
}

/// What a pack says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credits {
    pub title: String,
    pub author: String,
}

impl Credits {
    pub fn is_empty(&self) -> bool {
        self.title.is_empty() && self.author.is_empty()
    }

    /// Takes from another pack what this one lacks.
    pub fn fill_from(&mut self, other: &Self) {
        for (own, theirs) in [
            (&mut self.title, &other.title),
            (&mut self.author, &other.author),
        ] {
            if own.is_empty() {
                own.clone_from(theirs);
            }
        }
    }

    /// What another pack loses when its puzzles join this one: "its title “Week two”".
    pub fn loss_of(&self, other: &Self) -> Option<String> {
        let parts = [
            ("title", &self.title, &other.title),
            ("author", &self.author, &other.author),
        ];
        let lost = parts
            .into_iter()
            .filter(|(_, own, theirs)| !theirs.is_empty() && own != theirs);
        let words = text::list(
            lost.map(|(name, _, theirs)| format!("its {name} “{}”", text::excerpt(theirs, 60))),
        );
        (!words.is_empty()).then_some(words)
    }
}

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
    pub(crate) lesson: Arc<Lesson>,
    pub(crate) locks: Locks,
    /// The cells on which the designer wants the mouse to end its moves. They need not be legal, nor on the board.
    pub(crate) pinned: Arc<[Cell]>,
}

/// Only [`Entry::locked`] reads these, and only on a board that they fit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Locks(Option<CellSet>);

static NO_LESSON: LazyLock<Arc<Lesson>> = LazyLock::new(Arc::default);

impl Entry {
    /// An entry with no notes.
    pub fn new(title: impl Into<String>, puzzle: impl Into<Puzzle>) -> Self {
        Self {
            title: title.into(),
            notes: String::new(),
            puzzle: puzzle.into(),
            lesson: Arc::clone(&NO_LESSON),
            locks: Locks::default(),
            pinned: Arc::default(),
        }
    }

    /// Its lesson, as the text that a saved file has. Empty if it has none.
    pub fn lesson(&self) -> String {
        self.lesson.to_string()
    }

    /// Replaces its lesson with one in the form that [`Entry::lesson`] gives. Its moves need not be legal.
    ///
    /// # Errors
    /// If the text is malformed, or past the limits of a lesson.
    pub fn set_lesson(&mut self, text: &str) -> Result<(), LessonError> {
        self.lesson = Arc::new(text.parse()?);
        Ok(())
    }

    /// Its pinned line: the cells on which its designer wants the mouse to end its moves. Empty if it has none.
    pub fn pinned(&self) -> &[Cell] {
        &self.pinned
    }

    /// Replaces its pinned line. The moves need not be legal.
    ///
    /// # Errors
    /// If there are more than 60,000, or any in a number game.
    pub fn set_pinned(&mut self, cells: Vec<Cell>) -> Result<(), SetupError> {
        limits::PINNED.check(cells.len())?;
        if !cells.is_empty() && self.puzzle.board().is_none() {
            return Err(SetupError::conflict("a number game has no pinned line"));
        }
        self.pinned = cells.into();
        Ok(())
    }

    /// The cells that the searches for a changed board leave alone, if there are any.
    pub(crate) fn locked(&self) -> Option<&CellSet> {
        let size = self.puzzle.board()?.size();
        self.locks.0.as_ref().filter(|cells| cells.size() == size)
    }

    pub(crate) fn set_locked(&mut self, cells: CellSet) {
        self.locks.0 = cells.first().map(|_| cells);
        self.locks.0 = self.locked().cloned();
    }

    /// The title, or something to call a puzzle that has none.
    pub(crate) fn name(&self) -> Cow<'_, str> {
        if self.title.trim().is_empty() {
            format!("Untitled {}", self.puzzle.game().noun).into()
        } else {
            self.title.as_str().into()
        }
    }
}
