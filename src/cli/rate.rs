//! `pounce rate`.

use serde::Serialize;

use super::json::{self, Verdict};
use crate::base::control::Control;
use crate::base::text;
use crate::explain::deeds::deeds;
use crate::explain::difficulty::{self, Rating};
use crate::explain::{describe, manoeuvres};
use crate::formats::Found;
use crate::games::setup::Complete;
use crate::solver::error::SolveError;
use crate::solver::game::Side;
use crate::solver::line::Line;

/// For people, a long line's surprises are explained up to this many.
const MOST_EXPLAINED: usize = 30;

pub const HELP: &str = "A level has a difficulty: each point halves the chance of solving it blindly. Any other puzzle has \
    surprises: moves that a player would not think of first.\n\n\
    Examples:\n  pounce rate levels.ron\n  pounce rate --json cases.jsonl";

#[derive(Serialize)]
struct Keys {
    #[serde(flatten)]
    verdict: Verdict,
    surprises: Option<u32>,
    difficulty: Option<f64>,
    ideas: Vec<&'static str>,
}

pub fn answer(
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
            difficulty: rating.measures.map(|measures| measures.difficulty.points()),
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
        describe::standing(&start),
    );
    let mut text = format!(
        "{name}: {verdict}. {}.\n",
        describe::rating(game, &rating).unwrap_or(why_not.into())
    );
    if game.is_level() {
        if let (Some(board), Some(measures), Some(_)) =
            (found.entry.puzzle.board(), rating.measures, rating.hardness)
        {
            text += &format!("  {}\n", describe::solutions(measures.plans));
            let best = Line::best(start.clone(), control)?;
            let line = difficulty::easier_than(&best, control)?.unwrap_or(best);
            for deed in deeds(&line, board).iter().take(MOST_EXPLAINED) {
                text += &format!(
                    "  {}. {}\n",
                    describe::span(game, deed.plies.clone()),
                    deed.sentence
                );
            }
        }
    } else if rating.surprises > Some(0) {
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
