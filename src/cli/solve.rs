//! `pounce solve`.

use std::path::PathBuf;

use clap::Args;

use super::failure::Failure;
use super::json_line::Json;
use super::{Terminal, ascii, batch, input};
use crate::base::control::Control;
use crate::base::text;
use crate::explain::{describe, scoresheet};
use crate::formats::Found;
use crate::pack::Entry;
use crate::solver::error::SolveError;
use crate::solver::game::{Move, Side, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;

/// A line for people is cut short after this many moves.
const MOST_MOVES_SHOWN: usize = 300;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  pounce solve levels.ron\n  pounce solve --json cases.jsonl\n  \
    pounce solve --cat-jump 1 --mouse-jump 2 rows.txt"
)]
pub struct Arguments {
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    /// Files in any notation; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: input::Flags,
}

pub fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<(), Failure> {
    batch::answer_each(
        &arguments.files,
        &arguments.reading,
        arguments.json,
        terminal,
        |found, complete, control| {
            let start = complete.solve_opening(control)?;
            if arguments.json {
                for_programs(found, &start, control)
            } else {
                for_people(&found.entry, start, control).map(String::into_bytes)
            }
        },
    )
}

fn for_people(entry: &Entry, start: Position, control: &Control) -> Result<String, SolveError> {
    let line = Line::best(start, control)?;
    let mut parts = vec![
        text::one_line(&entry.title),
        ascii::puzzle(&entry.puzzle, line.trail.as_ref()),
    ];
    parts.extend([entry.puzzle.caption(), describe::summary(&line)]);
    parts.extend(describe::winning_moves(&line.from, &line.from.moves()));
    let is_unsolvable =
        line.from.game().is_puzzle && line.from.value().winner() != Some(Side::First);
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
    has_route.then(|| scoresheet::route(start, moves))?
}

fn for_programs(found: &Found, start: &Position, control: &Control) -> Result<Vec<u8>, SolveError> {
    let mut json = Json::answer(start.game(), start.value());
    let line = start.trace_best_line(control)?;
    if !start.game().has_opponent() {
        let first = start
            .cell_of(Side::First)
            .filter(|_| start.value() != Value::Unreachable);
        json.raw(r#","line":"#).list(
            first.map(Move::To).into_iter().chain(line.iter().copied()),
            Json::play,
        );
        json.raw(r#","route":"#)
            .any(&first.and_then(|_| route(&found.entry, start, &line)));
    } else {
        json.raw(r#","moves":"#)
            .list(start.moves(), |json, choice| {
                json.raw(r#"{"move":"#)
                    .play(choice.play)
                    .raw(",")
                    .value(choice.value)
                    .raw("}")
            });
        json.raw(r#","line":"#).list(line, Json::play);
    }
    Ok(json.close_answer(found))
}
