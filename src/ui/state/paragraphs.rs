//! A move tree in paragraphs. They are worked out once for each state of it, as it can be long.

use std::sync::Arc;

use crate::base::text;
use crate::editor::view::navigator::Navigator;
use crate::explain::describe;
use crate::explain::question::written_answer;
use crate::pack::lesson::{Lesson, NodeId, ROOT, Token};
use crate::solver::game::{Move, Side};
use crate::solver::position::Position;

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
    let (mut paragraphs, mut open) = (
        vec![Paragraph {
            prose: prose(tree, ROOT, Some(start)),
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
                    Some(before) => fault_of(tree[node].mark, before, play),
                };
                let name = before
                    .as_ref()
                    .map_or(play.to_string(), |before| describe::in_brief(before, play));
                open.words.push(Word {
                    node,
                    text: describe::marked(&name, tree[node].mark),
                    mover: before.as_ref().and_then(|before| before.to_move()),
                    fault,
                });
                open.prose = prose(
                    tree,
                    node,
                    before.map(|before| before.after(&[play])).as_ref(),
                );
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

fn fault_of(mark: &str, before: &Position, play: Move) -> Option<&'static str> {
    let wins = || before.winning_moves().contains(&play);
    let is_best = || before.after(&[play]).value().a_ply_earlier() == before.value();
    if mark.starts_with('!') && !wins() {
        Some("marked as good, but it does not win")
    } else if mark.starts_with('?') && wins() && is_best() {
        Some("marked as a mistake, but it wins as fast as any")
    } else {
        None
    }
}

/// `here` is `None` if the node cannot be reached.
fn prose(tree: &Lesson, node: NodeId, here: Option<&Position>) -> String {
    let comment = &tree[node].comment;
    let mut prose = match comment.quiz() {
        Some("") => format!(
            "An answer with no question, which is never shown: {}",
            comment.prose()
        ),
        Some(quiz) if comment.prose().is_empty() => {
            format!("Question: {quiz} It has no answer yet.")
        }
        Some(quiz) => format!("Question: {quiz} Answer: {}", comment.prose()),
        None => comment.prose(),
    };
    if let Some(prompt) = comment.ask() {
        prose += &format!(" Question, for a move: {prompt}");
        if here.is_some_and(|here| written_answer(tree, node, here).is_none()) {
            prose = format!(
                "{} It has no answer yet: play a move that wins.",
                prose.trim_end_matches([':', ' ']).to_owned()
                    + if prompt.is_empty() { "." } else { "" }
            );
        }
    }
    text::shortened(&prose, MOST_LETTERS)
        .trim_end_matches([':', ' '])
        .trim()
        .to_owned()
}
