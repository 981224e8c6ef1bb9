//! A tree of moves with comments. It is a puzzle's lesson, and also what playback and Play walk in.
//!
//! It knows nothing of values, and its moves need not be legal: an edit of the board never costs the
//! author a comment.

pub mod comment;
mod movetext;
#[cfg(test)]
mod tests;

pub use comment::Comment;
pub use movetext::LessonError;

use crate::base::grid::{Cell, Rearrangement, Size};
use crate::solver::game::Move;
use crate::solver::rules::Situation;

pub const MOST_MOVES: usize = 100_000;
pub const MOST_LEVELS: usize = 200;

/// A place in a lesson. It stays the same however the lesson is edited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

pub const ROOT: NodeId = NodeId(0);

/// The signs that may follow a move.
pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The move that leads here, and where it is played. The root has none.
    pub step: Option<(NodeId, Move)>,
    /// The first continues the line, and the others are variations.
    pub children: Vec<NodeId>,
    /// One of [`MARKS`], or nothing.
    pub mark: &'static str,
    pub comment: Comment,
}

#[derive(Clone, Debug)]
pub struct Lesson {
    /// A deleted node stays, out of the root's reach.
    nodes: Vec<Node>,
}

/// A lesson in the order that it is read: a move, the variations that replace it, and then what follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Move(NodeId, Move),
    Open,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("the lesson has more moves than the limit of 100,000")]
    Moves,
    #[error("the lesson's variations are nested deeper than the limit of {MOST_LEVELS}")]
    Levels,
}

impl Default for Lesson {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
        }
    }
}

impl std::ops::Index<NodeId> for Lesson {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl std::ops::IndexMut<NodeId> for Lesson {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.is_empty() && other.is_empty() || self.to_string() == other.to_string()
    }
}

impl Eq for Lesson {}

impl Lesson {
    pub fn is_empty(&self) -> bool {
        self[ROOT].children.is_empty() && self[ROOT].comment.is_empty()
    }

    pub fn child(&self, parent: NodeId, play: Move) -> Option<NodeId> {
        self[parent]
            .children
            .iter()
            .copied()
            .find(|&child| self[child].step == Some((parent, play)))
    }

    /// The child with this move. If there is none, it becomes the last variation.
    pub fn play(&mut self, parent: NodeId, play: Move) -> NodeId {
        self.child(parent, play)
            .unwrap_or_else(|| self.add(parent, play))
    }

    pub fn play_line(&mut self, from: NodeId, moves: impl IntoIterator<Item = Move>) -> NodeId {
        moves
            .into_iter()
            .fold(from, |parent, play| self.play(parent, play))
    }

    fn add(&mut self, parent: NodeId, play: Move) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node {
            step: Some((parent, play)),
            ..Node::default()
        });
        self[parent].children.push(id);
        id
    }

    /// The moves from the root to a node, each with the node that it leads to.
    pub fn path(&self, id: NodeId) -> Vec<(NodeId, Move)> {
        let ancestors = std::iter::successors(Some(id), |&id| Some(self[id].step?.0));
        let mut path: Vec<_> = ancestors
            .filter_map(|id| Some((id, self[id].step?.1)))
            .collect();
        path.reverse();
        path
    }

    /// The last node of the line that a node is on.
    pub fn end_of_line(&self, id: NodeId) -> NodeId {
        std::iter::successors(Some(id), |&id| self[id].children.first().copied())
            .last()
            .unwrap_or(id)
    }

    /// The first move of the innermost variation that a node is in, and where that is played.
    pub fn variation_of(&self, id: NodeId) -> Option<(NodeId, NodeId)> {
        let steps = self
            .path(id)
            .into_iter()
            .rev()
            .filter_map(|(id, _)| Some((id, self[id].step?.0)));
        { steps }.find(|&(id, parent)| self[parent].children[0] != id)
    }

    /// Swaps the variation that a node is in with the line that it branches from.
    pub fn promote(&mut self, id: NodeId) {
        if let Some((first, parent)) = self.variation_of(id) {
            self[parent].children.sort_by_key(|&child| child != first);
        }
    }

    pub fn has(&self, id: NodeId) -> bool {
        id.0 < self.nodes.len()
    }

    /// Deletes a move, and all that follows it.
    pub fn delete(&mut self, id: NodeId) {
        match self[id].step {
            Some((parent, _)) => self[parent].children.retain(|&child| child != id),
            None => *self = Self::default(),
        }
    }

    /// Adds the moves, marks and comments that this lesson lacks.
    pub fn merge(&mut self, other: &Self) {
        let mut pairs = vec![(ROOT, ROOT)];
        while let Some((own, theirs)) = pairs.pop() {
            if self[own].comment.is_empty() {
                self[own].comment = other[theirs].comment.clone();
            }
            if self[own].mark.is_empty() {
                self[own].mark = other[theirs].mark;
            }
            for &child in &other[theirs].children {
                pairs.extend(
                    other[child]
                        .step
                        .map(|(_, play)| (self.play(own, play), child)),
                );
            }
        }
    }

    pub fn tokens(&self) -> Vec<Token> {
        enum Task {
            Put(Token),
            Continue(NodeId),
        }
        let token = |id: NodeId| {
            self[id]
                .step
                .map(|(_, play)| Task::Put(Token::Move(id, play)))
        };
        let (mut tokens, mut tasks) = (Vec::new(), vec![Task::Continue(ROOT)]);
        while let Some(task) = tasks.pop() {
            match task {
                Task::Put(token) => tokens.push(token),
                Task::Continue(id) if let [main, variations @ ..] = &self[id].children[..] => {
                    tasks.push(Task::Continue(*main));
                    for &variation in variations.iter().rev() {
                        tasks.extend([Task::Put(Token::Close), Task::Continue(variation)]);
                        tasks.extend(token(variation).into_iter().chain([Task::Put(Token::Open)]));
                    }
                    tasks.extend(token(*main));
                }
                Task::Continue(_) => {}
            }
        }
        tokens
    }

    /// Whether its text could be read again.
    pub fn check_size(&self) -> Result<(), TooLarge> {
        let (mut moves, mut level) = (0, 0);
        for token in self.tokens() {
            match token {
                Token::Move(..) if moves == MOST_MOVES => return Err(TooLarge::Moves),
                Token::Open if level == MOST_LEVELS => return Err(TooLarge::Levels),
                Token::Move(..) => moves += 1,
                Token::Open => level += 1,
                Token::Close => level -= 1,
            }
        }
        Ok(())
    }

    /// The nodes whose moves can be played, in the order of the text.
    pub fn legal_nodes(&self, start: &Situation) -> Vec<NodeId> {
        let legal = self
            .replay(Some(start.clone()))
            .into_iter()
            .filter_map(|step| match step {
                (Token::Move(node, _), Some(_)) => Some(node),
                _ => None,
            });
        legal.collect()
    }

    /// Each token. A move comes with the situation that it is played in, if it is legal there and
    /// so are the moves before it.
    pub fn replay(&self, start: Option<Situation>) -> Vec<(Token, Option<Situation>)> {
        let mut reached = vec![None; self.nodes.len()];
        reached[ROOT.0] = start;
        let with_situation = |token| {
            let Token::Move(id, play) = token else {
                return (token, None);
            };
            let before: Option<Situation> = self[id]
                .step
                .and_then(|(parent, _)| reached[parent.0].clone());
            let before = before.filter(|before| before.allows(play));
            reached[id.0] = before.as_ref().map(|before| before.after(&[play]));
            (token, before)
        };
        self.tokens().into_iter().map(with_situation).collect()
    }

    /// The first move that cannot be played, and its ply.
    pub fn first_illegal(&self, start: Situation) -> Option<(Move, usize)> {
        self.replay(Some(start))
            .into_iter()
            .find_map(|step| match step {
                (Token::Move(id, play), None) => Some((play, self.path(id).len())),
                _ => None,
            })
    }

    /// The lesson on a board of the size `old`, after that is flipped, turned or resized.
    pub fn rearranged(&self, old: Size, how: Rearrangement) -> Self {
        let moved = |cell| how.renamed(cell);
        let is_meant = |cell: Cell| {
            let just_off = -i32::from(old.longer_side().max(64))..0;
            let has_fallen = Rearrangement::place_named(cell)
                .iter()
                .any(|index| just_off.contains(index));
            old.contains(cell) || how.size.contains(moved(cell)) || has_fallen
        };
        let mut lesson = self.clone();
        for node in &mut lesson.nodes {
            if let Some((_, Move::To(cell))) = &mut node.step {
                *cell = moved(*cell);
            }
            node.comment = node.comment.with_cells_moved(is_meant, moved);
        }
        lesson
    }
}
