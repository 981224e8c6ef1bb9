//! A game's tree, with the same positions as one node, small enough to colour from its ends back.

use std::collections::HashMap;

use crate::base::text;
use crate::games::numbers::Numbers;
use crate::solver::game::{Move, Side};
use crate::solver::position::Position;
use crate::solver::rules::Key;

const MOST_NODES: usize = 60;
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
    /// If only one line from the start is followed, and each move off it is an end.
    spine: Option<Vec<Move>>,
}

impl GameTree {
    /// `None` unless the game is small.
    pub fn whole(start: &Position) -> Option<Self> {
        Self::from(start, &[], None)
    }

    /// The whole game if it fits, or else as much as fits of the end of a `line` from the start.
    pub fn ending(start: &Position, line: &[Move]) -> Self {
        let last = |plies: usize, spine| {
            let way = &line[..line.len().checked_sub(plies)?];
            Self::from(&start.after(way), way, spine)
        };
        Self::whole(start)
            .or_else(|| (2..=MOST_PLIES).rev().find_map(|plies| last(plies, None)))
            .or_else(|| (0..=4).rev().find_map(|plies| last(plies, Some(line))))
            .expect("one position fits")
    }

    fn from(root: &Position, way: &[Move], spine: Option<&[Move]>) -> Option<Self> {
        let mut tree = Self {
            nodes: Vec::new(),
            spine: spine.map(Vec::from),
        };
        tree.grow(root.clone(), way.to_vec(), 0, &mut HashMap::new())?;
        for parent in (0..tree.nodes.len()).rev() {
            for child in tree.nodes[parent].children.clone() {
                tree.nodes[child].layer = tree.nodes[child].layer.max(tree.nodes[parent].layer + 1);
            }
        }
        let width = |layer| tree.nodes.iter().filter(|node| node.layer == layer).count();
        (0..tree.levels())
            .all(|layer| width(layer) <= MOST_IN_A_LAYER)
            .then_some(tree)
    }

    fn grow(
        &mut self,
        position: Position,
        moves: Vec<Move>,
        depth: usize,
        known: &mut HashMap<(Key, u32), usize>,
    ) -> Option<usize> {
        if let Some(&node) = known.get(&identity(&position)) {
            return Some(node);
        } else if self.nodes.len() >= MOST_NODES || depth > MOST_PLIES {
            return None;
        }
        let is_left = |spine: &Vec<Move>| *spine == moves || !spine.starts_with(&moves);
        let choices = if self.spine.as_ref().is_some_and(is_left) {
            Vec::new()
        } else {
            position.moves()
        };
        let mut plays = Vec::from_iter(choices.iter().map(|choice| choice.play));
        // The order of their values would give the colours away.
        plays.sort_by_key(|play| (play.number(), play.cell()));
        let grow = |play| {
            self.grow(
                position.after(&[play]),
                [&moves[..], &[play]].concat(),
                depth + 1,
                known,
            )
        };
        let children: Vec<_> = plays.into_iter().map(grow).collect::<Option<_>>()?;
        let height = children
            .iter()
            .map(|&child| self.nodes[child].height + 1)
            .max()
            .unwrap_or(0);
        known.insert(identity(&position), self.nodes.len());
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
            .position(|node| identity(&node.position) == identity(position))
    }

    /// How much of the game it holds, and why no more.
    pub fn scope(&self) -> String {
        let root = &self.root().position;
        if root.ply() == 0 && self.spine.is_none() {
            return "Every way that the game can go.".into();
        }
        let cut = if self.spine.is_some() {
            " The solver colours the moves that leave it."
        } else {
            ""
        };
        format!(
            "The whole game is too large to draw. This is the end of best play from here, from move {} on.{cut}",
            root.game().moves_in(root.ply() + 1)
        )
    }

    /// What to say once so many levels are coloured.
    pub fn step(&self, coloured: usize) -> String {
        let root = &self.root().position;
        let [first, second] =
            [Side::First, Side::Second].map(|side| root.game().sides.get(side as usize));
        match coloured {
            0 => "Start with the games that are over.".into(),
            _ if coloured >= self.levels() => {
                format!(
                    "The first position has its colour: {}.",
                    super::describe::outcome(root.game(), root.value())
                )
            }
            1 => match first.zip(second) {
                Some((first, second)) => format!(
                    "A blue circle is won by the {first}, and an orange square by the {second}."
                ),
                None => "Blue leads to a cheese.".into(),
            },
            _ => {
                "The side to move wins if any move leads to its colour, and otherwise loses.".into()
            }
        }
    }
}

/// On a board the clock runs, so there a position is the same only at the same ply.
fn identity(position: &Position) -> (Key, u32) {
    let situation = position.situation();
    (
        situation.key(),
        if situation.total().is_some() {
            position.ply() % 2
        } else {
            position.ply()
        },
    )
}

impl Branch {
    /// The position in a few characters: the total, with its cards if they are used up, or the cells
    /// of the mouse and the cat.
    pub fn label(&self) -> String {
        let situation = self.position.situation();
        let Some(total) = situation.total() else {
            let cells = [Side::First, Side::Second]
                .into_iter()
                .filter_map(|side| situation.cell_of(side));
            return Vec::from_iter(cells.map(|cell| cell.to_string())).join(" ");
        };
        let taken = situation
            .state::<Numbers>()
            .map_or(0, |state| state.taken.count_ones());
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
    fn a_chase_shows_the_last_four_plies_of_its_line() {
        let start = testing::solved("catJump = 1, mouseJump = 2\n####F\n#C...\nM....");
        assert_eq!(GameTree::ending(&start, &start.best_line()).levels(), 5);
    }

    #[test]
    fn the_race_to_ten_fits_as_its_totals_are_merged() {
        let race = testing::solved(r#"{"pool":[1,2,3],"desiredTotal":10,"reuse":true}"#);
        let tree = GameTree::whole(&race).unwrap();
        assert_eq!(
            tree.nodes.iter().filter(|node| node.label() == "6").count(),
            2
        );
        assert!(tree.nodes.len() < 26);
    }

    proptest! {
        #![proptest_config(testing::cases(100))]
        #[test]
        fn every_game_has_a_tree_whose_colours_follow_from_its_ends(puzzle in testing::puzzle()) {
            let start = puzzle.solve().unwrap();
            let tree = GameTree::ending(&start, &start.best_line());
            for node in tree.nodes.iter().filter(|node| node.height > 0) {
                let mover = node.position.to_move();
                let wins = |node: &Branch| node.position.value().winner() == mover;
                prop_assert_eq!(wins(node), node.children.iter().any(|&child| wins(&tree.nodes[child])));
                prop_assert!(node.children.iter().all(|&child| tree.nodes[child].layer > node.layer));
            }
        }
    }
}
