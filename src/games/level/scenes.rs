//! A level's positions, grouped as people see them.
//!
//! A *walk* is a move of one cell that changes nothing else, and that the next move can take back. A *scene* is a
//! set of positions that walks join, so a flood fill finds it. Any other move that does not lose on the spot is a
//! *decision*.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::difficulty::{self, Outlook, SceneId, WON};
use super::reachable::Reachable;
use crate::base::control::{Cancelled, Control};
use crate::solver::game::Side;
use crate::solver::numbering::Id;

/// The scene of a position in which the game is lost, and of one that has yet to be looked at.
const NONE: SceneId = SceneId::MAX;

pub struct Scenes {
    /// By position.
    scene_of: Vec<SceneId>,
    outlooks: Vec<Option<Outlook>>,
    pub census: Census,
}

/// The counts of a level's positions. Each has the mouse to move and the game not over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub positions: usize,
    pub winnable: usize,
    /// Those with two positions or more, and the start's.
    pub scenes: usize,
}

impl Scenes {
    /// No cat may be clever.
    pub fn find(level: &Reachable, control: &Control) -> Result<Self, Cancelled> {
        let graph = &level.graph;
        let mut scene_of = vec![NONE; graph.len()];
        let mut census = Census::default();
        // Scene by scene, and where each scene ends among them.
        let mut members = Vec::from_iter(
            graph
                .ids()
                .filter(|&id| graph.win_at(id) == Some((Side::First, 0))),
        );
        members.iter().for_each(|&id| scene_of[id as usize] = WON);
        let mut ends = vec![members.len()];
        for first in graph.ids() {
            if scene_of[first as usize] != NONE || level.is_over(first) {
                continue;
            }
            control.check()?;
            let (scene, start) = (ends.len() as SceneId, members.len());
            scene_of[first as usize] = scene;
            members.push(first);
            let mut done = start;
            while let Some(&id) = members.get(done) {
                done += 1;
                for &other in graph.parents_of(id) {
                    if scene_of[other as usize] == NONE && is_walk(level, other, id) {
                        scene_of[other as usize] = scene;
                        members.push(other);
                    }
                }
            }
            ends.push(done);
            census.positions += done - start;
            census.scenes += usize::from(done - start > 1 || first == 0);
            if matches!(graph.win_at(first), Some((Side::First, _))) {
                census.winnable += done - start;
            }
        }

        let (mut decisions, mut latest_led_to) = (Vec::new(), vec![NONE; ends.len()]);
        for id in members {
            let to = scene_of[id as usize];
            for &parent in graph.parents_of(id) {
                let from = scene_of[parent as usize];
                if from != to && std::mem::replace(&mut latest_led_to[from as usize], to) != to {
                    decisions.push([from, to]);
                }
            }
        }
        Ok(Self {
            scene_of,
            outlooks: difficulty::outlooks(ends.len(), &decisions),
            census,
        })
    }

    pub fn scene_of(&self, id: Id) -> SceneId {
        self.scene_of[id as usize]
    }

    /// `None` if the position cannot be won.
    pub fn outlook(&self, id: Id) -> Option<Outlook> {
        *self.outlooks.get(self.scene_of(id) as usize)?
    }

    /// Whether a step stays in its scene, or is a decision that the difficulty counts.
    pub fn is_easiest(&self, from: Id, to: Id) -> bool {
        let is_counted = |(before, after): (Outlook, Outlook)| {
            after.decisions < before.decisions && after.difficulty <= before.after_next + 1e-3
        };
        self.scene_of(from) == self.scene_of(to)
            || self
                .outlook(from)
                .zip(self.outlook(to))
                .is_some_and(is_counted)
    }

    /// The positions of the shortest of the ways that the difficulty counts. `None` if there is no win.
    pub fn easiest_way(&self, level: &Reachable, start: Id) -> Option<Vec<Id>> {
        self.outlook(start)?;
        let mut came_from = FxHashMap::from_iter([(start, None)]);
        let mut queue = VecDeque::from([start]);
        while let Some(id) = queue.pop_front() {
            if self.scene_of(id) == WON {
                let mut way = Vec::from_iter(std::iter::successors(Some(id), |id| came_from[id]));
                way.reverse();
                return Some(way);
            }
            for next in level.after_each_turn(id) {
                if self.is_easiest(id, next) && !came_from.contains_key(&next) {
                    came_from.insert(next, Some(id));
                    queue.push_back(next);
                }
            }
        }
        None
    }
}

/// There must be a step from the one to the other.
#[inline]
fn is_walk(level: &Reachable, from: Id, to: Id) -> bool {
    let (before, after) = (level.stored(from), level.stored(to));
    let cell = |place| level.rules().terrain[place].cell;
    before.with_mouse(after.mouse) == after
        && cell(before.mouse).steps_from(cell(after.mouse)) == 1
        && level.graph.parents_of(from).contains(&to)
}
