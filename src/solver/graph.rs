//! The general solver. It explores every position that can be reached, and then works back from the
//! endings. It needs nothing of a game but what [`Explorable`] lists.

use std::collections::VecDeque;

use super::error::{SolveError, TooLarge};
use super::game::Side;
use super::numbering::Id;
use super::surprises::Need;
use crate::base::control::{Cancelled, Control};
use crate::base::limits;

/// A game as the general solver sees it: positions that are numbered as they are found, the starts first. One step
/// may stand for several plies, if only the first is a choice.
pub trait Explorable {
    /// What would help a puzzle that is [too large](TooLarge).
    const ADVICE: &'static str = "make it smaller";

    /// How many positions have been found so far.
    fn count(&self) -> usize;

    /// Returns who moves in a position, and adds the position after each of its steps. One may come up twice.
    /// A side with no step has lost, so in a game that is over the loser is to move.
    fn expand(&mut self, id: Id, children: &mut Vec<Id>) -> Side;
}

#[derive(Clone, Copy)]
struct Vertex {
    /// Zero until a side is known to force a win. Then its plies, doubled, plus one or two for the side.
    win: u32,
    /// The moves that are not known to lose.
    open_moves: u16,
    mover: Side,
}

fn win_code(winner: Side, plies: u32) -> u32 {
    2 * plies + 1 + winner as u32
}

impl Vertex {
    fn win(self) -> Option<(Side, u32)> {
        let code = self.win.checked_sub(1)?;
        Some((Side::after(code), code / 2))
    }
}

pub struct Graph {
    vertices: Vec<Vertex>,
    /// By id: where its part of `parents` starts.
    first_parents: Vec<u32>,
    parents: Vec<Id>,
}

impl Graph {
    /// Gives up past so many moves.
    pub fn solve(
        game: &mut impl Explorable,
        most_moves: usize,
        control: &Control,
    ) -> Result<Self, SolveError> {
        let mut graph = Self {
            vertices: Vec::new(),
            first_parents: Vec::new(),
            parents: Vec::new(),
        };
        let children = graph.explore(game, most_moves, control)?;
        graph.reverse(children, control)?;
        graph.work_back(control)?;
        Ok(graph)
    }

    /// Returns the children of each position in turn.
    fn explore<G: Explorable>(
        &mut self,
        game: &mut G,
        most_moves: usize,
        control: &Control,
    ) -> Result<Vec<Id>, SolveError> {
        let mut children = Vec::new();
        while self.len() < game.count() {
            if game.count() > limits::POSITIONS || children.len() > most_moves {
                return Err(TooLarge { advice: G::ADVICE }.into());
            } else if self.len().is_multiple_of(4096) {
                control.report(self.len(), 2 * game.count())?;
            }
            let before = children.len();
            let mover = game.expand(self.len() as Id, &mut children);
            let open_moves = (children.len() - before) as u16;
            let win = if open_moves == 0 {
                win_code(mover.other(), 0)
            } else {
                0
            };
            self.vertices.push(Vertex {
                win,
                open_moves,
                mover,
            });
        }
        Ok(children)
    }

    /// Sorts the moves by where they lead.
    fn reverse(&mut self, mut children: Vec<Id>, control: &Control) -> Result<(), Cancelled> {
        let mut ends = vec![0; self.len() + 1];
        for &child in &children {
            ends[child as usize] += 1;
        }
        for id in 0..self.len() {
            ends[id + 1] += ends[id];
        }
        self.parents = vec![0; children.len()];
        for (parent, vertex) in self.vertices.iter().enumerate().rev() {
            for child in children.drain(children.len() - usize::from(vertex.open_moves)..) {
                ends[child as usize] -= 1;
                self.parents[ends[child as usize] as usize] = parent as Id;
            }
            if parent % 0x1_0000 == 0xffff {
                control.check()?;
                // One list shrinks as the other fills, which nearly halves the peak.
                children.shrink_to_fit();
            }
        }
        self.first_parents = ends;
        Ok(())
    }

    /// Positions are settled in the order of their plies, so a winner's first way is its fastest,
    /// and a loser's last is its slowest.
    fn work_back(&mut self, control: &Control) -> Result<(), Cancelled> {
        let mut wave = Vec::from_iter(self.ids().filter(|&id| self.win_at(id).is_some()));
        let mut vertices = std::mem::take(&mut self.vertices);
        let (mut done, mut next_wave, mut moves) = (vertices.len(), Vec::new(), Vec::new());
        while !wave.is_empty() {
            // In order, and a batch at a time, so that a large graph waits less for memory.
            for batch in wave.chunks(256) {
                done += batch.len();
                control.report(done, 2 * vertices.len())?;
                for &child in batch {
                    let win = vertices[child as usize].win().expect("it is settled");
                    moves.extend(self.parents_of(child).iter().map(|&id| (id, win)));
                }
                for (id, (winner, plies)) in moves.drain(..) {
                    let parent = &mut vertices[id as usize];
                    parent.open_moves -= 1;
                    if parent.win == 0 && (parent.mover == winner || parent.open_moves == 0) {
                        parent.win = win_code(winner, plies + 1);
                        next_wave.push(id);
                    }
                }
            }
            next_wave.sort_unstable();
            std::mem::swap(&mut wave, &mut next_wave);
            next_wave.clear();
        }
        self.vertices = vertices;
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    pub fn count_moves(&self) -> usize {
        self.parents.len()
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.len() as Id
    }

    /// In the order of their ids, so the first is the one that it was found from.
    #[inline]
    pub fn parents_of(&self, child: Id) -> &[Id] {
        let [first, end] = [child, child + 1].map(|id| self.first_parents[id as usize] as usize);
        &self.parents[first..end]
    }

    /// Who forces a win, and in how many steps.
    #[inline]
    pub fn win_at(&self, id: Id) -> Option<(Side, u32)> {
        self.vertices[id as usize].win()
    }

    /// By id: the surprises that the first side needs. Of its steps from a position, the natural ones have
    /// the least `remoteness`, which is `None` for a step that is never natural.
    pub fn needs(
        &self,
        remoteness: impl Fn(Id, Id) -> Option<u32>,

        control: &Control,
    ) -> Result<Vec<Option<Need>>, Cancelled> {
        let is_won = |id| matches!(self.win_at(id), Some((Side::First, _)));
        let mover = |id: Id| self.vertices[id as usize].mover;
        let mut least = vec![u32::MAX; self.len()];
        let mut open_replies = vec![0_u16; self.len()];
        for child in self.ids() {
            control.check()?;
            for &parent in self
                .parents_of(child)
                .iter()
                .filter(|&&parent| is_won(parent))
            {
                let index = parent as usize;
                match mover(parent) {
                    Side::First => {
                        least[index] = remoteness(parent, child)
                            .unwrap_or(u32::MAX)
                            .min(least[index])
                    }
                    Side::Second => open_replies[index] += 1,
                }
            }
        }

        // Each level is won by natural moves from its seeds, which are a surprise away from the last.
        let mut needs = vec![None; self.len()];
        let mut level = VecDeque::from_iter(
            self.ids()
                .filter(|&id| self.win_at(id) == Some((Side::First, 0))),
        );
        let mut seeds = VecDeque::new();
        let mut need = Need::default();
        while !level.is_empty() {
            while let Some(child) = level.pop_front() {
                if needs[child as usize].is_some() {
                    continue;
                }
                control.check()?;
                needs[child as usize] = Some(need);
                need.rank += 1;
                for &parent in self.parents_of(child) {
                    let index = parent as usize;
                    if needs[index].is_some() || !is_won(parent) {
                        continue;
                    } else if mover(parent) == Side::Second {
                        open_replies[index] -= 1;
                        level.extend((open_replies[index] == 0).then_some(parent));
                    } else if remoteness(parent, child) == Some(least[index]) {
                        level.push_back(parent);
                    } else {
                        seeds.push_back(parent);
                    }
                }
            }
            std::mem::swap(&mut level, &mut seeds);
            need.surprises += 1;
        }
        Ok(needs)
    }
}
