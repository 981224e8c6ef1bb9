//! Mazes as pictures: a pixel a cell, and dark is wall.

use std::io::Cursor;

use super::{Cause, Found, ReadOptions, drawn};
use crate::board::Board;
use crate::grid::{CellSet, Size};
use crate::limits;
use crate::puzzle::Entry;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Found, Cause> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info()?;
    let size = checked_size(header.height as usize, header.width as usize)?;
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let channels = reader.output_color_type().0.samples();
    let mut pixels = vec![0; size.area() * channels];
    reader.next_frame(&mut pixels)?;
    let entry = from_pixels(size, channels, &pixels);
    entry
        .puzzle
        .board()
        .map(|board| options.require_ends(board))
        .transpose()?;
    Ok(Found { entry, place: None })
}

pub fn checked_size(height: usize, width: usize) -> Result<Size, Cause> {
    Ok(Size::new(
        limits::MAZE_SIDE.check(height)?,
        limits::MAZE_SIDE.check(width)?,
    ))
}

/// A maze from rows of 8-bit grey or RGB pixels, with or without alpha.
pub fn from_pixels(size: Size, channels: usize, pixels: &[u8]) -> Entry {
    let walls = CellSet::from_fn(size, |cell| {
        let index = usize::from(cell.row) * usize::from(size.cols) + usize::from(cell.col);
        let (grey, alpha) = match pixels[index * channels..][..channels] {
            [r, g, b, ref alpha @ ..] => (
                (77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b)) / 256,
                alpha.first().copied(),
            ),
            ref grey => (grey[0].into(), grey.get(1).copied()),
        };
        // As it looks on white paper.
        (255 - grey) * u32::from(alpha.unwrap_or(255)) >= 128 * 255
    });
    Entry::new("", drawn::between_gaps(Board::with_walls(walls)))
}
