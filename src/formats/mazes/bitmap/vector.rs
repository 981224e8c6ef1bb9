//! An SVG is drawn, and then read like any picture.

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Tree};

use crate::base::limits;
use crate::formats::error::Cause;

pub fn recognises(text: &str) -> bool {
    text.starts_with('<') && text.contains("<svg")
}

/// Loads nothing from outside the text: no picture and no font.
pub fn render(text: &str) -> Result<DynamicImage, Cause> {
    /// Enough for a hairline to be solid.
    const PIXELS: f32 = 2400.0;
    let fault =
        |why: &dyn std::fmt::Display| Cause::Syntax(format!("the SVG cannot be read: {why}"));
    let options = Options {
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| None),
        },
        ..Options::default()
    };
    let tree = Tree::from_str(text, &options).map_err(|error| fault(&error))?;
    let sides = [tree.size().width(), tree.size().height()];
    let longer = sides[0].max(sides[1]);
    // A whole factor keeps the edges of blocks on those of pixels.
    let scale = (PIXELS / longer)
        .floor()
        .max(1.0)
        .min(f32::from(limits::MAZE_SIDE.max) / longer);
    let [width, height] = sides.map(|side| (side * scale).round() as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| fault(&"it has no area"))?;
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    let image = RgbaImage::from_raw(width, height, pixmap.take_demultiplied());
    Ok(image.expect("a pixmap has four bytes a pixel").into())
}
