//! What keeps the mouse from winning even with no cat about. That takes a second solve, which only a job may start.

use std::sync::OnceLock;

use super::{LevelTable, Values};
use crate::base::control::{Cancelled, Control};
use crate::base::grid::CellSet;
use crate::base::{limits, text};
use crate::games::level::reachable::Reachable;
use crate::games::level::rules::LevelRules;
use crate::games::level::state::{Arrangement, GONE, State};
use crate::games::maps::Map;
use crate::solver::error::unless_too_large;
use crate::solver::game::Side;
use crate::solver::table::Table;

/// What jobs have found so far.
#[derive(Default)]
pub struct Obstacles {
    /// The same board with no cat. That can be far larger than the chase.
    alone: OnceLock<Reachable>,
    /// Where a mouse that is cut off from the start could come to rest.
    reach: OnceLock<CellSet>,
}

impl LevelTable {
    /// The values of the board with no cat, if they have been [worked out](Self::solve_alone).
    pub fn alone(&self) -> Option<&Reachable> {
        match self.values() {
            Values::Graph(graph) if self.rules().cats.is_empty() => Some(graph),
            _ => self.obstacles().alone.get(),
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
        let catless = rules.without_cats().into();
        let alone = unless_too_large(match self.values() {
            Values::Graph(graph) => {
                let starts = graph.states().filter(|state| !state.is_caught());
                Reachable::solve(catless, starts.map(State::alone), most_moves, control)
            }
            Values::Matrices(_) => {
                let in_phase = |phase| {
                    let start = rules.start_in(phase).alone();
                    rules
                        .terrain
                        .places()
                        .map(move |mouse| start.with_mouse(mouse))
                };
                Reachable::solve(
                    catless,
                    (0..rules.phases()).flat_map(in_phase),
                    most_moves,
                    control,
                )
            }
        })?;
        if let Some(alone) = alone {
            self.obstacles().alone.get_or_init(|| alone);
        }
        Ok(())
    }

    /// The fewest moves to a win with no cat about, once that has been [worked out](Self::solve_alone).
    #[inline]
    pub fn distance(&self, state: State<impl Arrangement>) -> Option<u32> {
        match self.alone()?.win(state.alone())? {
            (Side::First, moves) => Some(moves),
            (Side::Second, _) => None,
        }
    }

    /// Whether the mouse is known to have no win even with no cat about.
    fn is_cut_off(&self, state: State) -> bool {
        !state.is_caught() && self.alone().is_some() && self.distance(state).is_none()
    }

    /// The cheeses that the mouse needs and, from the start, cannot come to rest on.
    fn cheeses_beyond(&self, reach: &CellSet) -> CellSet {
        let rules = self.rules();
        let cheeses = rules.cheeses_left(rules.start);
        let cells = cheeses.map(|place| rules.terrain[place].cell);
        let beyond = cells.filter(|&cheese| rules.needs_all && !reach.contains(cheese));
        CellSet::from_cells(reach.size(), beyond)
    }

    /// What there is to see of a mouse that cannot win even with no cat about.
    pub fn cut_off(&self) -> Option<Map> {
        let reach = self.obstacles().reach.get()?;
        Some(Map::CutOff {
            walls: CellSet::empty(reach.size()),
            cheeses: self.cheeses_beyond(reach),
            reach: reach.clone(),
        })
    }

    pub(super) fn look_for_obstacles(&self, control: &Control) -> Result<(), Cancelled> {
        /// So many moves take about a frame.
        const ALWAYS_AFFORDED: usize = 1_000_000;
        let most_moves = match self.values() {
            Values::Graph(graph) => {
                limits::MOVES.min(ALWAYS_AFFORDED + 4 * graph.graph.count_moves())
            }
            Values::Matrices(_) => limits::MOVES,
        };
        self.solve_alone(most_moves, control)?;
        let rules = self.rules();
        let is_won = self.value(rules.start, 0).winner() == Some(Side::First);
        let has_crates = !rules.start.crates.is_empty();
        if is_won
            || has_crates
            || !self.is_cut_off(rules.start)
            || self.obstacles().reach.get().is_some()
        {
            return Ok(());
        }
        let mut roaming = LevelRules {
            needs_all: false,
            ..rules.without_cats()
        };
        roaming.cheeses.fill(GONE);
        let roaming = Reachable::solve(
            roaming.into(),
            [rules.start.alone()],
            limits::MOVES,
            control,
        );
        if let Some(graph) = unless_too_large(roaming)? {
            let cells = graph.states().map(|state| rules.terrain[state.mouse].cell);
            self.obstacles()
                .reach
                .get_or_init(|| CellSet::from_cells(rules.terrain.size(), cells));
        }
        Ok(())
    }

    pub(super) fn known_obstacle(&self, state: State) -> Option<String> {
        if !self.is_cut_off(state) {
            return None;
        }
        let rules = self.rules();
        let beyond = match self.obstacles().reach.get() {
            Some(reach) if state == rules.start => {
                Vec::from_iter(self.cheeses_beyond(reach).iter())
            }
            _ => Vec::new(),
        };
        Some(match beyond[..] {
            [] if rules.plates.count > 0 && state.cheeses != 0 => {
                "no way both fills the plates and gets the cheese".into()
            }
            [] if rules.plates.count > 0 => "no way puts a crate on every plate".into(),
            [] if rules.needs_all && state.cheeses.count_ones() > 1 => {
                "no one way passes every cheese".into()
            }
            [] => "the mouse is cut off".into(),
            [cheese] => format!("the cheese on {cheese} is out of reach"),
            _ => format!("the cheeses on {} are out of reach", text::list(beyond)),
        })
    }
}
