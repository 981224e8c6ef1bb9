//! What a worksheet asks beyond its puzzles: the lessons' questions, and trees to colour. Its key has
//! the same, filled in.
//!
//! A diagram from further along a line shows the moves that led to it. So round 1 has only starts, and any other
//! question is in the round after that of the last question before it on its line.

use std::collections::BTreeMap;

use emath::{Rect, vec2};

use super::blanks::{ANSWER_LINE, blank};
use super::flow::{Flow, PROSE, TITLE};
use super::handouts::Moment;
use super::{Booklet, Key};
use crate::base::control::{Cancelled, Control};
use crate::base::grid::Cell;
use crate::base::text;
use crate::explain::describe;
use crate::explain::question::Question;
use crate::explain::tree::GameTree;
use crate::pack::Entry;
use crate::pack::lesson::{NodeId, ROOT};
use crate::picture::branches;
use crate::picture::colours::ON_PAPER;
use crate::solver::position::Position;
use crate::solver::table::Extent;

/// Of one lesson.
const MOST_QUESTIONS: usize = 500;

const TREE_HEIGHT: f32 = 270.0;
const STRIP_HEIGHT: f32 = 130.0;

struct Exercise<'a> {
    /// "3b".
    name: String,
    moment: Moment<'a>,
    question: Question,
    /// From 1.
    round: usize,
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

/// A question that Pounce drafted is left out, since only a win has one.
fn questions<'a>(number: usize, entry: &'a Entry, start: &Position) -> Vec<Exercise<'a>> {
    let lesson = &entry.lesson;
    let is_asked = |&node: &NodeId| {
        let comment = &lesson[node].comment;
        Question::free(comment).is_some() || comment.asks() && !comment.is_drafted()
    };
    let mut exercises = Vec::new();
    for node in [ROOT]
        .into_iter()
        .chain(lesson.legal_nodes(start.situation()))
        .filter(is_asked)
        .take(MOST_QUESTIONS)
    {
        let (comment, way) = (&lesson[node].comment, lesson.path(node));
        let round = 1 + way
            .iter()
            .filter(|(on_the_way, _)| is_asked(on_the_way))
            .count();
        let here = Moment::new(entry, start, node).way.end;
        let for_a_move = if comment.is_drafted() {
            None
        } else {
            Question::for_a_move(comment, &here)
        };
        for question in Question::free(comment).into_iter().chain(for_a_move) {
            let letters = Cell::new(0, exercises.len() as u16).to_string();
            let name = format!("{number}{}", letters.trim_end_matches('1'));
            exercises.push(Exercise {
                name,
                moment: Moment::new(entry, start, node),
                question,
                round,
            });
        }
    }
    exercises
}

/// All that a worksheet asks.
#[derive(Default)]
pub struct Rounds<'a> {
    /// By the number of the puzzle.
    exercises: BTreeMap<usize, Vec<Exercise<'a>>>,
    trees: Vec<(usize, &'a Entry, GameTree)>,
}

impl<'a> Rounds<'a> {
    pub fn of(pack: &[&'a Entry], control: &Control) -> Result<Self, Cancelled> {
        let mut rounds = Self::default();
        for puzzle in solved(pack, control) {
            let (number, entry, start) = puzzle?;
            rounds
                .trees
                .extend(GameTree::whole(&start).map(|tree| (number, entry, tree)));
            let mut exercises = questions(number, entry, &start);
            for Exercise {
                moment, question, ..
            } in &mut exercises
            {
                moment.drawings.clone_from(&question.drawings);
            }
            rounds.exercises.insert(number, exercises);
        }
        Ok(rounds)
    }

    fn count(&self) -> usize {
        self.exercises
            .values()
            .flatten()
            .map(|exercise| exercise.round)
            .fold(1, usize::max)
    }

    fn of_round(&self, round: usize) -> impl Iterator<Item = &Exercise<'a>> {
        self.exercises
            .values()
            .flatten()
            .filter(move |exercise| exercise.round == round)
    }

    /// Those that are asked under a puzzle.
    pub fn at_start(&self, number: usize) -> Vec<&Question> {
        let exercises = self.exercises.get(&number).into_iter().flatten();
        exercises
            .filter(|exercise| exercise.round == 1)
            .map(|exercise| &exercise.question)
            .collect()
    }

    pub fn names(&self) -> Vec<Vec<String>> {
        let prompt = |exercise: &Exercise| text::excerpt(&exercise.question.prompt, 80);
        let name = |exercise: &Exercise| format!("{}. {}", exercise.name, prompt(exercise));
        (1..=self.count())
            .map(|round| self.of_round(round).map(name).collect())
            .collect()
    }

    pub fn remark(&self, booklet: Booklet) -> Option<String> {
        let (round, count) = (booklet.round, self.count());
        (booklet.key == Key::Without && count > 1)
            .then(|| format!("this is round {round} of {count}; each round is a file of its own"))
    }

    /// What follows the puzzles, which carry the questions of round 1.
    pub fn write(&self, flow: &mut Flow, booklet: Booklet) {
        if booklet.round == 1 && !self.trees.is_empty() {
            flow.section("Trees to colour");
            self.trees
                .iter()
                .for_each(|(number, entry, tree)| draw_tree(flow, *number, entry, tree, 0));
        }
        for round in
            (2..=self.count()).filter(|&round| booklet.key == Key::With || round == booklet.round)
        {
            flow.section(&format!("Round {round}"));
            self.of_round(round)
                .for_each(|exercise| exercise.write(flow, false));
        }
    }
}

pub fn answer(flow: &mut Flow, pack: &[&Entry], control: &Control) -> Result<(), Cancelled> {
    let mut heading = Some("Answers to the questions");
    for puzzle in solved(pack, control) {
        let (number, entry, start) = puzzle?;
        let (questions, tree) = (questions(number, entry, &start), GameTree::whole(&start));
        if (!questions.is_empty() || tree.is_some())
            && let Some(heading) = heading.take()
        {
            flow.section(heading);
        }
        for question in &questions {
            question.write(flow, true);
        }
        if let Some(tree) = &tree {
            draw_tree(flow, number, entry, tree, tree.levels());
        }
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
    let board = entry.puzzle.board();
    branches::draw(&mut flow.svg, tree, board, room, coloured, ON_PAPER);
    flow.room.min.y = room.bottom();
}

impl Exercise<'_> {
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
            return flow.paragraph(answer, PROSE.in_bold());
        }
        let lesson = &self.moment.entry.lesson;
        let here = &self.moment.way.end;
        let winning = describe::winning_moves(here, &here.moves()).unwrap_or_default();
        let verdict = describe::standing(here);
        flow.paragraph(&format!("{verdict}. {winning}"), PROSE.in_bold());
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
