//! The rules of crates: how they are pushed, and when they win or lose the game.

use super::plates::Plates;
use super::rules::LevelRules;
use super::state::{Arrangement, State};
use crate::base::grid::{Direction, ones};
use crate::board::Piece;
use crate::board::parts::Part;
use crate::board::placing::Hop;
use crate::board::terrain::{Place, Runner};
use crate::solver::game::Ending;

impl LevelRules {
    /// Catches up with a change to the terrain or the cheeses.
    pub fn follow_terrain(&mut self) {
        if !self.start.crates.is_empty() {
            self.plates = Plates::of(&self.terrain, &self.cheeses);
        }
    }

    /// The run of the crate that the mouse would push one way. The mouse ends where that run starts.
    #[inline(always)]
    pub fn push(&self, state: State<impl Arrangement>, way: Direction) -> Option<Hop<Place>> {
        if self.ways_into_crates(state) >> way as u8 & 1 == 0 {
            return None;
        }
        self.run_of_crate(state, way)
    }

    /// A bit for each direction in which only a crate keeps the mouse from stepping.
    #[inline(always)]
    fn ways_into_crates(&self, state: State<impl Arrangement>) -> u8 {
        let mouse = state.runner(Piece::Mouse);
        let unhindered = Runner {
            crates: &[],
            ..mouse
        };
        self.terrain.exits(state.mouse, unhindered) & !self.terrain.exits(state.mouse, mouse)
    }

    #[inline(always)]
    fn run_of_crate(&self, state: State<impl Arrangement>, way: Direction) -> Option<Hop<Place>> {
        let from = self.terrain.beside(state.mouse, way as usize);
        let mut at = from;
        while let Some(next) = self.terrain.next(at, way, state.runner(Piece::Crate))
            && !state.with_mouse(next).is_caught()
            && !self.cheeses.contains(&next)
        {
            at = next;
            if !self.terrain[at].is(Part::Ice) {
                break;
            }
        }
        (at != from).then(|| Hop::straight(Piece::Crate, from, at))
    }

    #[inline(always)]
    pub fn for_each_push(&self, state: State<impl Arrangement>, mut visit: impl FnMut(Hop<Place>)) {
        for way in ones(self.ways_into_crates(state).into()) {
            if let Some(push) = self.run_of_crate(state, Direction::ALL[way % 4]) {
                visit(push);
            }
        }
    }

    /// The push that takes the mouse to a place, if that is how it gets there.
    pub fn push_to(&self, state: State<impl Arrangement>, to: Place) -> Option<Hop<Place>> {
        let mut found = None;
        self.for_each_push(state, |push| {
            if push.from == to {
                found = Some(push);
            }
        });
        found
    }

    /// The places of the crates that have not sunk.
    #[inline(always)]
    fn standing<'a>(&'a self, crates: &'a [Place]) -> impl Iterator<Item = Place> {
        let standing = self.terrain.crates(crates).filter(|&(_, is_sunk)| !is_sunk);
        standing.map(|(place, _)| place)
    }

    /// The loss, if too few crates can still get to a plate.
    #[inline(always)]
    pub fn stuck(&self, crates: &[Place]) -> Option<Ending> {
        let Plates {
            count,
            leads_to_one,
        } = &self.plates;
        let has_hope = |place: &Place| leads_to_one[usize::from(*place)];
        if *count == 0 || self.standing(crates).filter(has_hope).count() >= *count {
            return None;
        }
        let stuck = self.standing(crates).find(|place| !has_hope(place));
        Some(match stuck {
            Some(place) if self.standing(crates).count() >= *count => {
                Ending::Stuck(self.terrain[place].cell)
            }
            _ => Ending::OutOfCrates,
        })
    }

    /// Whether a crate that has come to a place is as much use there as it was before.
    #[inline(always)]
    pub fn keeps_hope(&self, place: Place) -> bool {
        self.plates.count == 0
            || self.plates.leads_to_one[usize::from(place)] && !self.terrain[place].is(Part::Pit)
    }

    #[inline(always)]
    pub fn covers_every_plate(&self, crates: &[Place]) -> bool {
        let mut elsewhere = crates
            .iter()
            .filter(|&&place| !self.terrain[place].is(Part::Plate));
        let spare = crates.len().checked_sub(self.plates.count);
        spare.is_some_and(|spare| elsewhere.nth(spare).is_none())
    }
}
