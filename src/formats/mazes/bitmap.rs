//! Mazes as pictures: a pixel a cell, blocks of any size, or rooms with thin walls.

mod bands;
mod fit;
pub mod label;
mod pixels;
pub mod vector;

use std::io::Cursor;

pub use fit::fit;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
pub use pixels::Picture;

use crate::base::limits;
use crate::formats::error::Cause;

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
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether a picture that could be decoded has further frames.
pub fn is_animated(bytes: &[u8], format: ImageFormat) -> bool {
    let bytes = Cursor::new(bytes);
    match format {
        ImageFormat::Gif => gif::Decoder::new(bytes)
            .is_ok_and(|mut gif| (0..2).all(|_| matches!(gif.next_frame_info(), Ok(Some(_))))),
        ImageFormat::Png => PngDecoder::new(bytes)
            .and_then(|png| png.is_apng())
            .unwrap_or(false),
        ImageFormat::WebP => WebPDecoder::new(bytes).is_ok_and(|webp| webp.has_animation()),
        _ => false,
    }
}

pub fn check_size((width, height): (u32, u32)) -> Result<(), Cause> {
    limits::MAZE_SIDE
        .check(height)
        .and(limits::MAZE_SIDE.check(width))?;
    Ok(())
}
