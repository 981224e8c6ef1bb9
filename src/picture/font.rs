//! The font, and the room that text takes in it.

use std::sync::LazyLock;

use ecolor::Color32;
use ttf_parser::Face;

pub const FONT_MEDIUM: &[u8] = include_bytes!("../../assets/fonts/Inter-Medium.otf");
pub const FONT_BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-Bold.otf");

#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub size: f32,
    pub is_bold: bool,
    pub colour: Color32,
}

impl Font {
    pub const fn plain(size: f32, colour: Color32) -> Self {
        Self {
            size,
            is_bold: false,
            colour,
        }
    }

    pub const fn bold(size: f32, colour: Color32) -> Self {
        Self {
            size,
            is_bold: true,
            colour,
        }
    }

    pub fn in_bold(self) -> Self {
        Self::bold(self.size, self.colour)
    }

    /// How wide a text is. A letter that Inter lacks comes from another font, and counts as square.
    pub fn width(self, text: &str) -> f32 {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            [FONT_MEDIUM, FONT_BOLD].map(|bytes| Face::parse(bytes, 0).expect("the font is valid"))
        });
        let face = &FACES[usize::from(self.is_bold)];
        let advance = |letter| face.glyph_hor_advance(face.glyph_index(letter)?);
        let units: f32 = text
            .chars()
            .map(|letter| f32::from(advance(letter).unwrap_or(face.units_per_em())))
            .sum();
        units / f32::from(face.units_per_em()) * self.size
    }

    /// This font, or a smaller one in which the text is no wider than `width`.
    pub fn fitting(self, text: &str, width: f32) -> Self {
        Self {
            size: self.size * (width / self.width(text)).min(1.0),
            ..self
        }
    }
}
