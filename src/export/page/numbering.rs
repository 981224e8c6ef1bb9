//! Moves, placings and paths as the numbers that `assets/page/types.d.ts` describes.

use crate::base::grid::{Cell, Size};
use crate::board::placing::{Beat, Placing};
use crate::board::{MOST_CATS, Piece};
use crate::solver::game::Move;

pub fn of_move(play: Move, size: Size) -> usize {
    match play {
        Move::To(cell) => size.index_of(cell),
        Move::Pick(number) => number.into(),
    }
}

/// The mouse, each cat, the cheeses and the gates.
pub const PLACING: usize = MOST_CATS + 3;

pub fn of_placing(placing: Placing, size: Size) -> [isize; PLACING] {
    let number = |cell: Option<Cell>| cell.map_or(-1, |cell| size.index_of(cell) as isize);
    let mut numbers = [number(placing.mouse); PLACING];
    numbers[1..=MOST_CATS].copy_from_slice(&placing.cats.map(number));
    numbers[MOST_CATS + 1..].copy_from_slice(&[placing.eaten as isize, placing.turned.into()]);
    numbers
}

pub fn of_beats(beats: &[Beat], size: Size) -> Vec<Vec<isize>> {
    let numbers = |beat: &Beat| {
        let mut numbers = of_placing(beat.after, size).to_vec();
        for hop in &beat.hops {
            numbers.push(if let Piece::Cat(index) = hop.piece {
                index as isize + 1
            } else {
                0
            });
            numbers.extend([hop.from, hop.stop, hop.rest].map(|cell| size.index_of(cell) as isize));
        }
        numbers
    };
    beats.iter().map(numbers).collect()
}
