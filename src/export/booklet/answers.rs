//! The answer key.

use emath::{Rect, vec2};

use super::flow::{Flow, PROSE, TITLE};
use crate::base::control::{Cancelled, Control};
use crate::board::Board;
use crate::board::parts::Part;
use crate::explain::difficulty::Rating;
use crate::explain::{describe, difficulty, manoeuvres, scoresheet};
use crate::export::diagram::Diagram;
use crate::export::figure::Figure;
use crate::export::prose::paragraph;
use crate::pack::Entry;
use crate::picture::Font;
use crate::picture::colours::ON_PAPER;
use crate::solver::line::Line;

const MOST_CARDS: usize = 200;
const MOST_LISTED_PLIES: usize = 2000;
const MOST_EXPLAINED: usize = 3;
const SMALL: Font = Font::plain(8.5, ON_PAPER.text);
const CAPTION: Font = Font::plain(7.5, ON_PAPER.text);

/// The height of a diagram in a width.
pub fn height_of(entry: &Entry, width: f32) -> f32 {
    entry.puzzle.board().map_or(125.0, |board| {
        (width * f32::from(board.size().rows) / f32::from(board.size().cols)).min(width) + 4.0
    })
}

/// Only for what the pack has.
fn legend(pack: &[&Entry]) -> String {
    let has = |is_such: fn(&Board) -> bool| {
        pack.iter()
            .filter_map(|entry| entry.puzzle.board())
            .any(is_such)
    };
    let sentences = [
        (
            has(Board::has_cat),
            "Circles and solid arrows are the mouse; squares and dashed arrows are a cat. A move and its reply share a number.",
        ),
        (
            pack.iter().any(|entry| entry.puzzle.board().is_none()),
            "Round picks are the first player's, and square ones the second's.",
        ),
        (has(|_| true), "A long solution takes several pictures."),
        (
            has(|board| board.has(Part::Crate)),
            "A brown band is the way of a crate.",
        ),
        (
            has(Board::has_gates),
            "A gate that is parted in the middle opens on the way.",
        ),
    ];
    Vec::from_iter(
        sentences
            .into_iter()
            .filter_map(|(applies, sentence)| applies.then_some(sentence)),
    )
    .join(" ")
}

pub fn key(
    flow: &mut Flow,
    pack: &[&Entry],
    remarks: &mut Vec<String>,
    control: &Control,
) -> Result<(), Cancelled> {
    flow.paragraph(&legend(pack), Font::plain(9.0, ON_PAPER.text));
    let page = flow.room.width();
    let is_large = |entry: &Entry| {
        entry
            .puzzle
            .board()
            .is_some_and(|board| board.size().longer_side() > 16)
    };
    let has_columns = !pack.iter().any(|entry| is_large(entry));
    if has_columns {
        flow.skip(8.0);
        flow.split();
    }
    for (index, entry) in pack.iter().enumerate() {
        control.report(index, pack.len())?;
        let figure = Figure::new(entry, Some(&[]), control)?;
        remarks.extend(figure.remark(index + 1));
        let width = match entry.puzzle.board() {
            None if has_columns => flow.room.width(),
            Some(_) if !is_large(entry) => flow.room.width() / if has_columns { 2.0 } else { 4.0 },
            _ => page / 1.5,
        };
        flow.skip(if index == 0 && has_columns { 0.0 } else { 12.0 });
        let is_one_card = figure.cards.len() == 1 && figure.cards[0].plies().len() > 6;
        // A whole solution gets the room of two cards.
        let width = if is_one_card {
            (1.5 * width).min(flow.room.width())
        } else {
            width
        };
        flow.need(height_of(entry, width) + 85.0);
        flow.paragraph(&format!("{}. {}", index + 1, entry.name()), TITLE);
        match &figure.answer {
            Some(Ok(line)) => answer(flow, &figure, line, width, control)?,
            lack => lack
                .iter()
                .filter_map(|lack| lack.as_ref().err())
                .for_each(|lack| flow.paragraph(&format!("No answer yet: {lack}."), PROSE)),
        }
    }
    Ok(())
}

fn answer(
    flow: &mut Flow,
    figure: &Figure,
    line: &Line,
    width: f32,
    control: &Control,
) -> Result<(), Cancelled> {
    let start = &line.from;
    let rating = Rating::of(start, &control.part())?;
    let winning = match (rating.hardness, rating.measures) {
        (Some(difficulty), Some(measures)) if start.game().is_level() => format!(
            "Difficulty {difficulty}, with {}.",
            describe::plans(measures.plans)
        ),
        _ => describe::winning_moves(start, &start.moves()).unwrap_or_default(),
    };
    flow.paragraph(&format!("{} {winning}", describe::summary(line)), PROSE);
    let cards = &figure.cards[..figure.cards.len().min(MOST_CARDS)];
    let board = figure.entry.puzzle.board();
    let height = height_of(figure.entry, width);
    for row in cards.chunks((flow.room.width() / width + 0.01) as usize) {
        flow.need(height + if cards.len() > 1 { 48.0 } else { 0.0 });
        let mut bottom = 0.0_f32;
        for (place, card) in row.iter().enumerate() {
            let room = Rect::from_min_size(
                flow.room.min + vec2(width * place as f32, 0.0),
                vec2(width - 8.0, height),
            );
            let diagram = Diagram {
                reach: figure.reach.as_ref(),
                ..Diagram::of_card(&figure.entry.puzzle, card, 0)
            };
            let top = diagram.draw_reduced(&mut flow.svg, room, 0.4) + 2.0;
            let mut below = Rect::from_min_size(
                emath::pos2(room.left() + 10.0, top),
                vec2(room.width() - 10.0, 70.0),
            );
            if let Some(board) = board {
                let sentence = card.sentence(board, 0);
                let words = match cards.len() {
                    1 => sentence,
                    _ => format!("Moves {}. {sentence}", card.numbers()),
                };
                paragraph(&mut flow.svg, &mut below, &words, CAPTION, 6);
            }
            bottom = bottom.max(below.top());
        }
        flow.room.min.y = bottom + 3.0;
    }
    // Only a number game, and a line with more cards than are drawn, needs its moves written out.
    let drawn = match cards.last() {
        Some(card) if board.is_some() => card.plies().end,
        _ => 0,
    };
    let rest = drawn..line.moves.len().min(drawn + MOST_LISTED_PLIES);
    if !rest.is_empty() {
        let more = if rest.end < line.moves.len() {
            " and so on."
        } else {
            ""
        };
        flow.paragraph(&(scoresheet::numbered(line, rest) + more), SMALL);
    }
    // A puzzle's cards say what its moves achieve. Against an opponent, it also matters why the natural one fails.
    let explained = if start.game().is_solitaire {
        Vec::new()
    } else {
        difficulty::manoeuvres(line)
    };
    for manoeuvre in explained.iter().take(MOST_EXPLAINED) {
        let heading = manoeuvres::heading(line, manoeuvre);
        let words = format!("{heading}. {}", manoeuvres::explanation(line, manoeuvre));
        let colour = ON_PAPER.muted;
        flow.paragraph(&words, Font { colour, ..SMALL });
    }
    Ok(())
}
