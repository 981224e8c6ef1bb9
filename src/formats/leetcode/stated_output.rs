//! Checks the output that a page states for an example, since some pages are wrong.

use crate::base::control::Control;
use crate::board::parts::Part;
use crate::explain::{describe, scoresheet};
use crate::formats::note::Note;
use crate::games::puzzle::Puzzle;
use crate::solver::game::Side;
use crate::solver::line::Line;
use crate::solver::table::Extent;

/// A page has a few examples, and each check is a solve.
pub const MOST_CHECKED: usize = 100;
const MOST_PLIES_SHOWN: usize = 24;

/// `after` is the text that follows the example's input.
pub fn check(after: &str, puzzle: &Puzzle, control: &Control) -> Option<Note> {
    let mut words = after
        .split(|c: char| !c.is_alphanumeric() && c != '-')
        .filter(|word| !word.is_empty());
    words
        .by_ref()
        .take(4)
        .find(|word| word.eq_ignore_ascii_case("output"))?;
    let stated = words.next()?.to_lowercase();
    let start = puzzle.try_solve(Extent::Whole, control).ok()?.ok()?;
    let found = match stated.parse::<i64>() {
        Ok(_) if !start.game().has_opponent() => {
            start.moves_to_win().map_or(-1, i64::from).to_string()
        }
        _ => stated
            .parse::<bool>()
            .map(|_| start.value().winner() == Some(Side::First))
            .ok()?
            .to_string(),
    };
    if stated == found {
        return None;
    }
    if puzzle.board().is_some_and(|board| board.has(Part::Ice))
        && stated.parse::<u32>().is_ok()
        && found != "-1"
    {
        return Some(Note::remark(format!(
            "the page says that the output is {stated}, which may count cells; Pounce counts a slide as one move, and needs {found}"
        )));
    }

    let line = Line::best(start, control).ok()?;
    let plays = scoresheet::numbered(&line, 0..line.moves.len().min(MOST_PLIES_SHOWN));
    let proof = match line.moves.len() {
        0 => String::new(),
        1..=MOST_PLIES_SHOWN => format!(". Best play: {plays}"),
        _ => format!(". Best play starts {plays}"),
    };
    let verdict = describe::standing(&line.from);
    Some(Note::remark(format!(
        "the page says that the output is {stated}, but it is {found}. {verdict}{proof}"
    )))
}
