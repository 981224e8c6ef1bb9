//! Every position that a player can get to, with its moves and its value.
//!
//! The graph has no clock, or it would need a copy for each ply. The page compares a win's length with
//! the plies that are left, and an opponent that is beaten only without the clock has both its replies.

use std::collections::BTreeMap;
use std::io::Write;

use base64::Engine;
use flate2::{Compression, write::ZlibEncoder};
use serde::Serialize;

use super::{MOST_POSITIONS, numbering};
use crate::base::control::Control;
use crate::base::grid::Direction;
use crate::board::placing::Beat;
use crate::export::ExportError;
use crate::solver::game::{Ending, Game, Move, Side, Status};
use crate::solver::position::Position;
use crate::solver::rules;

/// In this order like positions are neighbours, so that the lists deflate well.
type Key = (bool, rules::Key);

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Graph {
    start: usize,
    move_sets: Vec<MoveSet>,
    placings: [Vec<isize>; numbering::PLACING],
    paths: BTreeMap<usize, Vec<Vec<isize>>>,
    endings: Vec<[&'static str; 2]>,
    sets: Vec<isize>,
    wins: Vec<u32>,
    edges: Vec<isize>,
}

/// The moves, and for each direction the index of the one that is a single step, or -1.
type MoveSet = (Vec<usize>, [isize; 4]);

fn key(position: &Position) -> Key {
    (
        position.game().mover_after(position.ply()) == Side::Second,
        position.situation().key(),
    )
}

/// `None` if there are too many positions.
pub fn packed(
    start: &Position,
    has_clock: bool,
    control: &Control,
) -> Result<Option<String>, ExportError> {
    start.count_surprises(control)?;
    let (mut reached, mut queue) = (
        BTreeMap::new(),
        std::collections::VecDeque::from([start.clone()]),
    );
    while let Some(position) = queue.pop_front() {
        control.check()?;
        if reached.len() > MOST_POSITIONS {
            return Ok(None);
        }
        reached.entry(key(&position)).or_insert_with(|| {
            let moves = moves(&position, has_clock);
            queue.extend(moves.iter().map(|&play| position.after(&[play])));
            (position, moves)
        });
    }

    let keys: Vec<_> = reached.keys().copied().collect();
    let place = |position: &Position| keys.partition_point(|&other| other < key(position));
    let mut graph = Graph {
        start: place(start),
        ..Graph::default()
    };
    let size = start.situation().board_size();
    let mut known_sets = BTreeMap::new();
    let mut latest_edge = 0;
    let mut latest_placing = [0; numbering::PLACING];
    for (position, moves) in reached.values() {
        control.check()?;
        let situation = position.situation();
        let placing = numbering::of_placing(situation.placing(), size);
        for (index, column) in graph.placings.iter_mut().enumerate() {
            column.push(placing[index] - latest_placing[index]);
        }
        latest_placing = placing;
        let value = position.value();
        graph.wins.push(
            value
                .plies()
                .filter(|_| value.winner() == Some(Side::First))
                .map_or(0, |plies| plies + 1),
        );
        if let Status::Over(ending) = position.status() {
            let words = words(position.game(), ending);
            graph
                .endings
                .extend((!graph.endings.contains(&words)).then_some(words));
            graph.sets.push(
                !(graph
                    .endings
                    .iter()
                    .take_while(|&&other| other != words)
                    .count() as isize),
            );
            continue;
        }
        let steps = Direction::ALL.map(|way| {
            let index = situation
                .step(way)
                .and_then(|step| moves.iter().position(|&play| play == step));
            index.map_or(-1, |index| index as isize)
        });
        let set: MoveSet = (
            moves
                .iter()
                .map(|&play| numbering::of_move(play, size))
                .collect(),
            steps,
        );
        graph
            .sets
            .push(*known_sets.entry(set).or_insert_with_key(|set| {
                graph.move_sets.push(set.clone());
                graph.move_sets.len() as isize - 1
            }));
        for &play in moves {
            let next = position.after(&[play]);
            let beats = situation.beats(play);
            if beats
                != [Beat::between(
                    situation.placing(),
                    next.situation().placing(),
                )]
                && !beats.is_empty()
            {
                graph
                    .paths
                    .insert(graph.edges.len(), numbering::of_beats(&beats, size));
            }
            let edge = place(&next) as isize;
            graph
                .edges
                .push(edge - std::mem::replace(&mut latest_edge, edge));
        }
    }
    let mut deflated = ZlibEncoder::new(Vec::new(), Compression::best());
    deflated
        .write_all(&serde_json::to_vec(&graph).expect("strings and numbers always serialise"))?;
    Ok(Some(
        base64::prelude::BASE64_STANDARD.encode(deflated.finish()?),
    ))
}

/// All the player's moves. Of the opponent's, its toughest and then, if the clock may save it, its best.
fn moves(position: &Position, has_clock: bool) -> Vec<Move> {
    let mut moves: Vec<_> = position
        .moves()
        .into_iter()
        .map(|choice| choice.play)
        .collect();
    if position.to_move() == Some(Side::Second) {
        moves.truncate(has_clock.into());
        moves.splice(..0, position.toughest_move());
        moves.dedup();
    } else {
        moves.sort_by_key(|play| (play.cell(), play.number()));
    }
    moves
}

/// An ending as the first side is told of it.
fn words(game: &Game, ending: Ending) -> [&'static str; 2] {
    match ending {
        Ending::Caught(_) => ["Caught", "A cat has the mouse."],
        Ending::Cheese(Side::First) if !game.has_opponent() => {
            ["Solved", "The mouse has found the cheese."]
        }
        Ending::Cheese(Side::First) => ["Solved", "The mouse has the cheese."],
        Ending::Cheese(Side::Second) => ["Too late", "The cat took the cheese."],
        Ending::OutOfTime => ["Out of time", ""],
        Ending::Reached(Side::First) => ["Solved", "You reached the target."],
        Ending::Reached(Side::Second) => ["Lost", "The second player reached the target."],
        Ending::Passed(Side::First) => ["Lost", "You passed the target."],
        Ending::Passed(Side::Second) => ["Solved", "The second player had to pass the target."],
        Ending::OutOfNumbers => ["Nobody wins", "The numbers ran out."],
        Ending::WalledIn => ["Walled in", "The mouse has nowhere to go."],
    }
}
