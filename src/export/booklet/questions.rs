//! What a worksheet asks beyond its puzzles: the lessons' questions, and trees to colour. Its key has
//! the same, filled in.

use emath::{Rect, vec2};

use super::flow::{Flow, PROSE, TITLE};
use super::handouts::Moment;
use super::puzzles::{ANSWER_LINE, blank};
use crate::base::control::{Cancelled, Control};
use crate::explain::describe;
use crate::explain::tree::GameTree;
use crate::pack::Entry;
use crate::pack::lesson::{ROOT, Token};
use crate::picture::colours::ON_PAPER;
use crate::picture::{Font, branches};
use crate::solver::position::Position;
use crate::solver::table::Extent;

/// Of one lesson.
const MOST_QUESTIONS: usize = 26;

const TREE_HEIGHT: f32 = 270.0;

struct Question<'a> {
    /// "3b".
    name: String,
    moment: Moment<'a>,
}

/// The puzzles that are finished, with their numbers. Each is solved only as it is needed.
fn solved<'a>(
    pack: &[&'a Entry],
    control: &Control,
) -> impl Iterator<Item = Result<(usize, &'a Entry, Position), Cancelled>> {
    (1..).zip(pack).filter_map(|(number, &entry)| {
        let start = entry
            .puzzle
            .try_solve(Extent::Whole, &control.part())
            .map(Result::ok)
            .transpose()?;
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
    let question = |(letter, node)| Question {
        name: format!("{number}{letter}"),
        moment: Moment::new(entry, start, node),
    };
    ('a'..)
        .zip(asking)
        .take(MOST_QUESTIONS)
        .map(question)
        .collect()
}

/// A diagram shows how the questions before it were answered, so each round of them has its own
/// pages. The puzzles themselves are the first round, and carry the questions about their starts.
pub fn ask(flow: &mut Flow, pack: &[&Entry], control: &Control) -> Result<(), Cancelled> {
    let (mut rounds, mut trees) = (Vec::<Vec<Question>>::new(), Vec::new());
    for puzzle in solved(pack, control) {
        let (number, entry, start) = puzzle?;
        trees.extend(GameTree::whole(&start).map(|tree| (number, entry, tree)));
        let later = questions(number, entry, &start)
            .into_iter()
            .filter(|question| question.moment.node != ROOT);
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

pub fn answer(flow: &mut Flow, pack: &[&Entry], control: &Control) -> Result<(), Cancelled> {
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
        let Moment { entry, node, way } = &self.moment;
        let comment = &entry.lesson[*node].comment;
        flow.skip(12.0);
        flow.need(self.moment.height() + 24.0);
        flow.paragraph(&format!("{}. {}", self.name, entry.name()), TITLE);
        self.moment.draw(flow, |flow| {
            flow.paragraph(&comment.prose(), PROSE);
            if let Some(stock) =
                describe::question(&way.end).filter(|_| !comment.has_own_question())
            {
                flow.paragraph(&stock, PROSE);
            }
            if is_answered {
                self.answer(flow)
            } else {
                leave_room(flow)
            }
        });
    }

    fn answer(&self, flow: &mut Flow) {
        let lesson = &self.moment.entry.lesson;
        let here = &self.moment.way.end;
        let winning = describe::winning_moves(here, &here.moves()).unwrap_or_default();
        let verdict = describe::verdict(here.game(), here.value());
        flow.paragraph(
            &format!("{verdict}. {winning}"),
            Font {
                is_bold: true,
                ..PROSE
            },
        );
        for next in lesson[self.moment.node]
            .children
            .iter()
            .map(|&next| &lesson[next])
        {
            if let Some((_, play)) = next.step
                && here.situation().allows(play)
            {
                let deed = describe::deed(here, play) + describe::mark(next.mark);
                flow.paragraph(&format!("{deed}. {}", next.comment.prose()), PROSE);
            }
        }
    }
}

fn leave_room(flow: &mut Flow) {
    for label in ["Answer", "Why", ""] {
        flow.need(ANSWER_LINE * 1.2);
        flow.skip(ANSWER_LINE * 1.2);
        let line = flow
            .room
            .with_min_x(flow.room.left() + flow.indent)
            .with_max_y(flow.room.top());
        blank(&mut flow.svg, label, line);
    }
}
