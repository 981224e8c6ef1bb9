//! A solved board with parts. This is where its solver is chosen.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use super::matrices::Matrices;
use super::rules::GeneralRules;
use super::state::{GONE, State};
use super::surprises::GeneralCounts;
use crate::base::control::{Cancelled, Control, to_the_end};
use crate::base::grid::CellSet;
use crate::base::{limits, text};
use crate::board::Board;
use crate::board::parts::{Mind, Part};
use crate::games::chase::tie_break::tie_break;
use crate::games::maps::Map;
use crate::solver::error::{SolveError, unless_too_large};
use crate::solver::game::{Choice, Side, Value};
use crate::solver::graph::Graph;
use crate::solver::rules::Rules;
use crate::solver::surprises::Counts;
use crate::solver::table::{Extent, Table};

/// Copies share the values.
#[derive(Clone)]
pub struct GeneralTable(Arc<Solved>);

struct Solved {
    rules: Arc<GeneralRules>,
    values: Values,
    /// The same board with no cat, or `None` if that is too large, which it can be though the chase is not.
    alone: OnceLock<Option<Graph<GeneralRules>>>,
}

pub enum Values {
    Matrices(Matrices),
    Graph(Graph<GeneralRules>),
}

impl GeneralTable {
    /// About the most memory that a board takes to solve and rate.
    pub fn bytes(board: &Board, mouse_jump: u16, needs_all: bool) -> usize {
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

    /// The values of the board with no cat.
    pub(super) fn alone(&self) -> Option<&Graph<GeneralRules>> {
        let Solved {
            rules,
            values,
            alone,
        } = &*self.0;
        // A cat may turn the gates, so the mouse alone cannot reach all that it may be asked about.
        let solve = |starts: &mut dyn Iterator<Item = State>| {
            let (rules, starts) = (rules.without_cats().into(), starts.map(State::alone));
            to_the_end(|control| unless_too_large(Graph::solve(rules, starts, control)))
        };
        let in_phase = |phase| {
            rules.terrain.places().map(move |mouse| State {
                mouse,
                ..rules.start_in(phase)
            })
        };
        match values {
            Values::Graph(graph) if rules.cats.is_empty() => Some(graph),
            Values::Graph(graph) => alone
                .get_or_init(|| solve(&mut graph.states().filter(|state| !state.is_caught())))
                .as_ref(),
            Values::Matrices(_) => alone
                .get_or_init(|| solve(&mut (0..rules.phases()).flat_map(in_phase)))
                .as_ref(),
        }
    }

    /// The fewest moves to a win with no cat about.
    #[inline]
    pub fn distance(&self, state: State) -> Option<u32> {
        match self.alone()?.win(state.alone())? {
            (Side::First, moves) => Some(moves),
            (Side::Second, _) => None,
        }
    }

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
        })))
    }

    fn rules(&self) -> &GeneralRules {
        &self.0.rules
    }

    fn value(&self, state: State, _ply: u32) -> Value {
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
