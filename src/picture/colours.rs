//! The colours of boards and cards. They are the same on paper and in both themes.

use ecolor::Color32;

use crate::solver::game::Side;

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const FLOOR: Color32 = rgb(0xf5f1e8);
pub const GRID: Color32 = rgb(0xddd7c8);
pub const WALL: Color32 = rgb(0x3b4252);
pub const ICE: Color32 = rgb(0xd3eef1);
pub const CRATE: Color32 = rgb(0x8a5a1e);
/// Laid over the cells where the mouse can go.
pub const SHADE: Color32 = Color32::from_rgba_premultiplied(9, 9, 6, 38);
pub const CRATE_WAY: Color32 = rgb(0xe6c896);
pub const GATE: Color32 = rgb(0x1b7a55);
pub const CHEESE: Color32 = rgb(0xf2b90f);
/// What a person points out: a cursor, a lock, a change, an author's arrow.
pub const MARKER: Color32 = rgb(0x8a4fc9);
/// Text on the floor or on a card that belongs to neither side.
pub const INK: Color32 = WALL;
/// A cell or card that matters to neither side.
pub const NEUTRAL: Color32 = rgb(0xe2ded4);

#[derive(Clone, Copy)]
pub struct Hues {
    /// For arrows and badges.
    pub strong: Color32,
    /// For filling a cell or card.
    pub tint: Color32,
    /// For text on the tint.
    pub ink: Color32,
}

pub const fn of(side: Side) -> Hues {
    match side {
        Side::First => Hues {
            strong: rgb(0x1f6fd2),
            tint: rgb(0xc3ddfb),
            ink: rgb(0x175cb3),
        },
        Side::Second => Hues {
            strong: rgb(0xc75a0a),
            tint: rgb(0xfbe2c4),
            ink: rgb(0x9a4306),
        },
    }
}

/// The colours of what is written around a board or track, which depend on the background.
#[derive(Clone, Copy)]
pub struct Margin {
    pub text: Color32,
    pub muted: Color32,
    /// The empty part of a track, and a card that is used up.
    pub well: Color32,
    pub target: Color32,
}

pub const ON_PAPER: Margin = Margin {
    text: rgb(0x1c2230),
    muted: rgb(0x596274),
    well: rgb(0xdfe2e8),
    target: rgb(0x7a5c00),
};
