//! Tells the notations apart by content, and hands an input to the right one.

use std::borrow::Cow;
use std::sync::Arc;

use image::{DynamicImage, ImageFormat};

use super::error::{Cause, ReadError};
use super::found::{Draft, Found, Reading};
use super::leetcode::{figures, statement};
use super::mazes::bitmap::{self, Picture, label, vector};
use super::mazes::legend::Legend;
use super::mazes::symbol_grid::SymbolGrid;
use super::notations::{drawings, micromouse, moving_ai, plain, tiled};
use super::note::{Note, Remedy};
use super::options::ReadOptions;
use super::scanning::source::Source;
use super::{json, saved, sokoban};
use crate::base::grid::Cell;
use crate::base::limits;
use crate::games::Kind;

/// Reads every puzzle that can be read. It fails as a whole only if the input is unusable.
pub fn read_each(bytes: &[u8], options: &ReadOptions) -> Result<Reading, ReadError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Cause::TooLarge.into());
    }
    let mut reading = if let Some(format) = bitmap::format(bytes) {
        let image = bitmap::decode(bytes, format)?;
        match label::of_png(bytes, image.as_bytes()) {
            Some(label) => read_label(&label, options)?,
            None => {
                let found = read_picture(image, format == ImageFormat::Png, options);
                let is_animated = bitmap::is_animated(bytes, format);
                Reading::imported(vec![Ok(if is_animated {
                    of_first_frame(found)?
                } else {
                    found?
                })])
            }
        }
    } else if let Some(grid) = micromouse::binary(bytes) {
        Reading::imported(vec![Ok(Found::maze(grid, None, options)?)])
    } else {
        let (mut text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
        if text.contains('\r') {
            text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
        }
        let reading = read_text(&Source::new(&text), garbled, options);
        let is_sure = |found: &Found| found.notes.iter().all(|note| !note.is_question);
        let has_puzzle = reading
            .as_ref()
            .is_ok_and(|reading| reading.puzzles.iter().flatten().any(is_sure));
        if !has_puzzle
            && [
                "class Solution",
                "impl Solution",
                "func canMouseWin",
                "func canIWin",
            ]
            .iter()
            .any(|words| text.contains(words))
        {
            return Err(Cause::OtherProblem(
                "source code; to test a solution, use Check a solution or pounce check",
            )
            .into());
        }
        reading?
    };
    if reading.puzzles.len() > limits::PUZZLES {
        return Err(Cause::TooMany.into());
    }
    let finds = reading.puzzles.into_iter();
    reading.puzzles = finds.map(|found| found?.settled(options)).collect();
    for slot in &mut reading.puzzles {
        if let Ok(found) = slot
            && let Err(cause) = options.apply(&mut found.entry.puzzle, &mut found.notes)
        {
            *slot = Err(ReadError::new(found.place, cause));
        }
        if let Ok(found) = slot
            && !found.entry.lesson.is_empty()
            && let Some((play, ply)) = found
                .entry
                .puzzle
                .start()
                .and_then(|start| found.entry.lesson.first_illegal(start))
        {
            found.notes.push(Note::remark(format!(
                "the lesson's {play}, on move {}, is not legal in this puzzle; the lesson is kept whole",
                found.entry.puzzle.game().moves_in(ply as u32)
            )));
        }
    }
    Ok(reading)
}

fn read_text(source: &Source, garbled: bool, options: &ReadOptions) -> Result<Reading, ReadError> {
    let text = source.text.trim();
    if text.is_empty() {
        return Err(Cause::Empty.into());
    }
    let is_ron = saved::recognises(text);
    // A garbled title above an imported maze harms nothing, but saving a garbled pack would.
    let mut binary = text.find('\0');
    if is_ron && garbled {
        binary = binary.or(text.find(char::REPLACEMENT_CHARACTER));
    }
    if let Some(offset) = binary {
        return Err(source.error(&text[offset..], Cause::NotText));
    } else if is_ron {
        return saved::read(source, options);
    }
    if let Some(label) = label::of_svg(text) {
        return read_label(&label, options);
    } else if vector::recognises(text) {
        let mut found = read_picture(vector::render(text)?, false, options)?;
        if text.contains("<image") || text.contains("<text") {
            found.notes.push(Note::remark(
                "the SVG's text and the pictures that it holds or links to were left out",
            ));
        }
        return Ok(Reading::imported(vec![Ok(found)]));
    }
    let has_section = |name: &&str| {
        text.lines()
            .any(|line| line.trim().eq_ignore_ascii_case(name))
    };
    if ["objects", "legend", "levels"].iter().all(has_section) {
        return Err(
            Cause::OtherProblem("a PuzzleScript game, whose rules Pounce cannot follow").into(),
        );
    } else if text.starts_with('{') && text.contains("\"layerInstances\"") {
        return Err(Cause::OtherProblem(
            "an LDtk project, which Pounce does not read; export the level as a Tiled map",
        )
        .into());
    }

    if !json::recognises(text)
        && let Some(reading) = sokoban::read(source, options)
    {
        return reading;
    }
    let whole_file = (tiled::grid(text).map(|grid| Ok(grid?)))
        .or_else(|| moving_ai::grid(source))
        .or_else(|| micromouse::listed(text).map(Ok));
    let mut is_test_case = false;
    let puzzles = if let Some(grid) = whole_file {
        vec![Ok(Found::maze(grid?, None, options)?)]
    } else if text.starts_with("<?xml") {
        return Err(Cause::OtherProblem("XML that is neither a Tiled map nor an SVG").into());
    } else if json::recognises(text) {
        json::read(source, options)?
    } else {
        let records = statement::scan(source)?;
        if records.iter().any(|record| record.has_subject()) {
            is_test_case = true;
            statement::build(source, &records, options)
        } else if options.rooms {
            drawings::read(source, options)?
        } else {
            let games = figures::read(source, options);
            is_test_case = games.is_some();
            let finds = games.unwrap_or_else(|| plain::read(source, &records, options));
            // With no border, or a mark beyond it, a level makes no sense as rows.
            if !finds
                .as_ref()
                .is_ok_and(|finds| finds.first().is_some_and(allows_for_a_cat))
                && options.game != Some(Kind::Maze)
                && options.symbols.is_empty()
                && drawings::recognises(source)
            {
                drawings::read(source, options)?
            } else {
                finds?
            }
        }
    };
    Ok(Reading {
        is_test_case,
        ..Reading::imported(puzzles)
    })
}

/// A picture that holds a saved file is still no file to save over.
fn read_label(label: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    Ok(Reading::imported(
        saved::read(&Source::new(label), options)?.puzzles,
    ))
}

/// Whether a reading is a chase, or says that it may be one.
fn allows_for_a_cat(slot: &Result<Found, ReadError>) -> bool {
    match slot {
        Ok(found) => {
            found.entry.puzzle.kind() == Kind::Chase
                || found
                    .notes
                    .iter()
                    .any(|note| note.remedy == Some(Remedy::Rooms))
        }
        Err(error) => matches!(error.remedy(), Some(Remedy::Jumps { .. } | Remedy::Rooms)),
    }
}

fn of_first_frame(found: Result<Found, ReadError>) -> Result<Found, ReadError> {
    let mut found = found.map_err(|error| match error.cause {
        Cause::Setup(_) => error,
        _ => {
            Cause::OtherProblem("an animation whose first frame is no finished maze; save the frame that shows it as a picture").into()
        }
    })?;
    found.notes.push(Note::remark(
        "the picture is animated, and only its first frame was read",
    ));
    Ok(found)
}

/// In a PNG, ends that the user gives count pixels unless they ask for a fit.
pub fn read_picture(
    image: DynamicImage,
    is_png: bool,
    options: &ReadOptions,
) -> Result<Found, ReadError> {
    let picture = Picture::new(image);
    let fit = (!picture.has_a_pixel_a_cell())
        .then(|| bitmap::fit(&picture, None))
        .flatten();
    let fit = fit.filter(|fit| fit.grid.size() != picture.size());
    let counts_pixels = is_png && !options.fit && options.start.or(options.goal).is_some();
    let mut has_no_grid = false;
    let mut grid = match fit {
        Some(fit) if !counts_pixels => fit.grid,
        None if !picture.is_crisp() && !counts_pixels => return Err(Cause::NoGrid.into()),
        fit => {
            const SMALL: u16 = 64;
            let mut grid = picture.grid();
            if let Some(fit) = fit {
                let assumed = format!(
                    "read a pixel as a cell, although a grid of {} fits the picture",
                    fit.grid.size()
                );
                // The ends that were given count pixels, so this is what was asked for.
                grid.notes.push(Note {
                    remedy: Some(Remedy::Fit),
                    ..Note::remark(assumed)
                });
            } else if !picture.has_a_pixel_a_cell() && picture.size().longer_side() > SMALL {
                has_no_grid = true;
                grid.notes.push(Note::remark(
                    "no grid of square cells fits the picture, so each pixel was read as a cell",
                ));
            } else {
                drop(picture);
                return Ok(Found::maze(grid, None, options)?);
            }
            grid
        }
    };

    if options.fit {
        // The user has seen the note, and asks for this grid.
        for note in &mut grid.notes {
            (note.is_question, note.remedy) = (false, None);
        }
    } else {
        doubt_poor_fit(&mut grid, [options.start, options.goal]);
    }
    let spare = options.draft.map(|_| grid.clone());
    let mut found = Found::maze(grid, None, options).map_err(|cause| match cause {
        Cause::NeedsEnds { .. } | Cause::Undecided(_) if has_no_grid && !counts_pixels => {
            Cause::OtherProblem(
                "a picture with no grid of square cells, such as a round, hexagonal or tilted maze",
            )
        }
        cause => cause,
    })?;
    if let Some(grid) = spare
        && (!found.notes.is_empty() || found.entry.puzzle.complete().is_err())
    {
        if found.notes.is_empty() {
            found.notes.push(Note::question(
                "the picture does not mark where the maze starts and ends",
                Remedy::BOTH_ENDS,
            ));
        }
        let legend = Legend::infer(&grid, None, [grid.start, grid.goal]).0;
        found.draft = Some(Box::new(Draft {
            grid,
            legend,
            picture: Some(Arc::new(picture)),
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
        let doubt = "the picture seems to have no grid of square cells, as in a round, hexagonal or tilted maze: ";
        grid.notes[index].text.insert_str(0, doubt);
        grid.notes[index].remedy = None;
    }
}
