//! The surprises of a chase with parts.
//!
//! The natural moves are the safe ones that leave the fewest moves to a win with no cat about.

use super::{LevelTable, Values};
use crate::base::control::{Cancelled, Control};
use crate::base::limits;
use crate::board::ideas::Idea;
use crate::board::parts::Part;
use crate::board::terrain::Place;
use crate::games::level::matrices::Levels;
use crate::games::level::state::{Arrangement, GONE, State};
use crate::solver::game::{Move, Side, Value};
use crate::solver::numbering::Id;
use crate::solver::rules::{Rules, Situation};
use crate::solver::surprises::{Counts, Need, Turn};
use crate::solver::table::Table;

/// The distance of a position from which no way is left. Such a move can still be the only safe one.
const FAR: u32 = u32::MAX - 1;

pub struct LevelCounts {
    table: LevelTable,
    /// For matrices.
    levels: Option<Levels>,
    /// For a graph, by id.
    needs: Vec<Option<Need>>,
}

impl LevelCounts {
    /// `None` for a maze, and if the board is too large to count.
    pub fn new(table: &LevelTable, control: &Control) -> Result<Option<Self>, Cancelled> {
        let rules = table.rules();
        if rules.cats.is_empty() {
            return Ok(None);
        }
        let mut counts = Self {
            table: table.clone(),
            levels: None,
            needs: Vec::new(),
        };
        table.solve_alone(limits::MOVES, control)?;
        if table.alone().is_none() {
            return Ok(None);
        }
        match table.values() {
            Values::Matrices(matrices) => {
                counts.levels = Levels::new(
                    matrices,
                    rules,
                    |state| table.distance(state).unwrap_or(FAR),
                    control,
                )?;
                return Ok(counts.levels.is_some().then_some(counts));
            }
            Values::Graph(graph) => {
                // A step of the graph is a ply against a clever cat, and otherwise takes in the reply.
                let reply = u32::from(rules.has_clever_cat());
                let remoteness = |from: Id, to: Id| {
                    let may_be_natural = !matches!(graph.graph.win_at(to), Some((Side::Second, steps)) if steps <= reply);
                    may_be_natural
                        .then(|| counts.remoteness(graph.state(from), graph.state(to).mouse))
                };
                counts.needs = graph.graph.needs(remoteness, control)?;
            }
        }
        Ok(Some(counts))
    }

    /// How far from its aim a move leaves the mouse.
    fn remoteness(&self, before: State<impl Arrangement>, to: Place) -> u32 {
        let rules = self.table.rules();
        let distance = if before.crates.as_ref().is_empty() {
            self.table.distance(rules.after_mouse(before, to))
        } else {
            self.table.distance(rules.after_move(before, to))
        };
        distance.unwrap_or(FAR)
    }

    pub fn of(&self, state: State) -> Option<Need> {
        let rules = self.table.rules();
        if rules.ending(state).is_some() {
            return None;
        }
        match self.table.values() {
            Values::Graph(graph) if rules.has_clever_cat() || state.mover == Side::First => {
                self.needs[graph.id(state)? as usize]
            }
            Values::Matrices(matrices) if state.mover == Side::First => {
                self.levels.as_ref()?.need(matrices, rules, state)
            }
            _ => {
                let mut worst = Some(Need::default());
                rules.for_each_move(state, |reply| {
                    worst = worst
                        .zip(self.of(rules.play(state, reply)))
                        .map(|(a, b)| a.max(b));
                });
                worst
            }
        }
    }
}

impl Counts for LevelCounts {
    fn need(&self, at: &Situation) -> Option<Need> {
        self.of(at.state::<State>())
    }

    fn natural_moves(&self, at: &Situation) -> Vec<Move> {
        let (rules, before) = (self.table.rules(), at.state::<State>());
        let mut moves = Vec::new();
        rules.for_each_move(before, |play| {
            let moved = rules.play(before, play);
            if !matches!(self.table.value(moved, 0), Value::Wins(Side::Second, 0 | 1)) {
                moves.push((self.remoteness(before, moved.mouse), play));
            }
        });
        let least = moves.iter().map(|&(remoteness, _)| remoteness).min();
        let natural = moves
            .into_iter()
            .filter(|&(remoteness, _)| Some(remoteness) == least);
        natural.map(|(_, play)| play).collect()
    }

    fn ideas(&self, at: &Situation, turn: Turn) -> Vec<Idea> {
        let rules = self.table.rules();

        let before = at.state::<State>();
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

            Idea::Tunnelling => hops().any(|hop| hop.stop != hop.rest),
            Idea::Sliding => hops().any(|hop| {
                hop.from
                    .span_to(hop.stop)
                    .any(|cell| cell != hop.from && cell != hop.stop && spot(cell).is(Part::Ice))
            }),
            Idea::Hiding => rules.terrain[moved.mouse].is(Part::Hole),
            Idea::GateTurning => moved.turned != before.turned,
            Idea::Luring => from_cheese(after) > from_cheese(before),
            Idea::Retreating => is_retreat,
            Idea::Waiting => !is_retreat,
        };
        let is_told =
            |idea: &Idea| turn.is_surprise || matches!(idea, Idea::Colliding | Idea::KeyPressing);
        Idea::ALL
            .into_iter()
            .filter(is_told)
            .filter(shows)
            .collect()
    }
}
