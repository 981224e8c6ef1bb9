//! A PNG that Pounce writes names the puzzles that it shows, so that it reads back exactly.
//!
//! The label holds a checksum of the pixels. Once somebody paints on the picture, it no longer counts.

use std::io::Cursor;

use flate2::Crc;

const KEYWORD: &str = "Pounce";

fn checksum(pixels: &[u8]) -> String {
    let mut crc = Crc::new();
    crc.update(pixels);
    format!("{:08x}\n", crc.sum())
}

/// A PNG of RGBA pixels, with the text of a saved file as its label.
pub fn encode(
    pixels: &[u8],
    [width, height]: [u32; 2],
    saved: &str,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_itxt_chunk(KEYWORD.into(), checksum(pixels) + saved)?;
    encoder.write_header()?.write_image_data(pixels)?;
    Ok(bytes)
}

pub fn read(bytes: &[u8], pixels: &[u8]) -> Option<String> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let chunk = reader
        .info()
        .utf8_text
        .iter()
        .find(|chunk| chunk.keyword == KEYWORD && !chunk.compressed)?;
    chunk
        .get_text()
        .ok()?
        .strip_prefix(&checksum(pixels))
        .map(String::from)
}
