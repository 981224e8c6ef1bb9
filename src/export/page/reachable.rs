//! Every position that a player can get to, with its moves and its value.
//!
//! The graph has no clock, or it would need a copy for each ply. The page compares a win's length with
//! the plies that are left, and an opponent that is beaten only without the clock has both its replies.

use std::collections::{BTreeMap, VecDeque};
use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;

use super::{MOST_POSITIONS, numbering};
use crate::base::control::{Cancelled, Control};
use crate::base::grid::Direction;
use crate::board::placing::Beat;
use crate::export::ExportError;
use crate::solver;
use crate::solver::game::{Ending, Game, Move, Side, Status, Value};
use crate::solver::position::Position;

/// In this order like positions are neighbours, so that the lists deflate well.
type Key = (bool, solver::key::Key);

/// Each position, with the moves from it that the page needs.
type Reached = BTreeMap<Key, (Position, Vec<Move>)>;

/// `assets/page/types.d.ts` describes each list.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Graph {
    start: usize,
    move_sets: Vec<MoveSet>,
    placings: Vec<Vec<isize>>,
    paths: BTreeMap<usize, Vec<Vec<isize>>>,
    endings: Vec<[String; 2]>,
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
    let Some(reached) = reach(start, has_clock, control)? else {
        return Ok(None);
    };
    let graph = Graph::new(start, &reached, control)?;
    let mut deflated = ZlibEncoder::new(Vec::new(), Compression::best());
    deflated
        .write_all(&serde_json::to_vec(&graph).expect("strings and numbers always serialise"))?;
    Ok(Some(
        base64::prelude::BASE64_STANDARD.encode(deflated.finish()?),
    ))
}

/// `None` if there are too many positions.
fn reach(
    start: &Position,
    has_clock: bool,
    control: &Control,
) -> Result<Option<Reached>, Cancelled> {
    let mut reached = Reached::new();
    let mut queue = VecDeque::from([start.clone()]);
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

    Ok(Some(reached))
}

impl Graph {
    fn new(start: &Position, reached: &Reached, control: &Control) -> Result<Self, Cancelled> {
        let keys: Vec<_> = reached.keys().collect();
        let place =
            |position: &Position| keys.binary_search(&&key(position)).expect("it was reached");
        let mut graph = Self {
            start: place(start),
            ..Self::default()
        };
        let size = start.situation().board_size();
        let mut known_sets = BTreeMap::new();
        for (position, moves) in reached.values() {
            control.check()?;
            let placing = numbering::of_placing(position.situation().placing(), size);
            graph.placings.resize(placing.len(), Vec::new());
            for (column, number) in graph.placings.iter_mut().zip(placing) {
                column.push(number);
            }
            graph.wins.push(match position.value() {
                Value::Wins(Side::First, plies) => plies + 1,
                _ => 0,
            });
            if let Status::Over(ending) = position.status() {
                graph.add_ending(words(position.game(), ending));
                continue;
            }
            let set = known_sets
                .entry(move_set(position, moves))
                .or_insert_with_key(|set| {
                    graph.move_sets.push(set.clone());
                    graph.move_sets.len() - 1
                });
            graph.sets.push(*set as isize);
            for &play in moves {
                let next = position.after(&[play]);
                graph.add_path(position, play, &next);
                graph.edges.push(place(&next) as isize);
            }
        }
        graph
            .placings
            .iter_mut()
            .for_each(|column| to_differences(column));
        to_differences(&mut graph.edges);
        Ok(graph)
    }

    /// In `sets`, the endings are numbered from -1 downwards.
    fn add_ending(&mut self, words: [String; 2]) {
        let known = self.endings.iter().position(|other| *other == words);
        let index = known.unwrap_or_else(|| {
            self.endings.push(words);
            self.endings.len() - 1
        });
        self.sets.push(-1 - index as isize);
    }

    /// Gives the next edge its path, unless the pieces go straight to their places.
    fn add_path(&mut self, from: &Position, play: Move, to: &Position) {
        let situation = from.situation();
        let beats = situation.beats(play);
        let straight = Beat::between(situation.placing(), to.situation().placing());
        if !beats.is_empty() && beats != [straight] {
            let path = numbering::of_beats(&beats, situation.board_size());
            self.paths.insert(self.edges.len(), path);
        }
    }
}

/// Takes from each number the one before it. Small steps deflate better than the numbers do.
fn to_differences(numbers: &mut [isize]) {
    for index in (1..numbers.len()).rev() {
        numbers[index] -= numbers[index - 1];
    }
}

fn move_set(position: &Position, moves: &[Move]) -> MoveSet {
    let situation = position.situation();
    let steps = Direction::ALL.map(|way| {
        let index = situation
            .step(way)
            .and_then(|step| moves.iter().position(|&play| play == step));
        index.map_or(-1, |index| index as isize)
    });
    let number = |&play| numbering::of_move(play, situation.board_size());
    (moves.iter().map(number).collect(), steps)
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
fn words(game: &Game, ending: Ending) -> [String; 2] {
    let words = match ending {
        Ending::Stuck(cell) => [
            "Stuck",
            &format!("The crate on {cell} can never reach a plate."),
        ],
        Ending::OutOfCrates => ["Stuck", "Too few crates are left for the plates."],
        Ending::Fell(_) => ["Fallen", "The mouse is in a pit."],
        Ending::CratesPlaced => ["Solved", "Every plate has its crate."],
        Ending::Caught(_) => ["Caught", "A cat has the mouse."],
        Ending::Arrived(Side::First) if !game.has_opponent() => {
            ["Solved", "The mouse has found the cheese."]
        }
        Ending::Arrived(Side::First) => ["Solved", "The mouse has the cheese."],
        Ending::Arrived(Side::Second) => ["Too late", "The cat took the cheese."],
        Ending::OutOfTime => ["Out of time", ""],
        Ending::Reached(Side::First) => ["Solved", "You reached the target."],
        Ending::Reached(Side::Second) => ["Lost", "The second player reached the target."],
        Ending::Passed(Side::First) => ["Lost", "You passed the target."],
        Ending::Passed(Side::Second) => ["Solved", "The second player had to pass the target."],
        Ending::OutOfNumbers => ["Nobody wins", "The numbers ran out."],
        Ending::WalledIn => ["Walled in", "The mouse has nowhere to go."],
    };
    words.map(String::from)
}
