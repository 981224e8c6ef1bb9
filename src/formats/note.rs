//! What a reader has to say: a remark, or a question with what would settle it.

use crate::games::Kind;

/// A setting that changes a reading. Each front end has its own words for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    Game,
    Jumps {
        cat: bool,
        mouse: bool,
    },
    Ends {
        start: bool,
        goal: bool,
    },
    /// Name the symbols that are wall, such as these.
    Wall(String),
    /// Name the wall of a grid of 0 and 1, and its ends.
    Digits,
    /// Give the marks their roles, and say whether the walls stand between rooms.
    Rooms,
    /// Give each of these marks its role.
    Symbols(Vec<String>),
    /// Count the cells of the grid that was fitted to a picture.
    Fit,
    /// Say whether the mouse needs any cheese or all.
    Cheeses,
    /// Say whether this symbol is ice or floor.
    Roll(String),
    /// Name the game, to solve it as it was read.
    Accept(Kind),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub remedy: Option<Remedy>,
    /// It could change the answer, so there is none until it is settled.
    pub is_question: bool,
}

impl Note {
    /// Something that was left out, and cannot change the answer.
    pub fn remark(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            remedy: None,
            is_question: false,
        }
    }

    pub fn question(text: impl Into<String>, remedy: Remedy) -> Self {
        Self {
            text: text.into(),
            remedy: Some(remedy),
            is_question: true,
        }
    }
}

impl Remedy {
    pub const BOTH_ENDS: Self = Self::Ends {
        start: true,
        goal: true,
    };
}
