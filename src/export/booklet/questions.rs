//! What a worksheet asks beyond its puzzles: the lessons' questions, and trees to colour. Its key has
//! the same, filled in.

use emath::{Rect, vec2};
use std::collections::BTreeMap;

use super::Key;
use super::flow::{Flow, PROSE, TITLE};
use super::handouts::Moment;
use super::puzzles::{ANSWER_LINE, blank};
use crate::base::control::{Cancelled, Control};
use crate::base::text;
use crate::explain::describe;
use crate::explain::question::Question;
use crate::explain::tree::GameTree;
use crate::pack::Entry;
use crate::pack::lesson::{NodeId, ROOT};
use crate::picture::colours::ON_PAPER;
use crate::picture::{Font, branches};
use crate::solver::position::Position;
use crate::solver::table::Extent;

/// Of one lesson.
const MOST_QUESTIONS: usize = 26;

const TREE_HEIGHT: f32 = 270.0;
const STRIP_HEIGHT: f32 = 90.0;

struct Exercise<'a> {
    /// "3b".
    name: String,
    moment: Moment<'a>,
    question: Question,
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

fn questions<'a>(number: usize, entry: &'a Entry, start: &Position) -> Vec<Exercise<'a>> {
    let lesson = &entry.lesson;
    let asking = [ROOT]
        .into_iter()
        .chain(lesson.legal_nodes(start.situation()))
        .filter(|&node| lesson[node].comment.is_question());
    let exercise = |(letter, node)| {
        let moment = Moment::new(entry, start, node);
        let question = Question::of(&lesson[node].comment, &moment.way.end)?;
        Some(Exercise {
            name: format!("{number}{letter}"),
            moment,
            question,
        })
    };
    ('a'..)
        .zip(asking)
        .take(MOST_QUESTIONS)
        .filter_map(exercise)
        .collect()
}

/// The puzzles carry the questions about their starts. A diagram shows how the questions for a move before it were
/// answered, so it comes on a later page than they do, and never without the key. Returns a remark about that.
pub fn ask(
    flow: &mut Flow,
    pack: &[&Entry],
    key: Key,
    control: &Control,
) -> Result<Option<String>, Cancelled> {
    let (mut rounds, mut trees, mut left_out) =
        (BTreeMap::<usize, Vec<Exercise>>::new(), Vec::new(), 0);
    for puzzle in solved(pack, control) {
        let (number, entry, start) = puzzle?;
        trees.extend(GameTree::whole(&start).map(|tree| (number, entry, tree)));
        for mut exercise in questions(number, entry, &start) {
            // A question at the start is asked under its puzzle.
            if exercise.moment.node == ROOT {
                continue;
            }
            exercise
                .moment
                .drawings
                .clone_from(&exercise.question.drawings);
            match exercise.moves_given_away() {
                1.. if key == Key::Without => left_out += 1,
                round => rounds.entry(round.max(1)).or_default().push(exercise),
            }
        }
    }
    if !trees.is_empty() {
        flow.section("Trees to colour");
    }
    for (number, entry, tree) in &trees {
        draw_tree(flow, *number, entry, tree, 0);
    }
    for (round, exercises) in rounds {
        if round > 1 || trees.is_empty() {
            flow.section("Further on");
        }
        exercises
            .iter()
            .for_each(|exercise| exercise.write(flow, false));
    }
    Ok((left_out > 0).then(|| {
        let count = text::count(left_out, "question is", "questions are");
        format!("{count} left out, as the diagram would show the answer to an earlier one")
    }))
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
    let height = if tree.is_race {
        STRIP_HEIGHT
    } else {
        TREE_HEIGHT
    };
    flow.need(height + 60.0);
    flow.paragraph(&format!("{number}. {}", entry.name()), TITLE);
    flow.paragraph(&format!("{} {}", tree.step(coloured), tree.legend()), PROSE);
    let room = Rect::from_min_size(
        flow.room.min + vec2(0.0, 6.0),
        vec2(flow.room.width(), height),
    );
    branches::draw(
        &mut flow.svg,
        tree,
        entry.puzzle.board(),
        room,
        coloured,
        ON_PAPER,
    );
    flow.room.min.y = room.bottom();
}

impl Exercise<'_> {
    /// How many questions for a move lie on the way here.
    fn moves_given_away(&self) -> usize {
        let lesson = &self.moment.entry.lesson;
        let parent = |&node: &NodeId| Some(lesson[node].step?.0);
        std::iter::successors(parent(&self.moment.node), parent)
            .filter(|&node| lesson[node].comment.asks())
            .count()
    }

    fn write(&self, flow: &mut Flow, is_answered: bool) {
        flow.skip(12.0);
        flow.need(self.moment.height() + 24.0);
        flow.paragraph(
            &format!("{}. {}", self.name, self.moment.entry.name()),
            TITLE,
        );
        self.moment.draw(flow, |flow| {
            flow.paragraph(&self.question.prompt, PROSE);
            if is_answered {
                self.answer(flow)
            } else {
                leave_room(flow)
            }
        });
    }

    fn answer(&self, flow: &mut Flow) {
        if let Some(answer) = &self.question.answer {
            return flow.paragraph(
                answer,
                Font {
                    is_bold: true,
                    ..PROSE
                },
            );
        }
        let lesson = &self.moment.entry.lesson;
        let here = &self.moment.way.end;
        let winning = describe::winning_moves(here, &here.moves()).unwrap_or_default();
        let verdict = describe::standing(here);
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
