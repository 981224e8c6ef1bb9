//! Who wins the games that are like this one.

use std::ops::RangeInclusive;

use super::rules::Numbers;
use super::subsets::Detail;
use super::table::NumbersTable;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, Grid, Size};
use crate::base::limits;
use crate::games::maps::{ValueMap, fill};
use crate::solver::game::{Side, Status, Value};
use crate::solver::rules::Rules;
use crate::solver::table::{Extent, Table};

/// The map has a row for each highest number and a column for each target, from 1.
pub const NUMBERS: Size = Size::new(20, 210);

const MOST_QUICK_CARDS: usize = 24;

/// Of a usual game of the map, whose plies are not counted.
const SOLVING_BYTES: usize = 1 << 14;

/// An answer about the game that each cell stands for.
fn map_of<T: Copy + Send>(
    size: Size,
    game: impl Fn(Cell) -> Numbers + Sync,
    answer: impl Fn(&NumbersTable) -> T + Sync,
    control: &Control,
    show: impl FnMut(&Grid<Option<T>>),
) -> Result<Grid<Option<T>>, Cancelled> {
    fill(
        size,
        &Vec::from_iter(size.cells()),
        SOLVING_BYTES,
        control,
        show,
        |cell| {
            let game = game(cell);
            if game.pool.is_empty() || game.pool.len() > limits::POOL_SIZE.max.into() {
                return Ok(None);
            }
            let table =
                NumbersTable::new(game.into(), Detail::Winners, Extent::Whole, &control.part())?;
            Ok(Some(answer(&table)))
        },
    )
}

fn value(table: &NumbersTable) -> Value {
    table.value(table.rules().start(), 0)
}

fn winning_openings(table: &NumbersTable) -> u64 {
    let (rules, mut count) = (table.rules(), 0);
    if value(table).winner() == Some(Side::First)
        && rules.status(rules.start(), 0) == Status::ToMove(Side::First)
    {
        rules.for_each_move(rules.start(), |play| {
            count += u64::from(
                table.value(rules.play(rules.start(), play), 1).winner() == Some(Side::First),
            );
        });
    }
    count
}

/// Who wins with the numbers from 1 to each highest number and each target, under `rules`' other rules.
pub fn winners(
    rules: &Numbers,
    control: &Control,
    show: impl FnMut(&ValueMap),
) -> Result<ValueMap, Cancelled> {
    let game_at = |cell| numbers_at(rules, cell);
    map_of(NUMBERS, game_at, value, control, show)
}

/// Whether a solve for each target and each card takes a moment, and not minutes.
pub fn is_quick(game: &Numbers) -> bool {
    !game.pool.is_empty() && (game.reuse || game.pool.len() <= MOST_QUICK_CARDS)
}

/// Every target that the cards can reach, or of very many the hundreds around the game's own.
pub fn targets(game: &Numbers) -> RangeInclusive<u16> {
    let (page, highest) = if game.reuse {
        (100, limits::TARGET.max)
    } else {
        (600, game.sum().max(1) as u16)
    };
    let first = (game.target.clamp(1, highest) - 1) / page * page + 1;
    first..=(first + page - 1).min(highest)
}

/// One row, with a column for each of the [`targets`]: who wins, and how many openings do.
pub fn by_target(
    game: &Numbers,
    control: &Control,
    show: impl FnMut(&Grid<Option<(Value, u64)>>),
) -> Result<Grid<Option<(Value, u64)>>, Cancelled> {
    let targets = targets(game);
    let with_target = |cell: Cell| Numbers {
        target: targets.start() + cell.col,
        ..game.clone()
    };
    let size = Size::new(1, targets.len() as u16);
    let answer = |table: &NumbersTable| (value(table), winning_openings(table));
    map_of(size, with_target, answer, control, show)
}

/// A column for each card. The first row is without it, and the second has another like it.
pub fn by_card(
    game: &Numbers,
    control: &Control,
    show: impl FnMut(&ValueMap),
) -> Result<ValueMap, Cancelled> {
    let size = Size::new(2, game.pool.len() as u16);
    let game_at = |cell| with_card_changed(game, cell);
    map_of(size, game_at, value, control, show)
}

/// The game that a cell of [`by_card`] stands for.
pub fn with_card_changed(game: &Numbers, cell: Cell) -> Numbers {
    let (mut changed, index) = (game.clone(), usize::from(cell.col));
    if cell.row == 0 {
        changed.pool.remove(index);
    } else {
        changed.pool.insert(index, game.pool[index]);
    }
    changed
}

/// The game that a cell of the numbers map stands for.
pub fn numbers_at(rules: &Numbers, cell: Cell) -> Numbers {
    Numbers {
        pool: (1..=cell.row + 1).collect(),
        target: cell.col + 1,
        ..rules.clone()
    }
}
