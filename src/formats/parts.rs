//! What files list beside a board's rows. The saved file and JSON differ only in how they spell these.

use super::keys::Key;
use crate::base::grid::{Cell, Edge};
use crate::base::limits::SetupError;
use crate::board::Cat;
use crate::board::parts::Part;
use crate::games::level::Level;

pub struct Parts {
    pub tiles: Option<Vec<String>>,
    /// The fences, the gates and the open gates, each by its two cells.
    pub edges: [Vec<[Cell; 2]>; 3],
    pub gates_open: Option<bool>,
    pub crates: Vec<Cell>,
    pub needs_all: Option<bool>,
    /// In place of the cat in the rows of a chase.
    pub cats: Option<Vec<Cat>>,
}

pub const EDGES: [(Key, Part); 3] = [
    (Key::Fences, Part::Fence),
    (Key::Gates, Part::Gate),
    (Key::OpenGates, Part::OpenGate),
];

/// An error, and the key whose value it is about.
pub struct Fault(pub Option<Key>, pub SetupError);

impl From<SetupError> for Fault {
    fn from(error: SetupError) -> Self {
        Self(None, error)
    }
}

pub fn about(key: Key) -> impl Fn(SetupError) -> Fault {
    move |error| Fault(Some(key), error)
}

impl Parts {
    pub fn of(level: &Level) -> Self {
        let board = &level.board;
        let [fences, mut gates, mut open] =
            EDGES.map(|(_, part)| Vec::from_iter(board.edges_with(part).map(Edge::cells)));
        // Gates that all start alike are one list and a switch. The ticks of players hang on that text, so it must stay.
        let gates_open = (gates.is_empty() != open.is_empty()).then_some(gates.is_empty());
        if gates_open == Some(true) {
            gates.append(&mut open);
        }
        Self {
            tiles: (!board.tiles.is_empty()).then(|| board.tile_rows()),
            edges: [fences, gates, open],
            gates_open,
            crates: board.crates.iter().copied().collect(),
            needs_all: (!level.is_plain() && board.cheeses.len() > 1).then_some(level.needs_all),
            cats: (level.is_chase() && !level.is_classic()).then(|| board.cats.clone()),
        }
    }

    pub fn add_to(self, mut level: Level) -> Result<Level, Fault> {
        let board = &mut level.board;
        if let Some(rows) = self.tiles {
            board.set_tiles(&rows).map_err(about(Key::Tiles))?;
            board.check().map_err(about(Key::Tiles))?;
        }
        for ((key, part), pairs) in EDGES.into_iter().zip(self.edges) {
            board.add_edges(part, &pairs).map_err(about(key))?;
        }
        if self.gates_open == Some(true) {
            board.set_gates(true);
        }
        if !self.crates.is_empty() {
            board.add_crates(&self.crates).map_err(about(Key::Crates))?;
        }
        level.needs_all = self.needs_all == Some(true);
        match self.cats {
            Some(cats) if level.is_chase() => {
                level.with_listed_cats(cats).map_err(about(Key::Cats))
            }
            _ => Ok(level.checked()?),
        }
    }
}
