//! One side's moves, as links between the rows of its matrix.

use super::bits::Shape;
use crate::board::Piece;
use crate::board::parts::Part;
use crate::games::level::rules::LevelRules;
use crate::games::level::state::State;
use crate::solver::game::Side;

pub struct Moves {
    forward: Lists,
    back: Lists,
    /// The rows from which the mouse can eat its last cheese. Those moves lead to no row.
    pub finishing: Vec<u32>,
}

/// A list of rows for each row.
struct Lists {
    /// Where each list starts, and after them where the last one ends.
    starts: Vec<u32>,
    rows: Vec<u32>,
}

impl Lists {
    #[inline(always)]
    fn get(&self, row: usize) -> &[u32] {
        &self.rows[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    fn reversed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        for &to in &self.rows {
            starts[to as usize] += 1;
        }
        for row in 1..starts.len() {
            starts[row] += starts[row - 1];
        }
        let mut rows = vec![0; self.rows.len()];
        for from in 0..starts.len() - 1 {
            for &to in self.get(from) {
                starts[to as usize] -= 1;
                rows[starts[to as usize] as usize] = from as u32;
            }
        }
        Self { starts, rows }
    }
}

impl Moves {
    pub fn new(rules: &LevelRules, mover: Side, shape: Shape) -> Self {
        let piece = if mover == Side::First {
            Piece::Mouse
        } else {
            Piece::CAT
        };
        let mut forward = Lists {
            starts: vec![0],
            rows: Vec::with_capacity(8 * shape.rows()),
        };
        let mut finishing = Vec::new();
        for row in 0..shape.rows() {
            let (phase, place) = shape.split(row);
            if rules.terrain.places().contains(&place) && rules.terrain.lets_in(piece, place) {
                // Only the mover's place is looked at.
                let mut state = State {
                    mouse: place,
                    mover,
                    ..rules.start_in(phase)
                };
                state.cats[0] = place;
                rules.for_each_hop(state, |hop| {
                    // To stay is always better than to fall.
                    if rules.terrain[hop.rest].is(Part::Pit) {
                        return;
                    }
                    let next = match mover {
                        Side::First => rules.after_mouse(state, hop.rest),
                        Side::Second => State {
                            turned: state.turned != rules.presses_key(place, hop.rest),
                            ..state
                        },
                    };
                    if next.cheeses == 0 {
                        finishing.push(row as u32);
                    } else {
                        forward
                            .rows
                            .push(shape.row(rules.phase(next), hop.rest) as u32);
                    }
                });
            }
            forward.starts.push(forward.rows.len() as u32);
        }
        Self {
            back: forward.reversed(),
            forward,
            finishing,
        }
    }

    /// The rows that the moves from a row lead to.
    #[inline(always)]
    pub fn from(&self, row: usize) -> &[u32] {
        self.forward.get(row)
    }

    /// The rows from which a move leads to a row.
    #[inline(always)]
    pub fn to(&self, row: usize) -> &[u32] {
        self.back.get(row)
    }
}
