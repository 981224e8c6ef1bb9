//! A walk through a solved puzzle: one line of a move tree, then best play, and a place in them.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::explain::inspect::Fork;
use crate::explain::scene::Scene;
use crate::explain::storyboard::{Card, Storyboard};
use crate::explain::tree::GameTree;
use crate::games::puzzle::Puzzle;
use crate::pack::lesson::{Comment, Lesson, NodeId, ROOT};
use crate::solver::game::{Choice, Move, Side, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;

/// A maze's way can have millions of steps. A side line looks up no more than these within a frame.
const LONGEST_SIDE_LINE: usize = 20_000;

/// A move that threw a win away, or in a maze left the shortest way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blunder {
    /// The plies before it.
    pub after: usize,
    pub play: Move,
    pub instead: Vec<Move>,
}

pub struct Navigator {
    pub best: Arc<Line>,
    /// The lesson, or else the lines that the user has tried.
    tree: Arc<Lesson>,
    /// The line of the tree that the walk follows, as far as it is legal.
    tried: Vec<Move>,
    nodes: Vec<NodeId>,
    /// A node that was chosen although it cannot be reached, so that it can be edited.
    stranded: Option<NodeId>,
    pub blunders: Vec<Blunder>,
    /// Best play after the moves that were tried.
    ahead: Arc<Line>,
    /// How many moves at the start of `ahead` are only looked at: not best play, nor in the tree.
    looked: usize,
    /// If so, the walk ends with the moves that were tried or looked at.
    hides_best_play: bool,
    /// Of the whole walk. It is cut when it is first shown.
    storyboard: OnceCell<Storyboard>,
    pub here: Current,
}

/// A position of the walk, and what is known about it.
pub struct Current {
    pub position: Position,
    pub choices: Vec<Choice>,
    /// A best line that passes through the position.
    pub outlook: Arc<Line>,
    /// A move that is being pointed at, with the best play that follows it.
    pub preview: Option<Line>,
    pub hint: Option<Move>,
    /// Set if the walk was brought here to see where a rival parts.
    pub fork: Option<Fork>,
    /// These two are worked out when they are first shown.
    scene: OnceCell<Option<Scene>>,
    game_tree: OnceCell<GameTree>,
}

impl Current {
    fn new(position: Position, outlook: Arc<Line>) -> Self {
        Self {
            choices: position.moves(),
            position,
            outlook,
            preview: None,
            hint: None,
            fork: None,
            scene: OnceCell::new(),
            game_tree: OnceCell::new(),
        }
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.scene
            .get_or_init(|| Scene::around(&self.position))
            .as_ref()
    }

    /// Best play from here.
    pub fn best_play(&self) -> &[Move] {
        &self.outlook.moves[(self.position.ply() - self.outlook.from.ply()) as usize..]
    }

    pub fn allows(&self, play: Move) -> bool {
        self.choices.iter().any(|choice| choice.play == play)
    }
}

/// Some `first` moves, and then best play.
fn side_line(from: &Position, first: &[Move]) -> Line {
    let most = if from.game().is_plain_walk {
        LONGEST_SIDE_LINE
    } else {
        usize::MAX
    };
    Line::new(
        from.clone(),
        [first, &from.after(first).best_line_within(most)].concat(),
    )
}

impl Navigator {
    pub fn new(best: Arc<Line>, hides_best_play: bool) -> Self {
        let here = Current::new(best.from.clone(), Arc::clone(&best));
        Self {
            ahead: Arc::clone(&best),
            best,
            tree: Arc::default(),
            tried: Vec::new(),
            nodes: Vec::new(),
            stranded: None,
            blunders: Vec::new(),
            looked: 0,
            hides_best_play,
            storyboard: OnceCell::new(),
            here,
        }
    }

    pub fn ply(&self) -> usize {
        self.here.position.ply() as usize
    }

    pub fn len(&self) -> usize {
        self.tried.len() + self.untried().len()
    }

    /// How many moves at the start of the walk were somebody's choice.
    pub fn tried(&self) -> usize {
        self.tried.len()
    }

    fn untried(&self) -> &[Move] {
        if self.hides_best_play {
            &self.ahead.moves[..self.looked]
        } else {
            &self.ahead.moves
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.tried.iter().chain(self.untried()).copied()
    }

    pub fn position_at(&self, ply: usize) -> Position {
        match ply.checked_sub(self.tried.len()) {
            Some(beyond) => self.ahead.from.after(&self.ahead.moves[..beyond]),
            None => self.best.from.after(&self.tried[..ply]),
        }
    }

    pub fn tree(&self) -> &Arc<Lesson> {
        &self.tree
    }

    /// Where the walk is in the tree, unless it has gone on into best play.
    pub fn node(&self) -> Option<NodeId> {
        self.stranded.or(self.node_at(self.ply()))
    }

    pub fn node_at(&self, ply: usize) -> Option<NodeId> {
        ply.checked_sub(1)
            .map_or(Some(ROOT), |index| self.nodes.get(index).copied())
    }

    pub fn comment(&self) -> Comment {
        self.node()
            .map(|node| self.tree[node].comment.clone())
            .unwrap_or_default()
    }

    /// Takes another tree, and stays as near as it can to where it was.
    pub fn set_tree(&mut self, tree: Arc<Lesson>) {
        let mut node = ROOT;
        for (old, play) in self.node().map_or(Vec::new(), |node| self.tree.path(node)) {
            // Two variations may start with the same move.
            let same = tree[node].children.contains(&old) && tree[old].step == Some((node, play));
            match same.then_some(old).or(tree.child(node, play)) {
                Some(child) => node = child,
                None => break,
            }
        }
        self.tree = tree;
        self.go_to(node);
    }

    /// Goes to a node, and follows the line that it is on.
    pub fn go_to(&mut self, node: NodeId) {
        let mut situation = self.best.from.situation().clone();
        let is_legal = |&(_, play): &(NodeId, Move)| {
            situation
                .allows(play)
                .then(|| situation = situation.after(&[play]))
                .is_some()
        };
        let line = self
            .tree
            .path(self.tree.end_of_line(node))
            .into_iter()
            .take_while(is_legal);
        let (nodes, tried) = line.unzip();
        self.follow(nodes, tried);
        let ply = self.tree.path(node).len();
        self.seek(ply.min(self.tried.len()));
        self.stranded = (ply > self.tried.len()).then_some(node);
    }

    pub fn seek(&mut self, ply: usize) {
        self.stranded = None;
        let position = self.position_at(ply.min(self.len()));
        let outlook = if ply < self.tried.len() + self.looked {
            Arc::new(side_line(&position, &[]))
        } else {
            Arc::clone(&self.ahead)
        };
        self.here = Current::new(position, outlook);
    }

    /// Plays a move here, if it is legal. Whatever came after this position stays as a variation.
    pub fn play(&mut self, play: Move) {
        if !self.here.allows(play) {
            return;
        }
        let (from, moves) = self.way_from_tree();
        let node = Arc::make_mut(&mut self.tree).play_line(from, moves.into_iter().chain([play]));
        self.go_to(node);
    }

    /// Goes to the end of some legal moves from the start, and leaves the tree as it is.
    pub fn look_at(&mut self, moves: &[Move]) {
        let mut node = ROOT;
        let known = moves
            .iter()
            .map_while(|&play| self.tree.child(node, play).inspect(|&child| node = child))
            .count();
        self.go_to(node);
        if known < moves.len() {
            self.cut(known);
            self.look_ahead(&moves[known..]);
            self.seek(moves.len());
        }
    }

    /// The walk must end where it is.
    fn look_ahead(&mut self, moves: &[Move]) {
        self.ahead = Arc::new(side_line(&self.here.position, moves));
        self.looked = moves.len();
        self.storyboard.take();
    }

    /// Walks some moves from the start in place of best play, as far as the clock allows, and goes to the start.
    pub fn show(&mut self, moves: &[Move]) {
        self.cut(0);
        let steps = self.best.from.steps(moves.iter().copied());
        let in_time = steps
            .take_while(|(position, _)| position.to_move().is_some())
            .count();
        self.look_ahead(&moves[..in_time]);
    }

    pub fn is_showing(&self, line: &Line) -> bool {
        self.looked == line.moves.len()
            && self.tried.is_empty()
            && self.ahead.moves.starts_with(&line.moves)
    }

    /// Walks a rival in place of best play, and goes to where it parts.
    pub fn show_fork(&mut self, fork: Fork) {
        self.show(&fork.rival.moves);
        self.seek(fork.position.ply() as usize);
        self.here.fork = Some(fork);
    }

    pub fn storyboard(&self) -> &Storyboard {
        self.storyboard.get_or_init(|| {
            if self.tried.is_empty() && !self.hides_best_play {
                Storyboard::of(&self.ahead)
            } else {
                Storyboard::of(&Line::new(self.best.from.clone(), self.moves().collect()).into())
            }
        })
    }

    pub fn card(&self) -> &Card {
        self.storyboard().card_at(self.ply())
    }

    /// The ply of the next stop of the walk, or of the one before. A clockwork cat has no choice, so in best
    /// play its reply goes with the mouse's move.
    pub fn next_stop(&self, is_forward: bool) -> usize {
        let game = self.best.from.game();
        let stride = if game.is_solitaire && !self.hides_best_play {
            game.sides.len()
        } else {
            1
        };
        let stop = if is_forward {
            self.ply() / stride + 1
        } else {
            self.ply().div_ceil(stride).saturating_sub(1)
        };
        stop * stride
    }

    /// The whole game, or the end of best play from here.
    pub fn game_tree(&self) -> &GameTree {
        self.here.game_tree.get_or_init(|| {
            GameTree::around(
                &self.best.from,
                &Vec::from_iter(self.moves().take(self.ply())),
            )
        })
    }

    /// The last node on the way here, and the moves since.
    pub fn way_from_tree(&self) -> (NodeId, Vec<Move>) {
        let known = self.ply().min(self.tried.len());
        (
            self.node_at(known).unwrap_or(ROOT),
            self.moves().take(self.ply()).skip(known).collect(),
        )
    }

    /// Ends the walk's line after so many plies. The tree keeps the rest.
    pub fn cut(&mut self, plies: usize) {
        let kept = plies.min(self.tried.len());
        self.follow(self.nodes[..kept].into(), self.tried[..kept].into());
        self.seek(plies);
    }

    fn follow(&mut self, nodes: Vec<NodeId>, tried: Vec<Move>) {
        let unchanged = self
            .moves()
            .zip(&tried)
            .take_while(|(old, new)| old == *new)
            .count();
        self.blunders.retain(|blunder| blunder.after < unchanged);
        for (position, play) in self
            .best
            .from
            .after(&tried[..unchanged])
            .steps(tried[unchanged..].iter().copied())
        {
            let instead = position.winning_moves();
            if !instead.is_empty() && !instead.contains(&play) {
                self.blunders.push(Blunder {
                    after: position.ply() as usize,
                    play,
                    instead,
                });
            }
        }
        self.ahead = if tried.is_empty() {
            Arc::clone(&self.best)
        } else {
            Arc::new(side_line(&self.best.from.after(&tried), &[]))
        };
        (self.nodes, self.tried, self.looked) = (nodes, tried, 0);
        self.storyboard.take();
    }

    pub fn hide_best_play(&mut self, hides: bool) {
        self.hides_best_play = hides;
        self.storyboard.take();
        self.seek(self.ply());
    }

    /// Whether the latest move answered a question of the tree rightly, if it answered one.
    pub fn has_guessed_right(&self) -> Option<bool> {
        let before = self.ply().checked_sub(1)?;
        if !self.tree[self.node_at(before)?].comment.asks() {
            return None;
        }
        let winning = self.position_at(before).winning_moves();
        let guess = self.moves().nth(before)?;
        (!winning.is_empty()).then(|| winning.contains(&guess))
    }

    pub fn ends_in_a_win(&self) -> bool {
        self.len() > 0 && self.ahead.end.value() == Value::Wins(Side::First, 0)
    }

    /// Whether the moves that were tried end the game.
    pub fn is_played_out(&self) -> bool {
        self.ahead.from.to_move().is_none()
    }

    pub fn give_hint(&mut self) {
        let position = &self.here.position;
        let is_winning = position.to_move() == Some(Side::First)
            && position.value().winner() == Some(Side::First);
        self.here.hint = match self.here.best_play() {
            [best, ..] if is_winning => Some(*best),
            _ => position.toughest_move(),
        };
    }

    /// Returns whether the preview changed.
    pub fn preview(&mut self, play: Option<Move>) -> bool {
        let play = play.filter(|&play| self.here.allows(play));
        let is_new = self.here.preview.as_ref().map(|line| line.moves[0]) != play;
        if is_new {
            self.here.preview = play.map(|play| side_line(&self.here.position, &[play]));
        }
        is_new
    }

    /// The move that ended the game, if it has ended here.
    pub fn last_move(&self) -> Option<Line> {
        if self.here.position.to_move().is_some() {
            return None;
        }
        let before = self.ply().checked_sub(1)?;
        Some(Line::new(
            self.position_at(before),
            self.moves().skip(before).take(1).collect(),
        ))
    }

    /// What is left of the puzzle here, if the first side is to move.
    pub fn as_puzzle(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let position = &self.here.position;
        (position.to_move() == Some(Side::First)).then(|| puzzle.starting_at(position.situation()))
    }
}
