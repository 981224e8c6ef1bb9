//! How files list a board's gates.

use crate::base::grid::Edge;
use crate::board::Board;
use crate::board::parts::Part;

/// Gates that all start alike are one list and a switch. The ticks of players hang on that text, so it must stay.
pub struct Gates {
    pub listed: Vec<Edge>,
    pub are_open: Option<bool>,
    /// Only beside gates that start shut.
    pub open: Vec<Edge>,
}

impl Gates {
    pub fn of(board: &Board) -> Self {
        let [shut, open] =
            [Part::Gate, Part::OpenGate].map(|part| Vec::from_iter(board.edges_with(part)));
        if shut.is_empty() == open.is_empty() {
            return Self {
                listed: shut,
                are_open: None,
                open,
            };
        }
        Self {
            are_open: Some(shut.is_empty()),
            listed: [shut, open].concat(),
            open: Vec::new(),
        }
    }
}
