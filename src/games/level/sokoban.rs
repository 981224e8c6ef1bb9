//! A fast path for Sokoban itself: a mouse that only steps and pushes, among crates that fit the bits of one number.

use rustc_hash::FxHashMap;

use super::rules::LevelRules;
use super::state::State;
use crate::base::grid::Direction;
use crate::board::Piece;
use crate::board::parts::Part;
use crate::board::terrain::{Place, Runner};
use crate::solver::numbering::Id;

/// A bit for each cell that is no wall.
type Cells = u128;

#[derive(Clone, Copy, Default)]
struct Step {
    to: Place,
    /// The cell that it goes to, and the one that a crate would go on to. Each is empty if there is no way.
    target: Cells,
    beyond: Cells,
}

pub struct Sokoban {
    /// By place and direction.
    steps: Vec<[Step; 4]>,
    /// By bit.
    places: Vec<Place>,
    plates: Cells,
    /// Where a crate can still get to a plate.
    hopeful: Cells,
    /// By the number of each arrangement.
    crates: Vec<Cells>,
    numbers: FxHashMap<Cells, Id>,
}

impl LevelRules {
    /// Whether it has a crate for each plate, and no rule but walls and fences beside those.
    pub fn is_sokoban(&self) -> bool {
        // Every field is named, so that a new rule cannot reach a solver that ignores it.
        let Self {
            terrain,
            start,
            cheeses,
            needs_all: _,
            mouse_jump,
            cats,
            has_gates,
            plates,
            turn_limit: _,
        } = self;
        let is_plain = |place| {
            terrain[place]
                .top()
                .is_none_or(|tile| matches!(tile.part, Part::Wall | Part::Plate))
        };
        cheeses.is_empty()
            && cats.is_empty()
            && *mouse_jump == 1
            && !has_gates
            && plates.count == start.crates.len().max(1)
            && !terrain[start.mouse].is_wall
            && terrain.places().all(is_plain)
    }
}

impl Sokoban {
    /// `None` unless the level suits. Its start's arrangement has the number 0.
    pub fn new(rules: &LevelRules) -> Option<Self> {
        if !rules.is_sokoban() || rules.stuck(&rules.start.crates).is_some() {
            return None;
        }
        let terrain = &rules.terrain;
        let places = Vec::from_iter(terrain.places().filter(|&place| !terrain[place].is_wall));
        if places.len() > Cells::BITS as usize {
            return None;
        }
        let bit =
            |place: Place| -> Cells { places.binary_search(&place).map_or(0, |index| 1 << index) };
        let all = |is_wanted: &dyn Fn(Place) -> bool| {
            let wanted = places.iter().copied().filter(|&place| is_wanted(place));
            wanted.map(bit).sum()
        };
        let runner = Runner {
            piece: Piece::Mouse,
            turned: false,
            crates: &[],
        };
        let step = |from, way| {
            let to = terrain.next(from, way, runner)?;
            Some(Step {
                to,
                target: bit(to),
                beyond: terrain.next(to, way, runner).map_or(0, bit),
            })
        };
        let crates = all(&|place| rules.start.crates.contains(&place));
        Some(Self {
            steps: terrain
                .places()
                .map(|from| Direction::ALL.map(|way| step(from, way).unwrap_or_default()))
                .collect(),
            plates: all(&|place| terrain[place].is(Part::Plate)),
            hopeful: all(&|place| rules.keeps_hope(place)),
            crates: vec![crates],
            numbers: FxHashMap::from_iter([(crates, 0)]),
            places,
        })
    }

    /// Whether the state is won. If not, it visits the mouse's place and the arrangement after each move that gets no
    /// crate stuck. An arrangement gets the next number when it is first met.
    #[inline(always)]
    pub fn follow(&mut self, state: State<Id>, mut visit: impl FnMut(Place, Id)) -> bool {
        let crates = self.crates[state.crates as usize];
        if crates == self.plates {
            return true;
        }
        for step in &self.steps[usize::from(state.mouse)] {
            if step.target & !crates != 0 {
                visit(step.to, state.crates);
            } else if step.beyond & self.hopeful & !crates != 0 {
                let pushed = crates ^ step.target ^ step.beyond;
                let number = self.numbers.entry(pushed).or_insert_with(|| {
                    self.crates.push(pushed);
                    self.crates.len() as Id - 1
                });
                visit(step.to, *number);
            }
        }
        false
    }

    /// The places of the crates in each arrangement, in the order of their numbers.
    pub fn arrangements(&self) -> impl Iterator<Item = impl Iterator<Item = Place>> {
        self.crates.iter().map(|&crates| {
            let rests =
                std::iter::successors(Some(crates), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(|rest| self.places[rest.trailing_zeros() as usize])
        })
    }
}
