//! A set of cells, a bit for each.

use std::ops::Range;
use std::sync::Arc;

use super::{Cell, Direction, Size};
use crate::base::control::{Cancelled, Control};

/// 64 rows of 64 cells, or all the rows of a lower board. The lowest bit of a word is its leftmost cell.
type Patch = [u64];

/// A set of the cells of a board.
///
/// Copies share their patches until one of them is written to. That is why a background job or an
/// undo step can keep a whole 8192 × 8192 maze and pay only for the patches that changed since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    size: Size,
    /// A board of one patch, as every chase is, needs no list.
    patches: smallvec::SmallVec<[Arc<Patch>; 1]>,
}

impl CellSet {
    pub fn empty(size: Size) -> Self {
        let count = usize::from(size.rows.div_ceil(64)) * usize::from(size.cols.div_ceil(64));
        Self {
            size,
            patches: std::iter::repeat_n(Arc::from(&[0; 64][..size.rows.min(64).into()]), count)
                .collect(),
        }
    }

    pub fn from_fn(size: Size, mut contains: impl FnMut(Cell) -> bool) -> Self {
        let mut set = Self::empty(size);
        for row in 0..size.rows {
            for (first, cols) in split_at_patches(0..size.cols) {
                let bits = cols.map(|col| u64::from(contains(Cell::new(row, col))) << (col % 64));
                set.set_word(Cell::new(row, first), bits.fold(0, |word, bit| word | bit));
            }
        }
        set
    }

    pub fn from_cells(size: Size, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::empty(size).with(cells)
    }

    pub fn with(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().for_each(|cell| self.set(cell, true));
        self
    }

    pub fn len(&self) -> usize {
        self.patches
            .iter()
            .flat_map(|patch| patch.iter())
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.word(cell) >> (cell.col % 64) & 1 == 1
    }

    pub fn set(&mut self, cell: Cell, present: bool) {
        let bit = 1 << (cell.col % 64);
        let word = self.word(cell);
        self.set_word(cell, if present { word | bit } else { word & !bit });
    }

    pub fn toggle(&mut self, cell: Cell) {
        self.set(cell, !self.contains(cell));
    }

    pub fn set_span(&mut self, row: u16, cols: Range<u16>, present: bool) {
        for (first, cols) in split_at_patches(cols) {
            let (cell, span) = (Cell::new(row, first), span_mask(cols));
            let word = self.word(cell);
            self.set_word(cell, if present { word | span } else { word & !span });
        }
    }

    /// How many cells of a rectangle are in the set.
    pub fn count_in(&self, rows: Range<u16>, cols: Range<u16>) -> u32 {
        let count_strip = |(first, cols): (u16, Range<u16>)| -> u32 {
            let span = span_mask(cols);
            rows.clone()
                .map(|row| (self.word(Cell::new(row, first)) & span).count_ones())
                .sum()
        };
        split_at_patches(cols).map(count_strip).sum()
    }

    /// The first cell in reading order.
    pub fn first(&self) -> Option<Cell> {
        if let [patch] = &self.patches[..] {
            let row = patch.iter().position(|&word| word != 0)?;
            return Some(Cell::new(row as u16, patch[row].trailing_zeros() as u16));
        }
        let across = usize::from(self.size.cols).div_ceil(64);
        let first_in = |(index, patch): (usize, &Arc<Patch>)| {
            let row = patch.iter().position(|&word| word != 0)?;
            Some(Cell::new(
                (index / across * 64 + row) as u16,
                (index % across * 64) as u16 + patch[row].trailing_zeros() as u16,
            ))
        };
        self.patches.iter().enumerate().filter_map(first_in).min()
    }

    /// The cells of the set, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.iter_in(0..self.size.rows, 0..self.size.cols)
    }

    /// The cells of the set that are in a rectangle, in reading order.
    pub fn iter_in(&self, rows: Range<u16>, cols: Range<u16>) -> impl Iterator<Item = Cell> {
        split_at_patches(rows).flat_map(move |(top, rows)| {
            // Passing over the empty patches finds one cheese among millions of cells within a frame.
            let is_used = |left| {
                self.patches[self.patch_of(Cell::new(top, left))]
                    .iter()
                    .fold(0, |any, word| any | word)
                    != 0
            };
            let used = split_at_patches(cols.clone())
                .filter(|&(left, _)| is_used(left))
                .map(|(_, cols)| cols);
            let cols = used
                .reduce(|first, last| first.start..last.end)
                .unwrap_or_default();
            rows.flat_map(move |row| {
                split_at_patches(cols.clone()).flat_map(move |(left, cols)| {
                    let bits = ones(self.word(Cell::new(row, left)) & span_mask(cols));
                    bits.map(move |bit| Cell::new(row, left / 64 * 64 + bit as u16))
                })
            })
        })
    }

    /// The 64 cells of a row that share a word with `cell`.
    #[inline]
    pub fn word(&self, cell: Cell) -> u64 {
        self.patches[self.patch_of(cell)][usize::from(cell.row % 64)]
    }

    /// Replaces every [word](Self::word). They are given in reading order. This unshares each
    /// patch once, where setting the words one by one would check it for each.
    pub fn fill(&mut self, words: &[u64]) {
        let across = usize::from(self.size.cols).div_ceil(64);
        for (index, patch) in self.patches.iter_mut().enumerate() {
            let first = index / across * 64 * across + index % across;
            let rows = words[first..].iter().step_by(across);
            for (row, &word) in Arc::make_mut(patch).iter_mut().zip(rows) {
                *row = word;
            }
        }
    }

    fn set_word(&mut self, cell: Cell, word: u64) {
        if self.word(cell) != word {
            let patch = self.patch_of(cell);
            Arc::make_mut(&mut self.patches[patch])[usize::from(cell.row % 64)] = word;
        }
    }

    #[inline]
    fn patch_of(&self, cell: Cell) -> usize {
        usize::from(cell.row / 64) * usize::from(self.size.cols).div_ceil(64)
            + usize::from(cell.col / 64)
    }

    /// With this set as walls, visits the cells up to `reach` away from `from` in a straight line.
    #[inline]
    pub fn for_each_in_reach(&self, from: Cell, reach: u16, mut visit: impl FnMut(Cell)) {
        for direction in Direction::ALL {
            let mut cell = from;
            for _ in 0..reach {
                match self.size.step(cell, direction) {
                    Some(next) if !self.contains(next) => cell = next,
                    _ => break,
                }
                visit(cell);
            }
        }
    }

    /// The connected cells that are on the same side of the set as `seed`: in it, or out of it.
    pub fn region_of(&self, seed: Cell, control: &Control) -> Result<Self, Cancelled> {
        let inside = self.contains(seed);
        let mut region = Self::from_cells(self.size, [seed]);
        let mut frontier = vec![seed];
        while !frontier.is_empty() {
            control.check()?;
            for cell in std::mem::take(&mut frontier) {
                for next in self.size.neighbours(cell) {
                    if self.contains(next) == inside && !region.contains(next) {
                        region.set(next, true);
                        frontier.push(next);
                    }
                }
            }
        }
        Ok(region)
    }

    /// How many bytes this set holds that it does not share with `other`.
    #[cfg(all(test, feature = "gui"))]
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let own = self
            .patches
            .iter()
            .zip(&other.patches)
            .filter(|(a, b)| !Arc::ptr_eq(a, b));
        own.map(|(patch, _)| size_of_val(&**patch)).sum::<usize>()
            + size_of_val(self.patches.as_slice())
    }
}

/// Cuts a run of columns or rows wherever a patch ends. Each piece comes with its start.
fn split_at_patches(cols: Range<u16>) -> impl Iterator<Item = (u16, Range<u16>)> {
    let starts = std::iter::successors(Some(cols.start), |start| Some((start | 63) + 1));
    starts
        .take_while(move |&start| start < cols.end)
        .map(move |start| (start, start..cols.end.min((start | 63) + 1)))
}

/// The bits of a run of columns, which must not be empty and must lie within one patch.
fn span_mask(cols: Range<u16>) -> u64 {
    u64::MAX >> (64 - cols.len()) << (cols.start % 64)
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_cross_patches() {
        let mut set = CellSet::empty(Size::new(70, 200));
        set.set_span(65, 60..195, true);
        set.set_span(65, 64..128, false);
        let expected: Vec<_> = (60..64)
            .chain(128..195)
            .map(|col| Cell::new(65, col))
            .collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), expected);
        assert_eq!(set.count_in(0..70, 62..130), 4);
        assert_eq!(
            set,
            CellSet::from_fn(set.size(), |cell| expected.contains(&cell))
        );
    }
}
