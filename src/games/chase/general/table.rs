//! A chase that the general solver has been through: its values under the clock, and its surprises.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use super::rules::{Alone, GONE, GeneralRules, State};
use crate::base::control::{Cancelled, Control, to_the_end};
use crate::board::ideas::Idea;
use crate::board::parts::Part;
use crate::games::chase::tie_break::tie_break;
use crate::solver::error::SolveError;
use crate::solver::error::unless_too_large;
use crate::solver::game::{Choice, Move, Side, Value};
use crate::solver::graph::{Graph, Needs};
use crate::solver::rules::{Packed, Rules, Situation};
use crate::solver::surprises::{Counts, Need, Turn};
use crate::solver::table::{Extent, Table};

#[derive(Clone)]
pub struct GeneralTable(Arc<Solved>);

struct Solved {
    graph: Graph<GeneralRules>,
    /// `None` if the board with no cat is too large, which it can be though the chase is not.
    alone: OnceLock<Option<Graph<Alone>>>,
}

impl GeneralTable {
    pub fn from_starts(
        rules: GeneralRules,
        starts: impl IntoIterator<Item = State>,
        control: &Control,
    ) -> Result<Self, SolveError> {
        let graph = Graph::solve(rules, starts, control)?;
        Ok(Self(Arc::new(Solved {
            graph,
            alone: OnceLock::new(),
        })))
    }

    fn alone(&self) -> Option<&Graph<Alone>> {
        let Solved { graph, alone } = &*self.0;
        let solve = || {
            let rules = Alone(graph.rules.clone());
            // A cat may turn the gates, so the mouse alone cannot reach all that it may be asked about.
            let starts = graph.states().map(Alone::state);
            to_the_end(|control| unless_too_large(Graph::solve(rules, starts, control)))
        };
        alone.get_or_init(solve).as_ref()
    }

    /// The fewest moves to a win with no cat about.
    pub fn distance(&self, state: State) -> Option<u32> {
        Some(self.alone()?.win(Alone::state(state))?.1)
    }

    pub fn counts(&self, control: &Control) -> Result<GeneralCounts, Cancelled> {
        let needs = self.0.graph.needs(|state| self.distance(state), control)?;
        Ok(GeneralCounts {
            table: self.clone(),
            needs,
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
        let mut starts = vec![rules.start];
        if let Extent::Starts(piece) = extent {
            let cells = rules.terrain.size().cells().filter(|&cell| {
                rules
                    .terrain
                    .lets_in(piece.into(), rules.terrain.place(cell))
            });
            starts.extend(cells.map(|cell| rules.start_with(piece, cell)));
        }
        Self::from_starts(GeneralRules::clone(&rules), starts, control)
    }

    fn rules(&self) -> &GeneralRules {
        &self.0.graph.rules
    }

    fn value(&self, state: State, _ply: u32) -> Value {
        self.0
            .graph
            .win(state)
            .map_or(Value::OnTime, |(side, plies)| Value::Wins(side, plies))
    }

    fn tie_break(&self, state: State) -> impl Fn(&Choice) -> i64 {
        let (rules, terrain) = (self.rules(), &self.rules().terrain);
        let goals = move || {
            let cheeses = (0..).zip(&rules.cheeses).filter(move |(index, _)| {
                state.mover == Side::First && state.cheeses >> index & 1 == 1
            });
            cheeses
                .map(|(_, &cheese)| cheese)
                .chain((state.mover == Side::Second).then_some(state.mouse))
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
        tie_break(self, state, state.mover, straight, on_foot)
    }

    fn obstacle(&self, state: State) -> Option<&'static str> {
        self.alone()?
            .win(Alone::state(state))
            .is_none()
            .then_some("the mouse is cut off")
    }

    fn count_surprises(&self, control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled> {
        let counts = self.alone().map(|_| self.counts(control)).transpose()?;
        Ok(counts.map(|counts| Box::new(counts) as _))
    }
}

pub struct GeneralCounts {
    table: GeneralTable,
    needs: Needs,
}

impl GeneralCounts {
    pub fn of(&self, state: State) -> Option<Need> {
        self.needs.of(self.table.0.graph.id(state)?)
    }
}

impl Counts for GeneralCounts {
    fn need(&self, at: &Situation) -> Option<Need> {
        self.of(State::unpack(at.key()))
    }

    fn natural_moves(&self, at: &Situation) -> Vec<Move> {
        let graph = &self.table.0.graph;
        let state = State::unpack(at.key());
        let mut natural = Vec::new();
        graph.rules.for_each_move(state, |play| {
            let ids = graph.id(state).zip(graph.id(graph.rules.play(state, play)));
            natural.extend(
                ids.filter(|&(from, to)| self.needs.is_natural(from, to))
                    .map(|_| play),
            );
        });
        natural
    }

    fn ideas(&self, at: &Situation, turn: Turn) -> Vec<Idea> {
        let rules = self.table.rules();
        let before = State::unpack(at.key());
        let moved = rules.play(before, turn.play);
        let after = turn.reply.map_or(moved, |reply| rules.play(moved, reply));
        let beats = turn
            .reply
            .map_or(Vec::new(), |reply| rules.beats(moved, reply));
        let hops = || beats.iter().flat_map(|beat| &beat.hops);
        let spot = |cell| rules.terrain[rules.terrain.place(cell)];
        let on_board = |state: State| state.cats.iter().filter(|&&cat| cat != GONE).count();
        let from_cheese = |state: State| {
            let cat = rules.terrain[state.cats[0]].cell;
            rules
                .cheeses
                .iter()
                .map(|&cheese| rules.terrain[cheese].cell.steps_from(cat))
                .min()
        };
        let is_retreat = self.table.distance(moved) > self.table.distance(before);
        let shows = |idea: &Idea| match idea {
            Idea::Colliding => on_board(after) < on_board(before),
            Idea::KeyPressing => rules.has_gates && hops().any(|hop| spot(hop.rest).is(Part::Key)),
            Idea::Leaping | Idea::Trapping => false,
            _ if !turn.is_surprise => false,
            Idea::Tunnelling => hops().any(|hop| hop.stop != hop.rest),
            Idea::Sliding => hops().any(|hop| {
                hop.from
                    .span_to(hop.stop)
                    .any(|cell| cell != hop.from && cell != hop.stop && spot(cell).is(Part::Ice))
            }),
            Idea::Hiding => rules.terrain[moved.mouse].is(Part::Hole),
            Idea::GateTurning => moved.gates_open != before.gates_open,
            Idea::Luring => from_cheese(after) > from_cheese(before),
            Idea::Retreating => is_retreat,
            Idea::Waiting => !is_retreat,
        };
        Idea::ALL.into_iter().filter(shows).collect()
    }
}
