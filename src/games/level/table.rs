//! A solved level. This is where the engine chooses how to solve it.

mod obstacles;
mod surprises;

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use obstacles::Obstacles;
use surprises::LevelCounts;

use super::Level;
use super::matrices::Matrices;
use super::reachable::Reachable;
use super::rules::LevelRules;
use super::scenes::Scenes;
use super::state::State;
use crate::base::control::{Cancelled, Control};
use crate::base::limits;
use crate::board::parts::Mind;
use crate::games::tie_break::tie_break;
use crate::solver::error::SolveError;
use crate::solver::game::{Choice, Side, Value};
use crate::solver::rules::Rules;
use crate::solver::surprises::Counts;
use crate::solver::table::{Extent, Table};

/// Copies share the values.
#[derive(Clone)]
pub struct LevelTable(Arc<Solved>);

struct Solved {
    rules: Arc<LevelRules>,
    values: Values,
    obstacles: Obstacles,
    scenes: OnceLock<Scenes>,
}

pub enum Values {
    Matrices(Matrices),
    Graph(Reachable),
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
        let phases = cheeses << u8::from(board.has_gates());
        // A clockwork cat is taken to add only a few rows' worth of places, as it soon falls in line.
        let cats = board.cats.iter().map(|cat| match cat.mind {
            Mind::Clever => 2 * area,
            Mind::Across | Mind::Down => area.min(2 * side),
        });
        if let [cat] = board.cats[..]
            && board.crates.is_empty()
            && cat.mind == Mind::Clever
            && let Some(positions) = Matrices::positions(area, phases)
        {
            return 4 * positions;
        }
        // Each crate is taken to have a quarter of the cells to go to.
        let crates = board.crates.iter().map(|_| area.div_ceil(4));
        let positions = cats
            .chain(crates)
            .fold(phases * area, usize::saturating_mul)
            .min(limits::POSITIONS);
        let jump = board
            .cats
            .iter()
            .map(|cat| cat.jump)
            .fold(mouse_jump, u16::max);
        90 * positions + 5 * ((1 + 4 * usize::from(jump)) * positions).min(limits::MOVES)
    }

    /// Refuses a graph of more than so many moves.
    pub fn within(
        rules: Arc<LevelRules>,
        extent: Extent,
        most_moves: usize,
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
                    .filter(|&place| rules.terrain.lets_in(piece, place));
                starts
                    .extend(places.map(|place| rules.start_with(piece, rules.terrain[place].cell)));
            }
            Values::Graph(Reachable::solve(
                Arc::clone(&rules),
                starts,
                most_moves,
                control,
            )?)
        };
        Ok(Self(Arc::new(Solved {
            rules,
            values,
            obstacles: Obstacles::default(),
            scenes: OnceLock::new(),
        })))
    }

    /// The positions that were visited one by one.
    pub fn explored(&self) -> usize {
        match self.values() {
            Values::Graph(reachable) => reachable.graph.len(),
            Values::Matrices(_) => 0,
        }
    }

    pub fn values(&self) -> &Values {
        &self.0.values
    }

    /// Does nothing against a clever cat.
    pub(super) fn find_scenes(&self, control: &Control) -> Result<(), Cancelled> {
        if let Values::Graph(graph) = self.values()
            && !self.rules().has_clever_cat()
            && self.0.scenes.get().is_none()
        {
            let scenes = Scenes::find(graph, control)?;
            self.0.scenes.get_or_init(|| scenes);
        }
        Ok(())
    }

    /// Once they have been [found](Self::find_scenes).
    pub(super) fn scenes(&self) -> Option<(&Reachable, &Scenes)> {
        match self.values() {
            Values::Graph(graph) => Some((graph, self.0.scenes.get()?)),
            Values::Matrices(_) => None,
        }
    }

    fn obstacles(&self) -> &Obstacles {
        &self.0.obstacles
    }
}

impl Table for LevelTable {
    type Rules = LevelRules;

    fn solve(
        rules: Arc<LevelRules>,
        extent: Extent,
        control: &Control,
    ) -> Result<Self, SolveError> {
        Self::within(rules, extent, limits::MOVES, control)
    }

    fn rules(&self) -> &LevelRules {
        &self.0.rules
    }

    fn value(&self, state: State, _ply: u32) -> Value {
        let rules = self.rules();
        if let Some(winner) = rules.ending(state).and_then(|ending| ending.winner()) {
            let is_lost_maze = winner == Side::Second && rules.cats.is_empty();
            return if is_lost_maze {
                Value::Unreachable
            } else {
                Value::Wins(winner, 0)
            };
        }
        let win = match self.values() {
            Values::Matrices(matrices) => matrices.win(rules, state),
            Values::Graph(graph) if rules.has_clever_cat() => graph.win(state),
            Values::Graph(graph) if rules.cats.is_empty() => {
                return match graph.win(state) {
                    Some((Side::First, moves)) => Value::Wins(Side::First, moves),
                    _ => Value::Unreachable,
                };
            }
            Values::Graph(_) if state.mover == Side::Second => {
                return self.value(rules.after_clockwork(state), 0).a_ply_earlier();
            }
            // The graph counts turns. The mouse wins with the first ply of its last, and is caught with the second.
            Values::Graph(graph) => graph
                .win(state)
                .map(|(winner, turns)| (winner, 2 * turns - u32::from(winner == Side::First))),
        };
        win.map_or(Value::OnTime, |(winner, plies)| Value::Wins(winner, plies))
    }

    fn tie_break(&self, state: State) -> impl Fn(&Choice) -> i64 {
        let (rules, terrain) = (self.rules(), &self.rules().terrain);
        let goals = move || {
            let is_mouse = state.mover == Side::First;
            let cheeses = is_mouse.then(|| rules.cheeses_left(state));
            cheeses
                .into_iter()
                .flatten()
                .chain((!is_mouse).then_some(state.mouse))
        };
        let straight = move |cell| {
            goals()
                .map(|goal| terrain[goal].cell.steps_from(cell))
                .min()
                .unwrap_or(0)
        };
        let steps = OnceCell::new();
        let on_foot = move |cell| {
            let steps = steps.get_or_init(|| terrain.steps_on_foot(goals(), state.turned));
            u32::from(steps[usize::from(terrain.place(cell))])
        };
        // A maze keeps its moves in their order, as a plain one does, and a clockwork reply has no rival.
        let has_choice =
            rules.has_clever_cat() || !rules.cats.is_empty() && state.mover == Side::First;
        let rank = has_choice.then(|| tie_break(self, state, state.mover, straight, on_foot));
        move |choice| rank.as_ref().map_or(0, |rank| rank(choice))
    }

    fn find_obstacles(&self, control: &Control) -> Result<(), Cancelled> {
        self.look_for_obstacles(control)
    }

    fn obstacle(&self, state: State) -> Option<String> {
        self.known_obstacle(state)
    }

    fn count_surprises(&self, control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled> {
        Ok(LevelCounts::new(self, control)?.map(|counts| Box::new(counts) as _))
    }
}
