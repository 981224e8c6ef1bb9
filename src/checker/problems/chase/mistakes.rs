//! The chase as solutions get it wrong. Each fault bends the true rules, and the general solver plays them.

use Fault::*;
use Side::{First as Mouse, Second as Cat};
use smallvec::SmallVec;

use crate::base::control::to_the_end;
use crate::base::grid::CellSet;
use crate::base::limits;
use crate::checker::problems::Mistake;
use crate::games::chase::{Arena, State};
use crate::games::puzzle::Puzzle;
use crate::solver::error::unless_too_large;
use crate::solver::game::Side;
use crate::solver::graph::{Explorable, Graph};
use crate::solver::numbering::{Id, Numbering};
use crate::solver::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoStay(Side),
    /// It cannot jump over the other piece.
    NoLeap(Side),
    ThroughWalls(Side),
    ShortJump(Side),
    LongJump(Side),
    SwappedJumps,
    CatIgnoresCheese,
    CatIgnoresMouse,
    CatStarts,
    EndlessIsWon,
}

macro_rules! mistakes {
    ($($name:literal: $($fault:expr),+;)*) => { &[$(($name, |puzzle| wins(puzzle, &[$($fault),+]))),*] };
}

pub const MISTAKES: &[Mistake] = mistakes! {
    "agrees with a mouse and a cat that cannot stay": NoStay(Mouse), NoStay(Cat);
    "agrees with a cat that cannot stay": NoStay(Cat);
    "agrees with a mouse that cannot leap the cat": NoLeap(Mouse);
    "agrees with a cat that cannot take the cheese": CatIgnoresCheese;
    "agrees with a cat that cannot catch the mouse": CatIgnoresMouse;
    "agrees with jumps that go through walls": ThroughWalls(Mouse), ThroughWalls(Cat);
    "agrees with the two jumps swapped": SwappedJumps;
    "agrees with jumps that are one cell too short": ShortJump(Mouse), ShortJump(Cat);
    "agrees with jumps that are one cell too long": LongJump(Mouse), LongJump(Cat);
    "agrees with a mouse that jumps through walls": ThroughWalls(Mouse);
    "agrees with a cat that jumps through walls": ThroughWalls(Cat);
    "agrees with a mouse whose jump is one cell too short": ShortJump(Mouse);
    "agrees with a cat whose jump is one cell too short": ShortJump(Cat);
    "agrees with a mouse whose jump is one cell too long": LongJump(Mouse);
    "agrees with a cat whose jump is one cell too long": LongJump(Cat);
    "agrees with a cat that moves first": CatStarts;
    "counts an endless game as a win for the mouse": EndlessIsWon;
};

#[cfg(test)]
impl Fault {
    /// A mouse gains nothing by waiting for a cat that can wait too, nor a cat by leaping what it could catch.
    pub fn is_harmless_alone(self) -> bool {
        matches!(self, NoStay(Mouse) | NoLeap(Cat))
    }
}

/// Each fault and each pair of them that can change an answer.
#[cfg(test)]
pub fn singles_and_pairs() -> Vec<Vec<Fault>> {
    let sided = [NoStay, NoLeap, ThroughWalls, ShortJump, LongJump];
    let mut all = Vec::from_iter(sided.into_iter().flat_map(|fault| [Mouse, Cat].map(fault)));
    all.extend([
        SwappedJumps,
        CatIgnoresCheese,
        CatIgnoresMouse,
        CatStarts,
        EndlessIsWon,
    ]);
    let mut sets = Vec::new();
    for (index, &first) in all.iter().enumerate() {
        sets.push(vec![first]);
        sets.extend(all[index + 1..].iter().map(|&second| vec![first, second]));
    }
    sets.retain(|set| !set.iter().all(|fault| fault.is_harmless_alone()));
    sets.retain(|set| !matches!(set[..], [ShortJump(short), LongJump(long)] if short == long));
    sets
}

struct Bent {
    arena: Arena,
    /// The same with no walls.
    open: Arena,
    faults: Vec<Fault>,
    numbering: Numbering<State>,
}

impl Bent {
    fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn for_each_successor(&self, state: State, mut visit: impl FnMut(State)) {
        let side = state.mover;
        let (from, other) = if side == Mouse {
            (state.mouse, state.cat)
        } else {
            (state.cat, state.mouse)
        };
        let [stays, leaps] = [NoStay(side), NoLeap(side)].map(|fault| !self.has(fault));
        let rules = if self.has(ThroughWalls(side)) {
            &self.open
        } else {
            &self.arena
        };
        rules.for_each_move(state, |play| {
            let to = play.cell().unwrap_or(from);
            let is_leap = || to != other && from.span_to(to).any(|cell| cell == other);
            if !self.arena.walls.contains(to) && (stays || to != from) && (leaps || !is_leap()) {
                visit(self.arena.play(state, play));
            }
        });
    }

    fn winner(&self, state: State) -> Option<Side> {
        let cheese = self.arena.cheese;
        if state.cat == cheese && !self.has(CatIgnoresCheese) {
            Some(Cat)
        } else if state.mouse == cheese {
            Some(Mouse)
        } else {
            (state.mouse == state.cat && !self.has(CatIgnoresMouse)).then_some(Cat)
        }
    }

    fn number(&mut self, state: State) -> Id {
        let size = self.arena.walls.size();
        let places = size.index_of(state.cat) * size.area() + size.index_of(state.mouse);
        self.numbering
            .number(state, Some(2 * places + state.mover as usize))
    }
}

impl Explorable for Bent {
    fn count(&self) -> usize {
        self.numbering.states().len()
    }

    fn expand(&mut self, id: Id, children: &mut Vec<Id>) -> Side {
        let state = self.numbering.states()[id as usize];
        if let Some(winner) = self.winner(state) {
            return winner.other();
        }
        let mut successors = SmallVec::<[State; 32]>::new();
        self.for_each_successor(state, |next| successors.push(next));
        children.extend(successors.into_iter().map(|next| self.number(next)));
        state.mover
    }
}

/// What a solution with these faults answers.
pub fn wins(puzzle: &Puzzle, faults: &[Fault]) -> bool {
    let Some(mut arena) = super::arena(puzzle) else {
        return false;
    };
    let rules = &mut arena.rules;
    if faults.contains(&SwappedJumps) {
        std::mem::swap(&mut rules.mouse_jump, &mut rules.cat_jump);
    }
    for (side, jump) in [(Mouse, &mut rules.mouse_jump), (Cat, &mut rules.cat_jump)] {
        *jump = *jump + u16::from(faults.contains(&LongJump(side)))
            - u16::from(faults.contains(&ShortJump(side)));
    }
    let open = Arena {
        walls: CellSet::empty(arena.walls.size()),
        ..arena.clone()
    };
    let mut bent = Bent {
        numbering: Numbering::new(0),
        arena,
        open,
        faults: faults.into(),
    };
    let start = State {
        mover: if bent.has(CatStarts) { Cat } else { Mouse },
        ..bent.arena.start()
    };
    let start = bent.number(start);
    let graph =
        to_the_end(|control| unless_too_large(Graph::solve(&mut bent, limits::MOVES, control)));
    let win = graph.and_then(|graph| graph.win_at(start));
    win.map_or(faults.contains(&EndlessIsWon), |(winner, _)| {
        winner == Mouse
    })
}
