//! A [`Surface`] that paints in the window, and the piece art as textures.

use std::cell::RefCell;
use std::collections::HashMap;

use egui::emath::GuiRounding;
use egui::{
    Align2, Color32, ColorImage, IconData, Mesh, Painter, Pos2, Rect, Shape, StrokeKind,
    TextureHandle, TextureOptions, pos2,
};
use resvg::usvg;

use crate::board::parts::Art;
use crate::export::raster;
use crate::picture::{Font, Pen, Surface};
use crate::ui::theme;

/// The whole of a texture.
pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Each is made when it is first drawn.
#[derive(Default)]
pub struct Textures(RefCell<HashMap<&'static str, TextureHandle>>);

fn image(art: Art) -> ColorImage {
    let tree = usvg::Tree::from_str(art.svg, &Default::default()).expect("the art is valid");
    let pixels = raster::pixels(&tree, 256.0 / tree.size().width()).expect("the art has a size");
    ColorImage::from_rgba_premultiplied(
        [pixels.width() as usize, pixels.height() as usize],
        pixels.data(),
    )
}

pub fn window_icon() -> IconData {
    let image = image(Art::CAT);
    let [width, height] = image.resolution().map(|side| side as u32);
    IconData {
        rgba: image
            .pixels()
            .iter()
            .flat_map(|pixel| pixel.to_srgba_unmultiplied())
            .collect(),
        width,
        height,
    }
}

pub struct Painted<'a> {
    pub painter: Painter,
    pub art: &'a Textures,
}

impl Surface for Painted<'_> {
    fn blocks(&mut self, rects: &mut dyn Iterator<Item = Rect>, fill: Color32) {
        let (mut mesh, scale) = (Mesh::default(), self.painter.pixels_per_point());
        rects.for_each(|rect| mesh.add_colored_rect(rect.round_to_pixels(scale), fill));
        self.painter.add(mesh);
    }

    fn rect(&mut self, rect: Rect, radius: f32, fill: Color32, outline: Pen) {
        let rim = (outline.width, outline.colour);
        self.painter
            .rect(rect, radius, fill, rim, StrokeKind::Inside);
    }

    fn line(&mut self, ends: [Pos2; 2], pen: Pen) {
        // A plain segment would be nudged to whole pixels, and miss its arrowhead.
        self.painter.line(ends.into(), (pen.width, pen.colour));
    }

    fn triangle(&mut self, corners: [Pos2; 3], fill: Color32) {
        self.painter.add(Shape::convex_polygon(
            corners.into(),
            fill,
            egui::Stroke::NONE,
        ));
    }

    fn text(&mut self, at: Pos2, anchor: Align2, text: &str, font: Font) {
        // Each size is rasterised anew, so zooming must not ask for endless ones.
        let size = ((font.size * 2.0).floor() / 2.0).clamp(1.0, 200.0);
        let face = if font.is_bold {
            theme::bold
        } else {
            theme::plain
        };
        self.painter.text(at, anchor, text, face(size), font.colour);
    }

    fn art(&mut self, art: Art, rect: Rect) {
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        let load = || {
            self.painter
                .ctx()
                .load_texture(art.name, image(art), options)
        };
        let mut textures = self.art.0.borrow_mut();
        let id = textures.entry(art.name).or_insert_with(load).id();
        self.painter.image(id, rect, WHOLE, Color32::WHITE);
    }
}
