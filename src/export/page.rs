//! A pack as one HTML file that anybody can play. `assets/page/types.d.ts` describes what goes into it.

mod graph;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use serde::Serialize;

use super::ExportError;
use crate::base::control::Control;
use crate::base::grid::Size;
use crate::base::text;
use crate::design::draft::draft;
use crate::engine::board::Piece;
use crate::engine::game::{Move, Side};
use crate::engine::position::Position;
use crate::explain::describe;
use crate::explain::difficulty::Rating;
use crate::games::puzzle::Layout;
use crate::pack::lesson::comment::Drawing;
use crate::pack::lesson::{Lesson, NodeId, ROOT, Token};
use crate::pack::{Credits, Entry};
use crate::{formats, picture};

pub const MOST_POSITIONS: usize = 200_000;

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
    title: String,
    notes: &'a str,
    rules: &'static str,
    caption: String,
    sides: &'static [&'static str],
    move_noun: &'static str,
    surprises: Option<u32>,
    can_win: bool,
    turn_limit: Option<u16>,
    board: Option<PageBoard>,
    cards: Option<PageCards<'a>>,
    graph: String,
    lesson: Vec<LessonNode>,
}

#[derive(Serialize)]
struct PageBoard {
    cols: u16,
    ground: String,
    starts: Vec<usize>,
}

#[derive(Serialize)]
struct PageCards<'a> {
    pool: &'a [u16],
    target: u16,
    reuse: bool,
}

#[derive(Serialize)]
struct LessonNode {
    r#move: usize,
    name: String,
    prose: String,
    drawings: Vec<[usize; 2]>,
    children: Vec<usize>,
}

pub(super) fn html(
    pack: &[&Entry],
    credits: &Credits,
    control: &Control,
) -> Result<String, ExportError> {
    let puzzle = |(done, entry)| {
        control.report(done, pack.len())?;
        puzzle(entry, &control.part())
    };
    let title = if credits.title.trim().is_empty() {
        "Puzzles"
    } else {
        &credits.title
    };
    let data = PagePack {
        title,
        author: &credits.author,
        puzzles: pack
            .iter()
            .copied()
            .enumerate()
            .map(puzzle)
            .collect::<Result<_, _>>()?,
    };
    let fill = |(index, part): (usize, &str)| match part {
        _ if index % 2 == 0 => part.into(),
        "title" => text::xml(title),
        "style" => include_str!("../../assets/page/page.css").into(),
        "script" => include_str!("../../assets/page/page.js").into(),
        "art" => Piece::ALL
            .map(|piece| {
                format!(
                    r#"<g id="art-{}">{}</g>"#,
                    piece.name(),
                    picture::shapes(piece)
                )
            })
            .concat(),
        // Without a `<`, no text can end the element that the data is in.
        _ => serde_json::to_string(&data)
            .expect("strings and numbers always serialise")
            .replace('<', r"\u003c"),
    };
    Ok(include_str!("../../assets/page/page.html")
        .split('@')
        .enumerate()
        .map(fill)
        .collect())
}

fn puzzle<'a>(entry: &'a Entry, control: &Control) -> Result<PagePuzzle<'a>, ExportError> {
    let (puzzle, title) = (&entry.puzzle, text::excerpt(&entry.name(), 200));
    let unfinished = |lack: crate::Incomplete| ExportError::NoPlay {
        title: title.clone(),
        why: lack.to_string(),
    };
    let start = puzzle.complete().map_err(unfinished)?.solve(control)?;
    let (unclocked, turn_limit) = puzzle.without_clock();
    let free = if turn_limit.is_some() {
        unclocked.complete().map_err(unfinished)?.solve(control)?
    } else {
        start.clone()
    };
    let graph = graph::packed(&free, turn_limit.is_some(), control)?
        .ok_or_else(|| ExportError::TooManyPositions(title.clone()))?;
    let (board, cards) = match puzzle.layout() {
        Layout::Board(board) => {
            let starts = [board.mouse, board.cat]
                .into_iter()
                .flatten()
                .map(|cell| board.size().index_of(cell))
                .collect();
            (
                Some(PageBoard {
                    cols: board.size().cols,
                    ground: board.spell(|cell| board.ground(cell).letter()).collect(),
                    starts,
                }),
                None,
            )
        }
        Layout::Cards(game) => (
            None,
            Some(PageCards {
                pool: &game.pool,
                target: game.target,
                reuse: game.reuse,
            }),
        ),
    };
    let mut id = DefaultHasher::new();
    id.write(formats::write(&[Entry::new("", puzzle.clone())]).as_bytes());
    // Whoever gives up is owed an answer, even if the author wrote none.
    let lesson = if entry.lesson.is_empty() {
        &draft(&start, control)?
    } else {
        &*entry.lesson
    };
    Ok(PagePuzzle {
        id: format!("{:x}", id.finish()),
        title,
        notes: &entry.notes,
        rules: puzzle.game().how_to_play,
        caption: puzzle.caption(),
        sides: puzzle.game().sides,
        move_noun: puzzle.game().move_noun,
        surprises: Rating::of(&start, control)?.surprises,
        can_win: start.value().winner() == Some(Side::First),
        turn_limit,
        board,
        cards,
        graph,
        lesson: legal_part(lesson, &start),
    })
}

fn number_of(play: Move, size: Size) -> usize {
    match play {
        Move::To(cell) => size.index_of(cell),
        Move::Pick(number) => number.into(),
    }
}

fn legal_part(lesson: &Lesson, start: &Position) -> Vec<LessonNode> {
    let size = start.situation().board_size();
    let ends = |drawing| {
        let ends = match drawing {
            Drawing::Arrow(from, to) => [from, to].map(Move::To),
            Drawing::Circle(place) => [place; 2],
        };
        ends.iter()
            .all(|end| {
                end.cell()
                    .map_or(size.area() == 0, |cell| size.contains(cell))
            })
            .then(|| ends.map(|end| number_of(end, size)))
    };
    let node = |id: NodeId, r#move, name| {
        let comment = &lesson[id].comment;
        LessonNode {
            r#move,
            name,
            prose: comment.prose(),
            drawings: comment.drawings().into_iter().filter_map(ends).collect(),
            children: Vec::new(),
        }
    };
    let (mut nodes, mut places) = (
        vec![node(ROOT, 0, String::new())],
        HashMap::from([(ROOT, 0)]),
    );
    for (token, before) in lesson.replay(Some(start.situation().clone())) {
        if let (Token::Move(id, play), Some(before)) = (token, before)
            && let Some((parent, _)) = lesson[id].step
        {
            let place = *places.entry(id).or_insert(nodes.len());
            nodes[places[&parent]].children.push(place);
            nodes.push(node(
                id,
                number_of(play, size),
                describe::play(&start.at(before), play) + lesson[id].mark,
            ));
        }
    }
    nodes
}
