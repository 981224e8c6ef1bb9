//! What a game must provide for its puzzles. Each game implements [`Setup`] in its own module.

use std::fmt;
use std::sync::Arc;

use super::form::Form;
use super::maps::{Map, MapError, Query};
use crate::base::control::{Cancelled, Control};
use crate::board::parts::Topic;
use crate::solver::error::{SolveError, TooLarge};
use crate::solver::game::Game;
use crate::solver::position::Position;
use crate::solver::rules::Situation;
use crate::solver::table::{Extent, Table};

/// A puzzle as it is designed, finished or not.
pub trait Setup {
    fn game(&self) -> &'static Game;

    /// Checks that nothing is missing, and chooses the solver.
    fn complete(&self) -> Result<Complete, Incomplete>;

    /// The starting position, or inside the `Ok` why there is none: the puzzle is unfinished, or too large.
    fn try_solve(
        &self,
        extent: Extent,
        control: &Control,
    ) -> Result<Result<Position, Incomplete>, Cancelled> {
        match self.complete().map(|it| it.solve_for(extent, control)) {
            Ok(Ok(start)) => Ok(Ok(start)),
            Ok(Err(SolveError::Cancelled(cancelled))) => Err(cancelled),
            Ok(Err(SolveError::TooLarge(too_large))) => Ok(Err(Incomplete(Lack::Room(too_large)))),
            Err(incomplete) => Ok(Err(incomplete)),
        }
    }

    /// The puzzle that is left in one of this one's situations, with the first side to move.
    fn starting_at(&self, at: &Situation) -> Self
    where
        Self: Sized;

    /// About the most memory that solving takes.
    fn solving_bytes(&self) -> usize;

    /// Shows the rules that a designer sets. `is_out_of_time` says that only its turn limit keeps the first side from winning.
    fn settings(&mut self, form: &mut dyn Form, is_out_of_time: bool);

    /// The rules that the puzzle's picture does not show.
    fn caption(&self) -> String;

    /// What the player must do, in one sentence.
    fn goal(&self) -> String;

    /// The rules that it has beyond those of every puzzle of its game.
    fn topics(&self) -> Vec<Topic> {
        Vec::new()
    }

    /// The puzzle as an online judge takes it, if that form can hold it.
    fn test_case(&self) -> Option<String>;

    /// The puzzle with its figures named, for when a bare test case would be misread.
    fn statement(&self) -> Option<String>;

    /// Slow work `shows` what it has so far. `solved` is the puzzle's start, if that is at hand.
    fn map(
        &self,
        query: Query,
        solved: Option<&Position>,
        control: &Control,
        show: &dyn Fn(Map),
    ) -> Result<Map, MapError>;

    /// If the game has a chart of winners under other rules: this puzzle, without the figures that
    /// the chart varies. Puzzles of one family share their chart.
    fn family(&self) -> Option<Self>
    where
        Self: Sized;
}

type Solver = dyn FnOnce(Extent, &Control) -> Result<Position, SolveError> + Send;

/// A puzzle that has all it needs to be solved.
pub struct Complete {
    pub start: Situation,
    solver: Box<Solver>,
}

impl Complete {
    pub fn new<T: Table>(rules: T::Rules) -> Self {
        let rules = Arc::new(rules);
        let start = Situation::start(Arc::clone(&rules));
        Self {
            start: start.clone(),
            solver: Box::new(|extent, control| {
                Ok(Position::new(start, T::solve(rules, extent, control)?))
            }),
        }
    }

    pub fn solve(self, control: &Control) -> Result<Position, SolveError> {
        self.solve_for(Extent::Whole, control)
    }

    /// A start of which only the value, the moves and the best line may be asked. That is quicker.
    pub fn solve_opening(self, control: &Control) -> Result<Position, SolveError> {
        self.solve_for(Extent::Opening, control)
    }

    pub fn solve_for(self, extent: Extent, control: &Control) -> Result<Position, SolveError> {
        (self.solver)(extent, control)
    }
}

/// A puzzle cannot be solved as it is. The message lists everything that it lacks, or says what to take away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incomplete(pub(crate) Lack);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lack {
    Numbers,
    /// Each as a noun with no article: "mouse", "twin for the tunnel on b1".
    OnBoard(Vec<String>),
    /// Only solving shows this.
    Room(TooLarge),
}

impl fmt::Display for Incomplete {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Lack::Numbers => f.write_str("the game has no numbers"),
            Lack::Room(too_large) => too_large.fmt(f),
            Lack::OnBoard(lacking) => write!(f, "the board has no {}", lacking.join(" and no ")),
        }
    }
}

impl std::error::Error for Incomplete {}
