//! A move tree in paragraphs. They are worked out once for each state of it, as it can be long.

use std::sync::Arc;

use crate::base::text;
use crate::editor::view::navigator::Navigator;
use crate::explain::describe;
use crate::pack::lesson::{Lesson, NodeId, ROOT, Token};
use crate::solver::game::Side;

const MOST_WORDS: usize = 24;
const MOST_LETTERS: usize = 4000;

/// Some moves, and the comment on the last.
#[derive(Default)]
pub struct Paragraph {
    /// How deep in variations it is.
    pub level: usize,
    pub words: Vec<Word>,
    pub prose: String,
}

pub struct Word {
    pub node: NodeId,
    pub text: String,
    /// `None` if the move cannot be played.
    pub mover: Option<Side>,
    pub fault: Option<&'static str>,
}

#[derive(Default)]
pub struct Outline {
    /// The tree and the analysis that the paragraphs are of.
    source: Option<(Arc<Lesson>, u64)>,
    paragraphs: Arc<[Paragraph]>,
    /// The node that was last scrolled to.
    pub followed: Option<NodeId>,
}

impl Outline {
    pub fn of(&mut self, navigator: &Navigator, serial: u64) -> &Arc<[Paragraph]> {
        if !self
            .source
            .as_ref()
            .is_some_and(|(tree, known)| Arc::ptr_eq(tree, navigator.tree()) && *known == serial)
        {
            (self.source, self.paragraphs) = (
                Some((Arc::clone(navigator.tree()), serial)),
                paragraphs(navigator).into(),
            );
        }
        &self.paragraphs
    }
}

fn paragraphs(navigator: &Navigator) -> Vec<Paragraph> {
    let (tree, start) = (navigator.tree(), &navigator.best.from);
    let prose = |node: NodeId| {
        let comment = &tree[node].comment;
        let prose = match comment.quiz() {
            Some(quiz) => format!("Question: {quiz} Answer: {}", comment.prose()),
            None if comment.asks() => format!("Question, for a move: {}", comment.prose()),
            None => comment.prose(),
        };
        text::shortened(&prose, MOST_LETTERS)
            .trim_end_matches([':', ' '])
            .trim()
            .to_owned()
    };
    let (mut paragraphs, mut open) = (
        vec![Paragraph {
            prose: prose(ROOT),
            ..Paragraph::default()
        }],
        Paragraph::default(),
    );
    for (token, before) in tree.replay(Some(start.situation().clone())) {
        let mut level = open.level;
        match token {
            Token::Open => level += 1,
            Token::Close => level -= 1,
            Token::Move(node, play) => {
                let before = before.map(|situation| start.at(situation));
                let fault = match &before {
                    None => Some("not legal on this board"),
                    Some(before) => (tree[node].mark.starts_with('!')
                        && !before.winning_moves().contains(&play))
                    .then_some("marked as good, but it does not win"),
                };
                let name = before
                    .as_ref()
                    .map_or(play.to_string(), |before| describe::in_brief(before, play));
                open.words.push(Word {
                    node,
                    text: name + tree[node].mark,
                    mover: before.and_then(|before| before.to_move()),
                    fault,
                });
                open.prose = prose(node);
            }
        }
        if level != open.level || !open.prose.is_empty() || open.words.len() == MOST_WORDS {
            paragraphs.push(std::mem::replace(
                &mut open,
                Paragraph {
                    level,
                    ..Paragraph::default()
                },
            ));
        }
    }
    paragraphs.push(open);
    paragraphs.retain(|paragraph| !paragraph.words.is_empty() || !paragraph.prose.is_empty());
    paragraphs
}
