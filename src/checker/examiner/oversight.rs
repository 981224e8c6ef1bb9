//! Finds the last position that a solution gets wrong, and the move that decides it. Only answers are seen, so
//! the text says nothing of what the code does.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Examiner;
use crate::base::text;
use crate::board::Piece;
use crate::checker::report::{Outcome, Oversight};
use crate::checker::submission::CheckError;
use crate::explain::{describe, scoresheet};
use crate::games::puzzle::Puzzle;
use crate::solver::game::{Ending, Move, Side, Status};
use crate::solver::line::Line;
use crate::solver::position::Position;

const EXPLAINING_TIME: Duration = Duration::from_secs(10);

impl Examiner<'_> {
    pub fn oversight(&mut self, puzzle: &Puzzle) -> Result<Option<Oversight>, CheckError> {
        let Ok(start) = puzzle.solve() else {
            return Ok(None);
        };
        if !start.game().has_opponent() {
            return self.overlooked_step(puzzle, &start);
        }
        let (mut line, mut seen, started) = (
            Vec::new(),
            HashSet::from([start.situation().key()]),
            Instant::now(),
        );
        'deeper: while started.elapsed() < EXPLAINING_TIME {
            let here = start.after(&line);
            for turn in right_turns(&here) {
                let next = here.after(&turn);
                if next.to_move().is_some()
                    && seen.insert(next.situation().key())
                    && self.is_wrong_about(&puzzle.starting_at(next.situation()))?
                {
                    line.extend(turn);
                    continue 'deeper;
                }
            }
            break;
        }
        Ok(describe_oversight(&start, line))
    }

    /// A puzzle that the problem does not allow is never asked.
    fn is_wrong_about(&mut self, puzzle: &Puzzle) -> Result<bool, CheckError> {
        Ok((self.problem.allows)(puzzle)
            && matches!(self.fault(puzzle)?, Some(Outcome::Answered(_))))
    }

    /// A maze always starts in its corner, so the cheese is moved along the way instead.
    fn overlooked_step(
        &mut self,
        puzzle: &Puzzle,
        start: &Position,
    ) -> Result<Option<Oversight>, CheckError> {
        let way = start.best_line();
        for (index, cell) in way.iter().filter_map(|step| step.cell()).enumerate() {
            let mut nearer = puzzle.clone();
            if let Some(level) = nearer.level_mut() {
                level.board.put(Piece::Cheese, cell);
            }
            if self.is_wrong_about(&nearer)? {
                let from = start
                    .after(&way[..index])
                    .cell_of(Side::First)
                    .unwrap_or_default();
                let text = format!(
                    "The first cell of the way on which it finds no cheese is {cell}, a step from {from}."
                );
                return Ok(Some(Oversight {
                    line: way[..=index].into(),
                    text,
                }));
            }
        }
        Ok(None)
    }
}

/// The moves and replies that keep the value: the best move with each reply, or each move with the best reply.
fn right_turns(here: &Position) -> Vec<[Move; 2]> {
    let is_won = here.value().winner() == Some(Side::First);
    let (moves, replies) = if is_won {
        (1, usize::MAX)
    } else {
        (usize::MAX, 1)
    };
    let turns = |play: Move| {
        here.after(&[play])
            .moves()
            .into_iter()
            .take(replies)
            .map(move |reply| [play, reply.play])
    };
    here.moves()
        .into_iter()
        .take(moves)
        .flat_map(|choice| turns(choice.play))
        .collect()
}

fn describe_oversight(start: &Position, mut line: Vec<Move>) -> Option<Oversight> {
    let (here, game) = (start.after(&line), start.game());
    let played = Vec::from_iter(
        start
            .steps(line.iter().copied())
            .map(|(position, play)| describe::play(&position, play)),
    )
    .join(" ");
    let lead = if line.is_empty() {
        String::new()
    } else {
        format!("The last position that it gets wrong comes after {played}. There ")
    };
    let finding = if here.value().winner()? == Side::First {
        let best = here.moves().first()?.play;
        line.push(best);
        let win = Line::new(here.clone(), here.best_line());
        format!(
            "the {} wins in {}: {}",
            game.side(Side::First),
            describe::length(game, win.moves.len() as u32),
            scoresheet::numbered(&win, 0..win.moves.len()).replace('\u{a0}', " ")
        )
    } else {
        // The move that it trusts is likely the one with the fewest refutations, and no plain capture among them.
        let plainness = |&[play, reply]: &[Move; 2]| {
            let is_capture = matches!(
                here.after(&[play, reply]).status(),
                Status::Over(Ending::Caught(_))
            );
            (is_capture, here.after(&[play]).winning_moves().len())
        };
        let [play, reply] = right_turns(&here).into_iter().min_by_key(plainness)?;
        line.extend([play, reply]);
        let (name, answer) = (
            describe::play_as_noun(&here, play),
            describe::play_as_noun(&here.after(&[play]), reply),
        );
        let is_a_catch = matches!(
            here.after(&[play, reply]).status(),
            Status::Over(Ending::Caught(_))
        );
        let answer = if is_a_catch {
            "by catching the mouse".into()
        } else {
            format!("with {answer}")
        };
        format!(
            "every {} loses. For one, the {} answers {name} {answer}.",
            game.move_noun,
            game.side(Side::Second)
        )
    };
    Some(Oversight {
        line,
        text: text::capitalised(&(lead + &finding)),
    })
}
