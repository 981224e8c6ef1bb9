//! The lines that a pupil writes on.

use emath::{Align2, Rect, pos2, vec2};

use crate::export::svg::Svg;
use crate::picture::colours::ON_PAPER;
use crate::picture::{Font, Pen, Surface};

pub const ANSWER_LINE: f32 = 19.0;
const RULE: Pen = Pen::new(0.5, ON_PAPER.muted);

/// A label, and a line to write on along the bottom of `room`.
pub fn blank(svg: &mut Svg, label: &str, room: Rect) {
    let font = Font::plain(9.0, ON_PAPER.muted);
    svg.text(
        room.left_bottom() + vec2(0.0, 2.0),
        Align2::LEFT_BOTTOM,
        label,
        font,
    );
    let start = pos2(room.left() + font.width(label) + 5.0, room.bottom());
    svg.line([start, room.right_bottom()], RULE);
}
