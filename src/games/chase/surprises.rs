//! A chase's surprises. The natural moves are the safe ones that end nearest the cheese.

use std::ops::ControlFlow;

use super::levels::{self, Positions};
use super::rules::{Arena, State};
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, Distances, Size};
use crate::board::ideas::Idea;
use crate::solver::game::{Move, Side};
use crate::solver::rules::{Rules, Situation};
use crate::solver::surprises::{Counts, Need, Turn};
use crate::solver::table::Extent;

pub fn can_count(size: Size) -> bool {
    size.area() <= levels::MOST_CELLS
}

pub struct ClassicCounts {
    arena: Arena,
    /// By the mouse's cell and then the cat's: the round that won it, from 1.
    rounds: Vec<u32>,
    /// By round, from 1.
    surprises: Vec<u32>,
    moves_to_cheese: Distances,
    steps_to_cheese: Distances,
}

impl ClassicCounts {
    pub fn new(
        arena: &Arena,
        extent: Extent,
        control: &Control,
    ) -> Result<Option<Self>, Cancelled> {
        let size = arena.walls.size();
        if !can_count(size) {
            return Ok(None);
        }
        let (mut rounds, mut surprises) = (vec![0; size.area().pow(2)], Vec::new());
        let start = size.index_of(arena.mouse) * size.area() + size.index_of(arena.cat);
        levels::sweep(arena, control, &mut |count, won| {
            surprises.push(count);
            for [mouse, cat] in won.iter() {
                rounds[mouse * size.area() + cat] = surprises.len() as u32;
            }
            if extent == Extent::Start && rounds[start] != 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let to_cheese = |reach| Distances::search(&arena.walls, [arena.cheese], reach, control);
        Ok(Some(Self {
            arena: arena.clone(),
            rounds,
            surprises,
            moves_to_cheese: to_cheese(arena.rules.mouse_jump)?,
            steps_to_cheese: to_cheese(1)?,
        }))
    }

    pub fn of(&self, state: State) -> Option<Need> {
        if state.mover == Side::Second {
            let mut worst = Some(Need::default());
            self.arena.for_each_move(state, |reply| {
                worst = worst
                    .zip(self.of(self.arena.play(state, reply)))
                    .map(|(a, b)| a.max(b));
            });
            return worst;
        }
        let size = self.arena.walls.size();
        let rank = self.rounds[size.index_of(state.mouse) * size.area() + size.index_of(state.cat)];
        Some(Need {
            surprises: self.surprises[rank.checked_sub(1)? as usize],
            rank,
        })
    }

    fn cells_in_reach(&self, state: State) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.arena
            .for_each_move(state, |play| cells.extend(play.cell()));
        cells
    }
}

impl Counts for ClassicCounts {
    fn need(&self, at: &Situation) -> Option<Need> {
        self.of(at.state::<State>())
    }

    fn natural_moves(&self, at: &Situation) -> Vec<Move> {
        let state = at.state::<State>();
        let threatened = self.cells_in_reach(State {
            mover: Side::Second,
            ..state
        });
        let mut safe = self.cells_in_reach(state);
        safe.retain(|cell| *cell == self.arena.cheese || !threatened.contains(cell));
        let nearest = safe
            .iter()
            .map(|&cell| self.moves_to_cheese.get(cell))
            .min();
        safe.into_iter()
            .filter(|&cell| Some(self.moves_to_cheese.get(cell)) == nearest)
            .map(Move::To)
            .collect()
    }

    fn ideas(&self, at: &Situation, turn: Turn) -> Vec<Idea> {
        let State { mouse, cat, .. } = at.state::<State>();
        let (to, reply) = (
            turn.play.cell().unwrap_or(mouse),
            turn.reply.and_then(Move::cell).unwrap_or(cat),
        );
        let is_retreat = self.moves_to_cheese.get(to) > self.moves_to_cheese.get(mouse);
        let shows = |idea: &Idea| match idea {
            Idea::Leaping => mouse.span_to(to).any(|cell| cell == cat),
            Idea::Waiting => turn.is_surprise && !is_retreat,
            Idea::Retreating => turn.is_surprise && is_retreat,
            Idea::Luring => {
                turn.is_surprise && self.steps_to_cheese.get(reply) > self.steps_to_cheese.get(cat)
            }
            _ => false,
        };
        Idea::ALL.into_iter().filter(shows).collect()
    }
}

/// The count of the arena's own start, with no table kept. The board must be small enough to count.
pub fn of_start(arena: &Arena, control: &Control) -> Result<Option<u32>, Cancelled> {
    let (start, mut found) = (
        [arena.mouse, arena.cat].map(|cell| arena.walls.size().index_of(cell)),
        None,
    );
    levels::sweep(arena, control, &mut |count, won| {
        found = won.contains(start).then_some(count);
        if found.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok(found)
}

/// The starts of a board that need the most surprises.
pub struct HardestStarts {
    pub surprises: u32,
    /// The rounds since the count last rose. Many of them are a sign that it is near to rising again.
    pub rounds: u32,
    size: Size,
    words: Vec<u64>,
}

impl HardestStarts {
    /// Starts that need more than `most` are left out. The board must be small enough to count.
    pub fn new(arena: &Arena, most: u32, control: &Control) -> Result<Self, Cancelled> {
        let mut starts = Self {
            surprises: 0,
            rounds: 0,
            size: arena.walls.size(),
            words: Vec::new(),
        };
        levels::sweep(arena, control, &mut |count, won| {
            if count > most {
                return ControlFlow::Break(());
            } else if count > starts.surprises {
                starts.words.clear();
                (starts.surprises, starts.rounds) = (count, 0);
            }
            starts.rounds += 1;
            starts.words.resize(won.words.len(), 0);
            for (word, fresh) in starts.words.iter_mut().zip(won.words) {
                *word |= fresh;
            }
            ControlFlow::Continue(())
        })?;
        Ok(starts)
    }

    pub fn len(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = State> {
        let positions = Positions {
            words: &self.words,
            words_per_cat: self.words.len() / self.size.area(),
        };
        positions.iter().map(|cells| {
            let [mouse, cat] = cells.map(|index| self.size.cell_at(index));
            State {
                mouse,
                cat,
                mover: Side::First,
            }
        })
    }
}
