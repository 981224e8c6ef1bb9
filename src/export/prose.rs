//! Text in lines, for pictures and print.

use emath::{Align2, Rect};
use unicode_segmentation::UnicodeSegmentation;

use super::svg::Svg;
use crate::picture::{Font, Surface};

pub const LINE_HEIGHT: f32 = 1.35;

/// The lines of a text in a width. Its own line breaks stay.
pub fn wrap(text: &str, font: Font, width: f32) -> impl Iterator<Item = &str> {
    text.trim().lines().flat_map(move |paragraph| {
        let mut rest = Some(paragraph.trim_end());
        std::iter::from_fn(move || {
            let (text, mut used) = (rest.take()?, 0.0);
            let overflows = |&(index, letter): &(usize, &str)| {
                used += font.width(letter);
                index > 0 && used > width
            };
            let Some((end, _)) = text.grapheme_indices(true).find(overflows) else {
                return Some(text);
            };
            let (line, after) = text.split_at(
                text[..end]
                    .rfind(' ')
                    .filter(|&space| space > 0)
                    .unwrap_or(end),
            );
            rest = Some(after.trim_start());
            Some(line)
        })
    })
}

/// The lines that a text needs, counted no further than `most`.
pub fn count_lines(text: &str, font: Font, width: f32, most: usize) -> usize {
    wrap(text, font, width).take(most).count()
}

/// Writes at the top of `room`, which shrinks by as much. Returns whether all of it fitted; if not, it
/// ends in an ellipsis.
pub fn paragraph(
    svg: &mut Svg,
    room: &mut Rect,
    text: &str,
    font: Font,
    most_lines: usize,
) -> bool {
    let height = font.size * LINE_HEIGHT;
    let most = most_lines.min((room.height() / height + 0.01) as usize);
    let lines: Vec<_> = wrap(text, font, room.width()).take(most + 1).collect();
    for (number, line) in (1..=most).zip(&lines) {
        let ellipsis = if number == most && lines.len() > most {
            "…"
        } else {
            ""
        };
        svg.text(
            room.min,
            Align2::LEFT_TOP,
            &format!("{line}{ellipsis}"),
            font,
        );
        room.min.y += height;
    }
    lines.len() <= most
}
