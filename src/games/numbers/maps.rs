//! Who wins the games that are like this one.

use super::rules::Numbers;
use super::subsets::Detail;
use super::table::NumbersTable;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, Size};
use crate::games::maps::{ValueMap, fill};
use crate::solver::rules::Rules;
use crate::solver::table::{Extent, Table};

/// The map has a row for each highest number and a column for each target, from 1.
pub const NUMBERS: Size = Size::new(20, 210);

/// Of a usual game of the map, whose plies are not counted.
const SOLVING_BYTES: usize = 1 << 14;

/// Who wins with the numbers from 1 to each highest number and each target, under `rules`' other rules.
pub fn winners(
    rules: &Numbers,
    control: &Control,
    show: impl FnMut(&ValueMap),
) -> Result<ValueMap, Cancelled> {
    fill(
        NUMBERS,
        &Vec::from_iter(NUMBERS.cells()),
        SOLVING_BYTES,
        control,
        show,
        |cell| {
            let table = NumbersTable::new(
                numbers_at(rules, cell).into(),
                Detail::Winners,
                Extent::Whole,
                &control.part(),
            )?;
            Ok(Some(table.value(table.rules().start(), 0)))
        },
    )
}

/// The game that a cell of the numbers map stands for.
pub fn numbers_at(rules: &Numbers, cell: Cell) -> Numbers {
    Numbers {
        pool: (1..=cell.row + 1).collect(),
        target: cell.col + 1,
        ..rules.clone()
    }
}
