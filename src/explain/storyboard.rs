//! A line on as few cards as can be read. Most lines need only one.
//!
//! What makes a picture hard to read is an arrow that runs over an earlier one, so a card ends once it has too many of
//! those. Where that costs no further card, it ends sooner, at the start of a scene or where a gate or a crate has moved.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::deeds::deeds;
use super::describe;
use super::scene::is_walk;
use crate::base::grid::Cell;
use crate::board::placing::Hop;
use crate::board::{Board, Piece};
use crate::solver::game::{Move, Side};
use crate::solver::line::Line;

/// So many moves of a card may run over its earlier ones. A reply that does counts too.
const MOST_OVERRUNS: usize = 4;
/// A line of so few moves may have this many, since people would rather see it whole.
const SHORT_LINE: usize = 12;
const MOST_OVERRUNS_IF_SHORT: usize = 10;
/// With more, the numbers are hard to follow even on a way that never meets itself.
const MOST_MOVES: usize = 60;
/// A plain maze's way is drawn as one thick line once it has more moves than this.
const MOST_NUMBERED_STEPS: usize = 30;
/// A plain maze's way that is longer than this is not searched for crossings. A shortest one has none.
const MOST_SEARCHED_STEPS: usize = 5000;
/// A card's sentence tells no more deeds.
const MOST_DEEDS: usize = 2;

#[derive(Clone, Debug)]
pub struct Card {
    pub line: Arc<Line>,
}

/// It has a card even if there is no move.
#[derive(Clone, Debug)]
pub struct Storyboard {
    pub cards: Vec<Card>,
}

/// A move of the mouse with the reply to it, as it is drawn.
struct Turn {
    hops: Vec<Hop>,
    /// Whether a card would start well here.
    is_fresh_start: bool,
}

struct Cutter {
    turns: Vec<Turn>,
    most_moves: usize,
    /// By the turn that a card starts with: how many cards the rest of the line takes.
    cards_from: FxHashMap<usize, usize>,
}

impl Cutter {
    fn new(line: &Line) -> Self {
        let (mut here, mut turns) = (line.from.situation().clone(), Vec::new());
        let (mut has_changed_scene, mut has_changed_board) = (false, false);
        for moves in line.moves.chunks(here.game().sides.len()) {
            let (walks, before) = (is_walk(&here, moves[0]), here.placing());
            let mut hops = Vec::new();
            for &play in moves {
                hops.extend(here.hops(play));
                here = here.after(&[play]);
            }
            let pushes = hops.iter().any(|hop| hop.piece == Piece::Crate);
            turns.push(Turn {
                hops,
                is_fresh_start: has_changed_scene && walks || has_changed_board && !pushes,
            });
            (has_changed_scene, has_changed_board) =
                (!walks, pushes || here.placing().turned != before.turned);
        }
        Self {
            turns,
            most_moves: if here.game().is_plain_walk {
                usize::MAX
            } else {
                MOST_MOVES
            },
            cards_from: FxHashMap::default(),
        }
    }

    /// The end of the longest card that starts with a turn.
    fn reach(&self, first: usize, most_overruns: usize) -> usize {
        let (mut covered, mut overruns) = (FxHashSet::<(bool, Cell)>::default(), 0);
        let turns = self.turns.iter().enumerate().skip(first);
        for (index, turn) in turns.take(self.most_moves) {
            let mut runs_over = [false; 2];
            for hop in turn.hops.iter().filter(|hop| hop.piece != Piece::Crate) {
                let is_cat = hop.piece != Piece::Mouse;
                covered.insert((is_cat, hop.from));
                let entered = hop.from.span_to(hop.stop).filter(|&cell| cell != hop.from);
                for cell in entered.chain((hop.rest != hop.stop).then_some(hop.rest)) {
                    runs_over[usize::from(is_cat)] |= !covered.insert((is_cat, cell));
                }
            }
            overruns += usize::from(runs_over[0]) + usize::from(runs_over[1]);
            if overruns > most_overruns {
                return index;
            }
        }
        self.turns.len().min(first.saturating_add(self.most_moves))
    }

    fn count_cards(&mut self, first: usize) -> usize {
        let (mut starts, mut next) = (Vec::new(), first);
        while next < self.turns.len() && !self.cards_from.contains_key(&next) {
            starts.push(next);
            next = self.reach(next, MOST_OVERRUNS);
        }
        let mut count = self.cards_from.get(&next).copied().unwrap_or(0);
        for start in starts.into_iter().rev() {
            count += 1;
            self.cards_from.insert(start, count);
        }
        count
    }

    /// The turn after each card.
    fn ends(mut self) -> Vec<usize> {
        let all = self.turns.len();
        if all <= SHORT_LINE && self.reach(0, MOST_OVERRUNS_IF_SHORT) == all {
            return vec![all];
        }
        let (mut ends, mut first) = (Vec::new(), 0);
        while first < all {
            let mut end = self.reach(first, MOST_OVERRUNS);
            if end < all
                && let Some(fresh) =
                    (first + 1..=end).rfind(|&turn| self.turns[turn].is_fresh_start)
                && self.count_cards(fresh) <= self.count_cards(end)
            {
                end = fresh;
            }
            ends.push(end);
            first = end;
        }
        ends
    }
}

impl Storyboard {
    /// The line must start with the first side to move. That of a number game stays whole.
    pub fn of(line: &Arc<Line>) -> Self {
        let game = line.from.game();
        if line.from.cell_of(Side::First).is_none()
            || game.is_plain_walk && line.moves.len() > MOST_SEARCHED_STEPS
        {
            let line = Arc::clone(line);
            return Self {
                cards: vec![Card { line }],
            };
        }
        let (mut from, mut first) = (line.from.clone(), 0);
        let card = |end: usize| {
            let end = line.moves.len().min(end * game.sides.len());
            let part = Line::new(from.clone(), line.moves[first..end].to_vec());
            (from, first) = (part.end.clone(), end);
            Card { line: part.into() }
        };
        Self {
            cards: Cutter::new(line).ends().into_iter().map(card).collect(),
        }
    }

    /// The card that has the move after so many plies, or else the last.
    pub fn index_at(&self, ply: usize) -> usize {
        self.cards
            .partition_point(|card| card.plies().start <= ply)
            .saturating_sub(1)
    }

    pub fn card_at(&self, ply: usize) -> &Card {
        &self.cards[self.index_at(ply)]
    }
}

impl Card {
    /// Counted from the start of the game.
    pub fn plies(&self) -> Range<usize> {
        self.line.from.ply() as usize..self.line.end.ply() as usize
    }

    /// Whether it is drawn as one thick line, with no numbers.
    pub fn is_trail(&self) -> bool {
        self.line.from.game().is_plain_walk && self.line.moves.len() > MOST_NUMBERED_STEPS
    }

    /// The moves to draw as arrows once so many plies of the game have been played.
    pub fn arrows_after(&self, ply: usize) -> &[Move] {
        if self.is_trail() {
            return &[];
        }
        let played = ply.saturating_sub(self.plies().start);
        self.line.moves.get(played..).unwrap_or_default()
    }

    /// "8–12", to stand under a small picture.
    pub fn numbers(&self) -> String {
        let Range { start, end } = self.plies();
        let [first, last] = [start + 1, end].map(|ply| self.line.from.game().moves_in(ply as u32));
        if first >= last {
            first.to_string()
        } else {
            format!("{first}–{last}")
        }
    }

    /// What its next moves achieve once so many plies have been played, and how it ends if it is lost. It may be empty.
    pub fn sentence(&self, board: &Board, ply: usize) -> String {
        let ahead = deeds(&self.line, board)
            .into_iter()
            .filter(|deed| deed.plies.end > ply);
        let mut sentences = Vec::from_iter(ahead.map(|deed| deed.sentence));
        let end = &self.line.end;
        if end.to_move().is_none()
            && end.value().winner() != Some(Side::First)
            && !self.line.moves.is_empty()
        {
            sentences.push(describe::ending(&self.line));
        }
        if sentences.len() > MOST_DEEDS {
            sentences.truncate(MOST_DEEDS);
            sentences.push("…".into());
        }
        sentences.join(" ")
    }
}

#[cfg(test)]
mod tests;
