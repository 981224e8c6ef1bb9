//! A game's tree, with the same positions as one node, small enough to colour from its ends back.
//!
//! Where numbers can be reused the game is a race, and its total is all there is to a position. Its tree is a strip of
//! totals for each player to move.

use std::collections::HashMap;

use crate::base::text;
use crate::games::numbers::State;
use crate::solver::game::{Move, Side};
use crate::solver::key::Key;
use crate::solver::position::Position;

const MOST_NODES: usize = 60;
/// A race has each total twice.
const MOST_NODES_OF_A_RACE: usize = 2 * MOST_NODES;
/// More side by side would be too small to read.
const MOST_IN_A_LAYER: usize = 12;
const MOST_PLIES: usize = 14;

pub struct Branch {
    /// One way to it from the start of the game.
    pub moves: Vec<Move>,
    pub position: Position,
    /// The plies of the longest way to it from the root.
    pub layer: usize,
    /// The plies to its farthest end. It can be coloured once all that is lower has been.
    pub height: usize,
    pub children: Vec<usize>,
}

/// A parent comes after its children, so the root is last.
pub struct GameTree {
    pub nodes: Vec<Branch>,
    pub is_race: bool,
    /// Whether it stops before the game does, so that the solver must colour its ends.
    is_cut: bool,
    /// The plies before its root. Every move from there is in it, however many there are.
    first_ply: usize,
}

impl GameTree {
    /// `None` unless the game is small.
    pub fn whole(start: &Position) -> Option<Self> {
        let plies = if is_race(start) {
            MOST_NODES
        } else {
            MOST_PLIES
        };
        Self::from(start, &[], plies).filter(|tree| !tree.is_cut)
    }

    /// The whole game if it fits, or else every move as deep as fits from the position that a `way` leads to. A tree that
    /// went deeper along best play would give that away by its shape.
    pub fn around(start: &Position, way: &[Move]) -> Self {
        let here = start.after(way);
        let deepest = || {
            (1..=MOST_PLIES)
                .map_while(|plies| Self::from(&here, way, plies))
                .last()
        };
        Self::whole(start)
            .or_else(deepest)
            .expect("one move always fits")
    }

    pub fn is_whole(&self) -> bool {
        !self.is_cut
    }

    fn from(root: &Position, way: &[Move], plies: usize) -> Option<Self> {
        let mut tree = Self {
            nodes: Vec::new(),
            is_race: is_race(root) && plies == MOST_NODES,
            is_cut: false,
            first_ply: way.len(),
        };
        tree.grow(root.clone(), way.to_vec(), plies, &mut HashMap::new())?;
        for parent in (0..tree.nodes.len()).rev() {
            for child in tree.nodes[parent].children.clone() {
                tree.nodes[child].layer = tree.nodes[child].layer.max(tree.nodes[parent].layer + 1);
            }
        }
        let width = |layer| tree.nodes.iter().filter(|node| node.layer == layer).count();
        let fits = plies == 1
            || tree.is_race
            || (0..tree.levels()).all(|layer| width(layer) <= MOST_IN_A_LAYER);
        fits.then_some(tree)
    }

    /// On a board the clock runs, so a position is the same only at the same ply. In a race all of a player's wins are one end.
    fn identity(&self, position: &Position) -> Option<(Option<Key>, u32)> {
        let situation = position.situation();
        if self.is_race {
            let total = position
                .to_move()
                .and(situation.score())
                .map_or(0, |total| total + 1);
            let side = position
                .to_move()
                .or(position.value().winner().map(Side::other));
            Some((None, 2 * total + u32::from(side == Some(Side::Second))))
        } else {
            Some((Some(situation.key()), position.ply()))
        }
    }

    fn grow(
        &mut self,
        position: Position,
        moves: Vec<Move>,
        plies_left: usize,
        known: &mut HashMap<Option<(Option<Key>, u32)>, usize>,
    ) -> Option<usize> {
        if let Some(&node) = known.get(&self.identity(&position)) {
            return Some(node);
        } else if moves.len() > self.first_ply + 1
            && self.nodes.len()
                >= if self.is_race {
                    MOST_NODES_OF_A_RACE
                } else {
                    MOST_NODES
                }
        {
            return None;
        }
        let mut choices = position.moves();
        self.is_cut |= plies_left == 0 && !choices.is_empty();
        let loses_at_once = |play| {
            let next = position.after(&[play]);
            next.to_move().is_none() && next.value().winner() != position.to_move()
        };
        choices.retain(|choice| plies_left > 0 && !(self.is_race && loses_at_once(choice.play)));
        let mut plays = Vec::from_iter(choices.iter().map(|choice| choice.play));
        // The order of their values would give the colours away.
        plays.sort_by_key(|play| (play.number(), play.cell()));

        let grow = |play| {
            let (next, moves) = (position.after(&[play]), [&moves[..], &[play]].concat());
            self.grow(next, moves, plies_left - 1, known)
        };
        let children: Vec<_> = plays.into_iter().map(grow).collect::<Option<_>>()?;
        let height = children
            .iter()
            .map(|&child| self.nodes[child].height + 1)
            .max()
            .unwrap_or(0);
        known.insert(self.identity(&position), self.nodes.len());
        self.nodes.push(Branch {
            moves,
            position,
            layer: 0,
            height,
            children,
        });
        Some(self.nodes.len() - 1)
    }

    fn root(&self) -> &Branch {
        self.nodes.last().expect("a tree has a root")
    }

    /// The steps that it takes to colour it.
    pub fn levels(&self) -> usize {
        self.root().height + 1
    }

    pub fn find(&self, position: &Position) -> Option<usize> {
        self.nodes
            .iter()
            .position(|node| self.identity(&node.position) == self.identity(position))
    }

    pub fn label(&self, node: &Branch) -> String {
        if self.is_race && node.position.to_move().is_none() {
            "Goal".into()
        } else {
            node.label()
        }
    }

    /// How much of the game it holds.
    pub fn scope(&self) -> String {
        let root = &self.root().position;
        if self.is_cut {
            let depth = super::describe::length(root.game(), self.levels() as u32 - 1);
            format!(
                "This looks {depth} ahead from here. The solver colours the positions where it stops."
            )
        } else if root.ply() == 0 {
            "Every way that the game can go.".into()
        } else {
            "Every way that the game can go from here.".into()
        }
    }

    pub fn legend(&self) -> String {
        match self.root().position.game().sides {
            [first, second] => format!("Blue is won by the {first}, and orange by the {second}."),
            _ => "Blue leads to a cheese.".into(),
        }
    }

    /// What to say once so many levels are coloured.
    pub fn step(&self, coloured: usize) -> String {
        let root = &self.root().position;
        match coloured.min(self.levels()) {
            0 => "Start from the ends.".into(),
            1 if self.levels() > 1 => self.legend(),
            level if self.is_race => {
                let newest = self.nodes.iter().filter(|node| node.height + 1 == level);
                // Both players' totals have the same reason.
                let mut reasons = Vec::from_iter(newest.map(|node| self.reason(node)));
                reasons.sort();
                reasons.dedup();
                format!("For whoever is to move: {}", reasons.join(" "))
            }
            level if level == self.levels() => {
                format!(
                    "The first position has its colour: {}.",
                    super::describe::outcome(root.game(), root.value())
                )
            }
            _ => {
                "The side to move wins if any move leads to its colour, and otherwise loses.".into()
            }
        }
    }

    /// Why a total of a race has its colour.
    fn reason(&self, node: &Branch) -> String {
        let next = || node.children.iter().map(|&child| &self.nodes[child]);
        let total = node.label();
        match next().find(|child| child.position.value().winner() == node.position.to_move()) {
            Some(child) if child.position.to_move().is_none() => {
                format!("{total} wins: one pick reaches the goal.")
            }
            Some(child) => format!("{total} wins: it can go to {}, which loses.", child.label()),
            None if node.children.len() == 1 => format!(
                "{total} loses: it must go to {}, which wins.",
                text::list(next().map(Branch::label))
            ),
            None if node.children.is_empty() => {
                format!("{total} loses: every pick passes the goal.")
            }
            None => format!(
                "{total} loses: {} all win.",
                text::list(next().map(Branch::label))
            ),
        }
    }
}

/// Whether a pick uses no number up.
fn is_race(position: &Position) -> bool {
    position.situation().score().is_some()
        && position.moves().first().is_some_and(|choice| {
            let next = position.after(&[choice.play]);
            next.situation().state::<State>().taken == 0
        })
}

impl Branch {
    /// The position in a few characters: the total, with its cards if they are used up, or the cells
    /// of the mouse and the cat.
    fn label(&self) -> String {
        let situation = self.position.situation();
        let Some(total) = situation.score() else {
            let cells = [Side::First, Side::Second]
                .into_iter()
                .filter_map(|side| situation.cell_of(side));
            return Vec::from_iter(cells.map(|cell| cell.to_string())).join(" ");
        };
        let taken = situation.state::<State>().taken.count_ones();
        let mut picks = Vec::from_iter(self.moves.iter().filter_map(|play| play.number()));
        picks.sort_unstable();
        match taken {
            2..=4 => format!(
                "{}={total}",
                Vec::from_iter(picks.iter().map(u16::to_string)).join("+")
            ),
            5.. => format!("…+{}={total}", self.moves[self.moves.len() - 1]),
            _ => total.to_string(),
        }
    }

    /// "First to move", unless the game is over.
    pub fn turn(&self) -> Option<String> {
        let side = super::describe::short_side(self.position.game(), self.position.to_move()?);
        Some(text::capitalised(side))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    #[test]
    fn a_chase_starts_at_the_position_on_show() {
        let start = testing::solved("catJump = 1, mouseJump = 1\nM.F#C");
        for way in [&[][..], &start.best_line()[..1]] {
            let tree = GameTree::around(&start, way);
            assert_eq!(tree.root().moves, way);
            // Best play goes no deeper than any other line, so the shape gives nothing away.
            let is_cut =
                |node: &&Branch| node.children.is_empty() && node.position.to_move().is_some();
            assert!(
                tree.nodes
                    .iter()
                    .filter(is_cut)
                    .all(|node| node.layer + 1 == tree.levels())
            );
        }
    }

    #[test]
    fn a_race_has_each_total_once_for_each_player_and_a_reason_for_its_colour() {
        let race = testing::solved(r#"{"pool":[1,2,3],"desiredTotal":10,"reuse":true}"#);
        let tree = GameTree::whole(&race).unwrap();
        assert_eq!(tree.nodes.len(), 20);
        assert_eq!(
            [2, 5, 6].map(|level| tree.step(level).replace("For whoever is to move: ", "")),
            [
                "9 wins: one pick reaches the goal.",
                "6 loses: 7, 8 and 9 all win.",
                "5 wins: it can go to 6, which loses."
            ]
        );
    }

    proptest! {
        #![proptest_config(testing::cases(100))]
        #[test]
        fn every_game_has_a_tree_whose_colours_follow_from_its_ends(puzzle in testing::puzzle()) {
            let start = puzzle.solve().unwrap();
            let tree = GameTree::around(&start, &[]);
            for node in tree.nodes.iter().filter(|node| node.height > 0) {
                let mover = node.position.to_move();

                let has_a_good_move = node.children.iter().any(|&child| tree.nodes[child].position.value().winner() == mover);
                prop_assert_eq!(node.position.value().winner() == mover, has_a_good_move);
                prop_assert!(node.children.iter().all(|&child| tree.nodes[child].layer > node.layer));
            }
        }
    }
}
