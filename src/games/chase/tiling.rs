//! A chase board cut into tiles of 8 × 8 cells, a word for each, and jumps as shifts of those words.
//!
//! ```text
//!    a 16 × 24 board         the bits of a tile
//!   ┌────┬────┬────┐       0  1  2  3  4  5  6  7
//!   │  0 │  1 │  2 │       8  9 10 11 12 13 14 15     one cell right: +1
//!   ├────┼────┼────┤      16 17 18 19 20 21 22 23     one cell down:  +8
//!   │  3 │  4 │  5 │       :                    :
//!   └────┴────┴────┘      56 57 58 59 60 61 62 63
//! ```
//!
//! The largest board has 64 tiles, so a set of tiles is a word too.

use crate::base::grid::{Cell, CellSet, Direction, Size, ones};

/// The leftmost column of a tile. Multiplying a byte by it repeats the byte in every row.
const COLUMN: u64 = 0x0101_0101_0101_0101;

/// Most boards are one tile, and solving those is so quick that asking for memory would show.
pub type PerTile<T> = smallvec::SmallVec<[T; 1]>;

pub struct Tiling {
    /// The board's size in tiles.
    size: Size,
    /// The floor cells of each tile.
    pub floor: PerTile<u64>,
}

/// The jumps of one length and direction that lead from one tile into one tile, perhaps the same.
#[derive(Clone, Copy)]
pub struct Hop {
    /// The cells from which the jump is legal.
    pub from: u64,
    pub into_tile: usize,
    /// The jump from bit `b` lands on bit `b + offset`.
    pub offset: isize,
}

/// Every jump of one piece except staying, tile by tile.
pub struct Jumps {
    hops: Vec<Hop>,
    /// For each tile: where its hops are in `hops`, and the tiles they reach with itself.
    tiles: PerTile<(std::ops::Range<usize>, u64)>,
}

impl Jumps {
    #[inline]
    pub fn hops_from(&self, tile: usize) -> &[Hop] {
        &self.hops[self.tiles[tile].0.clone()]
    }

    /// The tiles one move away. Every move can be reversed, so this holds in both directions.
    #[inline]
    pub fn tiles_near(&self, tile: usize) -> u64 {
        self.tiles[tile].1
    }
}

/// A distance for each cell: for each tile, a set of cells for each binary digit. It is zero where
/// there is no way.
pub struct Spread {
    digits: PerTile<[u64; 12]>,
    /// How many of the digits the longest distance needs.
    places: usize,
}

impl Spread {
    #[inline]
    pub fn at(&self, (tile, bit): (usize, usize)) -> u16 {
        let digits = self.digits[tile][..self.places].iter().rev();
        digits.fold(0, |steps, digit| steps << 1 | digit >> bit & 1) as u16
    }
}

/// A tile's part in a spread.
struct Front {
    unseen: u64,
    /// The cells reached at even and at odd distances, which have yet to spread.
    waves: [u64; 2],
}

impl Tiling {
    pub fn new(walls: &CellSet) -> Self {
        let board = walls.size();
        let size = Size::new(board.rows.div_ceil(8), board.cols.div_ceil(8));
        let floor_row = |row: u16| !walls.word(Cell::new(row, 0)) & (u64::MAX >> (64 - board.cols));
        let floor_tile = |tile: Cell| {
            let rows = tile.row * 8..board.rows.min(tile.row * 8 + 8);
            rows.fold(0, |bits, row| {
                bits | (floor_row(row) >> (tile.col * 8) & 0xff) << (row % 8 * 8)
            })
        };
        Self {
            size,
            floor: size.cells().map(floor_tile).collect(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.floor.len()
    }

    /// A cell's tile, and its bit in that tile.
    #[inline]
    pub fn locate(&self, cell: Cell) -> (usize, usize) {
        let (row, col) = (usize::from(cell.row), usize::from(cell.col));
        (
            row / 8 * usize::from(self.size.cols) + col / 8,
            row % 8 * 8 + col % 8,
        )
    }

    pub fn cell(&self, tile: usize, bit: usize) -> Cell {
        let across = usize::from(self.size.cols);
        Cell::new(
            (tile / across * 8 + bit / 8) as u16,
            (tile % across * 8 + bit % 8) as u16,
        )
    }

    /// The fewest steps from a cell to each other, spreading a tile at a time.
    pub fn spread(&self, from: Cell) -> Spread {
        let (tile, bit) = self.locate(from);
        let mut spread = PerTile::from_elem([0; 12], self.len());
        let front = |&unseen| Front {
            unseen,
            waves: [0; 2],
        };
        let mut tiles: PerTile<_> = self.floor.iter().map(front).collect();
        let (tiles, digits) = (&mut tiles[..], &mut spread[..]);
        tiles[tile].waves[0] = 1 << bit;
        tiles[tile].unseen &= !(1 << bit);
        let (across, count) = (usize::from(self.size.cols), self.len());
        let (mut reached, mut distance) = (1 << tile, 0_usize);
        while reached != 0 {
            for tile in ones(std::mem::take(&mut reached)) {
                let wave = std::mem::take(&mut tiles[tile].waves[distance % 2]);
                for place in ones(distance as u64) {
                    digits[tile][place] |= wave;
                }
                let mut enter = |tile: usize, cells: u64| {
                    let fresh = cells & tiles[tile].unseen;
                    tiles[tile].unseen ^= fresh;
                    tiles[tile].waves[(distance + 1) % 2] |= fresh;
                    reached |= u64::from(fresh != 0) << tile;
                };
                let (left, right) = (wave & COLUMN, wave & COLUMN << 7);
                enter(
                    tile,
                    (wave ^ left) >> 1 | (wave ^ right) << 1 | wave >> 8 | wave << 8,
                );
                if across > 1 && tile % across > 0 {
                    enter(tile - 1, left << 7);
                }
                if across > 1 && (tile + 1) % across > 0 {
                    enter(tile + 1, right >> 7);
                }
                if tile >= across {
                    enter(tile - across, wave << 56);
                }
                if tile + across < count {
                    enter(tile + across, wave >> 56);
                }
            }
            distance += 1;
        }
        Spread {
            digits: spread,
            places: (usize::BITS - (distance - 1).leading_zeros()) as usize,
        }
    }

    pub fn jumps(&self, reach: u16) -> Jumps {
        let mut jumps = Jumps {
            hops: Vec::with_capacity(4 * usize::from(reach.min(8)) * self.len()),
            tiles: PerTile::with_capacity(self.len()),
        };
        for (index, tile) in self.size.cells().enumerate() {
            let first = jumps.hops.len();
            for direction in Direction::ALL {
                self.add_hops(&mut jumps.hops, tile, direction, reach);
            }
            let near = jumps.hops[first..]
                .iter()
                .fold(1 << index, |near, hop| near | 1 << hop.into_tile);
            jumps.tiles.push((first..jumps.hops.len(), near));
        }
        jumps
    }

    /// Slides all of a tile's cells a step at a time, dropping those that meet a wall.
    #[inline(always)]
    fn add_hops(&self, hops: &mut Vec<Hop>, tile: Cell, direction: Direction, reach: u16) {
        let index = |tile: Cell| usize::from(tile.row * self.size.cols + tile.col);
        let (down, right) = direction.delta();
        let step = isize::from(down * 8 + right);
        let mut sliding = self.floor[index(tile)];
        if self.len() == 1 {
            // The same as below, where there is no other tile to slide into.
            let can_step = stays_inside(direction, 1) & sliding.rotate_right(step as u32);
            for slid in 0..reach.min(7) as isize {
                sliding &= can_step.rotate_right((slid * step) as u32);
                hops.push(Hop {
                    from: sliding,
                    into_tile: 0,
                    offset: (slid + 1) * step,
                });
                hops.truncate(hops.len() - usize::from(sliding == 0));
            }
            return;
        }
        let mut near = Some(tile);
        for distance in 1..=reach {
            // The slid cells straddle two tiles: `near`, and the one after it.
            let within = (distance % 8) as isize;
            if within == 0 {
                near = near.and_then(|tile| self.size.step(tile, direction));
            }
            let far = near.and_then(|tile| self.size.step(tile, direction));
            let inside = stays_inside(direction, within);
            let parts = [
                (near, inside, within * step),
                (far, !inside, (within - 8) * step),
            ];
            let slid = std::mem::take(&mut sliding);
            for (landing, part, offset) in parts {
                let Some(into_tile) = landing.map(index) else {
                    continue;
                };
                let from = slid & part & self.floor[into_tile].rotate_right(offset as u32);
                if from != 0 {
                    hops.push(Hop {
                        from,
                        into_tile,
                        offset,
                    });
                    sliding |= from;
                }
            }
            if sliding == 0 {
                break;
            }
        }
    }
}

/// The cells of a tile that are still in it after fewer than eight `steps`.
fn stays_inside(direction: Direction, steps: isize) -> u64 {
    match direction {
        Direction::Right => COLUMN * (0xff >> steps),
        Direction::Left => COLUMN * (0xff << steps & 0xff),
        Direction::Down => u64::MAX >> (8 * steps),
        Direction::Up => u64::MAX << (8 * steps),
    }
}
