//! A solved board with parts as a [`Table`]: the order of equal moves, the surprises, and why a mouse is cut off.

use std::cell::OnceCell;
use std::sync::Arc;

use super::rules::GeneralRules;
pub use super::solved::GeneralTable;
use super::state::{GONE, State};
use super::surprises::GeneralCounts;
use crate::base::control::{Cancelled, Control, to_the_end};
use crate::base::grid::CellSet;
use crate::base::text;
use crate::games::chase::tie_break::tie_break;
use crate::games::maps::Map;
use crate::solver::error::{SolveError, unless_too_large};
use crate::solver::game::{Choice, Side, Value};
use crate::solver::graph::Graph;
use crate::solver::surprises::Counts;
use crate::solver::table::{Extent, Table};

impl GeneralTable {
    pub fn counts(&self, control: &Control) -> Result<Option<GeneralCounts>, Cancelled> {
        GeneralCounts::new(self, control)
    }

    /// The cells on which the mouse alone could come to rest, and the cheeses that it needs outside them.
    fn reach(&self, state: State) -> (CellSet, CellSet) {
        let rules = self.rules();
        let mut roaming = GeneralRules {
            needs_all: false,
            ..rules.without_cats()
        };
        roaming.cheeses.fill(GONE);
        let graph = to_the_end(|control| {
            unless_too_large(Graph::solve(roaming.into(), [state.alone()], control))
        });
        let (size, cell) = (rules.terrain.size(), |place| rules.terrain[place].cell);
        let reach = CellSet::from_cells(
            size,
            graph
                .iter()
                .flat_map(Graph::states)
                .map(|state| cell(state.mouse)),
        );
        let beyond = rules
            .cheeses_left(state)
            .map(cell)
            .filter(|&cheese| rules.needs_all && !reach.contains(cheese));
        let beyond = CellSet::from_cells(size, beyond);
        (reach, beyond)
    }

    /// What there is to see of a mouse that cannot win even with no cat about.
    pub fn cut_off(&self) -> Option<Map> {
        let start = self.rules().start;
        let is_lost = self.value(start, 0).winner() != Some(Side::First);
        (is_lost && self.obstacle(start).is_some()).then(|| {
            let (reach, cheeses) = self.reach(start);
            Map::CutOff {
                walls: CellSet::empty(reach.size()),
                reach,
                cheeses,
            }
        })
    }
}

impl Table for GeneralTable {
    type Rules = GeneralRules;

    fn solve(
        rules: Arc<GeneralRules>,
        extent: Extent,
        control: &Control,
    ) -> Result<Self, SolveError> {
        Self::new(rules, extent, control)
    }

    fn rules(&self) -> &GeneralRules {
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

    fn obstacle(&self, state: State) -> Option<String> {
        if state.is_caught() || self.alone().is_none() || self.distance(state).is_some() {
            return None;
        }
        let (reach, beyond) = self.reach(state);
        let rules = self.rules();
        let can_eat = rules
            .cheeses_left(state)
            .any(|cheese| reach.contains(rules.terrain[cheese].cell));
        Some(match beyond.len() {
            0 if can_eat => "no one way passes every cheese".into(),
            0 => "the mouse is cut off".into(),
            1 => format!(
                "the cheese on {} is out of reach",
                text::list(beyond.iter())
            ),
            _ => format!(
                "the cheeses on {} are out of reach",
                text::list(beyond.iter())
            ),
        })
    }

    fn count_surprises(&self, control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled> {
        Ok(self.counts(control)?.map(|counts| Box::new(counts) as _))
    }
}
