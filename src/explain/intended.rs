//! How the solution that a designer meant stands on the board as it is now.

use super::describe;
use super::inspect::Fork;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::Cell;
use crate::base::text;
use crate::games::level::measures::Measures;
use crate::pack::lesson::{Lesson, ROOT};
use crate::solver::game::{Move, Side, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    OnlyWay,
    /// Of so many plans that are as short.
    OneOf(u64),
    Beaten,
    /// At this move of the mouse, counted from 1.
    Broken(usize),
    /// Every move is legal, and the game goes on.
    Unfinished,
}

#[derive(Clone, Debug)]
pub struct Intended {
    /// Where the mouse is meant to end its moves.
    pub stops: Vec<Cell>,
    /// As far as they are legal, with the cats' replies.
    pub line: Line,
    pub standing: Standing,
    /// A shorter way, or another that is as short.
    pub rival: Option<Fork>,
}

/// Where the mouse ends its moves, in some plies that it begins.
pub fn stops_of(start: &Position, plies: impl IntoIterator<Item = Move>) -> Vec<Cell> {
    let own = plies.into_iter().step_by(start.game().sides.len());
    own.filter_map(Move::cell).collect()
}

/// Best play. Where the mouse could walk several ways, it takes the pinned line's if that is as short.
pub fn best_along(pinned: &[Cell], start: Position, control: &Control) -> Result<Line, Cancelled> {
    let mut opening = Vec::new();
    if start.game().is_solitaire && start.moves_to_win() == Some(pinned.len() as u32) {
        let line = Line::new(start.clone(), start.situation().turns_to(pinned));
        if line.keeps_the_value() {
            opening = line.moves;
        }
    }
    Line::opening_with(start, &opening, control)
}

impl Intended {
    /// `None` with no stops, against a clever cat, and in a number game.
    pub fn of(
        stops: &[Cell],
        start: &Position,
        control: &Control,
    ) -> Result<Option<Self>, Cancelled> {
        if stops.is_empty() || !start.game().is_solitaire {
            return Ok(None);
        }
        let line = Line::new(start.clone(), start.situation().turns_to(stops));
        let made = line.moves.len().div_ceil(start.game().sides.len());
        let has_won = line.end.value() == Value::Wins(Side::First, 0);
        let (standing, rival) = if !has_won && made > 0 && line.end.to_move().is_none() {
            (Standing::Broken(made), None)
        } else if made < stops.len() {
            (Standing::Broken(made + 1), None)
        } else if !has_won {
            (Standing::Unfinished, None)
        } else if start.value().plies() < Some(line.end.ply()) {
            (Standing::Beaten, shorter_than(&line, control)?)
        } else {
            match Measures::of(start, control)?.map_or(1, |measures| measures.plans) {
                1 => (Standing::OnlyWay, None),
                plans => (Standing::OneOf(plans), Fork::of_plans(&line, control)?),
            }
        };
        Ok(Some(Self {
            stops: stops.into(),
            line,
            standing,
            rival,
        }))
    }

    /// Judges a lesson's main line, with all the time there is.
    pub fn of_lesson(
        lesson: &Lesson,
        start: &Position,
        control: &Control,
    ) -> Result<Option<Self>, Cancelled> {
        let (path, start) = (lesson.path(lesson.end_of_line(ROOT)), start.without_clock());
        let read = |sides| {
            let own = path
                .iter()
                .step_by(sides)
                .filter_map(|(_, play)| play.cell());
            let mut stops = Vec::from_iter(own);
            // What is written after the game has ended is no part of the line.
            let legal = Line::new(start.clone(), start.situation().turns_to(&stops));
            if legal.end.to_move().is_none() {
                stops.truncate(stops_of(&start, legal.moves).len());
            }
            Self::of(&stops, &start, control)
        };
        // A line that was written before the first cat came, or before the last one left, has other replies in it.
        let sides = start.game().sides.len();
        let other_sides = if sides == 1 { 2 } else { 1 };
        let (usual, other) = (read(sides)?, read(other_sides)?);
        let fails_at_once = |usual: &Self| !usual.wins() && usual.line.moves.len() <= sides;
        if usual.as_ref().is_some_and(fails_at_once) && other.as_ref().is_some_and(Self::wins) {
            return Ok(other);
        }
        Ok(usual)
    }

    pub fn wins(&self) -> bool {
        !matches!(self.standing, Standing::Broken(_) | Standing::Unfinished)
    }

    /// What the line is: "the only way", "broken at move 6".
    pub fn verdict(&self) -> String {
        match self.standing {
            Standing::OnlyWay => "the only way".into(),
            Standing::OneOf(plans) => format!("one of {}", describe::plans(plans)),
            Standing::Beaten => "beaten by a shorter way".into(),
            Standing::Broken(number) => format!("broken at move {number}"),
            Standing::Unfinished => format!(
                "unfinished after {}",
                text::count(self.stops.len(), "move", "moves")
            ),
        }
    }

    /// A sentence on why it is not the only way.
    pub fn reason(&self) -> Option<String> {
        match self.standing {
            Standing::Broken(_) if self.line.end.to_move().is_none() => {
                Some(describe::ending(&self.line))
            }
            Standing::Broken(number) => Some(format!(
                "No move takes the mouse to {}.",
                self.stops[number - 1]
            )),
            _ => self.rival.as_ref().map(Fork::sentence),
        }
    }

    /// As JSON names its standing.
    pub fn key(&self) -> &'static str {
        match self.standing {
            Standing::OnlyWay | Standing::OneOf(_) => "shortest",
            Standing::Beaten => "longer",
            Standing::Broken(_) | Standing::Unfinished => "fails",
        }
    }
}

/// The shortest way that keeps to a longer one for as long as any does.
fn shorter_than(line: &Line, control: &Control) -> Result<Option<Fork>, Cancelled> {
    let loses_no_time = |(position, play): &(Position, Move)| {
        position.after(&[*play]).value().a_ply_earlier() == position.value()
    };
    let shared = line.steps().take_while(loses_no_time).count();
    let rival = Line::opening_with(line.from.clone(), &line.moves[..shared], control)?;
    Ok(Fork::between(line, rival))
}
