//! A line written down: as names, in numbered pairs, or as the letters of its steps.

use super::describe::{play, short_side, spelt_out};
use super::difficulty;
use crate::base::grid::Direction;
use crate::solver::game::{Move, Side};
use crate::solver::line::Line;
use crate::solver::position::Position;

/// "3. f5" for the first side's third move, and "3… c5" for the answer to it.
pub fn with_number(position: &Position, next: Move) -> String {
    let number = position.ply() / position.game().sides.len() as u32 + 1;
    if next.number().is_some()
        && let Some(side) = position.to_move()
    {
        let lead = if side == Side::First {
            format!("Move\u{a0}{number}: ")
        } else {
            String::new()
        };
        return format!(
            "{lead}{} {}",
            short_side(position.game(), side),
            spelt_out(position, next)
        );
    }
    let dots = if position.to_move() == Some(Side::First) {
        "."
    } else {
        "…"
    };
    format!("{number}{dots}\u{a0}{}", play(position, next))
}

/// Some plies of a line in numbered pairs: "1. f5! c5 2. e5! stay". A clockwork cat has no choice, so its moves are left out.
pub fn numbered(line: &Line, plies: std::ops::Range<usize>) -> String {
    let (from, moves) = (
        line.from.after(&line.moves[..plies.start]),
        &line.moves[plies],
    );
    let name = |(position, next): (Position, Move)| {
        let mark = if difficulty::is_surprise(&position, next) {
            "!"
        } else {
            ""
        };
        if next.number().is_some() {
            let stop = if position.to_move() == Some(Side::First)
                && position.after(&[next]).to_move().is_some()
            {
                ";"
            } else {
                "."
            };
            return format!(
                " {}{}",
                with_number(&position, next),
                if mark.is_empty() { stop } else { mark }
            );
        }
        let name = if position.to_move() == Some(Side::First) {
            format!(" {}", with_number(&position, next))
        } else {
            format!("\u{a0}{}", play(&position, next))
        };
        name + mark
    };
    from.steps(moves.iter().copied())
        .filter(|(position, _)| {
            !position.game().is_solitaire || position.to_move() == Some(Side::First)
        })
        .map(name)
        .collect::<String>()
        .trim()
        .into()
}

/// The mouse's moves as the letters R, D, L and U. `None` if one of them is no single step.
pub fn route(from: &Position, moves: &[Move]) -> Option<String> {
    if from.game().is_plain_walk {
        // There may be millions, so the rules are not asked.
        let cells = || moves.iter().filter_map(|step| step.cell());
        let steps = from
            .cell_of(Side::First)
            .into_iter()
            .chain(cells())
            .zip(cells());
        return steps
            .map(|(from, to)| Direction::between(from, to).map(letter))
            .collect();
    }
    let way = |(position, play): (Position, Move)| {
        Direction::ALL
            .into_iter()
            .find(|&way| position.situation().step(way) == Some(play))
            .map(letter)
    };
    from.steps(moves.iter().copied()).map(way).collect()
}

fn letter(way: Direction) -> char {
    match way {
        Direction::Right => 'R',
        Direction::Down => 'D',
        Direction::Left => 'L',
        Direction::Up => 'U',
    }
}
