//! The moves of a line that achieve something, each in a sentence that names the decision and its effect.

use std::ops::Range;

use super::scene::is_walk;
use crate::base::grid::Cell;
use crate::base::text;
use crate::board::parts::Part;
use crate::board::placing::{Hop, Placing};
use crate::board::{Board, Piece};
use crate::solver::game::{Move, Side};
use crate::solver::line::Line;
use crate::solver::position::Position;

pub struct Deed {
    /// Counted from the start of the game. Pushes of one crate in a row are one deed.
    pub plies: Range<usize>,
    pub sentence: String,
}

pub fn deeds(line: &Line, board: &Board) -> Vec<Deed> {
    let sides = line.from.game().sides.len();
    if line.from.game().is_plain_walk {
        return Vec::new();
    }
    let turns = Vec::from_iter(line.moves.chunks(sides));
    let (mut deeds, mut position) = (Vec::<Deed>::new(), line.from.clone());
    // Where the latest deed's crate came from and has got to, if that deed is a push.
    let mut pushed: Option<[Cell; 2]> = None;
    for (index, &moves) in turns.iter().enumerate() {
        let turn = Turn::new(
            board,
            &position,
            moves,
            turns.get(index + 1).map(|next| next[0]),
        );
        let mut plies = position.ply() as usize..turn.end.ply() as usize;
        let earlier = pushed;
        if let Some(push) = turn.push() {
            let mut first = push.from;
            if let Some([from, to]) = earlier
                && to == push.from
                && let Some(last) = deeds.pop()
            {
                (first, plies.start) = (from, last.plies.start);
            }
            let effects = turn.effects();
            pushed = effects.is_empty().then_some([first, push.rest]);
            let sentence = format!(
                "Push the crate from {first} {}{effects}.",
                turn.landing(push.rest)
            );
            deeds.push(Deed { plies, sentence });
        } else if let Some(sentence) = turn.sentence() {
            pushed = None;
            deeds.push(Deed { plies, sentence });
        }
        position = turn.end;
    }
    deeds
}

/// A move of the mouse, and the reply to it.
struct Turn<'a> {
    board: &'a Board,
    before: Placing,
    /// Between the move and the reply.
    moved: Placing,
    hops: Vec<Hop>,
    end: Position,
    /// The mouse's next move.
    next: Option<Move>,
}

impl<'a> Turn<'a> {
    fn new(board: &'a Board, from: &Position, moves: &[Move], next: Option<Move>) -> Self {
        Self {
            board,
            before: from.situation().placing(),
            moved: from.situation().after(&moves[..1]).placing(),
            hops: from.situation().hops(moves[0]),
            end: from.after(moves),
            next,
        }
    }

    fn push(&self) -> Option<Hop> {
        self.hops
            .iter()
            .copied()
            .find(|hop| hop.piece == Piece::Crate)
    }

    /// "into the pit on c3".
    fn landing(&self, cell: Cell) -> String {
        if self.moved.filled_pits().count() > self.before.filled_pits().count() {
            format!("into the pit on {cell}")
        } else if self.board.is_tiled(cell, Part::Plate) {
            format!("onto the plate on {cell}")
        } else {
            format!("to {cell}")
        }
    }

    /// `None` for a move that achieves nothing but to get on. It must be no push.
    fn sentence(&self) -> Option<String> {
        let (to, effects) = (self.moved.mouse?, self.effects());
        let eats = self.moved.eaten != self.before.eaten && self.end.to_move().is_some();
        let deed = if self.moved.turned != self.before.turned {
            format!("Press the key on {to}")
        } else if eats {
            format!("Eat the cheese on {to}")
        } else if effects.is_empty() {
            return None;
        } else if self.before.mouse == Some(to) {
            format!("Wait on {to}")
        } else {
            format!("Go to {to}")
        };
        Some(format!("{deed}{effects}."))
    }

    /// ", so that the gates open", or nothing. What a clever cat does is its own choice, and no effect.
    fn effects(&self) -> String {
        let after = self.end.situation().placing();
        let is_plan = self.end.game().is_level() && self.end.moves_to_win().is_some();
        let cats = |placing: &Placing| placing.cats.iter().flatten().count();
        let cat = if cats(&self.before) > 1 {
            "a cat"
        } else {
            "the cat"
        };
        let mut effects = Vec::new();
        if is_plan && after.turned != self.moved.turned {
            effects.push(format!("{cat} presses a key"));
        }
        if after.turned != self.before.turned && (is_plan || after.turned == self.moved.turned) {
            effects.push(self.gates(after.turned).into());
        }
        if is_plan && cats(&after) < cats(&self.before) {
            effects.push("two cats collide".into());
        }
        let is_stuck = self.end.to_move() == Some(Side::First)
            && self
                .next
                .is_some_and(|next| is_walk(self.end.situation(), next));
        if is_plan && is_stuck && after.cats != self.before.cats {
            let cells = text::list(after.cats.iter().flatten());
            effects.push(match cats(&after) {
                1 => format!("the cat gets stuck on {cells}"),
                _ => format!("the cats get stuck on {cells}"),
            });
        }
        if effects.is_empty() {
            String::new()
        } else {
            format!(", so that {}", text::list(effects))
        }
    }

    fn gates(&self, turned: bool) -> &'static str {
        let mut gates = self.board.edges.values().filter(|part| part.is_gate());
        let first = gates.next().copied();
        if gates.any(|&other| Some(other) != first) {
            "the gates turn"
        } else if first.map(|gate| gate.turned(turned)) == Some(Part::OpenGate) {
            "the gates open"
        } else {
            "the gates shut"
        }
    }
}
