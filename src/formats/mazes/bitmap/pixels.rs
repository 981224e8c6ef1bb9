//! A picture as shades of grey, with its spots of colour set apart.

use image::DynamicImage;

use crate::base::grid::{Cell, Size};
use crate::formats::mazes::symbol_grid::{SymbolGrid, UsualEnds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Red,
    Yellow,
    Green,
    Blue,
}

/// All the pixels of one strong colour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub count: usize,
    /// The least and the greatest x and y.
    pub min: [usize; 2],
    pub max: [usize; 2],
}

impl Spot {
    pub fn spans(&self, at: [usize; 2]) -> bool {
        (0..2).all(|axis| (self.min[axis]..=self.max[axis]).contains(&at[axis]))
    }
    pub fn centre(&self) -> [f32; 2] {
        [0, 1].map(|axis| (self.min[axis] + self.max[axis] + 1) as f32 / 2.0)
    }
}

#[derive(Debug)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// As it looks on white paper.
    pub shades: Vec<u8>,
    /// By hue.
    spots: [Spot; 4],
    /// A bit for each pixel, set if its colour is strong.
    coloured: Vec<u64>,
    pub histogram: [usize; 256],
}

fn hue([r, g, b]: [u8; 3]) -> Option<Hue> {
    const STRONG: u8 = 70;
    let (most, least) = (r.max(g).max(b), r.min(g).min(b));
    if most - least < STRONG {
        None
    } else if most == b {
        Some(Hue::Blue)
    } else if r.abs_diff(g) < (most - least) / 2 {
        Some(Hue::Yellow)
    } else if most == r {
        Some(Hue::Red)
    } else {
        Some(Hue::Green)
    }
}

impl Picture {
    pub fn new(image: DynamicImage) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let channels = image.color().channel_count().into();
        let bytes = match image {
            DynamicImage::ImageLuma8(_)
            | DynamicImage::ImageLumaA8(_)
            | DynamicImage::ImageRgb8(_)
            | DynamicImage::ImageRgba8(_) => image.into_bytes(),
            deep => return Self::new(deep.into_rgba8().into()),
        };
        let pixels = || {
            bytes.chunks_exact(channels).map(|pixel| match *pixel {
                [r, g, b, ref alpha @ ..] => ([r, g, b], alpha.first().copied().unwrap_or(255)),
                ref grey => ([grey[0]; 3], grey.get(1).copied().unwrap_or(255)),
            })
        };
        let grey =
            |[r, g, b]: [u8; 3]| (77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b)) / 256;
        // Light lines with nothing behind them would vanish on white.
        let is_chalk = channels % 2 == 0
            && pixels().any(|(_, alpha)| alpha < 128)
            && pixels().all(|(rgb, alpha)| alpha < 128 || grey(rgb) >= 128 || hue(rgb).is_some());
        let mut picture = Self {
            width,
            height,
            shades: Vec::with_capacity(width * height),
            spots: Default::default(),
            coloured: vec![0; (width * height).div_ceil(64)],
            histogram: [0; 256],
        };
        for (index, (rgb, alpha)) in pixels().enumerate() {
            let darkness = if is_chalk { 255 } else { 255 - grey(rgb) };
            let shade = 255 - (darkness * u32::from(alpha) / 255) as u8;
            picture.shades.push(shade);
            match hue(rgb) {
                Some(hue) if alpha >= 128 => picture.add_to_spot(hue, index),
                _ => picture.histogram[usize::from(shade)] += 1,
            }
        }
        picture
    }

    fn add_to_spot(&mut self, hue: Hue, index: usize) {
        self.coloured[index / 64] |= 1 << (index % 64);
        let spot = &mut self.spots[hue as usize];
        let at = [index % self.width, index / self.width];
        spot.min = if spot.count == 0 {
            at
        } else {
            [0, 1].map(|axis| spot.min[axis].min(at[axis]))
        };
        spot.max = [0, 1].map(|axis| spot.max[axis].max(at[axis]));
        spot.count += 1;
    }

    pub fn is_coloured(&self, x: usize, y: usize) -> bool {
        let index = y * self.width + x;
        self.coloured[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn coloured_count(&self) -> usize {
        self.spots.iter().map(|spot| spot.count).sum()
    }

    pub fn spot(&self, hue: Hue) -> Option<Spot> {
        Some(self.spots[hue as usize]).filter(|spot| spot.count > 0)
    }

    pub fn small_spots(&self) -> impl Iterator<Item = Spot> {
        let sides = [self.width, self.height];
        let is_small = move |spot: &Spot| {
            spot.count > 0 && (0..2).all(|axis| 3 * (spot.max[axis] - spot.min[axis]) < sides[axis])
        };
        self.spots.into_iter().filter(is_small)
    }

    pub fn size(&self) -> Size {
        Size::new(self.height as u16, self.width as u16)
    }

    /// Whether nearly all of it is in two flat shades, as a drawing is and a photograph is not.
    pub fn is_crisp(&self) -> bool {
        let mut counts = self.histogram;
        counts.sort_unstable();
        100 * (counts[254] + counts[255] + self.coloured_count()) >= 98 * self.shades.len()
    }

    /// Whether both walls and corridors are often one pixel wide.
    pub fn has_a_pixel_a_cell(&self) -> bool {
        const ROWS_SAMPLED: usize = 64;
        let (mut runs, mut single) = ([0; 2], [0; 2]);
        let step = self.height.div_ceil(ROWS_SAMPLED) | 1;
        for row in self.shades.chunks(self.width).step_by(step) {
            for run in row.chunk_by(|a, b| (*a < 128) == (*b < 128)) {
                runs[usize::from(run[0] < 128)] += 1;
                single[usize::from(run[0] < 128)] += usize::from(run.len() == 1);
            }
        }
        self.is_crisp() && (0..2).all(|shade| 8 * single[shade] > runs[shade])
    }

    /// Each pixel as a cell. Dark is wall, and a single green and a single red pixel are the ends.
    pub fn grid(&self) -> SymbolGrid {
        let pixel = |hue| {
            self.spot(hue)
                .filter(|spot| spot.count == 1)
                .map(|spot| Cell::new(spot.min[1] as u16, spot.min[0] as u16))
        };
        let ends = pixel(Hue::Green).zip(pixel(Hue::Red));
        let is_end = |cell| ends.is_some_and(|(start, goal)| cell == start || cell == goal);
        let mut shades = self.shades.iter();
        let mut grid = SymbolGrid::of_walls(self.size(), ["light", "dark"], |cell| {
            shades.next().is_some_and(|&shade| shade < 128) && !is_end(cell)
        });
        (grid.start, grid.goal) = ends.unzip();
        grid.usual_ends = UsualEnds::Doors;
        grid
    }
}
