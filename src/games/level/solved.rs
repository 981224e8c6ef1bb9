//! A solved board with parts. This is where its solver is chosen.

use std::sync::{Arc, OnceLock};

use super::Level;
use super::matrices::Matrices;
use super::rules::LevelRules;
use super::state::State;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::CellSet;
use crate::base::limits;
use crate::board::parts::{Mind, Part};
use crate::solver::error::{SolveError, unless_too_large};
use crate::solver::game::{Side, Value};
use crate::solver::graph::Graph;
use crate::solver::rules::Rules;
use crate::solver::table::Extent;

/// Copies share the values.
#[derive(Clone)]
pub struct LevelTable(Arc<Solved>);

struct Solved {
    rules: Arc<LevelRules>,
    values: Values,
    /// The same board with no cat, once a job has solved it. That can be far larger than the chase.
    alone: OnceLock<Graph<LevelRules>>,
    /// Where a mouse that is cut off from the start could come to rest, once a job has found that.
    reach: OnceLock<CellSet>,
}

pub enum Values {
    Matrices(Matrices),
    Graph(Graph<LevelRules>),
}

impl LevelTable {
    /// About the most memory that a board takes to solve and rate.
    pub fn bytes(level: &Level) -> usize {
        let Level {
            ref board,
            mouse_jump,
            needs_all,
            ..
        } = *level;
        let (area, side) = (board.size().area(), usize::from(board.size().longer_side()));
        let cheeses = if needs_all {
            (1 << board.cheeses.len().min(16)) - 1
        } else {
            1
        };
        let phases = cheeses << u8::from(board.has(Part::Gate));
        // A clockwork cat is taken to add only a few rows' worth of places, as it soon falls in line.
        let cats = board.cats.iter().map(|cat| {
            if cat.mind == Mind::Clever {
                2 * area
            } else {
                area.min(2 * side)
            }
        });
        if let [cat] = board.cats[..]
            && cat.mind == Mind::Clever
            && let Some(positions) = Matrices::positions(area, phases)
        {
            return 4 * positions;
        }
        let positions = cats
            .fold(phases * area, usize::saturating_mul)
            .min(limits::POSITIONS);
        let jump = board
            .cats
            .iter()
            .map(|cat| cat.jump)
            .fold(mouse_jump, u16::max);
        90 * positions + 5 * ((1 + 4 * usize::from(jump)) * positions).min(limits::MOVES)
    }

    pub fn values(&self) -> &Values {
        &self.0.values
    }

    /// The values of the board with no cat, if they have been [worked out](Self::solve_alone).
    pub fn alone(&self) -> Option<&Graph<LevelRules>> {
        match self.values() {
            Values::Graph(graph) if self.rules().cats.is_empty() => Some(graph),
            _ => self.0.alone.get(),
        }
    }

    /// Gives up past so many moves.
    pub(super) fn solve_alone(
        &self,
        most_moves: usize,
        control: &Control,
    ) -> Result<(), Cancelled> {
        if self.alone().is_some() {
            return Ok(());
        }
        let rules = self.rules();
        // A cat may turn the gates, so the mouse alone cannot reach all that it may be asked about.
        let solve = |starts: &mut dyn Iterator<Item = State>| {
            let (rules, starts) = (rules.without_cats().into(), starts.map(State::alone));
            unless_too_large(Graph::solve_within(most_moves, rules, starts, control))
        };
        let in_phase = |phase| {
            let start = rules.start_in(phase);
            let places = rules.terrain.places();
            places.map(move |mouse| start.with_mouse(mouse))
        };
        let alone = match self.values() {
            Values::Graph(graph) => solve(&mut graph.states().filter(|state| !state.is_caught()))?,
            Values::Matrices(_) => solve(&mut (0..rules.phases()).flat_map(in_phase))?,
        };
        if let Some(alone) = alone {
            self.0.alone.get_or_init(|| alone);
        }
        Ok(())
    }

    pub(super) fn reach(&self) -> &OnceLock<CellSet> {
        &self.0.reach
    }

    /// The fewest moves to a win with no cat about, once that has been [worked out](Self::solve_alone).
    #[inline]
    pub fn distance(&self, state: State) -> Option<u32> {
        match self.alone()?.win(state.alone())? {
            (Side::First, moves) => Some(moves),
            (Side::Second, _) => None,
        }
    }

    pub fn new(
        rules: Arc<LevelRules>,
        extent: Extent,
        control: &Control,
    ) -> Result<Self, SolveError> {
        let values = if Matrices::suit(&rules) {
            let mut wanted = Vec::new();
            match extent {
                Extent::Start => wanted.push(rules.start),
                Extent::Opening => {
                    wanted.push(rules.start);
                    rules.for_each_move(rules.start, |play| {
                        wanted.push(rules.play(rules.start, play))
                    });
                    wanted.retain(|&state| rules.ending(state).is_none());
                }
                Extent::Whole | Extent::Starts(_) | Extent::FirstWins => {}
            }
            Values::Matrices(Matrices::solve(&rules, &wanted, control)?)
        } else {
            let mut starts = vec![rules.start];
            if let Extent::Starts(piece) = extent {
                let places = rules
                    .terrain
                    .places()
                    .filter(|&place| rules.terrain.lets_in(piece.into(), place));
                starts
                    .extend(places.map(|place| rules.start_with(piece, rules.terrain[place].cell)));
            }
            Values::Graph(Graph::solve(Arc::clone(&rules), starts, control)?)
        };
        Ok(Self(Arc::new(Solved {
            rules,
            values,
            alone: OnceLock::new(),
            reach: OnceLock::new(),
        })))
    }

    pub fn rules(&self) -> &LevelRules {
        &self.0.rules
    }

    /// With no clock.
    pub fn value_of(&self, state: State) -> Value {
        let rules = self.rules();
        if let Some(winner) = rules.ending(state).and_then(|ending| ending.winner()) {
            return Value::Wins(winner, 0);
        }
        let win = match self.values() {
            _ if rules.cats.is_empty() => {
                return self
                    .distance(state)
                    .map_or(Value::Unreachable, |moves| Value::Wins(Side::First, moves));
            }
            Values::Matrices(matrices) => matrices.win(rules, state),
            Values::Graph(graph) if rules.has_clever_cat() => graph.win(state),
            Values::Graph(_) if state.mover == Side::Second => {
                return self.value_of(rules.after_clockwork(state)).a_ply_earlier();
            }
            // The graph counts turns. The mouse wins with the first ply of its last, and is caught with the second.
            Values::Graph(graph) => graph
                .win(state)
                .map(|(winner, turns)| (winner, 2 * turns - u32::from(winner == Side::First))),
        };
        win.map_or(Value::OnTime, |(winner, plies)| Value::Wins(winner, plies))
    }
}
