//! Pages that fill from the top, and turn by themselves.

use emath::{Align2, Pos2, Rect, Vec2, pos2};

use crate::base::text;
use crate::export::prose::{self, LINE_HEIGHT};
use crate::export::svg::Svg;
use crate::picture::colours::ON_PAPER;
use crate::picture::{Font, Surface};

const MARGIN: f32 = 40.0;
const GUTTER: f32 = 16.0;
pub const MOST_LETTERS: usize = 20_000;
pub const PROSE: Font = Font::plain(10.0, ON_PAPER.text);
pub const TITLE: Font = Font::bold(13.0, ON_PAPER.text);

pub struct Flow {
    pub svg: Svg,
    /// What is left of the page.
    pub room: Rect,
    /// The left margin of prose.
    pub indent: f32,
    pub has_cut_text: bool,
    /// Where the columns of this page begin, if the pages have two.
    columns_top: Option<f32>,
    size: Vec2,
    done: Vec<String>,
}

impl Flow {
    pub fn new(size: Vec2) -> Self {
        Self {
            svg: Svg::new(size),
            room: Self::whole(size),
            indent: 0.0,
            has_cut_text: false,
            columns_top: None,
            size,
            done: Vec::new(),
        }
    }

    fn whole(size: Vec2) -> Rect {
        Rect::from_min_size(Pos2::ZERO, size).shrink(MARGIN)
    }

    pub fn pages_begun(&self) -> usize {
        self.done.len() + usize::from(self.room != Self::whole(self.size))
    }

    /// Goes on in two columns, until the next [`Self::new_page`].
    pub fn split(&mut self) {
        self.columns_top = Some(self.room.top());
        self.room.max.x = self.room.center().x - GUTTER / 2.0;
    }

    /// Starts a page, unless this one is still blank.
    pub fn new_page(&mut self) {
        self.columns_top = None;
        if self.room != Self::whole(self.size) {
            let folio = pos2(self.size.x / 2.0, self.room.bottom() + 14.0);
            self.svg.label(
                folio,
                &(self.done.len() + 1).to_string(),
                Font::plain(9.0, ON_PAPER.muted),
            );
            self.done
                .push(std::mem::replace(&mut self.svg, Svg::new(self.size)).finish());
            self.room = Self::whole(self.size);
        }
    }

    /// Goes to the next column or page if less than this is left.
    pub fn need(&mut self, height: f32) {
        if self.room.height() >= height {
            return;
        }
        match self.columns_top {
            Some(top) if self.room.left() == MARGIN => {
                self.room = Self::whole(self.size)
                    .with_min_x((self.size.x + GUTTER) / 2.0)
                    .with_min_y(top);
            }
            Some(_) => {
                self.new_page();
                self.split();
            }
            None => self.new_page(),
        }
    }

    pub fn skip(&mut self, height: f32) {
        self.room.min.y += height;
    }

    pub fn section(&mut self, heading: &str) {
        self.new_page();
        self.paragraph(heading, Font::bold(20.0, ON_PAPER.text));
        self.skip(3.0);
    }

    pub fn paragraph(&mut self, text: &str, font: Font) {
        let shown = text::shortened(text, MOST_LETTERS);
        self.has_cut_text |= shown != text;
        for line in prose::wrap(&shown, font, self.room.width() - self.indent) {
            self.need(font.size * LINE_HEIGHT);
            self.svg.text(
                self.room.min + Vec2::X * self.indent,
                Align2::LEFT_TOP,
                line,
                font,
            );
            self.skip(font.size * LINE_HEIGHT);
        }
    }

    pub fn finish(mut self) -> Vec<String> {
        self.new_page();
        self.done
    }
}
