//! What a lesson asks at a position, and what answers it. Present, the page and print all read it here.

use super::describe;
use crate::pack::lesson::Comment;
use crate::pack::lesson::comment::Drawing;
use crate::solver::position::Position;

/// All but its `answer` may be shown before the class has thought.
pub struct Question {
    pub prompt: String,
    pub drawings: Vec<Drawing>,
    /// `None` if it asks for a move, which the moves that follow answer.
    pub answer: Option<String>,
}

impl Question {
    pub fn of(comment: &Comment, position: &Position) -> Option<Self> {
        if let Some(quiz) = comment.quiz() {
            return Some(Self {
                prompt: quiz.into(),
                drawings: Vec::new(),
                answer: Some(comment.prose()),
            });
        }
        if !comment.asks() {
            return None;
        }
        let stock = describe::question(position)?;
        let prose = comment.prose();
        let prompt = if prose.contains(['?', '？', '؟']) {
            prose
        } else {
            format!("{prose} {stock}")
        };
        Some(Self {
            prompt: prompt.trim().into(),
            drawings: comment.drawings(),
            answer: None,
        })
    }
}
