//! A run of moves from a position, and where it ends up.

use super::game::{Move, Side, Value};
use super::position::Position;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet};

#[derive(Clone, Debug)]
pub struct Line {
    pub from: Position,
    pub moves: Vec<Move>,
    pub end: Position,
    /// In a maze, the cells of the line. Drawing them costs what is visible, however long it is.
    pub trail: Option<CellSet>,
}

impl Line {
    /// The moves must be legal.
    pub fn new(from: Position, moves: Vec<Move>) -> Self {
        let trail = (from.game().is_plain_walk && !moves.is_empty()).then(|| {
            let cells = moves
                .iter()
                .filter_map(|play| play.cell())
                .chain(from.cell_of(Side::First));
            CellSet::from_cells(from.situation().board_size(), cells)
        });
        Self {
            end: from.after(&moves),
            from,
            moves,
            trail,
        }
    }

    /// Best play, with all that it takes to put it in words.
    pub fn best(from: Position, control: &Control) -> Result<Self, Cancelled> {
        Self::opening_with(from, &[], control)
    }

    /// Some moves, as far as they are legal, and then best play.
    pub fn opening_with(
        from: Position,
        opening: &[Move],
        control: &Control,
    ) -> Result<Self, Cancelled> {
        from.find_obstacles(control)?;
        let (mut end, mut moves) = (from.clone(), Vec::new());
        for &play in opening {
            let Some(next) = end.play(play) else { break };
            end = next;
            moves.push(play);
        }
        moves.extend(end.trace_best_line(control)?);
        Ok(Self::new(from, moves))
    }

    /// Whether it ends as best play would, and as soon.
    pub fn keeps_the_value(&self) -> bool {
        let (before, after) = (self.from.value(), self.end.value());
        before.winner() == after.winner()
            && before
                .plies()
                .is_none_or(|plies| after.plies() == Some(0) && plies as usize == self.moves.len())
    }

    /// Each move, with the position that it is played in.
    pub fn steps(&self) -> impl Iterator<Item = (Position, Move)> {
        self.from.steps(self.moves.iter().copied())
    }

    /// If the line ends in a blockade, the cells that the cat stands on as it goes round.
    pub fn blockade(&self) -> Option<Vec<Cell>> {
        if self.end.value() != Value::OnTime
            || self.end.to_move().is_none()
            || self.from.game().is_solitaire
            || self.from.obstacle().is_some()
        {
            return None;
        }
        let place = |position: &Position| position.situation().key();
        let circle = self
            .steps()
            .map(|(position, _)| position)
            .skip_while(|position| place(position) != place(&self.end));
        let mut posts: Vec<_> = circle
            .filter_map(|position| position.cell_of(Side::Second))
            .collect();
        posts.sort_unstable();
        posts.dedup();
        (!posts.is_empty()).then_some(posts)
    }
}
