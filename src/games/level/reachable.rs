//! The positions of a level that can be reached, each with its number and its value.
//!
//! With a clever cat, a step of the graph is a ply. With any others, or none, it is the mouse's move and the reply.

use std::sync::Arc;

use smallvec::SmallVec;

use super::clockwork::Replies;
use super::rules::LevelRules;
use super::state::State;
use crate::base::control::Control;
use crate::board::terrain::Place;
use crate::solver::error::SolveError;
use crate::solver::game::Side;
use crate::solver::graph::{Explorable, Graph};
use crate::solver::numbering::{Id, Numbering};

/// States get a slot each while that takes no more than 16 MiB, of which only the used pages count.
const MOST_SLOTS: usize = 1 << 22;

pub struct Reachable {
    pub graph: Graph,
    positions: Positions,
}

struct Positions {
    rules: Arc<LevelRules>,
    numbering: Numbering<State>,
    has_slots: bool,
}

impl Reachable {
    /// Gives up past so many moves.
    pub fn solve(
        rules: Arc<LevelRules>,
        starts: impl IntoIterator<Item = State>,
        most_moves: usize,
        control: &Control,
    ) -> Result<Self, SolveError> {
        let mut explorer = Explorer::new(rules);
        for start in starts {
            explorer.positions.number(start);
        }
        let graph = Graph::solve(&mut explorer, most_moves, control)?;
        Ok(Self {
            graph,
            positions: explorer.positions,
        })
    }

    pub fn rules(&self) -> &LevelRules {
        &self.positions.rules
    }

    /// By id.
    pub fn states(&self) -> &[State] {
        self.positions.numbering.states()
    }

    pub fn state(&self, id: Id) -> State {
        self.states()[id as usize]
    }

    /// `None` for a state that no start leads to.
    #[inline]
    pub fn id(&self, state: State) -> Option<Id> {
        self.positions
            .numbering
            .find(&state, self.positions.slot(state))
    }

    /// Who forces a win, and in how many steps.
    #[inline]
    pub fn win(&self, state: State) -> Option<(Side, u32)> {
        self.graph.win_at(self.id(state)?)
    }
}

impl Positions {
    #[inline(always)]
    fn slot(&self, state: State) -> Option<usize> {
        self.has_slots.then(|| self.rules.slot(state))
    }

    #[inline(always)]
    fn number(&mut self, state: State) -> Id {
        self.numbering.number(state, self.slot(state))
    }
}

struct Explorer {
    positions: Positions,
    /// Clockwork cats bring the mouse to each place many times, so both halves of a turn are looked up.
    clockwork: Option<(MouseMoves, Replies)>,
    successors: Vec<State>,
}

/// Where the mouse can move to: by whether the gates are turned, and by its place.
type MouseMoves = Vec<Vec<SmallVec<[Place; 8]>>>;

impl Explorer {
    fn new(rules: Arc<LevelRules>) -> Self {
        let is_clockwork = !rules.cats.is_empty() && !rules.has_clever_cat();
        let replies = || Replies::new(&rules.terrain, &rules.cats, rules.has_gates);
        Self {
            clockwork: is_clockwork.then(|| (mouse_moves(&rules), replies())),
            successors: Vec::new(),
            positions: Positions {
                numbering: Numbering::new(rules.slots().unwrap_or(0)),
                has_slots: rules.slots().is_some(),
                rules,
            },
        }
    }
}

fn mouse_moves(rules: &LevelRules) -> MouseMoves {
    let moves = |mouse, turned| {
        let mut places = SmallVec::new();
        rules.for_each_hop(
            State {
                mouse,
                turned,
                ..rules.start
            },
            |hop| places.push(hop.rest),
        );
        places
    };
    let from_each_place = |turned| {
        rules
            .terrain
            .places()
            .map(|mouse| moves(mouse, turned))
            .collect()
    };
    let turnings = [false].into_iter().chain(rules.has_gates.then_some(true));
    turnings.map(from_each_place).collect()
}

impl Explorable for Explorer {
    const ADVICE: &'static str =
        "take away a cat or a cheese, shorten a jump or make the board smaller";

    fn count(&self) -> usize {
        self.positions.numbering.states().len()
    }

    #[inline(always)]
    fn expand(&mut self, id: Id, children: &mut Vec<Id>) -> Side {
        let Self {
            positions,
            clockwork,
            successors,
        } = self;
        let (rules, state) = (&*positions.rules, positions.numbering.states()[id as usize]);
        if let Some(winner) = rules.ending(state).and_then(|ending| ending.winner()) {
            return winner.other();
        }
        if let Some((moves, replies)) = clockwork {
            for &to in &moves[usize::from(state.turned)][usize::from(state.mouse)] {
                successors.push(replies.after(rules.after_mouse(state, to)));
            }
        } else {
            rules.for_each_hop(
                state,
                #[inline(always)]
                |hop| {
                    successors.push(match state.mover {
                        Side::First => rules.after_mouse(state, hop.rest),
                        Side::Second => rules.after_cats(state, hop, |_| {}),
                    });
                },
            );
        }
        // Look-ups that follow each other wait for memory together.
        for next in successors.drain(..) {
            children.push(positions.number(next));
        }
        state.mover
    }
}

impl LevelRules {
    /// How many [slots](Self::slot) there are, if the states are few enough to have one each.
    pub(super) fn slots(&self) -> Option<usize> {
        let area = self.terrain.size().area();
        // A game that is won takes two more phases, one for each state of the gates.
        let slots = (self.phases() + 2) * area * if self.cats.is_empty() { 1 } else { area };
        (self.cats.len() <= 1 && !self.has_clever_cat() && slots <= MOST_SLOTS).then_some(slots)
    }

    #[inline(always)]
    pub(super) fn slot(&self, state: State) -> usize {
        let area = self.terrain.size().area();
        let phase = if state.cheeses == 0 {
            usize::from(state.turned)
        } else {
            2 + self.phase(state)
        };
        let layer = if self.cats.is_empty() {
            phase
        } else {
            phase * area + usize::from(state.cats[0])
        };
        layer * area + usize::from(state.mouse)
    }
}
