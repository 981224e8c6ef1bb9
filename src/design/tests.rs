//! Every map and claim is checked against fresh solves by the reference solvers.

mod generating;
mod intent;
mod maps;

use std::collections::HashSet;

use proptest::prelude::*;

use super::tidy;
use crate::base::control::Control;
use crate::base::grid::Cell;
use crate::board::Board;
use crate::games::chase::reference::{MOUSE, Reference};
use crate::games::chase::{Arena, RuleSet};
use crate::games::level::Level;
use crate::{Chase, Maze, Puzzle, Side, Value, games, testing};

fn reference(arena: &Arena) -> impl Fn(Cell, usize) -> Option<(usize, u32)> + use<> {
    let RuleSet {
        cat_jump,
        mouse_jump,
        ..
    } = arena.rules;
    let table = Reference::solve(
        &Level::from(arena.clone()).board.rows(),
        cat_jump.into(),
        mouse_jump.into(),
    );
    let (cols, cat) = (arena.walls.size().cols, arena.cat);
    move |mouse, mover| {
        table.win(
            [mouse, cat].map(|cell| usize::from(cell.row * cols + cell.col)),
            mover,
        )
    }
}

fn chase_value(arena: &Arena) -> Value {
    let win = reference(arena)(arena.mouse, MOUSE)
        .filter(|&(_, plies)| plies <= arena.rules.turn_limit.into());
    win.map_or(Value::OnTime, |(winner, plies)| {
        Value::Wins(Side::after(winner as u32), plies)
    })
}

fn maze_steps(board: &Board) -> Option<u32> {
    let start = board.mouse.unwrap();
    games::maze::reference::solve(&Level::on(board.clone()).board.rows())[usize::from(start.row)]
        [usize::from(start.col)]
}

fn surprises(arena: &Arena) -> Option<u32> {
    games::chase::reference::surprises(
        &Level::from(arena.clone()).board.rows(),
        arena.rules.cat_jump.into(),
        arena.rules.mouse_jump.into(),
    )
}

proptest! {
    #![proptest_config(testing::cases(25))]

    #[test]
    fn tidying_keeps_the_answer_and_leaves_no_idle_wall(chase in testing::chase(6, 6)) {
        let answer = |puzzle: &Puzzle| {
            let start = puzzle.solve().unwrap();
            (start.value(), HashSet::<_>::from_iter(start.winning_moves()), start.surprises())
        };
        let tidied = tidy::tidy(&chase.clone().into(), &[], &Control::default()).unwrap();
        prop_assert_eq!(answer(&tidied), answer(&chase.into()));
        for wall in tidied.board().unwrap().walls.iter() {
            let mut board = tidied.board().unwrap().clone();
            board.walls.set(wall, false);
            prop_assert_ne!(answer(&tidied.with_board(board)), answer(&tidied));
        }
    }
}
