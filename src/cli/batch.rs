//! Answers every puzzle of some files, side by side and in order.

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::{Terminal, input};
use crate::control::{Cancelled, Control};
use crate::formats::{Found, ReadError};
use crate::puzzle::Complete;

/// Puzzles are solved side by side while their tables together stay within this.
const BATCH_BYTES: usize = 96 << 20;
const BATCH_PUZZLES: usize = 512;

type Slot = Result<Found, ReadError>;

/// `answer` gives the text to print for a puzzle.
pub fn answer_each(
    files: &[PathBuf],
    flags: &input::Flags,
    json: bool,
    terminal: &mut Terminal,
    answer: impl Fn(&Found, Complete, &Control) -> Result<Vec<u8>, Cancelled> + Sync,
) -> io::Result<()> {
    let text_or_message = |path: &Path, slot: &Slot, control: &Control| {
        let found = slot
            .as_ref()
            .map_err(|error| input::about_error(path, error))?;
        let complete = found
            .entry
            .puzzle
            .complete()
            .map_err(|incomplete| input::about_puzzle(path, found, incomplete))?;
        answer(found, complete, control).map_err(|cancelled| cancelled.to_string())
    };
    for path in files {
        let puzzles = input::read(path, flags).puzzles;
        let mut rest = &puzzles[..];
        while !rest.is_empty() {
            let batch;
            (batch, rest) = rest.split_at(batch_length(rest));
            let answers = terminal.with_progress("Solving", |control| match batch {
                [only] => vec![text_or_message(path, only, control)],
                _ => batch
                    .par_iter()
                    .map(|slot| text_or_message(path, slot, control))
                    .collect(),
            });
            let mut text = Vec::new();
            for (slot, answer) in batch.iter().zip(answers) {
                if let Ok(found) = slot {
                    input::warn(path, found, terminal);
                }
                match answer {
                    Ok(answer) => text.extend(answer),
                    Err(message) => {
                        terminal.print(std::mem::take(&mut text))?;
                        terminal.fail_puzzle(&message, json)?;
                    }
                }
            }
            terminal.print(text)?;
        }
    }
    Ok(())
}

fn batch_length(puzzles: &[Slot]) -> usize {
    let mut bytes = 0;
    let fits = |slot: &&Slot| {
        bytes += slot
            .as_ref()
            .map_or(0, |found| found.entry.puzzle.solving_bytes());
        bytes <= BATCH_BYTES
    };
    puzzles
        .iter()
        .take(BATCH_PUZZLES)
        .take_while(fits)
        .count()
        .max(1)
}

pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut text = Vec::with_capacity(1024);
    serde_json::to_writer(&mut text, value).expect("strings and numbers always serialise");
    text.push(b'\n');
    if text.is_ascii() && !text.contains(&0x7f) {
        return text;
    }
    // JSON may hold these raw, but a terminal would obey them.
    let escaped = |letter: char| {
        if letter != '\n' && crate::text::is_unsafe(letter) {
            format!("\\u{:04x}", u32::from(letter))
        } else {
            letter.into()
        }
    };
    String::from_utf8_lossy(&text)
        .chars()
        .map(escaped)
        .collect::<String>()
        .into_bytes()
}
