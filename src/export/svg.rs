//! A [`Surface`] that writes SVG. The other picture formats are made from it.

use std::fmt::{self, Write};
use std::sync::Arc;

use ecolor::Color32;
use emath::{Align, Align2, Pos2, Rect, Vec2};
use resvg::usvg;

use super::ExportError;
use super::fonts::{self, FONTS};
use crate::base::text;
use crate::board::parts::Art;
use crate::picture::{Font, Pen, Surface};

pub struct Svg {
    text: String,
    /// The art that has been used, which is defined once at the end.
    art: Vec<Art>,
}

/// A colour as the attributes of a fill or a stroke.
struct Paint(&'static str, Color32);

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, self.1.to_srgba_unmultiplied()) {
            (name, [.., 0]) => write!(f, r#"{name}="none""#),
            (name, [r, g, b, 255]) => write!(f, r##"{name}="#{r:02x}{g:02x}{b:02x}""##),
            (name, [r, g, b, a]) => {
                write!(
                    f,
                    r##"{name}="#{r:02x}{g:02x}{b:02x}" {name}-opacity="{:.2}""##,
                    f32::from(a) / 255.0
                )
            }
        }
    }
}

impl Svg {
    /// A white page.
    pub fn new(
        Vec2 {
            x: width,
            y: height,
        }: Vec2,
    ) -> Self {
        let mut svg = Self::fragment();
        svg.put(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, Helvetica, Arial, sans-serif">"#
        ));
        svg.put(format_args!(
            r#"<rect width="{width}" height="{height}" fill="white"/>"#
        ));
        svg
    }

    /// Draws at another scale, with the origin at `corner`.
    pub fn scaled(&mut self, corner: Pos2, scale: f32, draw: impl FnOnce(&mut Self)) {
        self.put(format_args!(
            r#"<g transform="translate({:.2} {:.2}) scale({scale})">"#,
            corner.x, corner.y
        ));
        draw(self);
        self.put(format_args!("</g>"));
    }

    pub fn finish(self) -> String {
        self.definitions() + "</svg>\n"
    }

    /// Shapes for a page that has an `svg` element of its own.
    pub fn fragment() -> Self {
        Self {
            text: String::new(),
            art: Vec::new(),
        }
    }

    /// Draws something that is shown wherever its id is used.
    pub fn named(&mut self, id: &str, draw: impl FnOnce(&mut Self)) {
        self.put(format_args!(r#"<g id="{id}">"#));
        draw(self);
        self.put(format_args!("</g>"));
    }

    /// Takes in what was drawn on a [fragment](Self::fragment).
    pub fn append(&mut self, fragment: Self) {
        self.text += &fragment.text;
        fragment.art.into_iter().for_each(|art| self.define(art));
    }

    /// Makes a picture available under its name.
    pub fn define(&mut self, art: Art) {
        if !self.art.contains(&art) {
            self.art.push(art);
        }
    }

    /// What has been drawn, and the art that it refers to.
    pub fn definitions(self) -> String {
        let define = |art: &Art| format!(r#"<g id="{}">{}</g>"#, art.name, art.shapes());
        format!(
            "{}<defs>{}</defs>",
            self.text,
            String::from_iter(self.art.iter().map(define))
        )
    }

    fn put(&mut self, element: fmt::Arguments) {
        writeln!(self.text, "{element}").expect("a string has room");
    }
}

impl Surface for Svg {
    fn blocks(&mut self, rects: &mut dyn Iterator<Item = Rect>, fill: Color32) {
        let round = |value: f32| (value * 100.0).round() / 100.0;
        let outline = |r: Rect| {
            let [left, top, right, bottom] = [r.min.x, r.min.y, r.max.x, r.max.y].map(round);
            format!("M{left} {top}H{right}V{bottom}H{left}z")
        };
        let path: String = rects.map(outline).collect();
        if !path.is_empty() {
            self.put(format_args!(
                r#"<path {} d="{path}"/>"#,
                Paint("fill", fill)
            ));
        }
    }

    fn rect(&mut self, rect: Rect, radius: f32, fill: Color32, outline: Pen) {
        let (rect, radius) = (
            rect.shrink(outline.width / 2.0),
            (radius - outline.width / 2.0).max(0.0),
        );
        let (x, y) = rect.min.into();
        let (width, height) = rect.size().max(Vec2::ZERO).into();
        let (fill, stroke) = (Paint("fill", fill), Paint("stroke", outline.colour));
        self.put(format_args!(
            r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" rx="{radius:.2}" {fill} {stroke} stroke-width="{:.2}"/>"#,
            outline.width
        ));
    }

    fn line(&mut self, [a, b]: [Pos2; 2], Pen { width, colour }: Pen) {
        let paint = Paint("stroke", colour);
        self.put(format_args!(
            r#"<path d="M{:.2} {:.2}L{:.2} {:.2}" {paint} stroke-width="{width:.2}"/>"#,
            a.x, a.y, b.x, b.y
        ));
    }

    fn triangle(&mut self, corners: [Pos2; 3], fill: Color32) {
        let points = corners
            .map(|corner| format!("{:.2},{:.2}", corner.x, corner.y))
            .join(" ");
        self.put(format_args!(
            r#"<polygon points="{points}" {}/>"#,
            Paint("fill", fill)
        ));
    }

    fn text(&mut self, at: Pos2, anchor: Align2, text: &str, font: Font) {
        let text = spans(&text::one_line(text));
        let side = match anchor.x() {
            Align::Min => "start",
            Align::Center => "middle",
            Align::Max => "end",
        };
        // Viewers differ on `dominant-baseline`, so the baseline is placed here.
        let baseline = at.y + font.size * (0.96 - 1.2 * anchor.y().to_factor());
        let (weight, paint) = (
            if font.is_bold { 700 } else { 500 },
            Paint("fill", font.colour),
        );
        self.put(format_args!(
            r#"<text x="{:.2}" y="{baseline:.2}" text-anchor="{side}" font-size="{:.2}" font-weight="{weight}" {paint}>{text}</text>"#,
            at.x, font.size
        ));
    }

    fn art(&mut self, art: Art, rect: Rect) {
        self.define(art);
        self.scaled(rect.min, rect.width() / 100.0, |svg| {
            // Inkscape before 1.3 ignores a bare `href`.
            svg.put(format_args!(r##"<use xlink:href="#{}"/>"##, art.name))
        });
    }
}

/// A text as XML. Each run of letters that Inter lacks names a font that has them, since the drawing
/// library finds one by itself only for a text in a single script.
fn spans(text: &str) -> String {
    if text.is_ascii() {
        return text::xml(text);
    }
    let mut runs: Vec<(Option<&str>, String)> = Vec::new();
    for letter in text.chars() {
        let family = fonts::family_of(letter).filter(|family| !family.starts_with("Inter"));
        match runs.last_mut() {
            Some((last, run)) if *last == family || !fonts::is_visible(letter) => run.push(letter),
            _ => runs.push((family, letter.into())),
        }
    }
    let span = |(family, run): (Option<&str>, String)| match family {
        Some(family) => format!(
            r#"<tspan font-family="'{}', sans-serif">{}</tspan>"#,
            text::xml(family),
            text::xml(&run)
        ),
        None => text::xml(&run),
    };
    runs.into_iter().map(span).collect()
}

/// Parses an SVG for drawing, unless it has text that would be drawn wrongly.
pub fn tree(svg: &str) -> Result<usvg::Tree, ExportError> {
    for text in svg.split(['<', '>']) {
        if let Some(script) = text.chars().find_map(fonts::garbled_script) {
            let text = text::excerpt(text.trim(), 60);
            return Err(ExportError::Garbled { text, script });
        }
    }
    usvg::Tree::from_str(
        svg,
        &usvg::Options {
            fontdb: Arc::clone(&FONTS),
            ..Default::default()
        },
    )
    .map_err(ExportError::drawing)
}
