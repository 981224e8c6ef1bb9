//! Finds how many surprises the mouse needs, from every start at once.
//!
//! A set of positions has a set of mouse cells for each cat cell, a bit a cell in reading order. The
//! won set grows backwards from the cheese, a round at a time, by natural moves alone. When those add
//! nothing, one round may use any move, and the count goes up by one.

use std::array;
use std::ops::{BitAnd, BitOr, ControlFlow, Not};

use multiversion::multiversion;

use super::rules::Arena;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, Direction, ones};
use crate::games::facts;

/// The most cells of a board whose surprises are counted.
pub const MOST_CELLS: usize = facts::CHASE.hardness_map_cells;

/// Positions with the mouse to move: for each cat cell, some words of mouse cells.
#[derive(Clone, Copy)]
pub struct Positions<'a> {
    pub words: &'a [u64],
    pub words_per_cat: usize,
}

impl Positions<'_> {
    /// Each as the mouse's and the cat's cell, by their numbers.
    pub fn iter(self) -> impl Iterator<Item = [usize; 2]> {
        self.words
            .iter()
            .enumerate()
            .flat_map(move |(index, &word)| {
                ones(word).map(move |bit| {
                    [
                        index % self.words_per_cat * 64 + bit,
                        index / self.words_per_cat,
                    ]
                })
            })
    }

    pub fn contains(self, [mouse, cat]: [usize; 2]) -> bool {
        self.words[cat * self.words_per_cat + mouse / 64] >> (mouse % 64) & 1 == 1
    }
}

/// Is told the count and the positions that each round wins, and may end the sweep.
pub type Visit<'a> = &'a mut dyn FnMut(u32, Positions) -> ControlFlow<()>;

/// The board must have no more than [`MOST_CELLS`].
pub fn sweep(arena: &Arena, control: &Control, visit: Visit) -> Result<(), Cancelled> {
    match arena.walls.size().area() {
        ..=64 => sweep_in::<1>(arena, control, visit),
        65..=128 => sweep_in::<2>(arena, control, visit),
        129..=256 => sweep_in::<4>(arena, control, visit),
        _ => sweep_in::<{ MOST_CELLS / 64 }>(arena, control, visit),
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512vl+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn sweep_in<const W: usize>(
    arena: &Arena,
    control: &Control,
    visit: Visit,
) -> Result<(), Cancelled> {
    let board = Geometry::<W>::new(arena);
    let natural = board.natural_moves();
    let cats = board.playable.len();
    let (mut won, mut landings, mut fresh) = (
        vec![Cells::NONE; cats],
        vec![Cells::NONE; cats],
        vec![[0; W]; cats],
    );
    let (mut surprises, mut may_surprise) = (0, false);
    board.against_every_reply(&won, &mut landings);
    loop {
        control.check()?;
        fresh.fill([0; W]);
        for (run, natural) in board.runs.iter().zip(natural.chunks(cats)) {
            for ((fresh, landings), &natural) in fresh.iter_mut().zip(&landings).zip(natural) {
                let allowed = if may_surprise { run.from } else { natural };
                *fresh = (Cells(*fresh) | landings.before(run.offset) & allowed).0;
            }
        }
        let mut any = Cells::NONE;
        for ((fresh, won), &playable) in fresh.iter_mut().zip(&mut won).zip(&board.playable) {
            let new = Cells(*fresh) & playable & !*won;
            (*fresh, *won, any) = (new.0, *won | new, any | new);
        }
        if any == Cells::NONE && may_surprise {
            return Ok(());
        }
        may_surprise = any == Cells::NONE;
        if may_surprise {
            surprises += 1;
        } else if visit(
            surprises,
            Positions {
                words: fresh.as_flattened(),
                words_per_cat: W,
            },
        )
        .is_break()
        {
            return Ok(());
        } else {
            board.against_every_reply(&won, &mut landings);
        }
    }
}

/// The moves of one length and direction.
struct Jump<const W: usize> {
    from: Cells<W>,
    offset: isize,
}

struct Geometry<const W: usize> {
    floor: Cells<W>,
    cheese: Cells<W>,
    /// For each cat cell, the mouse cells with which the game goes on.
    playable: Vec<Cells<W>>,
    /// The mouse's moves, staying first.
    runs: Vec<Jump<W>>,
    /// The cat's moves: each offset, with a word of ones for each cell from which it is barred.
    pounces: Vec<(isize, Vec<u64>)>,
}

impl<const W: usize> Geometry<W> {
    #[inline(always)]
    fn new(arena: &Arena) -> Self {
        let size = arena.walls.size();
        let (mut floor, mut first_column) = (Cells::NONE, Cells::NONE);
        for row in 0..size.rows {
            let left = size.index_of(Cell::new(row, 0));
            let bits = !arena.walls.word(Cell::new(row, 0)) & u64::MAX >> (64 - size.cols);
            floor = floor | Cells::word(bits).before(-(left as isize));
            first_column = first_column | Cells::only(left);
        }
        let everywhere = (0..size.cols).fold(Cells::NONE, |cells, col| {
            cells | first_column.before(-(col as isize))
        });
        let first_row = Cells::word(u64::MAX >> (64 - size.cols));
        let jumps = |reach: u16| {
            let mut jumps = Vec::with_capacity(16);
            for direction in Direction::ALL {
                let (down, right) = direction.delta();
                let step = isize::from(down) * size.cols as isize + isize::from(right);
                let edge = match direction {
                    Direction::Left => first_column,
                    Direction::Right => first_column.before(1 - size.cols as isize),
                    Direction::Up => first_row,
                    Direction::Down => first_row.before(size.cols as isize - size.area() as isize),
                };
                let can_step = everywhere & !edge & floor.before(step);
                let mut from = floor;
                for length in 1..=reach as isize {
                    from = from & can_step.before((length - 1) * step);
                    if from == Cells::NONE {
                        break;
                    }
                    jumps.push(Jump {
                        from,
                        offset: length * step,
                    });
                }
            }
            jumps
        };
        let cheese = Cells::only(size.index_of(arena.cheese));
        let free = floor & !cheese;
        let playable = |cat| {
            if free.contains(cat) {
                free & !Cells::only(cat)
            } else {
                Cells::NONE
            }
        };
        let barred = |from: Cells<W>| {
            (0..size.area())
                .map(|cat| u64::from(from.contains(cat)).wrapping_sub(1))
                .collect()
        };
        let mut runs = jumps(arena.rules.mouse_jump);
        runs.insert(
            0,
            Jump {
                from: floor,
                offset: 0,
            },
        );
        Self {
            floor,
            cheese,
            playable: (0..size.area()).map(playable).collect(),
            runs,
            pounces: jumps(arena.rules.cat_jump)
                .into_iter()
                .map(|jump| (jump.offset, barred(jump.from)))
                .collect(),
        }
    }

    /// For each cat cell: the cheese, and the mouse cells that are `good` whatever the cat does next.
    #[inline(always)]
    fn against_every_reply(&self, good: &[Cells<W>], landings: &mut [Cells<W>]) {
        landings.copy_from_slice(good);
        for (offset, barred) in &self.pounces {
            let (first, after) = ((-offset).max(0) as usize, (*offset).max(0) as usize);
            for ((landings, &good), &barred) in landings[first..]
                .iter_mut()
                .zip(&good[after..])
                .zip(&barred[first..])
            {
                *landings = *landings & (good | Cells([barred; W]));
            }
        }
        for landings in landings {
            *landings = *landings | self.cheese;
        }
    }

    /// For each run and each cat cell, the mouse cells from which that run is natural.
    #[inline(always)]
    fn natural_moves(&self) -> Vec<Cells<W>> {
        let cats = self.playable.len();
        let uncaught: Vec<_> = (0..cats)
            .map(|cat| self.floor & !Cells::only(cat))
            .collect();
        let mut safe = uncaught.clone();
        self.against_every_reply(&uncaught, &mut safe);

        // A move can be undone, so it changes the distance to the cheese by one at most.
        let mut changes = vec![[Cells::NONE; 3]; self.runs.len()];
        let (mut nearer, mut ring, mut seen) = (Cells::NONE, self.cheese, self.cheese);
        while ring != Cells::NONE {
            let farther = self.runs.iter().fold(Cells::NONE, |cells, run| {
                cells | run.from & ring.before(run.offset)
            }) & !seen;
            for (run, changes) in self.runs.iter().zip(&mut changes) {
                for (cells, landing) in changes.iter_mut().zip([nearer, ring, farther]) {
                    *cells = *cells | ring & run.from & landing.before(run.offset);
                }
            }
            (nearer, ring, seen) = (ring, farther, seen | farther);
        }

        let (mut natural, mut has_better) = (
            vec![Cells::NONE; self.runs.len() * cats],
            vec![Cells::NONE; cats],
        );
        for change in 0..3 {
            let undecided: Vec<_> = has_better.iter().map(|&cells: &Cells<W>| !cells).collect();
            for ((run, changes), natural) in
                self.runs.iter().zip(&changes).zip(natural.chunks_mut(cats))
            {
                for (((natural, safe), &undecided), has_better) in natural
                    .iter_mut()
                    .zip(&safe)
                    .zip(&undecided)
                    .zip(&mut has_better)
                {
                    let cells = safe.before(run.offset) & changes[change] & undecided;
                    (*natural, *has_better) = (*natural | cells, *has_better | cells);
                }
            }
        }
        natural
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Cells<const W: usize>([u64; W]);

impl<const W: usize> Cells<W> {
    const NONE: Self = Self([0; W]);

    #[inline(always)]
    fn word(bits: u64) -> Self {
        Self(array::from_fn(|index| if index == 0 { bits } else { 0 }))
    }

    #[inline(always)]
    fn only(cell: usize) -> Self {
        Self(array::from_fn(|index| {
            u64::from(index == cell / 64) << (cell % 64)
        }))
    }

    #[inline(always)]
    fn contains(self, cell: usize) -> bool {
        self.0[cell / 64 % W] >> (cell % 64) & 1 == 1
    }

    /// The cells from which adding `offset` leads into the set. It wraps round, so mask the result.
    #[inline(always)]
    fn before(self, offset: isize) -> Self {
        let offset = offset as usize % (64 * W);
        let (word, bits) = (
            |index: usize| self.0[(index + offset / 64) % W],
            offset % 64,
        );
        Self(array::from_fn(|index| {
            word(index) >> bits | word(index + 1) << 1 << (63 - bits)
        }))
    }
}

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const W: usize> BitOr for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const W: usize> Not for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(array::from_fn(|index| !self.0[index]))
    }
}
