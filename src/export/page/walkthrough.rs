//! A lesson as the page walks it. Its moves may leave the graph, so each brings its own paths.

use std::collections::HashMap;

use serde::Serialize;

use super::numbering;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::Direction;
use crate::design::draft::draft;
use crate::explain::describe;
use crate::explain::intended::Intended;
use crate::explain::question::{Question, written_answer};
use crate::pack::Entry;
use crate::pack::lesson::comment::Drawing;
use crate::pack::lesson::{Lesson, ROOT, Token};
use crate::solver::game::Move;
use crate::solver::position::Position;

#[derive(Default, Serialize)]
pub struct LessonNode {
    r#move: usize,
    name: String,
    prose: String,
    drawings: Vec<[usize; 2]>,
    beats: Vec<Vec<isize>>,
    /// A question that `prose` and `drawings` answer.
    quiz: Option<String>,
    question: Option<Choice>,
    children: Vec<usize>,
}

#[derive(Serialize)]
struct Choice {
    prompt: String,
    moves: Vec<usize>,
    winning: Vec<usize>,
    /// The move that a step of the mouse is, in each direction.
    steps: [Option<usize>; 4],
    /// The best of those that the lesson has.
    answer: Option<usize>,
}

/// Whoever gives up is owed an answer, even if the author wrote no move that can be played.
pub fn nodes(
    Entry { lesson, puzzle, .. }: &Entry,
    start: &Position,
    control: &Control,
) -> Result<Vec<LessonNode>, Cancelled> {
    let nodes = legal_part(&with_answers(lesson, start), start);
    // A main line that no longer wins is no answer, unless it is there for what the author says along it.
    let main_line = lesson.path(lesson.end_of_line(ROOT));
    let is_bare = main_line
        .iter()
        .all(|&(id, _)| lesson[id].comment.is_empty())
        && nodes.iter().all(|node| node.children.len() < 2);
    let is_stale = is_bare
        && start.moves_to_win().is_some()
        && Intended::of_lesson(lesson, start, control)?.is_some_and(|line| !line.wins());
    let has_moves = !lesson.legal_nodes(start.situation()).is_empty();
    if has_moves && !is_stale {
        return Ok(nodes);
    }
    let mut drafted = draft(puzzle, start, control)?;
    if !lesson[ROOT].comment.is_empty() {
        let ask = lesson[ROOT].comment.ask().or(drafted[ROOT].comment.ask());
        drafted[ROOT].comment = lesson[ROOT].comment.with_ask(ask);
    }
    Ok(legal_part(&drafted, start))
}

/// The lesson, with the best move added to each question that has no answer.
fn with_answers(lesson: &Lesson, start: &Position) -> Lesson {
    let mut answered = lesson.clone();
    let reached = lesson
        .replay(Some(start.situation().clone()))
        .into_iter()
        .filter_map(|(token, before)| match token {
            Token::Move(node, play) if lesson[node].comment.asks() => {
                Some((node, start.at(before?).after(&[play])))
            }
            _ => None,
        });
    for (node, here) in [(ROOT, start.clone())].into_iter().chain(reached) {
        if lesson[node].comment.asks() && written_answer(lesson, node, &here).is_none() {
            answered.play_line(node, here.best_line_within(1));
        }
    }
    answered
}

fn legal_part(lesson: &Lesson, start: &Position) -> Vec<LessonNode> {
    let size = start.situation().board_size();
    let number = |play| numbering::of_move(play, size);
    let ends = |drawing| {
        let ends = match drawing {
            Drawing::Arrow(from, to) => [from, to].map(Move::To),
            Drawing::Circle(place) => [place; 2],
        };
        let is_there = |end: &Move| {
            end.cell()
                .map_or(size.area() == 0, |cell| size.contains(cell))
        };
        ends.iter().all(is_there).then(|| ends.map(number))
    };
    let node = |id, here: &Position| {
        let comment = &lesson[id].comment;
        let choice = |question: Question| {
            // In any other order, they would give the answer away.
            let mut moves = Vec::from_iter(here.moves().iter().map(|choice| number(choice.play)));
            moves.sort_unstable();
            Choice {
                prompt: question.prompt,
                steps: Direction::ALL.map(|way| here.situation().step(way).map(number)),
                answer: written_answer(lesson, id, here).map(|(_, play)| number(play)),
                moves,
                winning: here.winning_moves().into_iter().map(number).collect(),
            }
        };
        let quiz = Question::free(comment).map(|question| question.prompt);
        let question = Question::for_a_move(comment, here).map(choice);
        // Without a free question, the prose is in the prompt for a move, or is an answer to nothing.
        let is_shown = quiz.is_some() || question.is_none() && comment.quiz().is_none();
        let prose = if is_shown {
            comment.prose()
        } else {
            String::new()
        };
        LessonNode {
            quiz,
            prose,
            drawings: comment.drawings().into_iter().filter_map(ends).collect(),
            question,
            ..LessonNode::default()
        }
    };
    let mut nodes = vec![node(ROOT, start)];
    let mut places = HashMap::from([(ROOT, 0)]);
    for (token, before) in lesson.replay(Some(start.situation().clone())) {
        if let (Token::Move(id, play), Some(before)) = (token, before)
            && let Some((parent, _)) = lesson[id].step
        {
            let place = *places.entry(id).or_insert(nodes.len());
            nodes[places[&parent]].children.push(place);
            let beats = numbering::of_beats(&before.beats(play), size);
            let before = start.at(before);
            nodes.push(LessonNode {
                r#move: number(play),
                name: describe::deed(&before, play) + describe::mark(lesson[id].mark),
                beats,
                ..node(id, &before.after(&[play]))
            });
        }
    }
    nodes
}
