//! What a lesson asks at a position, and what answers it. Present, the page and print all read it here.
//!
//! A position may have one free question, and then one question for a move.

use super::describe;
use crate::pack::lesson::comment::{Comment, Drawing};
use crate::pack::lesson::{Lesson, NodeId};
use crate::solver::game::Move;
use crate::solver::position::Position;

/// All but its `answer` may be shown before the class has thought.
pub struct Question {
    pub prompt: String,
    pub drawings: Vec<Drawing>,
    /// `None` if it asks for a move, which the moves that follow answer.
    pub answer: Option<String>,
}

impl Question {
    pub fn free(comment: &Comment) -> Option<Self> {
        let prompt = comment.quiz()?.trim();
        (!prompt.is_empty()).then(|| Self {
            prompt: prompt.into(),
            drawings: Vec::new(),
            answer: Some(comment.prose()),
        })
    }

    /// The prose and the drawings lead up to it, unless they answer a free question.
    pub fn for_a_move(comment: &Comment, position: &Position) -> Option<Self> {
        let (own, stock) = (comment.ask()?.trim(), describe::question(position)?);
        let (prose, drawings) = match comment.quiz() {
            Some(_) => Default::default(),
            None => (comment.prose(), comment.drawings()),
        };
        let is_asked = !own.is_empty() || prose.contains(['?', '？', '؟']);
        let prompt = format!("{prose} {}", if is_asked { own } else { &stock });
        Some(Self {
            prompt: prompt.trim().into(),
            drawings,
            answer: None,
        })
    }
}

/// The best of the moves that a lesson has at a node, if that is good enough to answer a question there.
pub fn written_answer(
    lesson: &Lesson,
    node: NodeId,
    position: &Position,
) -> Option<(NodeId, Move)> {
    let (choices, winning) = (position.moves(), position.winning_moves());
    let written = lesson[node]
        .children
        .iter()
        .filter_map(|&child| Some((child, lesson[child].step?.1)));
    let rank = |play| {
        let value = choices.iter().find(|choice| choice.play == play)?.value;
        choices.iter().position(|choice| choice.value == value)
    };
    let good = written.filter(|&(_, play)| {
        rank(play).is_some() && (winning.is_empty() || winning.contains(&play))
    });
    good.min_by_key(|&(_, play)| rank(play))
}
