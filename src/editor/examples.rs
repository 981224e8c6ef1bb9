//! The puzzles that come with the program: those in `saves/`, and a blank one of each game.

use std::sync::LazyLock;

use crate::board::Board;
use crate::formats;
use crate::games::Kind;
use crate::games::chase::Chase;
use crate::games::maze::Maze;
use crate::games::numbers::Numbers;
use crate::grid::{Cell, CellSet, Size};
use crate::puzzle::{Entry, Puzzle};

macro_rules! saves {
    ($($name:literal)*) => { [$(include_str!(concat!("../../saves/", $name, ".ron"))),*] };
}

pub static EXAMPLES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let files = saves!(
        "detour" "close-race" "leapfrog" "blockade" "long-way-round" "longest"
        "small-maze" "walled-off" "labyrinth"
        "race-to-38" "ten-to-eleven" "dudeney-31" "dudeney-22" "race-to-100"
    );
    files
        .into_iter()
        .flat_map(|text| formats::read(text, &Default::default()).expect("a test reads each example"))
        .collect()
});

/// The pack that the editor opens with.
pub fn welcome() -> Vec<Entry> {
    let titles = ["Detour", "Blockade", "Small maze", "Race to 38"];
    EXAMPLES.iter().filter(|entry| titles.contains(&entry.title.as_str())).cloned().collect()
}

/// A puzzle to start from. It is complete, so that it has an answer from the first stroke.
pub fn blank(kind: Kind) -> Entry {
    let board = |side: u16, cat| {
        let size = Size::new(side, side);
        let cheeses = CellSet::from_cells(size, [Cell::new(side - 2, side - 2)]);
        Board { mouse: Some(Cell::new(1, 1)), cat, cheeses, ..Board::empty(size) }
    };
    let puzzle: Puzzle = match kind {
        Kind::Chase => Chase { board: board(8, Some(Cell::new(6, 0))), rules: Default::default() }.into(),
        Kind::Maze => Maze { board: board(12, None) }.into(),
        Kind::Numbers => Numbers::up_to(10, 40).expect("within the limits").into(),
    };
    Entry::new("", puzzle)
}
