//! Tells the notations apart by content, and hands an input to the right one.

use std::borrow::Cow;

use image::ImageFormat;

use super::error::{Cause, ReadError};
use super::found::{Finds, Found, Reading};
use super::leetcode::{figures, statement};
use super::mazes::bitmap::{self, label, vector};
use super::notations::{drawings, micromouse, moving_ai, plain, tiled};
use super::note::{Note, Remedy};
use super::options::ReadOptions;
use super::picture::{of_first_frame, read_picture};
use super::scanning::source::Source;
use super::{json, prose, saved, sokoban};
use crate::base::limits;
use crate::games::Kind;

/// Reads every puzzle that can be read. It fails as a whole only if the input is unusable.
pub fn read_each(bytes: &[u8], options: &ReadOptions) -> Result<Reading, ReadError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Cause::TooLarge.into());
    }
    let mut reading = read_bytes(bytes, options)?;
    if reading.puzzles.len() > limits::PUZZLES {
        return Err(Cause::TooMany.into());
    }
    let finds = reading.puzzles.into_iter();
    reading.puzzles = finds.map(|found| finish(found?, options)).collect();
    Ok(reading)
}

fn finish(found: Found, options: &ReadOptions) -> Result<Found, ReadError> {
    let mut found = found.settled(options)?;
    let Found {
        entry,
        notes,
        place,
        ..
    } = &mut found;
    let applied = options.apply(&mut entry.puzzle, notes);
    applied.map_err(|cause| ReadError::new(*place, cause))?;
    if !entry.lesson.is_empty()
        && let Some(start) = entry.puzzle.start()
        && let Some((play, ply)) = entry.lesson.first_illegal(start)
    {
        notes.push(Note::remark(format!(
            "the lesson's {play}, on move {}, is not legal in this puzzle; the lesson is kept whole",
            entry.puzzle.game().moves_in(ply as u32)
        )));
    }
    Ok(found)
}

fn read_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Reading, ReadError> {
    if let Some(format) = bitmap::format(bytes) {
        let image = bitmap::decode(bytes, format)?;
        if let Some(label) = label::of_png(bytes, image.as_bytes()) {
            return read_label(&label, options);
        }
        let mut found = read_picture(image, format == ImageFormat::Png, options);
        if bitmap::is_animated(bytes, format) {
            found = of_first_frame(found);
        }
        return Ok(found?.into());
    } else if let Some(grid) = micromouse::binary(bytes) {
        return Ok(Found::maze(grid, options)?.into());
    }
    let (mut text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    let reading = read_text(&Source::new(&text), is_garbled, options);
    let is_sure = |found: &Found| found.notes.iter().all(|note| !note.is_question);
    let mut finds = reading.iter().flat_map(|reading| &reading.puzzles);
    let has_no_puzzle =
        matches!(&reading, Err(error) if matches!(error.cause, Cause::Unrecognised));
    if has_no_puzzle && text.lines().any(prose::starts_a_program)
        || !finds.any(|found| found.as_ref().is_ok_and(is_sure)) && prose::is_a_solution(&text)
    {
        let what = "source code; to test a solution, use Check a solution or pounce check";
        return Err(Cause::OtherProblem(what).into());
    }
    reading
}

fn read_text(
    source: &Source,
    is_garbled: bool,
    options: &ReadOptions,
) -> Result<Reading, ReadError> {
    let text = source.text.trim();
    let is_ron = saved::recognises(text);
    // A garbled title above an imported maze harms nothing, but saving a garbled pack would.
    let mut binary = text.find('\0');
    if is_ron && is_garbled {
        binary = binary.or(text.find(char::REPLACEMENT_CHARACTER));
    }
    if text.is_empty() {
        Err(Cause::Empty.into())
    } else if let Some(offset) = binary {
        Err(source.error(&text[offset..], Cause::NotText))
    } else if is_ron {
        saved::read(source, options)
    } else if let Some(label) = label::of_svg(text) {
        read_label(&label, options)
    } else if vector::recognises(text) {
        let mut found = read_picture(vector::render(text)?, false, options)?;
        if text.contains("<image") || text.contains("<text") {
            let remark = "the SVG's text and the pictures that it holds or links to were left out";
            found.notes.push(Note::remark(remark));
        }
        Ok(found.into())
    } else if let Some(what) = other_program(text) {
        Err(Cause::OtherProblem(what).into())
    } else if let Some(grid) = tiled::grid(text) {
        Ok(Found::maze(grid?, options)?.into())
    } else if text.starts_with("<?xml") {
        Err(Cause::OtherProblem("XML that is neither a Tiled map nor an SVG").into())
    } else if json::recognises(text) {
        json::read(source, options).map(Reading::imported)
    } else if let Some(reading) = sokoban::read(source, options) {
        reading
    } else if let Some(grid) = moving_ai::grid(source).or_else(|| micromouse::listed(text).map(Ok))
    {
        Ok(Found::maze(grid?, options)?.into())
    } else {
        read_free_text(source, options)
    }
}

fn other_program(text: &str) -> Option<&'static str> {
    let has_section = |name: &&str| {
        text.lines()
            .any(|line| line.trim().eq_ignore_ascii_case(name))
    };
    if ["objects", "legend", "levels"].iter().all(has_section) {
        Some("a PuzzleScript game, whose rules Pounce cannot follow")
    } else if text.starts_with('{') && text.contains("\"layerInstances\"") {
        Some("an LDtk project, which Pounce does not read; export the level as a Tiled map")
    } else {
        None
    }
}

/// Text that no program's format accounts for.
fn read_free_text(source: &Source, options: &ReadOptions) -> Result<Reading, ReadError> {
    let test_case = |finds| Reading {
        is_test_case: true,
        ..Reading::imported(finds)
    };
    let records = statement::scan(source)?;
    if records.iter().any(|record| record.has_subject()) {
        return Ok(test_case(statement::build(source, &records, options)));
    } else if options.rooms {
        return drawings::read(source, options).map(Reading::imported);
    } else if let Some(games) = figures::read(source, options) {
        return games.map(test_case);
    }
    let mut finds = plain::read(source, &records, options);
    // With no border, or a mark beyond it, a level makes no sense as rows.
    let is_settled = options.game == Some(Kind::Maze) || !options.symbols.is_empty();
    if !is_settled && !finds.as_ref().is_ok_and(allows_for_a_cat) && drawings::recognises(source) {
        finds = drawings::read(source, options);
    }
    finds.map(Reading::imported)
}

/// A picture that holds a saved file is still no file to save over.
fn read_label(label: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    let saved = saved::read(&Source::new(label), options)?;
    Ok(Reading::imported(saved.puzzles))
}

/// Whether the first puzzle is a chase, or says that it may be one.
fn allows_for_a_cat(finds: &Finds) -> bool {
    let is_of_a_cat = |remedy: &Remedy| matches!(remedy, Remedy::Jumps { .. } | Remedy::Rooms);
    match &finds[0] {
        Ok(found) if found.entry.puzzle.kind() == Kind::Chase => true,
        Ok(found) => found
            .notes
            .iter()
            .flat_map(|note| &note.remedy)
            .any(is_of_a_cat),
        Err(error) => error.remedy().iter().any(is_of_a_cat),
    }
}
