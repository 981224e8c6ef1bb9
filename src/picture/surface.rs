//! What a picture is drawn on.

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, Vec2};

use super::colours;
use super::font::Font;
use crate::board::parts::Art;
use crate::solver::game::Side;

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub width: f32,
    pub colour: Color32,
}

impl Pen {
    pub const NONE: Self = Self::new(0.0, Color32::TRANSPARENT);

    pub const fn new(width: f32, colour: Color32) -> Self {
        Self { width, colour }
    }
}

/// Something to draw on. Later shapes cover earlier ones.
pub trait Surface {
    /// Rectangles with crisp edges, so that neighbours join without a seam. There may be very many.
    fn blocks(&mut self, rects: &mut dyn Iterator<Item = Rect>, fill: Color32);
    /// A rectangle with round corners; the outline lies inside it.
    fn rect(&mut self, rect: Rect, radius: f32, fill: Color32, outline: Pen);
    fn line(&mut self, ends: [Pos2; 2], pen: Pen);
    fn triangle(&mut self, corners: [Pos2; 3], fill: Color32);
    fn text(&mut self, at: Pos2, anchor: Align2, text: &str, font: Font);
    fn art(&mut self, art: Art, rect: Rect);

    fn fill(&mut self, rect: Rect, radius: f32, colour: Color32) {
        self.rect(rect, radius, colour, Pen::NONE);
    }

    fn outline(&mut self, rect: Rect, radius: f32, pen: Pen) {
        self.rect(rect, radius, Color32::TRANSPARENT, pen);
    }

    fn label(&mut self, centre: Pos2, text: &str, font: Font) {
        self.text(centre, Align2::CENTER_CENTER, text, font);
    }

    /// A side's shape: round for the first, square for the second, so that colour never stands alone.
    fn token(&mut self, side: Side, rect: Rect, fill: Color32, outline: Pen) {
        let radius = rect.size().min_elem() * if side == Side::First { 0.5 } else { 0.14 };
        self.rect(rect, radius, fill, outline);
    }

    /// A side's shape in its colour, with a short text on it. It grows wider to fit.
    fn badge(&mut self, side: Side, centre: Pos2, height: f32, text: &str) {
        let font = Font::bold(height * 0.56, Color32::WHITE);
        let size = Vec2::new(height.max(font.width(text) + height * 0.24), height);
        let rim = Pen::new(height / 16.0, Color32::WHITE);
        let rect = Rect::from_center_size(centre, size);
        self.token(side, rect, colours::of(side).strong, rim);
        self.label(centre, text, font);
    }
}
