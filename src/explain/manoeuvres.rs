//! A run of surprises in words: what to do, what it achieves, and why the natural move would not.

use super::describe;
use super::difficulty::{self, Manoeuvre};
use crate::base::grid::Cell;
use crate::base::text::capitalised;
use crate::board::ideas::Idea;
use crate::board::placing::Hop;
use crate::solver::game::Side;
use crate::solver::line::Line;
use crate::solver::position::Position;

/// "Walk to c7, so that the cat follows into the pocket at c5." Empty in a game with no cat.
pub fn plan(line: &Line, manoeuvre: &Manoeuvre) -> String {
    let (Some(idea), Some(from)) = (
        manoeuvre.idea,
        at(line, manoeuvre.plies.start).cell_of(Side::First),
    ) else {
        return String::new();
    };
    let moves = line.moves[manoeuvre.plies.clone()].iter().step_by(2);
    let stops = Vec::from_iter(moves.filter_map(|play| play.cell()));
    format!("{}, {}.", deed(from, &stops), aim(line, manoeuvre, idea))
}

fn at(line: &Line, ply: usize) -> Position {
    line.from.after(&line.moves[..ply.min(line.moves.len())])
}

/// "Wait on c2, then walk to c7".
fn deed(from: Cell, stops: &[Cell]) -> String {
    let to = stops.last().copied().unwrap_or(from);
    let turning_point = stops
        .iter()
        .copied()
        .max_by_key(|cell| cell.steps_from(from))
        .unwrap_or(to);
    let waits = stops.iter().take_while(|&&cell| cell == from).count();
    let way = if stops.len() - waits == 1 {
        format!("go to {to}")
    } else if turning_point.steps_from(from) > to.steps_from(from) + 1 {
        format!("walk to {turning_point} and then to {to}")
    } else {
        format!("walk to {to}")
    };
    if waits == 0 {
        capitalised(&way)
    } else if waits == stops.len() {
        format!("Wait on {from}")
    } else {
        format!("Wait on {from}, then {way}")
    }
}

/// "so that the cat slides on to c5".
fn aim(line: &Line, manoeuvre: &Manoeuvre, idea: Idea) -> String {
    let [before, after] = [manoeuvre.plies.start, manoeuvre.plies.end].map(|ply| at(line, ply));
    let to = after.cell_of(Side::First).unwrap_or_default();
    let crux = manoeuvre.crux;
    let [asked, answered] = [crux + 1, crux + 2].map(|ply| at(line, ply));
    let beats = line
        .moves
        .get(crux + 1)
        .map_or(Vec::new(), |&reply| asked.situation().beats(reply));
    let hops = || beats.iter().flat_map(|beat| &beat.hops);
    let placing = answered.situation().placing();
    let cat = if before.situation().placing().cats[1].is_some() {
        "a cat"
    } else {
        "the cat"
    };
    let place = |cell: Option<Cell>| cell.or(placing.cats[0]).unwrap_or(to);
    let longest = hops().max_by_key(|hop| hop.from.steps_from(hop.stop));
    match idea {
        Idea::Colliding => {
            let meets = |hops: &[Hop], hop: &Hop| {
                hops.iter().filter(|other| other.rest == hop.rest).count() > 1
                    || asked.situation().placing().cats.contains(&Some(hop.rest))
            };
            let meeting = beats
                .iter()
                .flat_map(|beat| beat.hops.iter().filter(|hop| meets(&beat.hops, hop)))
                .last();
            format!(
                "so that two cats collide on {}",
                place(meeting.map(|hop| hop.rest))
            )
        }
        Idea::KeyPressing => format!("so that {cat} presses the key"),
        Idea::Tunnelling => format!(
            "so that {cat} takes the tunnel to {}",
            place(hops().find(|hop| hop.stop != hop.rest).map(|hop| hop.rest))
        ),
        Idea::Sliding => format!(
            "so that {cat} slides on to {}",
            place(longest.map(|hop| hop.stop))
        ),
        Idea::Hiding => format!(
            "using the hole on {} while {cat} goes to {}",
            place(asked.cell_of(Side::First)),
            place(None)
        ),
        Idea::GateTurning => "to turn the gates".into(),
        Idea::Trapping => {
            let pocket =
                difficulty::trapped_cat(&answered, line.moves.get(crux + 2..).unwrap_or_default());
            format!(
                "so that {cat} is held up in the pocket at {}",
                place(pocket)
            )
        }
        Idea::Leaping => "leaping the cat".into(),
        Idea::Luring => format!("so that the cat is drawn away to {}", place(None)),
        Idea::Waiting | Idea::Retreating
            if after.cell_of(Side::Second) == before.cell_of(Side::Second) =>
        {
            "to come at the cheese from another side".into()
        }
        Idea::Waiting | Idea::Retreating => format!(
            "so that the cat commits itself to {}",
            place(after.cell_of(Side::Second))
        ),
    }
}

/// The plan, and how the natural move fails where it starts.
pub fn explanation(line: &Line, manoeuvre: &Manoeuvre) -> String {
    let start = line.from.after(&line.moves[..manoeuvre.plies.start]);
    let why = describe::surprise(&start).unwrap_or_default();
    format!("{} {why}", plan(line, manoeuvre)).trim().into()
}

/// "Move 3" or "Moves 3 to 5".
pub fn heading(line: &Line, manoeuvre: &Manoeuvre) -> String {
    let start = line.from.ply() as usize;
    describe::span(
        line.from.game(),
        start + manoeuvre.plies.start..start + manoeuvre.plies.end,
    )
}
