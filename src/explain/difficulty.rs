//! How hard a puzzle of any game is, and which of its moves are hard to find.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::Range;

use crate::base::control::{Cancelled, Control};
use crate::base::grid::Cell;
use crate::board::ideas::Idea;
use crate::games::level::measures::{Measures, Survey};
use crate::games::puzzle::Puzzle;
use crate::solver::game::{Move, Side, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;
use crate::solver::surprises::{Need, Turn};
use crate::solver::table::Extent;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rating {
    pub value: Value,
    /// `None` unless the first side wins, and the puzzle is small enough to count.
    pub surprises: Option<u32>,
    pub ideas: BTreeSet<Idea>,
    /// `None` against a clever cat, in a number game, and with no solution.
    pub measures: Option<Measures>,
    /// The figure that people compare puzzles by: a level's difficulty, or any other puzzle's surprises.
    pub hardness: Option<u32>,
}

impl Rating {
    pub fn of(start: &Position, control: &Control) -> Result<Self, Cancelled> {
        let mut rating = Self {
            value: start.value(),
            surprises: None,
            ideas: BTreeSet::new(),
            measures: Measures::of(start, control)?,
            hardness: start.hardness(control)?,
        };
        if rating.value.winner() != Some(Side::First) {
            return Ok(rating);
        }
        start.count_surprises(control)?;
        rating.surprises = start.need().map(|need| need.surprises);
        if start.counts().is_some() && start.game().has_opponent() {
            let line = easiest_way(start, control)?;
            rating.ideas = manoeuvres(&line)
                .iter()
                .filter_map(|manoeuvre| manoeuvre.idea)
                .collect();
            // These need no surprise.
            rating.ideas.extend(
                (0..line.moves.len())
                    .step_by(2)
                    .zip(line.steps().step_by(2))
                    .flat_map(|(ply, (position, _))| ideas_at(&line, ply, &position, false)),
            );
            // Nearly every surprise waits or retreats, so those are named only where nothing else is.
            let best = rating.ideas.last().copied();
            rating
                .ideas
                .retain(|&idea| idea > Idea::Retreating || Some(idea) == best);
        }
        Ok(rating)
    }

    /// `None` for a puzzle that is unfinished, or too large to solve.
    pub fn of_puzzle(puzzle: &Puzzle, control: &Control) -> Result<Option<Self>, Cancelled> {
        let start = puzzle.try_solve(Extent::Whole, control)?.ok();
        start.map(|start| Self::of(&start, control)).transpose()
    }

    /// Sorts from easy to hard. What has no count comes last.
    pub fn order(&self) -> (u32, Option<u32>) {
        (self.hardness.unwrap_or(u32::MAX), self.value.plies())
    }
}

/// The natural moves of the first side, the best first. Empty until the surprises have been counted.
pub fn natural_moves(position: &Position) -> Vec<Move> {
    let (Some(counts), Some(Side::First)) = (position.counts(), position.to_move()) else {
        return Vec::new();
    };
    let natural = counts.natural_moves(position.situation());
    position
        .moves()
        .into_iter()
        .map(|choice| choice.play)
        .filter(|play| natural.contains(play))
        .collect()
}

/// Whether a move earns a `!`: it wins, it is not natural, and either it leaves fewer surprises to find
/// or no natural move wins.
pub fn is_surprise(position: &Position, play: Move) -> bool {
    let (natural, winning) = (natural_moves(position), position.winning_moves());
    let surprises = |position: &Position| position.need().map(|need| need.surprises);
    let is_progress = surprises(&position.after(&[play])) < surprises(position);
    !natural.is_empty()
        && winning.contains(&play)
        && !natural.contains(&play)
        && (is_progress || !natural.iter().any(|play| winning.contains(play)))
}

/// The line in which the first side needs as few surprises as it can, and the other makes it need as many.
/// With no count, it is best play.
pub fn easiest_way(start: &Position, control: &Control) -> Result<Line, Cancelled> {
    if start.need().is_none() {
        return Line::best(start.clone(), control);
    }
    let (mut position, mut moves) = (start.clone(), Vec::new());
    while let Some(play) = plainest_win(&position).or_else(|| position.toughest_move()) {
        control.check()?;
        position = position.after(&[play]);
        moves.push(play);
    }
    Ok(Line::new(start.clone(), moves))
}

/// The easiest way, unless best play is as easy. The puzzle must have been rated.
pub fn easier_than(best: &Line, control: &Control) -> Result<Option<Line>, Cancelled> {
    if let Some(survey) = Survey::known(&best.from) {
        return survey.easier_than(best, control);
    } else if best.from.game().only_shortest_wins {
        return Ok(None);
    }
    let Some(need) = best.from.need() else {
        return Ok(None);
    };
    let unnatural = |line: &Line| {
        let own = line
            .steps()
            .filter(|(position, _)| position.to_move() == Some(Side::First));
        own.filter(|(position, play)| !natural_moves(position).contains(play))
            .count() as u32
    };
    if unnatural(best) <= need.surprises {
        return Ok(None);
    }
    let easiest = easiest_way(&best.from, control)?;
    Ok((unnatural(&easiest) == need.surprises).then_some(easiest))
}

/// Surprises in a row, which are one thought.
pub struct Manoeuvre {
    /// Of its line: from its first move, to the reply to its last.
    pub plies: Range<usize>,
    /// The most telling of what it achieves.
    pub idea: Option<Idea>,
    /// The ply of the move that shows the idea.
    pub crux: usize,
}

fn ideas_at(line: &Line, ply: usize, position: &Position, is_surprise: bool) -> Vec<Idea> {
    let turn = Turn {
        play: line.moves[ply],
        is_surprise,
        reply: line.moves.get(ply + 1).copied(),
    };
    position.counts().map_or(Vec::new(), |counts| {
        counts.ideas(position.situation(), turn)
    })
}

pub fn manoeuvres(line: &Line) -> Vec<Manoeuvre> {
    let turn = line.from.game().sides.len();
    let mut found: Vec<Manoeuvre> = Vec::new();
    for (ply, (position, _)) in line
        .steps()
        .enumerate()
        .filter(|(_, (position, play))| is_surprise(position, *play))
    {
        let end = line.moves.len().min(ply + turn);
        let is_trap =
            trapped_cat(&position.after(&line.moves[ply..end]), &line.moves[end..]).is_some();
        let idea = ideas_at(line, ply, &position, true)
            .into_iter()
            .chain(is_trap.then_some(Idea::Trapping))
            .max();
        let earlier = found.pop_if(|last| last.plies.end == ply);
        let first = earlier.as_ref().map_or(ply, |earlier| earlier.plies.start);
        let (idea, crux) = earlier.map_or((idea, ply), |earlier| {
            (idea, ply).max((earlier.idea, earlier.crux))
        });

        found.push(Manoeuvre {
            plies: first..end,
            idea,
            crux,
        });
    }
    found
}

/// A cat that has no choice, and stays put while the mouse makes the next two of some moves.
pub fn trapped_cat(from: &Position, moves: &[Move]) -> Option<Cell> {
    let placing = |plies: usize| Some(from.after(moves.get(..plies)?).situation().placing());
    let [now, next, later] = [placing(0)?, placing(2)?, placing(4)?];
    let is_forced = from.after(&moves[..1]).moves().len() == 1;
    if !is_forced || now.mouse == next.mouse || now.mouse == later.mouse {
        return None;
    }
    let still = (0..now.cats.len())
        .filter(|&cat| now.cats[cat] == next.cats[cat] && now.cats[cat] == later.cats[cat]);
    still
        .filter_map(|cat| now.cats[cat])
        .min_by_key(|cell| now.mouse.map(|mouse| mouse.steps_from(*cell)))
}

/// `None` if the other side is to move, or if the clock leaves no time for the plainest way.
fn plainest_win(position: &Position) -> Option<Move> {
    if position.to_move() != Some(Side::First) {
        return None;
    }
    let now = position.need()?;
    let natural = natural_moves(position);
    let keeps_to_the_count = |play: &Move| {
        position
            .after(&[*play])
            .need()
            .is_some_and(|Need { surprises, rank }| {
                rank < now.rank && surprises + u32::from(!natural.contains(play)) == now.surprises
            })
    };
    position
        .winning_moves()
        .into_iter()
        .find(keeps_to_the_count)
}
