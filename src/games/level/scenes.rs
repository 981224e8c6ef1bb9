//! The scenes of a puzzle: where the mouse can roam, there and back, while everything else stays as it is.
//!
//! People think of these puzzles so: "the cat is stuck behind that fence, so where can I go?" In the graph of
//! whole turns, a scene is a strongly connected set of the *quiet* turns, which change only the mouse's cell.

use super::reachable::Reachable;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet, Direction};
use crate::games::level::state::State;
use crate::games::level::table::{LevelTable, Values};
use crate::games::maze::MazeTable;
use crate::solver::game::Side;
use crate::solver::numbering::Id;
use crate::solver::position::Position;
use crate::solver::table::Table;

/// Where the mouse can roam.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub cells: CellSet,
    /// The ways out of its cells on which every move loses for good.
    pub pitfalls: Vec<(Cell, Direction)>,
}

/// The counts of a puzzle's positions. Each has the mouse to move and the game not over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub positions: usize,
    pub winnable: usize,
    pub scenes: usize,
}

/// Finds scenes as they are asked for.
pub struct Scenes<'a> {
    graph: &'a Reachable,
    /// By id: when the search came to it, or 0 if it has not.
    order: Vec<u32>,
    /// By id: the `order` of the first of its set to be found, or 0 while that is open.
    set: Vec<u32>,
    /// By the `order` of a set's first position: whether it has more.
    is_shared: Vec<bool>,
}

impl<'a> Scenes<'a> {
    /// `None` against a clever cat, in a plain maze and in a number game.
    pub fn of(position: &'a Position) -> Option<Self> {
        match position.table::<LevelTable>()?.values() {
            Values::Graph(graph) if position.game().is_solitaire => Some(Self {
                graph,
                order: vec![0; graph.graph.len()],
                set: vec![0; graph.graph.len()],
                is_shared: vec![false],
            }),
            _ => None,
        }
    }

    /// A number for the scene that a position is in, if it is in one. The mouse must be to move.
    pub fn number(&mut self, position: &Position) -> Option<u32> {
        let id = self.graph.id(position.situation().state::<State>())?;
        self.number_at(id)
    }

    fn number_at(&mut self, id: Id) -> Option<u32> {
        if self.order[id as usize] == 0 {
            self.search(id);
        }
        let set = self.set[id as usize];
        // The start counts as a scene even alone.
        (self.is_shared[set as usize] || id == 0).then_some(set)
    }

    /// Tarjan's search. It goes from a position to its parents, which gives the same sets as the other way.
    fn search(&mut self, root: Id) {
        struct Visit {
            id: Id,
            next_parent: usize,
            /// The earliest open position that it leads to.
            earliest: u32,
        }
        let (mut path, mut open, mut found) = (Vec::<Visit>::new(), Vec::new(), Some(root));
        loop {
            if let Some(id) = found.take() {
                let earliest = self.is_shared.len() as u32;
                self.order[id as usize] = earliest;
                self.is_shared.push(false);
                open.push(id);
                path.push(Visit {
                    id,
                    next_parent: 0,
                    earliest,
                });
            }
            let Some(visit) = path.last_mut() else { return };
            if let Some(&parent) = self.graph.graph.parents_of(visit.id).get(visit.next_parent) {
                visit.next_parent += 1;
                if !is_quiet(self.graph.stored(parent), self.graph.stored(visit.id)) {
                    continue;
                }
                match (self.order[parent as usize], self.set[parent as usize]) {
                    (0, _) => found = Some(parent),
                    (order, 0) => visit.earliest = visit.earliest.min(order),
                    _ => {}
                }
                continue;
            }
            let (id, earliest) = (visit.id, visit.earliest);
            path.pop();
            if earliest == self.order[id as usize] {
                while let Some(member) =
                    open.pop_if(|member| self.order[*member as usize] >= earliest)
                {
                    self.set[member as usize] = earliest;
                    self.is_shared[earliest as usize] |= member != id;
                }
            } else if let Some(caller) = path.last_mut() {
                caller.earliest = caller.earliest.min(earliest);
            }
        }
    }

    /// The scene that a position is in, if it is in one.
    pub fn scene(&mut self, position: &Position) -> Option<Scene> {
        let (number, state) = (
            self.number(position)?,
            position.situation().state::<State>(),
        );
        let terrain = &self.graph.rules().terrain;
        let states = terrain.places().map(|mouse| state.with_mouse(mouse));
        let members = Vec::from_iter(states.filter(|&state| {
            self.graph
                .id(state)
                .is_some_and(|id| self.set[id as usize] == number)
        }));
        Some(Scene {
            cells: CellSet::from_cells(
                terrain.size(),
                members.iter().map(|state| terrain[state.mouse].cell),
            ),
            pitfalls: members
                .iter()
                .flat_map(|&state| self.pitfalls(state))
                .collect(),
        })
    }

    fn is_winnable(&self, state: State) -> bool {
        !state.is_caught() && matches!(self.graph.win(state), Some((Side::First, _)))
    }

    fn pitfalls(&self, state: State) -> Vec<(Cell, Direction)> {
        let rules = self.graph.rules();
        let from = rules.terrain[state.mouse].cell;
        let mut all_lose = [None; 4];
        rules.for_each_hop(state, |hop| {
            if let Some(way) = Direction::towards(from, rules.terrain[hop.stop].cell) {
                let loses =
                    !self.is_winnable(rules.after_clockwork(rules.after_mouse(state, hop.rest)));
                *all_lose[way as usize].get_or_insert(true) &= loses;
            }
        });
        let is_pitfall =
            |way: &Direction| all_lose[*way as usize] == Some(true) && self.is_winnable(state);
        Direction::ALL
            .into_iter()
            .filter(is_pitfall)
            .map(|way| (from, way))
            .collect()
    }
}

fn is_quiet(before: State<Id>, after: State<Id>) -> bool {
    before.with_mouse(after.mouse) == after
}

impl Census {
    /// `None` against a clever cat, and in a number game.
    pub fn of(start: &Position, control: &Control) -> Result<Option<Self>, Cancelled> {
        if let Some(table) = start.table::<MazeTable>() {
            return Self::of_plain_maze(table, start, control).map(Some);
        }
        let Some(mut scenes) = Scenes::of(start) else {
            return Ok(None);
        };
        let (graph, mut census) = (scenes.graph, Self::default());
        for id in graph
            .graph
            .ids()
            .filter(|&id| graph.rules().ending(graph.state(id)).is_none())
        {
            control.check()?;
            census.positions += 1;
            census.winnable +=
                usize::from(matches!(graph.graph.win_at(id), Some((Side::First, _))));
            census.scenes += usize::from(scenes.number_at(id) == Some(scenes.order[id as usize]));
        }
        Ok(Some(census))
    }

    /// Every step can be taken back, so all that lies before the cheeses is one scene.
    fn of_plain_maze(
        table: &MazeTable,
        start: &Position,
        control: &Control,
    ) -> Result<Self, Cancelled> {
        let (board, mouse) = (&table.rules().board, table.rules().start);
        let positions = if board.cheeses.contains(mouse) {
            0
        } else if board.walls.contains(mouse) {
            1
        } else {
            board
                .walls
                .clone()
                .with(board.cheeses.iter())
                .region_of(mouse, control)?
                .len()
        };
        let is_solvable = start.value().winner() == Some(Side::First);
        Ok(Self {
            positions,
            winnable: if is_solvable { positions } else { 0 },
            scenes: positions.min(1),
        })
    }
}
