use std::collections::HashSet;
use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::*;
use crate::pack::lesson::Lesson;
use crate::solver::position::Position;
use crate::{Chase, Maze, Numbers, Value};

fn page(pack: &[Entry]) -> Result<String, ExportError> {
    let credits = Credits {
        title: "</title>@script@".into(),
        author: "<!--".into(),
    };
    html(
        &Vec::from_iter(pack),
        &credits,
        &mut Vec::new(),
        &Control::default(),
    )
}

fn hostile_maze() -> Entry {
    let lesson = "{</script><i>} b1".parse::<Lesson>().unwrap().into();
    Entry {
        lesson,
        ..Entry::new("<img src=x>", Maze::new(&["M..", ".#.", "#.F"]).unwrap())
    }
}

#[test]
fn titles_and_comments_stay_text() {
    let page = page(&[hostile_maze()]).unwrap();
    assert_eq!(
        ["</script>", "</title>", "<img", "<!--"].map(|tag| page.matches(tag).count()),
        [2, 1, 0, 0]
    );
}

#[test]
fn ten_open_chases_fit_in_half_a_megabyte() {
    let rows = [&["M......."], &["........"; 6][..], &["..C....F"]].concat();
    let pack = (0..10)
        .map(|index| Entry::new("", Chase::new(&rows, 1 + index % 3, 8 - index / 2).unwrap()));
    let bytes = page(&Vec::from_iter(pack)).unwrap().len();
    assert!(bytes < 500_000, "{bytes}");
}

#[test]
fn a_puzzle_with_too_many_positions_is_refused_by_name() {
    let error = page(&[Entry::new("Vast", Numbers::up_to(24, 250).unwrap())]).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("\"Vast\" has too many positions"),
        "{error}"
    );
}

#[test]
fn a_puzzle_keeps_the_id_that_players_have_their_ticks_under() {
    let race = Chase::new(&["####F", "#C...", "M...."], 1, 2).unwrap();
    assert_eq!(id(&race.into()), "2ac4c0e1816623d4");
}

#[test]
fn export_warns_of_a_puzzle_with_no_win_and_of_tiny_cells() {
    let lost = Entry::new("Lost", Chase::new(&["M.C.F"], 1, 1).unwrap());
    let wide = Entry::new("Wide", Maze::new(&["M..............F"]).unwrap());
    let mut remarks = Vec::new();
    html(
        &[&lost, &wide],
        &Credits::default(),
        &mut remarks,
        &Control::default(),
    )
    .unwrap();
    assert!(
        remarks[0].starts_with("\"Lost\" cannot be won")
            && remarks[1].starts_with("\"Wide\" will have cells too small")
    );
}

#[test]
fn a_lesson_with_no_playable_move_falls_back_on_the_draft() {
    let mut entry = Entry::new("", Maze::new(&["M.F"]).unwrap());
    entry.set_lesson("{Mine.} z9").unwrap();
    let nodes =
        walkthrough::nodes(&entry, &entry.puzzle.solve().unwrap(), &Control::default()).unwrap();
    let nodes = json!(nodes);
    assert_eq!(
        [&nodes[0]["prose"], &nodes[2]["name"]],
        ["Mine.", "Mouse to c1"]
    );
}

/// A game against Play's opponent, in which the player mostly finds a winning move.
fn random_game(
    number: usize,
    start: &Position,
    care: f64,
    rng: &mut ChaCha8Rng,
) -> serde_json::Value {
    let (mut position, mut turns, mut seen, mut slip) =
        (start.clone(), Vec::new(), HashSet::new(), None);
    let wins = |position: &Position| position.value().winner() == Some(Side::First);
    let mut is_blocked = |position: &Position| {
        let is_hopeless = start.game().has_opponent()
            && position.without_clock().value().winner() != Some(Side::First);
        let is_new = seen.insert(position.situation().key());
        let is_spent = |choice: &crate::Choice| {
            let next = position.after(&[choice.play]);
            next.to_move().is_none() || seen.contains(&next.situation().key())
        };
        let is_stranded = !start.game().has_opponent()
            && wins(start)
            && !wins(position)
            && position.moves().iter().all(is_spent);
        !is_new && is_hopeless || is_stranded
    };
    let mut is_over = false;
    while !is_over && turns.len() < 14 {
        is_blocked(&position);
        let legal: Vec<_> = position
            .moves()
            .into_iter()
            .map(|choice| choice.play)
            .collect();
        let is_careful = position.value() != Value::OnTime && rng.random_bool(care);
        let any = *legal.choose(rng).unwrap();
        let play = if is_careful { legal[0] } else { any };
        let pieces = position
            .situation()
            .placing()
            .runners()
            .map(|(piece, cell)| format!("{} on {cell}", text::capitalised(piece.name())));
        turns.push(json!({"legal": Vec::from_iter(legal.iter().map(crate::Move::to_string)), "pieces": Vec::from_iter(pieces), "move": play.to_string()}));
        let next = position.after(&[play]);
        slip = slip.or((wins(&position) && !wins(&next)).then(|| turns.len() - 1));
        position = match next.to_move() {
            Some(Side::Second) => next.after(next.toughest_move().as_slice()),
            _ => next,
        };
        is_over = position.to_move().is_none() || is_blocked(&position);
    }
    json!({"puzzle": number, "turns": turns, "isOver": is_over, "isWon": is_over && wins(&position), "slip": slip})
}

/// Each position of a level's solution, with every move from it and the direction of the step that makes it.
fn turns(entry: &Entry) -> Vec<serde_json::Value> {
    let start = entry.puzzle.solve().unwrap();
    let pair = |cell: crate::Cell| [cell.row, cell.col];
    let turn = |(position, best): (Position, crate::Move)| {
        let way = |play| {
            crate::base::grid::Direction::ALL
                .iter()
                .position(|&way| position.situation().step(way) == Some(play))
        };
        let moves = position.moves().into_iter().map(|choice| json!({"name": choice.play.to_string(), "to": choice.play.cell().map(pair), "way": way(choice.play)}));
        json!({"from": position.cell_of(Side::First).map(pair), "best": best.to_string(), "moves": Vec::from_iter(moves)})
    };
    start
        .steps(start.best_line().into_iter())
        .step_by(start.game().sides.len())
        .map(turn)
        .collect()
}

#[test]
#[ignore = "it writes the input of tests/browser/play.js, which .ci/run runs"]
fn browser_fixtures() {
    let mut asked = Entry::new(
        "Asked",
        Chase::new(&["####F", "#C...", "M...."], 1, 2).unwrap(),
    );
    asked.notes = "  Indented\nשלום".into();
    asked
        .set_lesson("{Look at e1. [%ask]} c3! {Past it.} (b3? {Too slow.} b3) c2 e3 d2 e1 {Done.}")
        .unwrap();
    let serpent = (0..31).map(|row| match row % 4 {
        1 => "#".repeat(30) + ".",
        3 => ".".to_owned() + &"#".repeat(30),
        _ => ".".repeat(31),
    });
    let mut serpent = Maze::new(&Vec::from_iter(serpent))
        .unwrap()
        .with_start(crate::Cell::new(0, 0))
        .unwrap();
    serpent
        .level
        .board
        .cheeses
        .set(crate::Cell::new(4, 30), true);
    let rink = Maze::new(&["###F", "M...", ".###", "..##"])
        .and_then(|maze| maze.with_tiles(&["....", ".~~.", "v...", ".~.."]));
    let mut pack = vec![
        hostile_maze(),
        asked,
        Entry::new("Serpent", serpent),
        Entry::new("Rink", rink.unwrap()),
    ];
    pack.extend(crate::testing::read(include_str!(
        "../../../tests/data/version-5.ron"
    )));
    pack.extend(crate::testing::read(
        "Pushes\n######\n#@   #\n# $$ #\n# .. #\n######",
    ));
    for name in [
        "lure",
        "blockade",
        "close-race",
        "dudeney-22",
        "race-to-100",
        "ten-to-eleven",
        "campaign",
        "clockwork",
    ] {
        pack.extend(
            crate::testing::read_file(format!("saves/{name}.ron"))
                .into_iter()
                .step_by(if name == "clockwork" { 3 } else { 1 })
                .take(if name == "clockwork" { 14 } else { 5 }),
        );
    }
    let rows = [".F...#", ".....#", ".##.#M", ".#C...", "......", "#....#"];
    pack.extend([6, 17, 19].map(|limit| {
        Entry::new(
            "",
            Chase::new(&rows, 1, 3)
                .unwrap()
                .with_turn_limit(limit)
                .unwrap(),
        )
    }));
    let (rng, mut games) = (&mut ChaCha8Rng::seed_from_u64(14), Vec::new());
    for (number, entry) in (1..).zip(&pack) {
        let start = entry.puzzle.solve().unwrap();
        start.surprises();
        games.extend([1.0, 0.7, 0.0].map(|care| random_game(number, &start, care, rng)));
    }
    let folder = std::env::var("POUNCE_BROWSER_FIXTURES").unwrap();
    let files = ["clockwork", "no-cats", "crates"]
        .map(|name| crate::testing::read_file(format!("saves/{name}.ron")));
    let levels = Vec::from_iter(
        files
            .concat()
            .into_iter()
            .filter(|entry| entry.puzzle.game().is_level()),
    );
    std::fs::write(
        Path::new(&folder).join("levels.html"),
        page(&levels).unwrap(),
    )
    .unwrap();
    std::fs::write(
        Path::new(&folder).join("levels.json"),
        json!(Vec::from_iter(levels.iter().map(turns))).to_string(),
    )
    .unwrap();
    std::fs::write(Path::new(&folder).join("play.html"), page(&pack).unwrap()).unwrap();
    std::fs::write(
        Path::new(&folder).join("games.json"),
        json!(games).to_string(),
    )
    .unwrap();
}
