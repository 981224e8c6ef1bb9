//! A PNG or SVG that Pounce writes names the puzzles that it shows, so that it reads back exactly.
//!
//! The label holds a checksum of the picture. Once somebody draws on that, the label no longer counts.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Crc;

const KEYWORD: &str = "Pounce";
const SVG_OPEN: &str = r#"<metadata id="pounce">"#;
const SVG_CLOSE: &str = "</metadata></svg>";

fn checksum(picture: &[u8]) -> String {
    let mut crc = Crc::new();
    crc.update(picture);
    format!("{:08x}\n", crc.sum())
}

/// A PNG of RGBA pixels, with the text of a saved file as its label.
pub fn on_png(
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

pub fn of_png(bytes: &[u8], pixels: &[u8]) -> Option<String> {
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

/// The SVG, with the text of a saved file as its last element.
pub fn on_svg(svg: &str, saved: &str) -> String {
    let shapes = svg.trim_end().trim_end_matches("</svg>");
    let label = BASE64_STANDARD.encode(checksum(shapes.as_bytes()) + saved);
    format!("{shapes}{SVG_OPEN}{label}{SVG_CLOSE}\n")
}

pub fn of_svg(svg: &str) -> Option<String> {
    let (shapes, label) = svg.strip_suffix(SVG_CLOSE)?.rsplit_once(SVG_OPEN)?;
    let label = String::from_utf8(BASE64_STANDARD.decode(label).ok()?).ok()?;
    label
        .strip_prefix(&checksum(shapes.as_bytes()))
        .map(String::from)
}
