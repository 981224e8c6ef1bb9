//! What covers a maze cell by cell. A layer can draw itself, or give its colour for an image.

use std::ops::Range;
use std::sync::Arc;

use egui::Color32;

use crate::base::grid::{Cell, CellSet, Distances};
use crate::picture::painter::BoardPainter;
use crate::picture::{Font, SMALLEST_LABELLED, colours};
use crate::solver::game::Side;

const SHADES: u32 = 16;

#[derive(Clone, PartialEq)]
pub enum Layer {
    Walls(CellSet),
    Cheeses(CellSet),
    Reach(CellSet),
    /// The cheeses that the mouse needs, and cannot get to.
    Beyond(CellSet),
    Steps(Spread),
    Trail(CellSet),
    /// Cells where a change matters. Removing a wall helps the mouse, and adding one hinders it.
    Marks {
        cells: CellSet,
        walls: CellSet,
        is_loud: bool,
    },
}

/// A search as far as it had come after `horizon` steps.
#[derive(Clone)]
pub struct Spread {
    pub steps: Arc<Distances>,
    pub horizon: u32,
    pub longest: u32,
}

impl PartialEq for Spread {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.steps, &other.steps) && self.horizon == other.horizon
    }
}

impl Spread {
    fn steps(&self, cell: Cell) -> Option<u32> {
        self.steps.get(cell).filter(|&steps| steps <= self.horizon)
    }

    fn shade(&self, steps: u32) -> u32 {
        steps * SHADES / (self.longest + 1)
    }
}

fn shade_colour(shade: u32) -> Color32 {
    colours::rgb(0x5b9ce8).lerp_to_gamma(colours::rgb(0xdcebfc), shade as f32 / SHADES as f32)
}

impl Layer {
    pub fn draw(&self, painter: &mut BoardPainter) {
        let frame = painter.frame;
        match self {
            // The stage draws these itself.
            Self::Walls(_) | Self::Cheeses(_) => {}
            Self::Reach(cells) => painter.shade(cells),
            Self::Beyond(cheeses) => cheeses
                .iter()
                .for_each(|cell| painter.token(cell, Side::Second, true, "")),
            Self::Trail(cells) => painter.trail(cells),
            Self::Steps(spread) => {
                let reached: Vec<_> = frame
                    .visible_cells()
                    .filter_map(|cell| Some((cell, spread.steps(cell)?)))
                    .collect();
                for shade in 0..SHADES {
                    let mut cells = reached
                        .iter()
                        .filter(|(_, steps)| spread.shade(*steps) == shade)
                        .map(|(cell, _)| frame.rect(*cell));
                    painter.surface.blocks(&mut cells, shade_colour(shade));
                }
                if frame.cell >= SMALLEST_LABELLED {
                    for (cell, steps) in reached.into_iter() {
                        let text = steps.to_string();
                        let font = Font::bold((frame.cell * 0.3).max(10.0), colours::rgb(0x12294a))
                            .fitting(&text, frame.cell * 0.92);
                        if font.size >= 8.0 {
                            painter.surface.label(frame.centre(cell), &text, font);
                        }
                    }
                }
            }
            Self::Marks {
                cells,
                walls,
                is_loud,
            } => {
                let [rows, cols] = frame.visible();
                cells.iter_in(rows, cols).for_each(|cell| {
                    let sign = if walls.contains(cell) { "−" } else { "+" };
                    painter.token(cell, helped(walls.contains(cell)), *is_loud, sign)
                });
            }
        }
    }

    /// The colour of a block of cells that shares one pixel. A thin way must not vanish in it.
    pub fn colour(&self, rows: &Range<u16>, cols: &Range<u16>) -> Option<Color32> {
        let count = |cells: &CellSet| cells.count_in(rows.clone(), cols.clone());
        match self {
            Self::Walls(walls) => Some(colours::FLOOR.lerp_to_gamma(
                colours::WALL,
                count(walls) as f32 / (rows.len() * cols.len()) as f32,
            )),
            Self::Cheeses(cells) => (count(cells) > 0).then_some(colours::CHEESE),
            Self::Reach(cells) => (count(cells) > 0).then_some(colours::SHADE),
            Self::Trail(cells) => (count(cells) > 0).then_some(colours::of(Side::First).strong),
            Self::Steps(spread) => {
                let corner = Cell::new(rows.start, cols.start).span_to(Cell::new(
                    (rows.end - 1).min(rows.start + 1),
                    (cols.end - 1).min(cols.start + 1),
                ));
                corner
                    .filter_map(|cell| spread.steps(cell))
                    .next()
                    .map(|steps| shade_colour(spread.shade(steps)))
            }
            Self::Marks {
                cells,
                walls,
                is_loud,
            } if count(cells) > 0 => {
                let hues = colours::of(helped(
                    cells
                        .iter_in(rows.clone(), cols.clone())
                        .any(|cell| walls.contains(cell)),
                ));
                Some(if *is_loud { hues.strong } else { hues.tint })
            }
            Self::Marks { .. } | Self::Beyond(_) => None,
        }
    }
}

fn helped(is_wall: bool) -> Side {
    if is_wall { Side::First } else { Side::Second }
}
