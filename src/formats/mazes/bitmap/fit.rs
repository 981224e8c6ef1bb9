//! Fits a grid to a picture, and measures how well that explains it.
//!
//! The colour at the picture's edge is either a margin or the outer wall, so both are tried. For
//! each, the ink is cropped to the maze, its rows and columns are found, and each cell is sampled.

use std::ops::Range;

use super::bands::{self, Band, Runs};
use super::pixels::{Hue, Picture, Spot};
use crate::base::grid::{Cell, CellSet, Grid, Size};
use crate::board::Board;
use crate::formats::mazes::ends;
use crate::formats::mazes::symbol_grid::{SymbolGrid, UsualEnds};
use crate::formats::note::{Note, Remedy};

/// Shares of the cells that are neither clearly wall nor clearly floor.
const UNCLEAR_IN_A_GOOD_FIT: f32 = 0.02;
const UNCLEAR_TO_REFUSE: f32 = 0.2;
/// A smaller share is a speck.
const INK_IN_A_ROOM: f32 = 0.04;

struct Fit {
    grid: SymbolGrid,
    unclear: f32,
    doors: usize,
    /// Over a quarter of its border is floor.
    is_open: bool,
    has_thin_walls: bool,
    /// The outermost cells are as wide as the others.
    is_regular: bool,
}

/// The best grid, or one of a given size. `None` if the picture shows no grid.
pub fn fit(picture: &Picture, size: Option<Size>) -> Option<SymbolGrid> {
    let [dark, light] = [true, false].map(|is_dark| Ink::new(picture, is_dark).fit(size));
    let is_good = |fit: &Fit| size.is_some() || fit.unclear <= UNCLEAR_TO_REFUSE;
    // A maze has floor in at least a sixth of its cells, thin walls rather than thin corridors, few doors,
    // and if all else is equal dark walls.
    let faults = |fit: &Fit| {
        (
            6 * fit.grid.symbols[0].count < fit.grid.size().area(),
            fit.unclear > UNCLEAR_IN_A_GOOD_FIT,
            !fit.is_regular,
            !fit.has_thin_walls,
            fit.doors > 4,
            fit.doors != 2 && fit.grid.start.is_none(),
        )
    };
    let mut best = [dark, light]
        .into_iter()
        .flatten()
        .filter(is_good)
        .min_by_key(faults)?;
    // Blocks with no outer wall look the same in either colour, and a white margin looks like an outer wall.
    let wall = best.grid.symbols[1].name.clone();
    if !best.has_thin_walls
        && (best.is_open || best.doors > 4 || best.doors != 2 && wall == "light")
    {
        let why = "the picture has no clear outer wall, so either dark or light could be the wall";
        best.grid
            .notes
            .push(Note::question(why, Remedy::Wall(wall)));
    }
    Some(best.grid)
}

/// The pixels that would be wall.
struct Ink<'a> {
    picture: &'a Picture,
    is_dark: bool,
    threshold: u8,
    /// Colour marks things on the maze, rather than being what it is drawn in.
    skips_colour: bool,
    /// Small spots of colour, which are never wall.
    marks: Vec<Spot>,
    xs: Range<usize>,
    ys: Range<usize>,
}

impl<'a> Ink<'a> {
    fn new(picture: &'a Picture, is_dark: bool) -> Self {
        let grey_threshold = otsu(&picture.histogram);
        let (darker, lighter) = picture.histogram.split_at(usize::from(grey_threshold) + 1);
        let skips_colour =
            picture.coloured_count() <= darker.iter().sum::<usize>().min(lighter.iter().sum());
        let threshold = if skips_colour {
            grey_threshold
        } else {
            let mut histogram = [0; 256];
            for &shade in &picture.shades {
                histogram[usize::from(shade)] += 1;
            }
            otsu(&histogram)
        };
        let mut ink = Self {
            picture,
            is_dark,
            threshold,
            skips_colour,
            marks: picture.small_spots().collect(),
            xs: 0..picture.width,
            ys: 0..picture.height,
        };
        for _ in 0..2 {
            ink.ys = main_stretch(ink.ys.clone(), ink.xs.len(), |y| {
                ink.xs.clone().filter(|&x| ink.at(x, y)).count()
            });
            let mut counts = vec![0; picture.width];
            for y in ink.ys.clone() {
                ink.xs
                    .clone()
                    .for_each(|x| counts[x] += usize::from(ink.at(x, y)));
            }
            ink.xs = main_stretch(ink.xs.clone(), ink.ys.len(), |x| counts[x]);
        }
        ink
    }

    #[inline]
    fn at(&self, x: usize, y: usize) -> bool {
        let is_dark = self.picture.shades[y * self.picture.width + x] <= self.threshold;
        let is_mark = || self.skips_colour || self.marks.iter().any(|spot| spot.spans([x, y]));
        is_dark == self.is_dark && !(self.picture.is_coloured(x, y) && is_mark())
    }

    fn fit(&self, size: Option<Size>) -> Option<Fit> {
        let (left, top) = (self.xs.start, self.ys.start);
        let at = |x, y| self.at(left + x, top + y);
        let across = Runs::new(self.xs.len(), self.ys.len(), at);
        let down = Runs::new(self.ys.len(), self.xs.len(), |y, x| at(x, y));
        let widths = [across.widths()?, down.widths()?];
        let has_thin_walls = widths.iter().all(|[wall, corridor]| *wall < 0.8 * corridor);
        let has_rooms = has_thin_walls
            || widths
                .iter()
                .all(|[wall, corridor]| (0.58..0.8).contains(&(corridor / wall)));

        let find = |runs: &Runs, [wall, corridor]: [f32; 2]| {
            if has_rooms {
                runs.rooms(wall, wall + corridor)
            } else if wall.max(corridor) < 1.3 * wall.min(corridor) {
                runs.blocks((wall + corridor) / 2.0)
            } else {
                runs.blocks(wall.min(corridor))
            }
        };
        let (cols, rows) = match size {
            Some(size) => {
                let [across, down] = widths.map(|[wall, _]| has_thin_walls.then_some(wall));
                let cols = bands::even(self.xs.len(), size.cols, across);
                (cols, bands::even(self.ys.len(), size.rows, down))
            }
            None => (find(&across, widths[0]), find(&down, widths[1])),
        };
        if rows.len().min(cols.len()) < 2 {
            return None;
        }
        let mut fit = self.sample(&rows, &cols, has_rooms);
        fit.has_thin_walls = has_thin_walls;

        (size.is_some() || rows.len().min(cols.len()) >= 5 || self.picture.is_crisp())
            .then_some(fit)
    }

    /// The share of a cell that is ink. A thin wall counts wherever ink crosses its band.
    fn share(&self, row: &Band, col: &Band, [is_level, is_upright]: [bool; 2]) -> f32 {
        let pixels = |band: &Band, is_wall: bool, within: &Range<usize>| {
            let width = band.end - band.start;
            let inset = if is_wall { -0.6 } else { width * 0.22 };
            let first = (band.start + inset).round().max(0.0) as usize;
            let end = (band.end - inset).round().max(0.0) as usize;
            let first = (within.start + first).min(within.end - 1);
            first..(within.start + end).clamp(first + 1, within.end)
        };
        let ys = pixels(row, is_level, &self.ys);
        let xs = pixels(col, is_upright, &self.xs);
        let crosses = |at: usize| match is_level {
            true => ys.clone().any(|y| self.at(at, y)),
            false => xs.clone().any(|x| self.at(x, at)),
        };
        let (along, band, origin) = match [is_level, is_upright] {
            [true, _] => (&xs, col, &self.xs),
            [_, true] => (&ys, row, &self.ys),
            _ => {
                let inked = |y| xs.clone().filter(|&x| self.at(x, y)).count();
                return ys.clone().map(inked).sum::<usize>() as f32 / (ys.len() * xs.len()) as f32;
            }
        };
        let share = along.clone().filter(|&at| crosses(at)).count() as f32 / along.len() as f32;
        // A wall that stops part of the way along a room shows that the grid is too coarse.
        let inset = (band.end - band.start) / 10.0;
        let is_inked = |at: f32| crosses((origin.start + at as usize).min(origin.end - 1));
        let stops = inset >= 3.0 && is_inked(band.start + inset) != is_inked(band.end - inset);
        if stops { share.clamp(0.3, 0.7) } else { share }
    }

    fn sample(&self, rows: &[Band], cols: &[Band], has_rooms: bool) -> Fit {
        let size = Size::new(rows.len() as u16, cols.len() as u16);
        let mut shares = Grid::from_fn(size, |cell| {
            let [row, col] = [cell.row, cell.col].map(usize::from);
            match [row, col].map(|index| has_rooms && index % 2 == 0) {
                [true, true] => 1.0,
                lines => self.share(&rows[row], &cols[col], lines),
            }
        });
        let locate = |hues: [Hue; 2]| hues.iter().find_map(|&hue| self.locate(hue, rows, cols));
        let mut start = locate([Hue::Green, Hue::Blue]);
        let mut goal = locate([Hue::Red, Hue::Yellow]);
        // On squared paper every line is drawn, and the walls are the squares that are filled.
        let is_ruled = has_rooms
            && shares
                .iter()
                .all(|(cell, &share)| (cell.row + cell.col) % 2 == 0 || share > 0.5);
        if is_ruled {
            shares = Grid::from_fn(Size::new(size.rows / 2, size.cols / 2), |cell| {
                shares[Cell::new(2 * cell.row + 1, 2 * cell.col + 1)]
            });
            let square = |line: u16| line.saturating_sub(1) / 2;
            let halved = |cell: Cell| Cell::new(square(cell.row), square(cell.col));
            (start, goal) = (start.map(halved), goal.map(halved));
        }
        let (size, has_rooms) = (shares.size(), has_rooms && !is_ruled);
        let is_end = |cell| [start, goal].contains(&Some(cell));
        let is_room = |cell: Cell| has_rooms && cell.row % 2 == 1 && cell.col % 2 == 1;
        let cells_where = |is_such: &dyn Fn(Cell, f32) -> bool| {
            Vec::from_iter(size.cells().filter(|&cell| is_such(cell, shares[cell])))
        };
        let unclear = cells_where(&|cell, share| (0.25..0.75).contains(&share) && !is_end(cell));
        let filled_rooms = cells_where(&|cell, share| is_room(cell) && share >= 0.75).len();
        let walls = CellSet::from_fn(size, |cell| shares[cell] > 0.5 && !is_end(cell));
        let mut grid = SymbolGrid::of_walls(
            size,
            if self.is_dark {
                ["light", "dark"]
            } else {
                ["dark", "light"]
            },
            |cell| walls.contains(cell),
        );
        (grid.start, grid.goal, grid.usual_ends) = (start, goal, UsualEnds::Doors);
        let share = unclear.len() as f32 / size.area() as f32;
        // Ink in a room is a wall that the grid is too coarse for, or a mark.
        let inked_rooms =
            cells_where(&|cell, share| is_room(cell) && share > INK_IN_A_ROOM && !is_end(cell));
        if let Some(first) = unclear.first().or(inked_rooms.first()) {
            let why = format!(
                "a grid of {size} fits the picture, but leaves cells that are neither clearly wall nor floor, the first at {first}"
            );
            grid.notes.push(Note::question(why, Remedy::Fit));
        }
        let mut top_rows = size.cells().take_while(|cell| cell.row <= 1);
        let has_thick_frame = size.rows > 3 && top_rows.all(|cell| walls.contains(cell));
        let border = ends::border(size);
        let gaps = border.iter().filter(|&&cell| !walls.contains(cell));
        Fit {
            grid,
            unclear: share,
            is_open: 4 * gaps.count() > border.len(),
            doors: ends::doors(&Board::with_walls(walls)).len(),
            has_thin_walls: false,
            is_regular: !has_thick_frame && 20 * filled_rooms <= size.area(),
        }
    }

    /// The cell that a spot of colour marks. One outside the maze marks the nearest cell of the border.
    fn locate(&self, hue: Hue, rows: &[Band], cols: &[Band]) -> Option<Cell> {
        let pitch = cols[1].end - cols[0].start;
        // JPEG leaves specks of colour along the edges of coloured ink.
        let least = if self.skips_colour {
            0.0
        } else {
            pitch * pitch / 20.0
        };
        let spot = self
            .picture
            .spot(hue)
            .filter(|spot| spot.count as f32 >= least)?;
        let is_compact = (0..2).all(|axis| (spot.max[axis] - spot.min[axis]) as f32 <= 2.0 * pitch);
        let [x, y] = spot.centre();
        let nearest = |bands: &[Band], at: f32| {
            bands
                .partition_point(|band| band.end <= at)
                .min(bands.len() - 1) as u16
        };
        let row = nearest(rows, y - self.ys.start as f32);
        is_compact.then(|| Cell::new(row, nearest(cols, x - self.xs.start as f32)))
    }
}

/// The unbroken stretch of lines with the most ink, which leaves out margins and captions. Arrows
/// and letters that touch its ends are trimmed off too.
fn main_stretch(
    lines: Range<usize>,
    length: usize,
    ink_in: impl Fn(usize) -> usize,
) -> Range<usize> {
    let counts: Vec<_> = lines.clone().map(|line| (line, ink_in(line))).collect();
    let stretches = counts.split(|&(_, count)| count == 0);
    let main = stretches
        .max_by_key(|stretch| stretch.iter().map(|(_, count)| count).sum::<usize>())
        .unwrap_or_default();
    let most = main.iter().map(|&(_, count)| count).max().unwrap_or(length);
    // A corridor from door to door is a line with no ink, and beyond it stands the outer wall.
    let is_outer_wall = |count: usize| 50 * count.abs_diff(most) <= most;
    let is_in_main = |line| {
        main.first()
            .is_some_and(|&(first, _)| (first..first + main.len()).contains(&line))
    };
    let mut solid = counts
        .iter()
        .filter(|&&(line, count)| is_in_main(line) && 6 * count >= most || is_outer_wall(count))
        .map(|&(line, _)| line);
    let first = solid.next();
    first.map_or(lines, |first| first..solid.next_back().unwrap_or(first) + 1)
}

/// The shade that best parts dark from light, by Otsu's method. Of equally good ones, the middle.
fn otsu(histogram: &[usize; 256]) -> u8 {
    let weighted = |shades: Range<usize>| {
        let count: usize = histogram[shades.clone()].iter().sum();
        let sum: usize = shades.map(|shade| shade * histogram[shade]).sum();
        [count as f64, sum as f64]
    };
    let spread = |threshold: usize| {
        let ([dark, dark_sum], [light, light_sum]) =
            (weighted(0..threshold + 1), weighted(threshold + 1..256));
        if dark * light == 0.0 {
            0.0
        } else {
            dark * light * (dark_sum / dark - light_sum / light).powi(2)
        }
    };
    let best = (0..255).map(spread).fold(0.0, f64::max);
    let tied: Vec<_> = (0..255)
        .filter(|&threshold| spread(threshold) == best)
        .collect();
    tied[tied.len() / 2] as u8
}
