//! A designer's questions about a board: how many solutions it has, what it would be without each part, and
//! whether the solution that was meant still stands. The turn limit plays no part in any of them.

use rustc_hash::FxHashMap;

use super::describe;
use crate::base::control::{Cancelled, Control};
use crate::base::text;
use crate::games::level::Level;
use crate::games::level::measures::Survey;
use crate::games::level::omission::Omission;
use crate::games::level::plans::MOST_COUNTED;
use crate::games::setup::Setup;
use crate::pack::lesson::{Lesson, ROOT};
use crate::solver::game::{Move, Side, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;
use crate::solver::table::Extent;

/// The moves of a position that are as good as its best.
fn best_moves(position: &Position) -> Vec<Move> {
    let (value, choices) = (position.value(), position.moves());
    choices
        .iter()
        .filter(|choice| choice.value == value)
        .map(|choice| choice.play)
        .collect()
}

/// How many shortest solutions there are, or any figure past [`MOST_COUNTED`]. `None` against a clever cat, and in a
/// number game.
pub fn count_solutions(start: &Position, control: &Control) -> Result<Option<u64>, Cancelled> {
    let start = start.without_clock();
    if !start.game().is_solitaire {
        return Ok(None);
    }
    let Value::Wins(Side::First, plies) = start.value() else {
        return Ok(Some(0));
    };
    // The positions that shortest ways are in after so many plies, with the number of ways to each.
    let (mut reached, mut count) = (vec![(start, 1)], 1);
    for _ in 0..plies {
        control.check()?;
        let mut next = FxHashMap::default();
        for (position, ways) in reached {
            for play in best_moves(&position) {
                let after = position.after(&[play]);
                next.entry(after.situation().key()).or_insert((after, 0)).1 += ways;
            }
        }
        reached = next.into_values().collect();
        // Each of these ways goes on to a solution, so the count never falls.
        count = reached.iter().map(|(_, ways)| ways).sum();
        if count > MOST_COUNTED {
            break;
        }
    }
    Ok(Some(count))
}

/// Where a rival leaves a line.
#[derive(Clone, Debug)]
pub struct Fork {
    pub position: Position,
    /// The line's own move, and the rival's.
    pub moves: [Move; 2],
    pub rival: Line,
}

impl Fork {
    /// `None` if they never differ.
    pub fn between(line: &Line, rival: Line) -> Option<Self> {
        let differs = |((_, own), other): &((Position, Move), &Move)| own != *other;
        let ((position, own), &other) = line.steps().zip(&rival.moves).find(differs)?;
        Some(Self {
            position,
            moves: [own, other],
            rival,
        })
    }

    /// Where another plan leaves a shortest solution of a level.
    pub fn of_plans(solution: &Line, control: &Control) -> Result<Option<Self>, Cancelled> {
        let Some(survey) = Survey::of(&solution.from, control)? else {
            return Ok(None);
        };
        let rival = survey.rival_of(solution, control)?;
        Ok(rival.and_then(|rival| Self::between(solution, rival)))
    }

    /// "On move 5, d4 in place of c3 wins in 12 moves."
    pub fn sentence(&self) -> String {
        let game = self.position.game();
        let when = text::capitalised(&describe::moment(game, self.position.ply() + 1));
        let [own, other] = self
            .moves
            .map(|play| describe::play_as_noun(&self.position, play));
        let length = describe::length(game, self.rival.end.ply());
        format!("{when}, {other} in place of {own} wins in {length}.")
    }
}

/// What is left of a puzzle once something is taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Without {
    /// The mouse's own moves in best play.
    Moves(u32),
    Lost,
    /// A board can have more positions without its cat than with it.
    TooLarge,
}

impl Without {
    /// The puzzle must be finished.
    pub fn of(level: &Level, omission: Omission, control: &Control) -> Result<Self, Cancelled> {
        let start = omission.apply(level).try_solve(Extent::Start, control)?;
        Ok(start.as_ref().map_or(Self::TooLarge, Self::from_start))
    }

    pub fn from_start(start: &Position) -> Self {
        start.moves_to_win().map_or(Self::Lost, Self::Moves)
    }

    pub fn words(self, is_solitaire: bool) -> String {
        match self {
            Self::Moves(moves) => text::count(moves, "move", "moves"),
            Self::Lost if is_solitaire => "no solution".into(),
            Self::Lost => "the cat wins".into(),
            Self::TooLarge => "too large to solve".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Shortest,
    Longer,
    Fails,
}

/// The mouse's moves in a lesson's main line, played on the board as it is now.
#[derive(Clone, Debug)]
pub struct Intended {
    /// As far as they are legal, with the cats' replies.
    pub line: Line,
    pub standing: Standing,
}

impl Intended {
    /// `None` with no main line, against a clever cat, and in a number game.
    pub fn of(lesson: &Lesson, start: &Position) -> Option<Self> {
        let written = Vec::from_iter(
            lesson
                .path(lesson.end_of_line(ROOT))
                .into_iter()
                .map(|(_, play)| play),
        );
        let (start, sides) = (start.without_clock(), start.game().sides.len());
        if !start.game().is_solitaire || written.is_empty() {
            return None;
        }
        let read = |sides| Self::played(&start, written.iter().step_by(sides).copied());
        // A line that was written before the first cat came, or before the last one left, has other replies in it.
        let other_sides = if start.game().has_opponent() { 1 } else { 2 };
        let (usual, other) = (read(sides), read(other_sides));
        let is_for_other = usual.standing == Standing::Fails
            && usual.line.moves.len() <= sides
            && other.standing != Standing::Fails;
        Some(if is_for_other { other } else { usual })
    }

    fn played(start: &Position, mouse_moves: impl Iterator<Item = Move>) -> Self {
        let (mut end, mut moves) = (start.clone(), Vec::new());
        for play in mouse_moves {
            let Some(next) = end.play(play) else { break };
            let reply = next.best_line_within(usize::from(next.to_move() == Some(Side::Second)));
            end = next.after(&reply);
            moves.push(play);
            moves.extend(reply);
        }
        let standing = match end.value() {
            Value::Wins(Side::First, 0) if start.value().plies() == Some(end.ply()) => {
                Standing::Shortest
            }
            Value::Wins(Side::First, 0) => Standing::Longer,
            _ => Standing::Fails,
        };
        Self {
            line: Line::new(start.clone(), moves),
            standing,
        }
    }

    pub fn sentence(&self) -> String {
        let Line { from, end, .. } = &self.line;
        let length = |plies| describe::length(from.game(), plies);
        match self.standing {
            Standing::Shortest => "Still wins, and none is shorter".into(),
            Standing::Longer => format!(
                "Wins in {}, but there is a way in {}",
                length(end.ply()),
                from.game().moves_in(from.value().plies().unwrap_or(0))
            ),
            Standing::Fails if end.to_move().is_none() => {
                format!(
                    "Fails: {}",
                    text::uncapitalised(describe::ending(&self.line).trim_end_matches('.'))
                )
            }
            Standing::Fails => format!("Fails: it stops short after {}", length(end.ply())),
        }
    }
}

impl Standing {
    /// As JSON names it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Shortest => "shortest",
            Self::Longer => "longer",
            Self::Fails => "fails",
        }
    }
}
