//! The answer key.

use emath::{Rect, vec2};

use super::flow::{Flow, PROSE, TITLE};
use crate::base::control::{Cancelled, Control};
use crate::explain::describe::{self, Unit};
use crate::explain::{difficulty, manoeuvres, scoresheet};
use crate::export::diagram::{self, Diagram};
use crate::export::figure::Figure;
use crate::export::prose::paragraph;
use crate::pack::Entry;
use crate::picture::Font;
use crate::picture::colours::ON_PAPER;
use crate::solver::line::Line;

const LEGEND: &str = "Circles and solid arrows are the mouse or first player; squares and dashed arrows are the cat or \
    second player. Moves are numbered in pairs, one by each side. A ! marks a move that \
    few would think of first.";
const MOST_DIAGRAMS: usize = 12;
const MOST_LISTED_PLIES: usize = 2000;
const MOST_EXPLAINED: usize = 3;
const SMALL: Font = Font::plain(8.5, ON_PAPER.text);

/// The height of a diagram in a width.
pub fn height_of(entry: &Entry, width: f32) -> f32 {
    entry.puzzle.board().map_or(125.0, |board| {
        (width * f32::from(board.size().rows) / f32::from(board.size().cols)).min(width) + 4.0
    })
}

pub fn key(
    flow: &mut Flow,
    pack: &[&Entry],
    remarks: &mut Vec<String>,
    control: &Control,
) -> Result<(), Cancelled> {
    flow.paragraph(LEGEND, Font::plain(9.0, ON_PAPER.text));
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
        let mut figure = Figure::new(entry, Some(&[]), control)?;
        remarks.extend(figure.remark(index + 1));
        if let Some(Ok(line)) = &mut figure.answer {
            line.from.count_surprises(&control.part())?;
            *line = difficulty::main_line(&line.from, &control.part())?;
        }
        let width = match entry.puzzle.board() {
            None if has_columns => flow.room.width(),
            Some(_) if !is_large(entry) => flow.room.width() / if has_columns { 2.0 } else { 4.0 },
            _ => page / 1.5,
        };
        flow.skip(if index == 0 && has_columns { 0.0 } else { 12.0 });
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
    let (start, height) = (&line.from, height_of(figure.entry, width));
    start.count_surprises(&control.part())?;
    let winning = describe::winning_moves(start, &start.moves()).unwrap_or_default();
    flow.paragraph(
        &format!("{} {winning}", describe::summary(line, Unit::Moves)),
        PROSE,
    );
    let letters = scoresheet::letters(line);
    let stages = diagram::stages(
        &figure.entry.puzzle,
        line,
        if letters.is_some() { 2 } else { MOST_DIAGRAMS },
    );
    let is_staged = stages.len() > 1;
    for row in stages.chunks((flow.room.width() / width + 0.01) as usize) {
        flow.need(height + if is_staged { 36.0 } else { 0.0 });
        let mut bottom = 0.0_f32;
        for (place, plies) in row.iter().enumerate() {
            let room = Rect::from_min_size(
                flow.room.min + vec2(width * place as f32, 0.0),
                vec2(width - 8.0, height),
            );
            let diagram = Diagram {
                line: Some(line),
                plies: plies.clone(),
                in_pairs: true,
                reach: figure.reach.as_ref(),
                ..Diagram::of(&figure.entry.puzzle)
            };
            let top = diagram.draw_reduced(&mut flow.svg, room, 0.5) + 2.0;
            let mut below = Rect::from_min_size(
                emath::pos2(room.left() + 14.0, top),
                vec2(room.width() - 14.0, 60.0),
            );
            if is_staged {
                paragraph(
                    &mut flow.svg,
                    &mut below,
                    &scoresheet::numbered(line, plies.clone()),
                    SMALL,
                    5,
                );
            }
            bottom = bottom.max(below.top());
        }
        flow.room.min.y = bottom;
    }
    let listed = if is_staged {
        stages[stages.len() - 1].end
    } else {
        0
    };
    let rest = listed..line.moves.len().min(MOST_LISTED_PLIES);
    if let Some(letters) = letters {
        flow.paragraph(&letters, SMALL);
    } else if !rest.is_empty() {
        let more = if rest.end < line.moves.len() {
            " and so on."
        } else {
            ""
        };
        flow.paragraph(&(scoresheet::numbered(line, rest) + more), SMALL);
    }
    for manoeuvre in difficulty::manoeuvres(line).iter().take(MOST_EXPLAINED) {
        flow.paragraph(
            &format!(
                "{}. {}",
                manoeuvres::heading(line, manoeuvre),
                manoeuvres::explanation(line, manoeuvre)
            ),
            Font {
                colour: ON_PAPER.muted,
                ..SMALL
            },
        );
    }
    Ok(())
}
