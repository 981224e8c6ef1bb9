//! A solved board with parts as a [`Table`]: the order of equal moves, the surprises, and why a mouse is cut off.

use std::cell::OnceCell;
use std::sync::Arc;

use super::rules::LevelRules;
pub use super::solved::LevelTable;
use super::solved::Values;
use super::state::{GONE, State};
use super::surprises::LevelCounts;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::CellSet;
use crate::base::{limits, text};
use crate::games::maps::Map;
use crate::games::tie_break::tie_break;
use crate::solver::error::{SolveError, unless_too_large};
use crate::solver::game::{Choice, Side, Value};
use crate::solver::graph::Graph;
use crate::solver::surprises::Counts;
use crate::solver::table::{Extent, Table};

impl LevelTable {
    pub fn counts(&self, control: &Control) -> Result<Option<LevelCounts>, Cancelled> {
        LevelCounts::new(self, control)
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
        let reach = self.reach().get()?;
        Some(Map::CutOff {
            walls: CellSet::empty(reach.size()),
            cheeses: self.cheeses_beyond(reach),
            reach: reach.clone(),
        })
    }
}

impl Table for LevelTable {
    type Rules = LevelRules;

    fn solve(
        rules: Arc<LevelRules>,
        extent: Extent,
        control: &Control,
    ) -> Result<Self, SolveError> {
        Self::new(rules, extent, control)
    }

    fn rules(&self) -> &LevelRules {
        Self::rules(self)
    }

    fn value(&self, state: State, _ply: u32) -> Value {
        self.value_of(state)
    }

    fn tie_break(&self, state: State) -> impl Fn(&Choice) -> i64 {
        let (rules, terrain) = (self.rules(), &self.rules().terrain);
        let goals = move || {
            let cheeses = rules
                .cheeses_left(state)
                .filter(move |_| state.mover == Side::First);
            cheeses.chain((state.mover == Side::Second).then_some(state.mouse))
        };
        let straight = move |cell| {
            goals()
                .map(|goal| terrain[goal].cell.steps_from(cell))
                .min()
                .unwrap_or(0)
        };
        let steps = OnceCell::new();
        let on_foot = move |cell| {
            let steps = steps.get_or_init(|| terrain.steps_on_foot(goals(), state.gates_open));
            u32::from(steps[usize::from(terrain.place(cell))])
        };
        // A maze keeps its moves in their order, as a plain one does, and a clockwork reply has no rival.
        let has_choice =
            rules.has_clever_cat() || !rules.cats.is_empty() && state.mover == Side::First;
        let rank = has_choice.then(|| tie_break(self, state, state.mover, straight, on_foot));
        move |choice| rank.as_ref().map_or(0, |rank| rank(choice))
    }

    fn find_obstacles(&self, control: &Control) -> Result<(), Cancelled> {
        /// So many moves take about a frame.
        const ALWAYS_AFFORDED: usize = 1_000_000;
        let most_moves = match self.values() {
            Values::Graph(graph) => limits::MOVES.min(ALWAYS_AFFORDED + 4 * graph.count_moves()),
            Values::Matrices(_) => limits::MOVES,
        };
        self.solve_alone(most_moves, control)?;
        let rules = self.rules();
        let is_won = self.value_of(rules.start).winner() == Some(Side::First);
        if is_won || !self.is_cut_off(rules.start) || self.reach().get().is_some() {
            return Ok(());
        }
        let mut roaming = LevelRules {
            needs_all: false,
            ..rules.without_cats()
        };
        roaming.cheeses.fill(GONE);
        let roaming = Graph::solve(roaming.into(), [rules.start.alone()], control);
        if let Some(graph) = unless_too_large(roaming)? {
            let cells = graph.states().map(|state| rules.terrain[state.mouse].cell);
            self.reach()
                .get_or_init(|| CellSet::from_cells(rules.terrain.size(), cells));
        }
        Ok(())
    }

    fn obstacle(&self, state: State) -> Option<String> {
        if !self.is_cut_off(state) {
            return None;
        }
        let rules = self.rules();
        let beyond = match self.reach().get() {
            Some(reach) if state == rules.start => {
                Vec::from_iter(self.cheeses_beyond(reach).iter())
            }
            _ => Vec::new(),
        };
        Some(match beyond[..] {
            [] if rules.needs_all && state.cheeses.count_ones() > 1 => {
                "no one way passes every cheese".into()
            }
            [] => "the mouse is cut off".into(),
            [cheese] => format!("the cheese on {cheese} is out of reach"),
            _ => format!("the cheeses on {} are out of reach", text::list(beyond)),
        })
    }

    fn count_surprises(&self, control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled> {
        Ok(self.counts(control)?.map(|counts| Box::new(counts) as _))
    }
}
