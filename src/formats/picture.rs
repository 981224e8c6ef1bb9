//! From a picture to a maze: by a grid that is fitted to it, or a pixel a cell.

use std::sync::Arc;

use image::DynamicImage;

use super::error::{Cause, ReadError};
use super::found::{Draft, Found};
use super::mazes::bitmap::{self, Picture};
use super::mazes::legend::Legend;
use super::mazes::symbol_grid::SymbolGrid;
use super::note::{Note, Remedy};
use super::options::ReadOptions;
use crate::base::grid::Cell;

const NO_SQUARES: &str =
    "a picture with no grid of square cells, such as a round, hexagonal or tilted maze";

/// In a PNG, ends that the user gives count pixels unless they ask for a fit.
pub fn read_picture(
    image: DynamicImage,
    is_png: bool,
    options: &ReadOptions,
) -> Result<Found, ReadError> {
    /// A picture with no longer side may well have a pixel a cell, though its walls are thick.
    const SMALL: u16 = 64;
    let picture = Picture::new(image);
    let is_in_pixels = picture.has_a_pixel_a_cell();
    let fit = if is_in_pixels {
        None
    } else {
        bitmap::fit(&picture, None)
    };
    let fit = fit.filter(|grid| grid.size() != picture.size());
    let counts_pixels = is_png && !options.fit && options.start.or(options.goal).is_some();
    let has_no_grid = fit.is_none() && !is_in_pixels && picture.size().longer_side() > SMALL;
    let with_remark = |text, remedy| {
        let mut grid = picture.grid();
        grid.notes.push(Note {
            remedy,
            ..Note::remark(text)
        });
        grid
    };
    let mut grid = match fit.map(|grid| (grid.size(), grid)) {
        Some((_, grid)) if !counts_pixels => grid,
        Some((size, _)) => {
            let text =
                format!("read a pixel as a cell, although a grid of {size} fits the picture");
            with_remark(text, Some(Remedy::Fit))
        }
        None if !picture.is_crisp() && !counts_pixels => return Err(Cause::NoGrid.into()),
        None if has_no_grid => {
            let text = "no grid of square cells fits the picture, so each pixel was read as a cell";
            with_remark(text.into(), None)
        }
        None => {
            let grid = picture.grid();
            drop(picture);
            return Ok(Found::maze(grid, options)?);
        }
    };
    if options.fit {
        // The user has seen the note, and asks for this grid.
        for note in &mut grid.notes {
            (note.is_question, note.remedy) = (false, None);
        }
    }
    doubt_poor_fit(&mut grid, [options.start, options.goal]);
    let spare = options.draft.map(|_| grid.clone());
    let mut found = Found::maze(grid, options).map_err(|cause| match cause {
        Cause::Lacks(_) | Cause::Undecided(_) if has_no_grid && !counts_pixels => {
            Cause::OtherProblem(NO_SQUARES)
        }
        cause => cause,
    })?;
    if spare.is_some() && found.notes.is_empty() && found.entry.puzzle.complete().is_err() {
        let why = "the picture does not mark where the maze starts and ends";
        found.notes.push(Note::question(why, Remedy::BOTH_ENDS));
    }
    if let Some(grid) = spare
        && !found.notes.is_empty()
    {
        let legend = Legend::infer(&grid, None, [grid.start, grid.goal]).0;
        let picture = Some(Arc::new(picture));
        found.draft = Some(Box::new(Draft {
            grid,
            legend,
            picture,
        }));
    }
    Ok(found)
}

/// A grid that fits a picture poorly is offered only if it is a maze with a way through.
fn doubt_poor_fit(grid: &mut SymbolGrid, [start, goal]: [Option<Cell>; 2]) {
    let is_poor = |note: &Note| note.is_question && note.remedy == Some(Remedy::Fit);
    let Some(index) = grid.notes.iter().position(is_poor) else {
        return;
    };
    let ends = [start.or(grid.start), goal.or(grid.goal)];
    let are_inside = ends.iter().flatten().all(|&end| grid.size().contains(end));
    if !are_inside || !Legend::infer(grid, None, ends).0.has_a_way(grid) {
        let note = &mut grid.notes[index];
        (note.text, note.remedy) = (
            format!("this seems to be {NO_SQUARES}: {}", note.text),
            None,
        );
    }
}

pub fn of_first_frame(found: Result<Found, ReadError>) -> Result<Found, ReadError> {
    let what = "an animation whose first frame is no finished maze; save the frame that shows it as a picture";
    let mut found = found.map_err(|error| match error.cause {
        Cause::Setup(_) => error,
        _ => Cause::OtherProblem(what).into(),
    })?;
    let remark = "the picture is animated, and only its first frame was read";
    found.notes.push(Note::remark(remark));
    Ok(found)
}
