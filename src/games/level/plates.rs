//! What a board's plates ask of its crates.

use crate::board::parts::Part;
use crate::board::terrain::{Place, Terrain};

#[derive(Clone, Debug, Default)]
pub struct Plates {
    pub count: usize,
    /// By place: whether a crate could still get to one. Empty if there are none.
    pub leads_to_one: Vec<bool>,
}

impl Plates {
    pub fn of(terrain: &Terrain, cheeses: &[Place]) -> Self {
        let plates = terrain
            .places()
            .filter(|&place| terrain[place].is(Part::Plate));
        match plates.count() {
            0 => Self::default(),
            count => Self {
                count,
                leads_to_one: terrain.leads_to_a_plate(cheeses),
            },
        }
    }
}
