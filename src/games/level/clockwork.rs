//! How a clockwork cat steps, and a table of those steps for the solver.

use super::state::{GONE, NoCrates, State};
use crate::base::grid::{Cell, Direction};
use crate::board::parts::{Mind, Part};
use crate::board::placing::Hop;
use crate::board::terrain::{Place, Runner, Terrain};
use crate::board::{MOST_CATS, Piece};
use crate::solver::game::Side;

/// Stands for every turn that ends with the mouse caught, so that those need not be stored.
const CAUGHT: State<NoCrates> = State {
    crates: [],
    mouse: 0,
    cats: [0; MOST_CATS],
    cheeses: 1,
    turned: false,
    mover: Side::First,
};

/// Set beside the place that a step ends in, if it presses a key there.
const PRESSES_KEY: u32 = 1 << Place::BITS;

/// `None` if the cat stays where it is.
#[inline(always)]
pub fn step(
    terrain: &Terrain,
    runner: Runner,
    from: Place,
    mind: Mind,
    mouse: Cell,
) -> Option<Hop<Place>> {
    let cat = terrain[from].cell;
    // As sets of directions, so that the choice takes no branch.
    let way = |is_wanted: bool, way: Direction| u8::from(is_wanted) << way as u8;
    let exits = terrain.exits(from, runner);
    let across = exits
        & (way(mouse.col > cat.col, Direction::Right) | way(mouse.col < cat.col, Direction::Left));
    let down = exits
        & (way(mouse.row > cat.row, Direction::Down) | way(mouse.row < cat.row, Direction::Up));
    let [first, second] = if mind == Mind::Across {
        [across, down]
    } else {
        [down, across]
    };
    let chosen = if first != 0 { first } else { second };
    let way = *Direction::ALL.get(chosen.trailing_zeros() as usize)?;
    terrain.step(from, way, runner)
}

/// A step depends only on which of nine ways the mouse lies, so each is worked out once. A whole reply then has no
/// branch that depends on the board, and those are what take the time.
pub struct Replies {
    /// By place. A last one stands for every cat that is gone.
    posts: Vec<Post>,
    /// For each cat: whether it goes down first, and its steps.
    cats: [(bool, u16); MOST_CATS],
    count: usize,
    most_steps: u16,
}

#[derive(Clone, Copy)]
struct Post {
    cell: Cell,
    /// By whether the cat goes down first, by whether the gates are turned, and by the [`bearing`] of the mouse.
    steps: [[[u32; 9]; 2]; 2],
}

#[inline(always)]
fn bearing(cat: Cell, mouse: Cell) -> usize {
    let side = |cat: u16, mouse: u16| usize::from(mouse >= cat) + usize::from(mouse > cat);
    3 * side(cat.row, mouse.row) + side(cat.col, mouse.col)
}

impl Replies {
    /// The cats must all be clockwork, and the board have no crate.
    pub fn new(terrain: &Terrain, cats: &[(Mind, u16)], has_gates: bool) -> Self {
        let gone = Post {
            cell: Cell::default(),
            steps: [[[GONE.into(); 9]; 2]; 2],
        };
        let post = |from: Place| {
            let mut post = Post {
                cell: terrain[from].cell,
                ..gone
            };
            let Cell { row, col } = post.cell;
            for mouse in Cell::new(row.saturating_sub(1), col.saturating_sub(1))
                .span_to(Cell::new(row + 1, col + 1))
            {
                for (mind, steps) in [Mind::Across, Mind::Down].into_iter().zip(&mut post.steps) {
                    for (turned, steps) in [false, true].into_iter().zip(steps) {
                        let runner = Runner {
                            piece: Piece::CAT,
                            turned,
                            crates: &[],
                        };
                        let to =
                            step(terrain, runner, from, mind, mouse).map_or(from, |hop| hop.rest);
                        let presses_key = has_gates && to != from && terrain[to].is(Part::Key);
                        steps[bearing(post.cell, mouse)] =
                            u32::from(to) | if presses_key { PRESSES_KEY } else { 0 };
                    }
                }
            }
            post
        };
        Self {
            posts: (0..terrain.size().area() as Place)
                .map(post)
                .chain([gone])
                .collect(),
            cats: std::array::from_fn(|index| {
                cats.get(index)
                    .map_or((false, 0), |&(mind, steps)| (mind == Mind::Down, steps))
            }),
            count: cats.len(),
            most_steps: cats.iter().map(|&(_, steps)| steps).max().unwrap_or(0),
        }
    }

    /// The state once the cats have replied to the mouse's move.
    #[inline(always)]
    pub fn after(&self, moved: State<NoCrates>) -> State<NoCrates> {
        match self.count {
            1 => self.after_cats::<1>(moved),
            2 => self.after_cats::<2>(moved),
            3 => self.after_cats::<3>(moved),
            _ => self.after_cats::<MOST_CATS>(moved),
        }
    }

    /// With their count known, the cats stay in registers.
    #[inline(always)]
    fn after_cats<const CATS: usize>(&self, moved: State<NoCrates>) -> State<NoCrates> {
        let mut cats: [Place; CATS] = std::array::from_fn(|index| moved.cats[index]);
        let (mouse, mut turned) = (self.posts[usize::from(moved.mouse)].cell, moved.turned);
        let mut is_caught = moved.is_caught();
        if moved.cheeses == 0 && !is_caught {
            return moved;
        }
        for step in 0..self.most_steps {
            let (before, mut ends) = (cats, 0);
            for (cat, &(goes_down, steps)) in cats.iter_mut().zip(&self.cats) {
                if step < steps {
                    let post = &self.posts[usize::from(*cat).min(self.posts.len() - 1)];
                    let end = post.steps[usize::from(goes_down)][usize::from(turned)]
                        [bearing(post.cell, mouse)];
                    ends |= end;
                    *cat = end as Place;
                    is_caught |= *cat == moved.mouse;
                }
            }
            turned ^= ends & PRESSES_KEY != 0;
            for later in 1..CATS {
                let meets = (0..later).fold(false, |meets, earlier| {
                    meets | (cats[earlier] == cats[later])
                });
                cats[later] = std::hint::select_unpredictable(meets, GONE, cats[later]);
            }
            // Most cats take a step or two, for which this test would cost more than it saves.
            if step > 1 && cats == before {
                break;
            }
        }
        let cats = std::array::from_fn(|index| if index < CATS { cats[index] } else { GONE });
        let next = State {
            cats,
            turned,
            mover: Side::First,
            ..moved
        };
        std::hint::select_unpredictable(is_caught, CAUGHT, next)
    }
}
