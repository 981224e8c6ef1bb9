//! Mazes as pictures: a pixel a cell, blocks of any size, or rooms with thin walls.

mod bands;
mod fit;
pub mod label;
mod pixels;

use std::io::Cursor;

pub use fit::fit;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
pub use pixels::Picture;

use super::error::Cause;
use crate::base::limits;

/// The format of a picture that Pounce reads, by its first bytes.
pub fn format(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    // A text may start with `BM` too, but has no zero byte.
    let is_binary = bytes.iter().take(1024).any(|&byte| byte == 0);
    image::guess_format(bytes).ok().filter(|format| {
        [Png, Jpeg, Bmp, Gif, WebP].contains(format) && (is_binary || *format != Bmp)
    })
}

/// A picture that is too large is refused before it is decoded.
pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, Cause> {
    if format == ImageFormat::Png {
        // Its header is enough, even if the rest is cut short.
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        if let Ok(header) = decoder.read_header_info() {
            check_size(header.size())?;
        }
    }
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    check_size(decoder.dimensions())?;
    let orientation = decoder.orientation()?;
    let mut image =
        DynamicImage::from_decoder(decoder).map_err(|error: ImageError| Cause::Picture(error))?;
    image.apply_orientation(orientation);
    Ok(image)
}

pub fn check_size((width, height): (u32, u32)) -> Result<(), Cause> {
    limits::MAZE_SIDE
        .check(height)
        .and(limits::MAZE_SIDE.check(width))?;
    Ok(())
}
