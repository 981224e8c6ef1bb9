//! A pack as one HTML file that anybody can play. `assets/page/types.d.ts` describes what goes into it.

mod numbering;
mod reachable;
mod scenery;
#[cfg(test)]
mod tests;
mod walkthrough;

use std::hash::Hasher;

use serde::Serialize;
use siphasher::sip::SipHasher13;

use super::ExportError;
use super::svg::Svg;
use crate::base::control::Control;
use crate::base::text;
use crate::board::Cat;
use crate::board::parts::{Mind, Part, Topic};
use crate::formats;
use crate::games::puzzle::{Layout, Puzzle};
use crate::games::setup::Incomplete;
use crate::pack::{Credits, Entry, Pack};
use crate::solver::game::Side;
use crate::solver::table::Extent;

pub const MOST_POSITIONS: usize = 200_000;
/// With more cells than this in a row, a cell is under 24 pixels wide on a usual phone.
const MOST_TAPPED_CELLS: u16 = 15;

macro_rules! scripts {
    ($($name:literal)*) => { [$(include_str!(concat!("../../assets/page/", $name, ".js"))),*] };
}

/// Each comes after those that it imports.
const SCRIPTS: [&str; 15] = scripts!("dom" "storage" "taps" "graph" "cells" "motion" "crates" "gestures" "board" "cards" "screen" "game" "lesson" "list" "main");

#[derive(Serialize)]
struct PagePack<'a> {
    title: &'a str,
    author: &'a str,
    puzzles: Vec<PagePuzzle<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PagePuzzle<'a> {
    id: String,
    number: usize,
    title: String,
    notes: &'a str,
    goal: String,
    turn: &'static str,
    caption: String,
    topics: Vec<[String; 3]>,
    sides: &'static [&'static str],
    move_noun: &'static str,
    hardness: Option<u32>,
    can_win: bool,
    turn_limit: Option<u16>,
    board: Option<PageBoard>,
    cards: Option<PageCards<'a>>,
    graph: String,
    lesson: Vec<walkthrough::LessonNode>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageBoard {
    has_trail: bool,
    rows: u16,
    cols: u16,
    cheeses: Vec<usize>,
    plates: Vec<usize>,
    description: String,
    /// What each cat does, if there are several.
    cats: Vec<String>,
}

#[derive(Serialize)]
struct PageCards<'a> {
    pool: &'a [u16],
    target: u16,
    reuse: bool,
}

pub(super) fn html(
    pack: &[&Entry],
    credits: &Credits,
    remarks: &mut Vec<String>,
    control: &Control,
) -> Result<String, ExportError> {
    let title = if credits.title.trim().is_empty() {
        "Puzzles"
    } else {
        &credits.title
    };
    let mut data = PagePack {
        title,
        author: &credits.author,
        puzzles: Vec::new(),
    };
    let mut art = Svg::fragment();
    let mut stills = String::new();
    for (number, entry) in (1..).zip(pack) {
        control.report(number - 1, pack.len())?;
        let puzzle = puzzle(number, entry, &control.part())?;
        if let Some(board) = entry.puzzle.board() {
            scenery::define(&mut art, number, board);
        }
        for topic in entry.puzzle.setup().topics() {
            art.define(topic.art);
        }
        stills += &still(entry, &puzzle);
        data.puzzles.push(puzzle);
    }
    remarks.extend(warnings(&data.puzzles));
    let art = art.definitions();
    let fill = |slot| match slot {
        "title" => text::xml(title),
        "style" => include_str!("../../assets/page/page.css").into(),
        "script" => script(),
        "art" => art.clone(),
        "stills" => stills.clone(),
        // Without a `<`, no text can end the element that the data is in.
        _ => serde_json::to_string(&data)
            .expect("strings and numbers always serialise")
            .replace('<', r"\u003c"),
    };
    // The name of a slot stands between two `@`.
    let parts = include_str!("../../assets/page/page.html").split('@');
    let mut html = String::new();
    for (index, part) in parts.enumerate() {
        if index % 2 == 0 {
            html += part;
        } else {
            html += &fill(part);
        }
    }
    Ok(html)
}

/// The modules as one, since a single file has nowhere to import from.
fn script() -> String {
    let lines = SCRIPTS
        .into_iter()
        .flat_map(str::lines)
        .filter(|line| !line.starts_with("import "));
    lines
        .flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"])
        .collect()
}

fn warnings(puzzles: &[PagePuzzle]) -> impl Iterator<Item = String> {
    let about = |is_meant: fn(&PagePuzzle) -> bool, what: &str| {
        let meant = Vec::from_iter(puzzles.iter().filter(|puzzle| is_meant(puzzle)));
        let first = text::excerpt(&meant.first()?.title, 60);
        let others = (meant.len() > 1).then(|| format!(" and {} more", meant.len() - 1));
        Some(format!("{first:?}{} {what}", others.unwrap_or_default()))
    };
    let is_crowded = |puzzle: &PagePuzzle| {
        puzzle
            .board
            .as_ref()
            .is_some_and(|board| board.rows.max(board.cols) > MOST_TAPPED_CELLS)
    };
    let unwinnable = about(|puzzle| !puzzle.can_win, "cannot be won by the player");
    unwinnable.into_iter().chain(about(
        is_crowded,
        "will have cells too small to tap on a phone until the player pinches to zoom",
    ))
}

/// A puzzle for a viewer that runs no script.
fn still(entry: &Entry, puzzle: &PagePuzzle) -> String {
    let picture = match entry.puzzle.layout() {
        Layout::Board(board) => scenery::still(puzzle.number, board),
        Layout::Cards(game) => format!("<p>Numbers: {}</p>", text::list(&game.pool)),
    };
    let rules = [&puzzle.goal, puzzle.turn]
        .into_iter()
        .chain(puzzle.topics.iter().map(|[.., sentence]| &**sentence));
    format!(
        r#"<li><h2 dir="auto">{}. {}</h2>{picture}<p>{}. {}</p><p class="typed">{}</p></li>"#,
        puzzle.number,
        text::xml(&puzzle.title),
        puzzle.caption,
        Vec::from_iter(rules).join(" "),
        Vec::from_iter(puzzle.notes.lines().map(text::xml)).join("\n"),
    )
}

fn about_cat(cat: &Cat) -> String {
    let cells = text::count(cat.jump, "cell", "cells");
    let steps = text::count(cat.jump, "step", "steps");
    match cat.mind {
        Mind::Clever => format!("This cat is clever, and jumps up to {cells}."),
        Mind::Across => format!("This cat takes {steps} a turn, and tries across first."),
        Mind::Down => format!("This cat takes {steps} a turn, and tries up or down first."),
    }
}

/// Names a puzzle's progress in the browser, so it must never change.
fn id(puzzle: &Puzzle) -> String {
    let mut hasher = SipHasher13::new();
    hasher.write(formats::write(&Pack::new([Entry::new("", puzzle.clone())])).as_bytes());
    format!("{:x}", hasher.finish())
}

fn puzzle<'a>(
    number: usize,
    entry: &'a Entry,
    control: &Control,
) -> Result<PagePuzzle<'a>, ExportError> {
    let puzzle = &entry.puzzle;
    let title = text::excerpt(&entry.name(), 200);
    let unfinished = |lack: Incomplete| ExportError::NoPlay {
        title: title.clone(),
        why: lack.to_string(),
    };
    let start = puzzle
        .try_solve(Extent::Whole, control)?
        .map_err(unfinished)?;
    let (unclocked, turn_limit) = puzzle.without_clock();
    let graph = reachable::packed(&start.without_clock(), turn_limit.is_some(), control)?
        .ok_or_else(|| ExportError::TooManyPositions(title.clone()))?;
    let board = puzzle.board().map(|board| PageBoard {
        has_trail: puzzle.game().is_plain_walk,
        rows: board.size().rows,
        cols: board.size().cols,
        cheeses: board
            .cheeses
            .iter()
            .map(|cell| board.size().index_of(cell))
            .collect(),
        plates: board
            .tiles
            .keys()
            .filter(|&&cell| board.is_tiled(cell, Part::Plate))
            .map(|&cell| board.size().index_of(cell))
            .collect(),
        description: board.description(),
        cats: match &board.cats[..] {
            [_] => Vec::new(),
            several => several.iter().map(about_cat).collect(),
        },
    });
    let cards = match puzzle.layout() {
        Layout::Cards(game) => Some(PageCards {
            pool: &game.pool,
            target: game.target,
            reuse: game.reuse,
        }),
        Layout::Board(_) => None,
    };
    let game = puzzle.game();
    let topic = |Topic {
                     art,
                     name,
                     sentence,
                 }| [art.name.into(), name, sentence];
    Ok(PagePuzzle {
        id: id(puzzle),
        number,
        title,
        notes: &entry.notes,
        goal: puzzle.setup().goal(),
        turn: game.turn,
        caption: unclocked.setup().caption(),
        topics: puzzle.setup().topics().into_iter().map(topic).collect(),
        sides: game.sides,
        move_noun: game.move_noun,
        hardness: start.hardness(control)?,
        can_win: start.value().winner() == Some(Side::First),
        turn_limit,
        board,
        cards,
        graph,
        lesson: walkthrough::nodes(entry, &start, control)?,
    })
}
