//! A position of a solved puzzle, whichever game it is.

use std::any::Any;
use std::cmp::Reverse;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

use super::game::{Choice, Game, Move, Side, Status, Value};
use super::rules::Situation;
use super::surprises::{Counts, Need};
use super::table::{Node, Table};
use crate::base::control::{Cancelled, Control, to_the_end};
use crate::base::grid::Cell;

/// A position of a solved puzzle. Every question about it is a look-up, and copies share the table.
///
/// ```
/// use pounce::{Move, Numbers, Puzzle, Side, Value};
///
/// let start = Puzzle::from(Numbers::up_to(4, 6)?).solve()?;
/// assert_eq!(start.value(), Value::Wins(Side::First, 3));
/// let blunder = start.play(Move::Pick(4)).expect("4 is in the pool");
/// assert_eq!(blunder.value(), Value::Wins(Side::Second, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    situation: Situation,
    solved: Arc<Solved<dyn AnyTable>>,
}

struct Solved<T: ?Sized> {
    /// Worked out when somebody first asks.
    counts: OnceLock<Option<Box<dyn Counts>>>,
    table: T,
}

/// A [`Table`] with the game's type taken away.
trait AnyTable: Any + Send + Sync + RefUnwindSafe {
    fn value(&self, at: &Situation) -> Value;
    fn find_obstacles(&self, control: &Control) -> Result<(), Cancelled>;
    fn obstacle(&self, at: &Situation) -> Option<String>;
    fn choices(&self, at: &Situation) -> Vec<Choice>;
    fn best_line(
        &self,
        at: &Situation,
        plies: usize,
        control: &Control,
    ) -> Result<Vec<Move>, Cancelled>;
    fn count_surprises(&self, control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled>;
}

fn node<'a, T: Table>(table: &'a T, at: &Situation) -> Node<'a, T> {
    Node {
        table,
        state: at.state(),
        ply: at.ply(),
        clock: at.clock(),
    }
}

impl<T: Table> AnyTable for T {
    fn value(&self, at: &Situation) -> Value {
        node(self, at).value()
    }

    fn find_obstacles(&self, control: &Control) -> Result<(), Cancelled> {
        Table::find_obstacles(self, control)
    }

    fn obstacle(&self, at: &Situation) -> Option<String> {
        Table::obstacle(self, at.state())
    }

    fn choices(&self, at: &Situation) -> Vec<Choice> {
        node(self, at).choices()
    }

    fn best_line(
        &self,
        at: &Situation,
        plies: usize,
        control: &Control,
    ) -> Result<Vec<Move>, Cancelled> {
        let mut line = Vec::with_capacity(32);
        for play in node(self, at).best_line().take(plies) {
            control.check()?;
            line.push(play);
        }
        Ok(line)
    }

    fn count_surprises(&self, control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled> {
        Table::count_surprises(self, control)
    }
}

impl Position {
    pub(crate) fn new(situation: Situation, table: impl Table) -> Self {
        Self {
            situation,
            solved: Arc::new(Solved {
                counts: OnceLock::new(),
                table,
            }),
        }
    }

    /// How the game ends from here with best play, within the plies that are left.
    pub fn value(&self) -> Value {
        self.solved.table.value(&self.situation)
    }

    /// Who moves next, or `None` if the game is over.
    pub fn to_move(&self) -> Option<Side> {
        self.situation.to_move()
    }

    /// How many plies have been played since the start.
    pub fn ply(&self) -> u32 {
        self.situation.ply()
    }

    /// Every legal move with its value: the fastest wins first, then the slowest losses.
    pub fn moves(&self) -> Vec<Choice> {
        self.solved.table.choices(&self.situation)
    }

    /// The position after a move, or `None` if the move is not legal.
    pub fn play(&self, play: Move) -> Option<Self> {
        self.situation.allows(play).then(|| self.after(&[play]))
    }

    /// Best play by both sides. It runs to the end of the game, or in a chase that the cat wins on
    /// time until a position repeats. It is empty if the cheese of a maze is unreachable.
    pub fn best_line(&self) -> Vec<Move> {
        self.best_line_within(usize::MAX)
    }

    /// How hard the win is to find: the fewest moves that a player would not think of first which the
    /// first side needs from here, against the defence that makes it need the most.
    ///
    /// It is `None` unless the first side wins. It is also `None` for a maze with parts, a chase of more
    /// than 1024 cells, a maze of more than 2²⁰, or more than 20 numbers that are each taken once. The first call rates
    /// every position of the puzzle.
    ///
    /// ```
    /// let rows = [".F...#", ".....#", ".##.#M", ".#C...", "......", "#....#"];
    /// let start = pounce::Puzzle::from(pounce::Chase::new(&rows, 1, 3)?).solve()?;
    /// assert_eq!(start.surprises(), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn surprises(&self) -> Option<u32> {
        to_the_end(|control| self.count_surprises(control));
        Some(self.need()?.surprises)
    }

    pub(crate) fn best_line_within(&self, plies: usize) -> Vec<Move> {
        to_the_end(|control| self.solved.table.best_line(&self.situation, plies, control))
    }

    /// [`Self::best_line`], for a job that must be able to stop: a maze's can be millions long.
    pub(crate) fn trace_best_line(&self, control: &Control) -> Result<Vec<Move>, Cancelled> {
        self.solved
            .table
            .best_line(&self.situation, usize::MAX, control)
    }

    pub(crate) fn situation(&self) -> &Situation {
        &self.situation
    }

    /// The table in its own type, for the code of one game.
    pub(crate) fn table<T: Table>(&self) -> Option<&T> {
        (&self.solved.table as &dyn Any).downcast_ref()
    }

    /// The same position with all the time there is.
    pub(crate) fn without_clock(&self) -> Self {
        self.at(self.situation.without_clock())
    }

    /// If the first side loses, works out the [obstacles](Self::obstacle) of all the puzzle's positions.
    pub(crate) fn find_obstacles(&self, control: &Control) -> Result<(), Cancelled> {
        if self.value().winner() == Some(Side::First) {
            return Ok(());
        }
        self.solved.table.find_obstacles(control)
    }

    /// What is known to keep the first side from winning even with no opponent.
    pub(crate) fn obstacle(&self) -> Option<String> {
        self.solved.table.obstacle(&self.situation)
    }

    /// The computer's move: a best one. In a lost game it leaves the most surprises to find, then
    /// loses the slowest, and then leaves the fewest winning replies.
    pub(crate) fn toughest_move(&self) -> Option<Move> {
        let choices = self.moves();
        let best = choices.first()?;
        if !self.game().has_opponent()
            || best.value.winner() != self.to_move().map(Side::other)
            || best.value == Value::OnTime
        {
            return Some(best.play);
        }
        let ease = |choice: &&Choice| {
            let next = self.after(&[choice.play]);
            let surprises = next.need().map(|need| need.surprises);
            // The clock is left out, so that a playable page can hold one answer for every ply.
            let wins = |reply: &&Choice| {
                next.after(&[reply.play]).without_clock().value().winner() == next.to_move()
            };
            (
                Reverse(surprises),
                Reverse(choice.value.plies()),
                next.moves().iter().filter(wins).count(),
            )
        };
        Some(choices.iter().min_by_key(ease)?.play)
    }

    /// Works the counts out for all positions of the puzzle, unless that has been done.
    pub(crate) fn count_surprises(&self, control: &Control) -> Result<(), Cancelled> {
        if self.solved.counts.get().is_none() {
            let counts = self.solved.table.count_surprises(control)?;
            self.solved.counts.get_or_init(|| counts);
        }
        Ok(())
    }

    /// `None` until they have been [worked out](Self::count_surprises).
    pub(crate) fn counts(&self) -> Option<&dyn Counts> {
        self.solved.counts.get()?.as_deref()
    }

    /// What the first side needs, if it wins and the counts have been worked out.
    pub(crate) fn need(&self) -> Option<Need> {
        if self.value().winner() != Some(Side::First) {
            return None;
        }
        let counts = self.counts()?;
        if self.to_move().is_some() {
            counts.need(&self.situation)
        } else {
            Some(Need::default())
        }
    }

    pub(crate) fn status(&self) -> Status {
        self.situation.status()
    }

    /// The position after some moves, which must be legal.
    pub(crate) fn after(&self, moves: &[Move]) -> Self {
        self.at(self.situation.after(moves))
    }

    /// Another situation of the same puzzle.
    pub(crate) fn at(&self, situation: Situation) -> Self {
        Self {
            situation,
            solved: Arc::clone(&self.solved),
        }
    }

    /// Each of some legal moves, with the position that it is played in.
    pub(crate) fn steps<M: Iterator<Item = Move>>(
        &self,
        moves: M,
    ) -> impl Iterator<Item = (Self, Move)> + use<M> {
        moves.scan(self.clone(), |position, play| {
            let next = position.after(&[play]);
            Some((std::mem::replace(position, next), play))
        })
    }

    /// Whether a move of this position [keeps a win](Game::keeps_win).
    pub(crate) fn is_winning(&self, choice: &Choice) -> bool {
        self.to_move()
            .is_some_and(|mover| self.game().keeps_win(mover, self.value(), *choice))
    }

    /// The moves that [keep a win](Self::is_winning), the best first.
    pub(crate) fn winning_moves(&self) -> Vec<Move> {
        self.moves()
            .iter()
            .filter(|choice| self.is_winning(choice))
            .map(|choice| choice.play)
            .collect()
    }

    /// The first side's win in its own moves, with all the time there is.
    pub(crate) fn moves_to_win(&self) -> Option<u32> {
        match self.without_clock().value() {
            Value::Wins(Side::First, plies) => Some(self.game().moves_in(plies)),
            _ => None,
        }
    }

    pub(crate) fn game(&self) -> &'static Game {
        self.situation.game()
    }

    /// Where a side's piece stands, in a game that has one.
    pub(crate) fn cell_of(&self, side: Side) -> Option<Cell> {
        self.situation.cell_of(side)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position")
            .field("ply", &self.ply())
            .field("value", &self.value())
            .finish_non_exhaustive()
    }
}
