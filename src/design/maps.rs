//! The value of a puzzle after each of a family of small changes.

use rayon::prelude::*;

use crate::board::Piece;
use crate::control::{Cancelled, Control};
use crate::game::{Game, Value};
use crate::games::chase::{self, Arena, Extent, RuleSet, State};
use crate::games::numbers::{self, Detail, Numbers};
use crate::grid::{Cell, Grid, Size};

/// `None` where the change makes no sense, or has not been solved yet.
pub type ValueMap = Grid<Option<Value>>;

/// The jumps map has a row for each cat jump and a column for each mouse jump, from 1.
pub const JUMPS: Size = Size::new(8, 8);
/// The numbers map has a row for each highest number and a column for each target, from 1.
pub const NUMBERS: Size = Size::new(20, 210);

/// What differs from one cell of a map to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// This piece starts in the cell.
    Start(Piece),
    /// The cell's wall is added or removed.
    Wall,
    Jumps,
}

/// Maps a chase, and `shows` the map each time that it has grown.
pub fn chase(
    arena: &Arena,
    change: Change,
    control: &Control,
    show: impl FnMut(&ValueMap),
) -> Result<ValueMap, Cancelled> {
    let size = arena.walls.size();
    let is_free = |cell: Cell, own: Cell| !arena.walls.contains(cell) && (cell == own || !arena.has_piece(cell));
    // What is near the mouse matters most, so it is solved first.
    let near_first = |keep: &dyn Fn(Cell) -> bool| {
        let mut cells: Vec<_> = size.cells().filter(|&cell| keep(cell)).collect();
        cells.sort_by_key(|cell| cell.steps_from(arena.mouse));
        cells
    };
    let verdict = |changed: Arena| chase::Table::verdict(changed, &control.part());
    // A batch is one solve for each thread on the largest boards, and a whole map on small ones.
    let batch = rayon::current_num_threads().min(8) * (1 << 18) / size.area().pow(2).clamp(1, 1 << 18);

    match change {
        Change::Start(piece @ (Piece::Mouse | Piece::Cat)) => {
            let table = chase::Table::solve(arena.clone(), Extent::Whole, control)?;
            let value = |cell| match piece {
                Piece::Mouse => is_free(cell, arena.mouse).then(|| State { mouse: cell, ..arena.start() }),
                _ => is_free(cell, arena.cat).then(|| State { cat: cell, ..arena.start() }),
            };
            Ok(Grid::from_fn(size, |cell| value(cell).map(|state| table.value(state, 0))))
        }
        Change::Start(Piece::Cheese) => {
            let cells = near_first(&|cell| is_free(cell, arena.cheese));
            fill(size, &cells, batch, control, show, |cheese| verdict(Arena { cheese, ..arena.clone() }))
        }
        Change::Wall => fill(size, &near_first(&|cell| !arena.has_piece(cell)), batch, control, show, |cell| {
            let mut changed = arena.clone();
            changed.walls.toggle(cell);
            verdict(changed)
        }),
        Change::Jumps => fill(JUMPS, &Vec::from_iter(JUMPS.cells()), batch, control, show, |cell| {
            let rules = RuleSet { cat_jump: cell.row + 1, mouse_jump: cell.col + 1, ..arena.rules };
            verdict(Arena { rules, ..arena.clone() })
        }),
    }
}

/// Who wins with the numbers from 1 to each highest number and each target, under `rules`' other rules.
pub fn numbers(rules: &Numbers, control: &Control, show: impl FnMut(&ValueMap)) -> Result<ValueMap, Cancelled> {
    fill(NUMBERS, &Vec::from_iter(NUMBERS.cells()), NUMBERS.cols.into(), control, show, |cell| {
        let table = numbers::Table::solve(numbers_at(rules, cell), Detail::Winners, &control.part())?;
        Ok(table.value(table.start(), 0))
    })
}

/// The game that a cell of the numbers map stands for.
pub fn numbers_at(rules: &Numbers, cell: Cell) -> Numbers {
    Numbers { pool: (1..=cell.row + 1).collect(), target: cell.col + 1, ..rules.clone() }
}

pub(super) fn fill(
    size: Size,
    cells: &[Cell],
    batch: usize,
    control: &Control,
    mut show: impl FnMut(&ValueMap),
    solve: impl Fn(Cell) -> Result<Value, Cancelled> + Sync,
) -> Result<ValueMap, Cancelled> {
    let mut map = Grid::filled(size, None);
    for (index, cells_now) in cells.chunks(batch).enumerate() {
        control.report(index * batch, cells.len())?;
        let values: Vec<_> = cells_now.par_iter().map(|&cell| solve(cell)).collect::<Result<_, _>>()?;
        cells_now.iter().zip(values).for_each(|(&cell, value)| map[cell] = Some(value));
        show(&map);
    }
    Ok(map)
}
