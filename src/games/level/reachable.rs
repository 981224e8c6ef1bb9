//! The positions of a level that can be reached, each with its number and its value.
//!
//! With a clever cat, a step of the graph is a ply. With any others, or none, it is the mouse's move and the reply.
//!
//! Each arrangement of the crates is numbered once, and a position holds only that number. Most moves push nothing,
//! and so find their position by its slot, with no look at the crates.

use std::sync::Arc;

use smallvec::SmallVec;

use super::clockwork::Replies;
use super::rules::LevelRules;
use super::sokoban::Sokoban;
use super::state::{Arrangement, NoCrates, State, shift};
use crate::base::control::Control;
use crate::board::parts::Part;
use crate::board::terrain::Place;
use crate::solver::error::SolveError;
use crate::solver::game::Side;
use crate::solver::graph::{Explorable, Graph};
use crate::solver::numbering::{Id, Numbering};

/// States get a slot each while that takes no more than 16 MiB for one arrangement of the crates.
const MOST_SLOTS: usize = 1 << 22;
/// The states of later arrangements are found by their hash.
const MOST_SLOTS_IN_ALL: usize = 1 << 24;

type Places = SmallVec<[Place; 8]>;

pub struct Reachable {
    pub graph: Graph,
    positions: Positions,
}

struct Positions {
    rules: Arc<LevelRules>,
    arrangements: Numbering<Places>,
    numbering: Numbering<State<Id>>,
    /// For each arrangement.
    slots: Option<usize>,
}

impl Reachable {
    /// Gives up past so many moves.
    pub fn solve(
        rules: Arc<LevelRules>,
        starts: impl IntoIterator<Item = State<impl Arrangement>>,
        most_moves: usize,
        control: &Control,
    ) -> Result<Self, SolveError> {
        let mut explorer = Explorer::new(rules);
        let positions = &mut explorer.positions;
        for start in starts {
            let crates = positions
                .arrangements
                .number(start.crates.as_ref().into(), None);
            positions.number(start.with_crates(crates));
        }
        let rules = Arc::clone(&positions.rules);
        let has_one_arrangement =
            positions.arrangements.states() == [Places::from_slice(&rules.start.crates)];
        let graph = match Sokoban::new(&rules) {
            Some(sokoban) if has_one_arrangement => {
                let mut explorer = SokobanExplorer { sokoban, positions };
                let graph = Graph::solve(&mut explorer, most_moves, control)?;
                for crates in explorer.sokoban.arrangements() {
                    explorer
                        .positions
                        .arrangements
                        .number(crates.collect(), None);
                }
                graph
            }
            _ => Graph::solve(&mut explorer, most_moves, control)?,
        };
        Ok(Self {
            graph,
            positions: explorer.positions,
        })
    }

    pub fn rules(&self) -> &LevelRules {
        &self.positions.rules
    }

    /// With its crates as the number of their arrangement, which is quick to compare.
    #[inline]
    pub fn stored(&self, id: Id) -> State<Id> {
        self.positions.numbering.states()[id as usize]
    }

    #[inline]
    pub fn state(&self, id: Id) -> State<&[Place]> {
        let stored = self.stored(id);
        stored.with_crates(&self.positions.arrangements.states()[stored.crates as usize][..])
    }

    pub fn states(&self) -> impl Iterator<Item = State<&[Place]>> {
        self.graph.ids().map(|id| self.state(id))
    }

    /// `None` for a state that no start leads to, or in which a crate has just got stuck.
    #[inline]
    pub fn id(&self, state: State<impl Arrangement>) -> Option<Id> {
        let positions = &self.positions;
        let crates = match state.crates.as_ref() {
            [] => 0,
            crates => positions.arrangements.find(&crates.into(), None)?,
        };
        let stored = state.with_crates(crates);
        positions.numbering.find(&stored, positions.slot(stored))
    }

    #[inline]
    pub fn is_over(&self, id: Id) -> bool {
        // A mouse with nowhere to go has no step either, though its game has no ending.
        matches!(self.graph.win_at(id), Some((_, 0)))
            && self.rules().ending(self.state(id)).is_some()
    }

    /// The positions that the mouse's moves lead to, once clockwork cats have replied. The graph keeps only the way back.
    pub fn after_each_turn(&self, id: Id) -> SmallVec<[Id; 8]> {
        let (rules, state) = (self.rules(), self.state(id));
        let mut ids = SmallVec::new();
        if !self.is_over(id) {
            rules.for_each_step(state, |next| ids.extend(self.id(next)));
            rules.for_each_push(state, |push| {
                ids.extend(self.id(rules.end_step(rules.after_move(state, push.from))))
            });
        }
        ids.retain(|&mut id| !self.is_over(id) || self.graph.win_at(id) == Some((Side::First, 0)));
        ids
    }

    /// Who forces a win, and in how many steps.
    #[inline]
    pub fn win(&self, state: State<impl Arrangement>) -> Option<(Side, u32)> {
        self.graph.win_at(self.id(state)?)
    }
}

impl Positions {
    #[inline(always)]
    fn slot(&self, state: State<Id>) -> Option<usize> {
        let first = self.slots? * state.crates as usize;
        (first < MOST_SLOTS_IN_ALL).then(|| first + self.rules.slot(state))
    }

    #[inline(always)]
    fn number(&mut self, state: State<Id>) -> Id {
        self.numbering.number(state, self.slot(state))
    }
}

struct Explorer {
    positions: Positions,
    /// Clockwork cats bring the mouse to each place many times, so with no crates both halves of a turn are looked up.
    clockwork: Option<(MouseMoves, Replies)>,
    successors: Vec<State<Id>>,
    /// Those whose arrangement has yet to be numbered.
    pushed: Vec<(State<()>, Places)>,
}

/// Where the mouse can move to: by whether the gates are turned, and by its place.
type MouseMoves = Vec<Vec<Places>>;

impl Explorer {
    fn new(rules: Arc<LevelRules>) -> Self {
        let is_clockwork =
            !rules.cats.is_empty() && !rules.has_clever_cat() && rules.start.crates.is_empty();
        let replies = || Replies::new(&rules.terrain, &rules.cats, rules.has_gates);
        Self {
            clockwork: is_clockwork.then(|| (mouse_moves(&rules), replies())),
            successors: Vec::new(),
            pushed: Vec::new(),
            positions: Positions {
                arrangements: Numbering::new(0),
                numbering: Numbering::new(rules.slots().unwrap_or(0)),
                slots: rules.slots(),
                rules,
            },
        }
    }

    /// Lists the successors of a state with no crates, and returns who moves.
    #[inline(always)]
    fn follow(&mut self, state: State<NoCrates>) -> Side {
        let rules = &*self.positions.rules;
        if let Some(winner) = rules.ending(state).and_then(|ending| ending.winner()) {
            return winner.other();
        }
        let mut add = |next: State<NoCrates>| self.successors.push(next.with_crates(0));
        if let Some((moves, replies)) = &self.clockwork {
            for &to in &moves[usize::from(state.turned)][usize::from(state.mouse)] {
                add(replies.after(rules.after_mouse(state, to)));
            }
        } else {
            rules.for_each_step(state, add);
        }
        state.mover
    }

    /// The same with crates.
    fn follow_crates(&mut self, stored: State<Id>) -> Side {
        let Positions {
            rules,
            arrangements,
            ..
        } = &mut self.positions;
        let state = stored.with_crates(&arrangements.states()[stored.crates as usize][..]);
        // Only the first arrangement can be stuck: a push into another is never the best move, and is left out.
        let ending = if stored.crates == 0 {
            rules.ending(state)
        } else {
            rules.ending_unless_stuck(state)
        };
        if let Some(winner) = ending.and_then(|ending| ending.winner()) {
            return winner.other();
        }
        rules.for_each_step(state, |next| {
            self.successors.push(next.with_crates(stored.crates))
        });
        if state.mover == Side::First {
            rules.for_each_push(state, |push| {
                let mut pushed = Places::from_slice(state.crates);
                shift(&mut pushed, push);
                if rules.keeps_hope(push.rest) || rules.stuck(&pushed).is_none() {
                    let moved = rules.after_mouse(state.with_crates(&pushed[..]), push.from);
                    self.pushed
                        .push((rules.end_step(moved).with_crates(()), pushed));
                }
            });
        }
        for (next, crates) in self.pushed.drain(..) {
            self.successors
                .push(next.with_crates(arrangements.number(crates, None)));
        }
        stored.mover
    }
}

fn mouse_moves(rules: &LevelRules) -> MouseMoves {
    let moves = |mouse, turned| {
        let mut places = Places::new();
        let state = State {
            mouse,
            turned,
            ..rules.start_in(0)
        };
        rules.for_each_hop(state, |hop| {
            // To stay is always better than to fall.
            if !rules.terrain[hop.rest].is(Part::Pit) {
                places.push(hop.rest);
            }
        });
        places
    };
    let places = || rules.terrain.places();
    let from_each_place = |turned| places().map(|mouse| moves(mouse, turned)).collect();
    let turnings = [false].into_iter().chain(rules.has_gates.then_some(true));
    turnings.map(from_each_place).collect()
}

impl Explorable for Explorer {
    const ADVICE: &'static str =
        "take away a cat, a crate or a cheese, shorten a jump or make the board smaller";

    fn count(&self) -> usize {
        self.positions.numbering.states().len()
    }

    #[inline(always)]
    fn expand(&mut self, id: Id, children: &mut Vec<Id>) -> Side {
        let state = self.positions.numbering.states()[id as usize];
        let mover = if self.positions.rules.start.crates.is_empty() {
            self.follow(state.with_crates([]))
        } else {
            self.follow_crates(state)
        };
        // Look-ups that follow each other wait for memory together.
        for next in self.successors.drain(..) {
            children.push(self.positions.number(next));
        }
        mover
    }
}

struct SokobanExplorer<'a> {
    sokoban: Sokoban,
    positions: &'a mut Positions,
}

impl Explorable for SokobanExplorer<'_> {
    const ADVICE: &'static str = "take away a crate, or make the board smaller";

    fn count(&self) -> usize {
        self.positions.numbering.states().len()
    }

    #[inline(always)]
    fn expand(&mut self, id: Id, children: &mut Vec<Id>) -> Side {
        let state = self.positions.numbering.states()[id as usize];
        let is_won = self.sokoban.follow(
            state,
            #[inline(always)]
            |mouse, crates| {
                let mut next = state.with_crates(crates);
                next.mouse = mouse;
                children.push(self.positions.number(next));
            },
        );
        if is_won { Side::Second } else { Side::First }
    }
}

impl LevelRules {
    /// Visits the state after each step of the graph that pushes nothing.
    #[inline(always)]
    fn for_each_step<C: Arrangement>(&self, state: State<C>, mut visit: impl FnMut(State<C>)) {
        self.for_each_hop(
            state,
            #[inline(always)]
            |hop| {
                visit(match state.mover {
                    Side::First => self.end_step(self.after_mouse(state, hop.rest)),
                    Side::Second => self.after_cats(state, hop, |_| {}),
                });
            },
        );
    }

    /// The step of the graph that a move of the mouse begins.
    #[inline(always)]
    fn end_step<C: Arrangement>(&self, moved: State<C>) -> State<C> {
        if self.has_clever_cat() {
            moved
        } else {
            self.after_clockwork(moved)
        }
    }

    /// How many [slots](Self::slot) one arrangement of the crates takes, if its states are few enough to have one each.
    pub(super) fn slots(&self) -> Option<usize> {
        let area = self.terrain.size().area();
        let meals = if self.needs_all {
            1 << self.cheeses.len()
        } else {
            1 + self.cheeses.len().min(1)
        };
        let slots = (meals << u8::from(self.has_gates))
            * area
            * if self.cats.is_empty() { 1 } else { area };
        (self.cats.len() <= 1 && !self.has_clever_cat() && slots <= MOST_SLOTS).then_some(slots)
    }

    #[inline(always)]
    pub(super) fn slot<C>(&self, state: State<C>) -> usize {
        let area = self.terrain.size().area();
        let meal = usize::from(if self.needs_all {
            state.cheeses
        } else {
            state.cheeses.min(1)
        });
        let phase = meal << u8::from(self.has_gates) | usize::from(state.turned);
        let layer = if self.cats.is_empty() {
            phase
        } else {
            phase * area + usize::from(state.cats[0])
        };
        layer * area + usize::from(state.mouse)
    }
}
