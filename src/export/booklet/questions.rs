//! What a worksheet asks beyond its puzzles: the lessons' questions, and trees to colour. Its key has
//! the same, filled in.

use emath::{Rect, vec2};

use super::answers::height_of;
use super::flow::{Flow, PROSE, TITLE};
use super::puzzles::{ANSWER_LINE, blank};
use crate::base::control::{Control, Halt, unless_too_large};
use crate::engine::line::Line;
use crate::engine::position::Position;
use crate::explain::describe::{self, Unit};
use crate::explain::tree::GameTree;
use crate::export::diagram::Diagram;
use crate::pack::Entry;
use crate::pack::lesson::{NodeId, ROOT, Token};
use crate::picture::colours::ON_PAPER;
use crate::picture::{Font, branches};

/// Of one lesson.
const MOST_QUESTIONS: usize = 26;
const DIAGRAM_WIDTH: f32 = 170.0;
const TREE_HEIGHT: f32 = 270.0;

struct Question<'a> {
    /// "3b".
    name: String,
    entry: &'a Entry,
    node: NodeId,
    /// The moves that lead to it.
    way: Line,
}

/// The puzzles that are finished, with their numbers. Each is solved only as it is needed.
fn solved<'a>(
    pack: &[&'a Entry],
    control: &Control,
) -> impl Iterator<Item = Result<(usize, &'a Entry, Position), Halt>> {
    (1..).zip(pack).filter_map(|(number, &entry)| {
        let start =
            unless_too_large(entry.puzzle.complete().ok()?.solve(&control.part())).transpose()?;
        Some(start.map(|start| (number, entry, start)))
    })
}

fn questions<'a>(number: usize, entry: &'a Entry, start: &Position) -> Vec<Question<'a>> {
    let lesson = &entry.lesson;
    let legal = lesson
        .replay(Some(start.situation().clone()))
        .into_iter()
        .filter_map(|step| match step {
            (Token::Move(node, _), Some(_)) => Some(node),
            _ => None,
        });
    let asking = [ROOT]
        .into_iter()
        .chain(legal)
        .filter(|&node| lesson[node].comment.is_question());
    let question = |(letter, node)| {
        let moves = lesson
            .path(node)
            .into_iter()
            .map(|(_, play)| play)
            .collect();
        let way = Line {
            trail: None,
            ..Line::new(start.clone(), moves)
        };
        Question {
            name: format!("{number}{letter}"),
            entry,
            node,
            way,
        }
    };
    ('a'..)
        .zip(asking)
        .take(MOST_QUESTIONS)
        .map(question)
        .collect()
}

/// A diagram shows how the questions before it were answered, so each round of them has its own
/// pages. The puzzles themselves are the first round, and carry the questions about their starts.
pub fn ask(flow: &mut Flow, pack: &[&Entry], control: &Control) -> Result<(), Halt> {
    let (mut rounds, mut trees) = (Vec::<Vec<Question>>::new(), Vec::new());
    for puzzle in solved(pack, control) {
        let (number, entry, start) = puzzle?;
        trees.extend(GameTree::whole(&start).map(|tree| (number, entry, tree)));
        let later = questions(number, entry, &start)
            .into_iter()
            .filter(|question| question.node != ROOT);
        for (round, question) in later.enumerate() {
            rounds.resize_with(rounds.len().max(round + 1), Vec::new);
            rounds[round].push(question);
        }
    }
    for (index, (number, entry, tree)) in trees.iter().enumerate() {
        if index == 0 {
            flow.section("Trees to colour");
        }
        draw_tree(flow, *number, entry, tree, 0);
    }
    for round in rounds {
        flow.section("Further on");
        round
            .iter()
            .for_each(|question| question.write(flow, false));
    }
    Ok(())
}

pub fn answer(flow: &mut Flow, pack: &[&Entry], control: &Control) -> Result<(), Halt> {
    let mut heading = Some("Answers to the questions");
    for puzzle in solved(pack, control) {
        let (number, entry, start) = puzzle?;
        let (questions, tree) = (questions(number, entry, &start), GameTree::whole(&start));
        heading
            .take_if(|_| !questions.is_empty() || tree.is_some())
            .into_iter()
            .for_each(|heading| flow.section(heading));
        questions
            .iter()
            .for_each(|question| question.write(flow, true));
        tree.iter()
            .for_each(|tree| draw_tree(flow, number, entry, tree, tree.levels()));
    }
    Ok(())
}

fn draw_tree(flow: &mut Flow, number: usize, entry: &Entry, tree: &GameTree, coloured: usize) {
    flow.skip(10.0);
    flow.need(TREE_HEIGHT + 60.0);
    flow.paragraph(&format!("{number}. {}", entry.name()), TITLE);
    flow.paragraph(&format!("{} {}", tree.step(coloured), tree.step(1)), PROSE);
    let room = Rect::from_min_size(
        flow.room.min + vec2(0.0, 6.0),
        vec2(flow.room.width(), TREE_HEIGHT),
    );
    branches::draw(&mut flow.svg, tree, room, coloured, ON_PAPER);
    flow.room.min.y = room.bottom();
}

impl Question<'_> {
    fn write(&self, flow: &mut Flow, is_answered: bool) {
        let Self { entry, way, .. } = self;
        let (lesson, here, height) = (&entry.lesson, &way.end, height_of(entry, DIAGRAM_WIDTH));
        let comment = &lesson[self.node].comment;
        flow.skip(12.0);
        flow.need(height + 24.0);
        flow.paragraph(&format!("{}. {}", self.name, entry.name()), TITLE);
        let diagram = Diagram {
            line: Some(way),
            plies: way.moves.len()..way.moves.len(),
            drawings: comment.drawings(),
            ..Diagram::of(&entry.puzzle)
        };
        let room = Rect::from_min_size(flow.room.min, vec2(DIAGRAM_WIDTH, height));
        let (bottom, page) = (
            diagram.draw_reduced(&mut flow.svg, room, 0.5),
            flow.pages_begun(),
        );
        flow.indent = DIAGRAM_WIDTH + 12.0;
        flow.skip(8.0);
        flow.paragraph(&comment.prose(), PROSE);
        if let Some(stock) = describe::question(here).filter(|_| !comment.has_own_question()) {
            flow.paragraph(&stock, PROSE);
        }
        if is_answered {
            let winning = describe::winning_moves(here, &here.moves()).unwrap_or_default();
            let verdict = Unit::Moves.verdict(here.game(), here.value());
            flow.paragraph(
                &format!("{verdict}. {winning}"),
                Font {
                    is_bold: true,
                    ..PROSE
                },
            );
            for next in lesson[self.node].children.iter().map(|&next| &lesson[next]) {
                let play = next
                    .step
                    .map(|(_, play)| play)
                    .filter(|&play| here.situation().allows(play));
                let deed = play.map(|play| describe::deed(here, play) + describe::mark(next.mark));
                deed.iter().for_each(|deed| {
                    flow.paragraph(&format!("{deed}. {}", next.comment.prose()), PROSE)
                });
            }
        }
        for label in ["Answer", "Why", ""].into_iter().filter(|_| !is_answered) {
            flow.need(ANSWER_LINE * 1.2);
            flow.skip(ANSWER_LINE * 1.2);
            let line = flow
                .room
                .with_min_x(flow.room.left() + flow.indent)
                .with_max_y(flow.room.top());
            blank(&mut flow.svg, label, line);
        }
        flow.indent = 0.0;
        if flow.pages_begun() == page {
            flow.room.min.y = flow.room.top().max(bottom);
        }
    }
}
