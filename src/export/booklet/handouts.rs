//! The lessons as handouts. Each comment comes with the moves since the last, beside a diagram if it is
//! on the main line or draws.

use emath::{Rect, vec2};

use super::answers::height_of;
use super::flow::{Flow, PROSE};
use crate::base::control::{Cancelled, Control};
use crate::explain::{describe, scoresheet};
use crate::export::diagram::Diagram;
use crate::pack::Entry;
use crate::pack::lesson::comment::Drawing;
use crate::pack::lesson::{NodeId, ROOT, Token};
use crate::picture::Font;
use crate::picture::colours::ON_PAPER;
use crate::solver::line::Line;
use crate::solver::position::Position;
use crate::solver::table::Extent;

/// A lesson gets no more diagrams than this, and the rest of it is text.
const MOST_DIAGRAMS: usize = 60;
const DIAGRAM_WIDTH: f32 = 170.0;

/// The position at a node of a lesson, with the author's drawings.
pub struct Moment<'a> {
    pub entry: &'a Entry,
    pub node: NodeId,
    pub drawings: Vec<Drawing>,
    /// The moves that lead to it.
    pub way: Line,
}

impl<'a> Moment<'a> {
    /// The moves on the way to the node must be legal.
    pub fn new(entry: &'a Entry, start: &Position, node: NodeId) -> Self {
        let moves = entry.lesson.path(node).into_iter().map(|(_, play)| play);
        let way = Line::new(start.clone(), moves.collect());
        Self {
            entry,
            node,
            way,
            drawings: entry.lesson[node].comment.drawings(),
        }
    }

    pub fn height(&self) -> f32 {
        height_of(self.entry, DIAGRAM_WIDTH)
    }

    /// Draws it at the margin, with whatever is written beside it.
    pub fn draw(&self, flow: &mut Flow, write: impl FnOnce(&mut Flow)) {
        flow.need(self.height());
        let plies = self.way.moves.len();
        let diagram = Diagram {
            line: Some(&self.way),
            plies: plies..plies,
            drawings: self.drawings.clone(),
            ..Diagram::of(&self.entry.puzzle)
        };
        let corner = flow.room.min + vec2(flow.indent, 0.0);
        let room = Rect::from_min_size(corner, vec2(DIAGRAM_WIDTH, self.height()));
        let bottom = diagram.draw_reduced(&mut flow.svg, room, 0.5);
        flow.skip(8.0);
        // Counted after the skip, since a page is not begun until some of it is used.
        let (page, indent) = (flow.pages_begun(), flow.indent);
        flow.indent += DIAGRAM_WIDTH + 12.0;
        write(flow);
        flow.indent = indent;
        if flow.pages_begun() == page {
            flow.room.min.y = flow.room.top().max(bottom);
        }
    }
}

pub fn write(flow: &mut Flow, pack: &[&Entry], control: &Control) -> Result<(), Cancelled> {
    for (number, entry) in (1..)
        .zip(pack)
        .filter(|(_, entry)| !entry.lesson.is_empty())
    {
        control.report(number, pack.len())?;
        let start = entry.puzzle.try_solve(Extent::Whole, &control.part())?.ok();
        flow.section(&format!("Lesson {number}: {}", entry.name()));
        flow.paragraph(&entry.notes, PROSE);
        let handout = Handout {
            entry,
            start,
            moves: String::new(),
            level: 0,
            diagrams: 0,
        };
        handout.write(flow, control)?;
    }
    Ok(())
}

struct Handout<'a> {
    entry: &'a Entry,
    /// `None` if the puzzle is unfinished.
    start: Option<Position>,
    /// Those since the last comment.
    moves: String,
    /// How deep in variations they are.
    level: usize,
    diagrams: usize,
}

impl Handout<'_> {
    fn write(mut self, flow: &mut Flow, control: &Control) -> Result<(), Cancelled> {
        let lesson = &self.entry.lesson;
        self.comment(flow, ROOT, true);
        for (token, before) in lesson.replay(self.entry.puzzle.start()) {
            control.check()?;
            match token {
                Token::Open => {
                    self.passage(flow, "", None);
                    self.level += 1;
                    self.moves = "Instead: ".into();
                }
                Token::Close => {
                    self.passage(flow, "", None);
                    self.level -= 1;
                }
                Token::Move(node, play) => {
                    let before = self
                        .start
                        .as_ref()
                        .zip(before)
                        .map(|(start, before)| start.at(before));
                    let name = match &before {
                        Some(before) => scoresheet::with_number(before, play),
                        None => format!("{play} (not legal)"),
                    };
                    self.moves += &describe::marked(&name, lesson[node].mark);
                    self.moves += if play.number().is_some() { "; " } else { " " };
                    if !lesson[node].comment.is_empty() {
                        self.comment(flow, node, before.is_some());
                    }
                }
            }
        }
        self.passage(flow, "", None);
        Ok(())
    }

    fn comment(&mut self, flow: &mut Flow, node: NodeId, is_legal: bool) {
        let comment = &self.entry.lesson[node].comment;
        let is_worth_drawing = self.level == 0 || !comment.drawings().is_empty();
        let is_drawn = is_legal && is_worth_drawing && self.diagrams < MOST_DIAGRAMS;
        let moment = match &self.start {
            Some(start) if is_drawn => Some(Moment::new(self.entry, start, node)),
            _ => None,
        };
        self.diagrams += usize::from(moment.is_some());
        let quiz = comment
            .quiz()
            .map_or(String::new(), |quiz| format!("{quiz}\n"));
        let prose = format!(
            "{quiz}{} {}",
            comment.prose(),
            comment.ask().unwrap_or_default()
        );
        self.passage(flow, prose.trim(), moment);
    }

    /// Writes the moves that have gathered, and then the prose.
    fn passage(&mut self, flow: &mut Flow, prose: &str, moment: Option<Moment>) {
        let moves = std::mem::take(&mut self.moves);
        if moves.is_empty() && prose.is_empty() && moment.is_none() {
            return;
        }
        let colour = if self.level == 0 {
            ON_PAPER.text
        } else {
            ON_PAPER.muted
        };
        let write = |flow: &mut Flow| {
            flow.paragraph(moves.trim_end_matches("; "), Font::bold(10.0, colour));
            flow.paragraph(prose, Font { colour, ..PROSE });
        };
        flow.skip(6.0);
        flow.indent = 14.0 * self.level.min(8) as f32;
        match moment {
            Some(moment) => moment.draw(flow, write),
            None => write(flow),
        }
        flow.indent = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_follows_a_diagram_is_below_it_also_after_a_page_turn() {
        let entry = Entry::new("", crate::Numbers::new(&[1, 2, 3], 4).unwrap());
        let complete = entry.puzzle.complete().unwrap();
        let moment = Moment::new(&entry, &complete.solve(&Control::default()).unwrap(), ROOT);
        let room_left = |used: f32| {
            let mut flow = Flow::new(vec2(600.0, 800.0));
            flow.skip(used);
            moment.draw(&mut flow, |flow| flow.paragraph("A line", PROSE));
            flow.room.height()
        };
        let (in_mid_page, after_a_turn) = (room_left(100.0), room_left(700.0));
        assert!((after_a_turn - in_mid_page - 100.0).abs() < 0.1);
    }
}
