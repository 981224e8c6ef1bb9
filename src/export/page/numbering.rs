//! Moves, placings and paths as the numbers that `assets/page/types.d.ts` describes.

use crate::base::grid::{Cell, Size};
use crate::board::placing::{Beat, Crate, Placing};
use crate::board::{MOST_CATS, Piece};
use crate::solver::game::Move;

pub fn of_move(play: Move, size: Size) -> usize {
    match play {
        Move::To(cell) => size.index_of(cell),
        Move::Pick(number) => number.into(),
    }
}

pub fn of_placing(placing: Placing, size: Size) -> Vec<isize> {
    let number = |cell: Option<Cell>| cell.map_or(-1, |cell| size.index_of(cell) as isize);
    let mut numbers = vec![number(placing.mouse)];
    numbers.extend(placing.cats.map(number));
    numbers.extend([placing.eaten as isize, placing.turned.into()]);
    for Crate { cell, is_sunk } in placing.crates {
        numbers.push((size.index_of(cell) + usize::from(is_sunk) * size.area()) as isize);
    }
    numbers
}

pub fn of_beats(beats: &[Beat], size: Size) -> Vec<Vec<isize>> {
    let numbers = |beat: &Beat| {
        let mut numbers = of_placing(beat.after, size);
        for hop in &beat.hops {
            numbers.push(match hop.piece {
                Piece::Mouse | Piece::Cheese => 0,
                Piece::Cat(index) => index as isize + 1,
                Piece::Crate => MOST_CATS as isize + 1,
            });
            numbers.extend([hop.from, hop.stop, hop.rest].map(|cell| size.index_of(cell) as isize));
        }
        numbers
    };
    beats.iter().map(numbers).collect()
}
