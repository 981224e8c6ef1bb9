//! The plans of a level: the different runs of scenes that its shortest solutions go through.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::difficulty::{SceneId, WON};
use super::reachable::Reachable;
use super::scenes::Scenes;
use crate::base::control::{Cancelled, Control};
use crate::solver::game::Side;
use crate::solver::numbering::Id;

/// Counting stops past this, which the solutions of an open board reach within some forty moves.
pub const MOST_COUNTED: u64 = 1_000_000_000;

/// The moves that are left, if the position can be won.
fn left(level: &Reachable, id: Id) -> Option<u32> {
    match level.graph.win_at(id)? {
        (Side::First, moves) => Some(moves),
        (Side::Second, _) => None,
    }
}

/// The next positions of the shortest solutions.
fn onward(level: &Reachable, id: Id) -> impl Iterator<Item = Id> {
    let wanted = left(level, id).and_then(|moves| moves.checked_sub(1));
    let next = level.after_each_turn(id).into_iter();
    next.filter(move |&next| wanted.is_some() && left(level, next) == wanted)
}

/// How many there are, or any figure past [`MOST_COUNTED`].
///
/// Solutions with one plan may enter a scene at different positions, so a plan's beginning is known by the set of them.
pub fn count(
    level: &Reachable,
    scenes: &Scenes,
    start: Id,
    control: &Control,
) -> Result<u64, Cancelled> {
    // The farthest from the win comes first, by when all that lead to it have been counted.
    let key = |mut entered: Vec<Id>| {
        entered.sort_unstable();
        (
            Reverse(entered.iter().map(|&id| left(level, id)).max()),
            entered,
        )
    };
    let mut open = BTreeMap::from([(key(vec![start]), 1)]);
    let mut plans = 0;
    while let Some(((_, mut inside), beginnings)) = open.pop_first() {
        control.check()?;
        let scene = scenes.scene_of(inside[0]);
        if scene == WON || beginnings > MOST_COUNTED {
            plans += beginnings;
            if plans > MOST_COUNTED {
                break;
            }
            continue;
        }
        let mut seen = FxHashSet::from_iter(inside.iter().copied());
        let mut exits = BTreeMap::<SceneId, Vec<Id>>::new();
        while let Some(id) = inside.pop() {
            for next in onward(level, id).filter(|&next| seen.insert(next)) {
                match scenes.scene_of(next) {
                    same if same == scene => inside.push(next),
                    other => exits.entry(other).or_default().push(next),
                }
            }
        }
        for entered in exits.into_values() {
            *open.entry(key(entered)).or_default() += beginnings;
        }
    }
    Ok(plans)
}

/// Given the positions of a shortest solution, the beginning of one with another plan, which keeps to it for as
/// long as any does.
pub fn rival(level: &Reachable, scenes: &Scenes, solution: &[Id]) -> Option<Vec<Id>> {
    let mut plan = Vec::new();
    let stages = Vec::from_iter(solution.iter().map(|&id| {
        plan.push(scenes.scene_of(id));
        plan.dedup();
        plan.len() - 1
    }));
    let mut seen = FxHashSet::from_iter(solution.iter().copied().zip(stages.iter().copied()));
    for fork in (0..solution.len()).rev() {
        let mut way = solution[..fork].to_vec();
        let mut open = vec![(fork, solution[fork], stages[fork])];
        while let Some((depth, id, stage)) = open.pop() {
            way.truncate(depth);
            way.push(id);
            for next in onward(level, id) {
                let is_its_scene = |&stage: &usize| plan.get(stage) == Some(&scenes.scene_of(next));
                let Some(stage) = [stage, stage + 1].into_iter().find(is_its_scene) else {
                    way.push(next);
                    return Some(way);
                };
                if seen.insert((next, stage)) {
                    open.push((depth + 1, next, stage));
                }
            }
        }
    }
    None
}
