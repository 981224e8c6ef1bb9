//! `pounce solve`.

use serde::Serialize;

use super::ascii;
use super::json::{self, Play, Verdict};
use crate::base::control::Control;
use crate::base::text;
use crate::explain::{describe, scoresheet};
use crate::formats::Found;
use crate::games::setup::Complete;
use crate::pack::Entry;
use crate::solver::error::SolveError;
use crate::solver::game::{Move, Side, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;

/// A line for people is cut short after this many moves.
const MOST_MOVES_SHOWN: usize = 300;

pub const HELP: &str = "Examples:\n  pounce solve levels.ron\n  pounce solve --json cases.jsonl\n  \
    pounce solve --cat-jump 1 --mouse-jump 2 rows.txt";

pub fn answer(
    found: &Found,
    complete: Complete,
    json: bool,
    control: &Control,
) -> Result<Vec<u8>, SolveError> {
    let start = complete.solve_opening(control)?;
    if json {
        for_programs(found, &start, control)
    } else {
        for_people(&found.entry, start, control).map(String::into_bytes)
    }
}

fn for_people(entry: &Entry, start: Position, control: &Control) -> Result<String, SolveError> {
    let line = Line::best(start, control)?;
    let mut parts = vec![
        text::one_line(&entry.title),
        ascii::puzzle(&entry.puzzle, line.trail.as_ref()),
    ];
    parts.extend([entry.puzzle.setup().caption(), describe::summary(&line)]);
    parts.extend(describe::winning_moves(&line.from, &line.from.moves()));
    let is_unsolvable =
        line.from.game().is_solitaire && line.from.value().winner() != Some(Side::First);
    if !line.moves.is_empty() && !is_unsolvable {
        let shown = line
            .moves
            .len()
            .min(MOST_MOVES_SHOWN * line.from.game().sides.len());
        let plays = scoresheet::numbered(&line, 0..shown).replace('\u{a0}', " ");
        let more = if line.moves.len() > shown {
            " … (--json gives all of it)"
        } else {
            ""
        };
        parts.extend([format!("Best play: {plays}{more}"), describe::ending(&line)]);
    }
    if let Some(route) = route(entry, &line.from, &line.moves).filter(|route| !route.is_empty()) {
        parts.push(format!("Route: {route}"));
    }
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("\n") + "\n\n")
}

/// Only a maze whose mouse takes single steps has one.
fn route(entry: &Entry, start: &Position, moves: &[Move]) -> Option<String> {
    let has_route = !start.game().has_opponent() && entry.puzzle.takes_single_steps();
    if !has_route {
        return None;
    }
    scoresheet::route(start, moves)
}

#[derive(Serialize)]
struct ContestKeys {
    #[serde(flatten)]
    verdict: Verdict,
    moves: Vec<FirstMove>,
    line: Vec<Play>,
}

#[derive(Serialize)]
struct FirstMove {
    #[serde(rename = "move")]
    play: Play,
    #[serde(flatten)]
    verdict: Verdict,
}

#[derive(Serialize)]
struct MazeKeys {
    #[serde(flatten)]
    verdict: Verdict,
    line: Vec<Play>,
    route: Option<String>,
}

fn for_programs(found: &Found, start: &Position, control: &Control) -> Result<Vec<u8>, SolveError> {
    let game = start.game();
    let verdict = Verdict::new(game, start.value());
    let best = start.trace_best_line(control)?;
    let line = best.iter().copied().map(Play::from).collect();
    if game.has_opponent() {
        let moves = start.moves().into_iter().map(|choice| FirstMove {
            play: choice.play.into(),
            verdict: Verdict::new(game, choice.value),
        });
        let moves = moves.collect();
        return Ok(json::answer(
            found,
            ContestKeys {
                verdict,
                moves,
                line,
            },
        ));
    }
    let mut keys = MazeKeys {
        verdict,
        line,
        route: None,
    };
    if start.value() != Value::Unreachable
        && let Some(cell) = start.cell_of(Side::First)
    {
        keys.line.insert(0, Move::To(cell).into());
        keys.route = route(&found.entry, start, &best);
    }
    Ok(json::answer(found, keys))
}
