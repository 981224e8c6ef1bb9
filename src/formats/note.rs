//! What a reading assumed, and what would settle it.

use crate::base::grid::Cell;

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
    /// Name the symbols that are wall, such as these, with which there is a way through.
    Wall(Option<String>),
    /// Read the drawing as a chase, and give its marks their roles.
    Rooms,
    /// Give a mark its role.
    Symbol,
    /// Go from the top left to this cell, with these symbols as wall.
    Corners {
        wall: String,
        goal: Cell,
    },
    /// Count the cells of the grid that was fitted to a picture.
    Fit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub remedy: Option<Remedy>,
    /// The evidence does not decide, so somebody must before there is an answer.
    pub is_open: bool,
}

impl Note {
    /// Something that was assumed or left out.
    pub fn remark(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            remedy: None,
            is_open: false,
        }
    }

    pub fn guess(text: impl Into<String>, remedy: Remedy) -> Self {
        Self {
            remedy: Some(remedy),
            ..Self::remark(text)
        }
    }

    pub fn open(text: impl Into<String>, remedy: Remedy) -> Self {
        Self {
            is_open: true,
            ..Self::guess(text, remedy)
        }
    }
}
