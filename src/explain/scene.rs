//! Where the mouse can roam while the cats are stuck.

use crate::base::grid::{Cell, CellSet, Direction};
use crate::solver::game::{Move, Side};
use crate::solver::position::Position;
use crate::solver::rules::Situation;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub cells: CellSet,
    /// The ways out of its cells on which a step loses for good.
    pub pitfalls: Vec<(Cell, Direction)>,
}

/// Whether a move of a level goes one cell, changes nothing else, and can be taken back.
pub fn is_walk(from: &Situation, play: Move) -> bool {
    let (Some(here), Some(there)) = (from.cell_of(Side::First), play.cell()) else {
        return false;
    };
    if !from.game().is_solitaire || here.steps_from(there) != 1 {
        return false;
    }
    let (to, back) = (from.without_clock().after_turn(play), Move::To(here));
    let mut rest = to.placing();
    rest.mouse = Some(here);
    rest == from.placing() && to.allows(back) && to.after_turn(back).key() == from.key()
}

impl Scene {
    /// `None` unless the mouse is to move, and has room to roam while clockwork cats stand still.
    pub fn around(position: &Position) -> Option<Self> {
        let game = position.game();
        if !game.is_level() || !game.has_opponent() || position.to_move() != Some(Side::First) {
            return None;
        }
        let start = position.situation().without_clock();
        let is_won =
            |situation: &Situation| position.at(situation.clone()).moves_to_win().is_some();
        let mut scene = Self {
            cells: CellSet::from_cells(start.board_size(), start.cell_of(Side::First)),
            pitfalls: Vec::new(),
        };
        let mut open = vec![start];
        while let Some(here) = open.pop() {
            for way in Direction::ALL {
                let Some(step @ Move::To(cell)) = here.step(way) else {
                    continue;
                };
                let next = here.after_turn(step);
                if !is_won(&next) && is_won(&here) {
                    scene.pitfalls.push((here.cell_of(Side::First)?, way));
                } else if !scene.cells.contains(cell) && is_walk(&here, step) {
                    scene.cells.set(cell, true);
                    open.push(next);
                }
            }
        }
        (scene.cells.len() > 1).then_some(scene)
    }
}
