//! What a puzzle looks like, described once. The window and every export draw through [`Surface`].

mod arrows;
pub mod board;
pub mod cards;
pub mod colours;
mod frame;

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, Vec2};
pub use frame::Frame;

use crate::board::Piece;
use crate::game::{Side, Value};

pub const FONT_MEDIUM: &[u8] = include_bytes!("../assets/fonts/Inter-Medium.otf");
pub const FONT_BOLD: &[u8] = include_bytes!("../assets/fonts/Inter-Bold.otf");

/// A piece's art, as an SVG of 100 × 100.
pub fn art(piece: Piece) -> &'static str {
    match piece {
        Piece::Mouse => include_str!("../assets/mouse.svg"),
        Piece::Cat => include_str!("../assets/cat.svg"),
        Piece::Cheese => include_str!("../assets/cheese.svg"),
    }
}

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

#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub size: f32,
    pub is_bold: bool,
    pub colour: Color32,
}

impl Font {
    pub const fn plain(size: f32, colour: Color32) -> Self {
        Self { size, is_bold: false, colour }
    }

    pub const fn bold(size: f32, colour: Color32) -> Self {
        Self { size, is_bold: true, colour }
    }

    /// About how wide a text is, erring on the wide side.
    pub fn width(self, text: &str) -> f32 {
        let ems = |c: char| match c {
            ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'I' | '!' | '·' => 0.3,
            'f' | 'r' | 't' | '(' | ')' => 0.42,
            'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '\u{1100}'.. => 1.0,
            _ if c.is_uppercase() => 0.76,
            _ => 0.63,
        };
        text.chars().map(ems).sum::<f32>() * self.size
    }

    /// This font, or a smaller one in which the text is no wider than `width`.
    pub fn fitting(self, text: &str, width: f32) -> Self {
        Self { size: self.size * (width / self.width(text)).min(1.0), ..self }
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
    fn piece(&mut self, piece: Piece, rect: Rect);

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
        self.token(side, Rect::from_center_size(centre, size), colours::of(side).strong, rim);
        self.text(centre, Align2::CENTER_CENTER, text, font);
    }
}

/// A value's length in a few characters.
pub fn figure(value: Value) -> String {
    match value {
        Value::Wins(_, plies) => plies.to_string(),
        Value::OnTime => "∞".into(),
        Value::WinsUncounted(_) | Value::Nobody | Value::Unreachable => String::new(),
    }
}

/// What a move's value means to the side that makes it.
fn word(value: Value, mover: Side) -> &'static str {
    value.winner().map_or("", |winner| if winner == mover { "wins" } else { "loses" })
}
