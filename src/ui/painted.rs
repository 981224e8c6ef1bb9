//! A [`Surface`] that paints in the window, and the piece art as textures.

use egui::emath::GuiRounding;
use egui::{
    Align2, Color32, ColorImage, Context, IconData, Mesh, Painter, Pos2, Rect, Shape, StrokeKind,
    TextureHandle, TextureOptions, pos2,
};
use resvg::usvg;

use super::theme;
use crate::engine::board::Piece;
use crate::export::raster;
use crate::picture::{self, Font, Pen, Surface};

/// The whole of a texture.
pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

pub struct Art([TextureHandle; 3]);

fn image(piece: Piece) -> ColorImage {
    let tree =
        usvg::Tree::from_str(picture::art(piece), &Default::default()).expect("the art is valid");
    let pixels = raster::pixels(&tree, 256.0 / tree.size().width()).expect("the art has a size");
    ColorImage::from_rgba_premultiplied(
        [pixels.width() as usize, pixels.height() as usize],
        pixels.data(),
    )
}

pub fn window_icon() -> IconData {
    let image = image(Piece::Cat);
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

impl Art {
    pub fn load(ctx: &Context) -> Self {
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        Self(Piece::ALL.map(|piece| ctx.load_texture(piece.name(), image(piece), options)))
    }
}

pub struct Painted<'a> {
    pub painter: Painter,
    pub art: &'a Art,
}

impl Surface for Painted<'_> {
    fn blocks(&mut self, rects: &mut dyn Iterator<Item = Rect>, fill: Color32) {
        let (mut mesh, scale) = (Mesh::default(), self.painter.pixels_per_point());
        rects.for_each(|rect| mesh.add_colored_rect(rect.round_to_pixels(scale), fill));
        self.painter.add(mesh);
    }

    fn rect(&mut self, rect: Rect, radius: f32, fill: Color32, outline: Pen) {
        self.painter.rect(
            rect,
            radius,
            fill,
            (outline.width, outline.colour),
            StrokeKind::Inside,
        );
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
        self.painter.text(
            at,
            anchor,
            text,
            if font.is_bold {
                theme::bold(size)
            } else {
                theme::plain(size)
            },
            font.colour,
        );
    }

    fn piece(&mut self, piece: Piece, rect: Rect) {
        self.painter
            .image(self.art.0[piece as usize].id(), rect, WHOLE, Color32::WHITE);
    }
}
