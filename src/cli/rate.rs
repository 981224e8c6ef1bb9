//! `pounce rate`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::failure::Failure;
use super::json::{self, Verdict};
use super::{Terminal, batch, input};
use crate::base::control::Control;
use crate::base::text;
use crate::explain::difficulty::{self, Rating};
use crate::explain::{describe, manoeuvres};
use crate::formats::Found;
use crate::games::setup::Complete;
use crate::solver::error::SolveError;
use crate::solver::game::Side;

/// For people, a long line's surprises are explained up to this many.
const MOST_EXPLAINED: usize = 30;

#[derive(Args)]
#[command(
    after_help = "A surprise is a move that a player would not think of first.\n\n\
    Examples:\n  pounce rate levels.ron\n  pounce rate --json cases.jsonl"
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
    let answer = |found: &Found, complete, control: &Control| {
        answer(found, complete, arguments.json, control)
    };
    batch::answer_each(
        &arguments.files,
        &arguments.reading,
        arguments.json,
        terminal,
        answer,
    )
}

#[derive(Serialize)]
struct Keys {
    #[serde(flatten)]
    verdict: Verdict,
    surprises: Option<u32>,
    ideas: Vec<&'static str>,
}

fn answer(
    found: &Found,
    complete: Complete,
    json: bool,
    control: &Control,
) -> Result<Vec<u8>, SolveError> {
    let start = complete.solve(control)?;
    let (game, rating) = (start.game(), Rating::of(&start, control)?);
    if json {
        let keys = Keys {
            verdict: Verdict::new(game, rating.value),
            surprises: rating.surprises,
            ideas: rating.ideas.iter().map(|idea| idea.name()).collect(),
        };
        return Ok(json::answer(found, keys));
    }
    let why_not = if rating.value.winner() == Some(Side::First) {
        "Too large to count its surprises"
    } else {
        "With no win to find, it has no count"
    };
    let (name, verdict) = (
        text::one_line(&found.entry.name()),
        describe::verdict(game, rating.value),
    );
    let mut text = format!(
        "{name}: {verdict}. {}.\n",
        describe::rating(&rating).unwrap_or(why_not.into())
    );
    if rating.surprises > Some(0) {
        let line = difficulty::easiest_way(&start, control)?;
        for manoeuvre in difficulty::manoeuvres(&line).iter().take(MOST_EXPLAINED) {
            let moves = line
                .steps()
                .take(manoeuvre.plies.end)
                .skip(manoeuvre.plies.start)
                .step_by(game.sides.len());
            let moves =
                Vec::from_iter(moves.map(|(position, play)| describe::play(&position, play) + "!"))
                    .join(" ");
            text += &format!(
                "  {}, {moves} {}\n",
                manoeuvres::heading(&line, manoeuvre),
                manoeuvres::explanation(&line, manoeuvre)
            );
        }
    }
    Ok(text.into_bytes())
}
