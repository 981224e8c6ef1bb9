//! Answers every puzzle of some files, side by side and in order.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use rayon::prelude::*;

use super::failure::Failure;
use super::{Terminal, input};
use crate::base::control::Control;
use crate::formats::{Found, ReadError};
use crate::games::setup::Complete;
use crate::solver::error::SolveError;

/// Puzzles are solved side by side while their tables together stay within this.
const BATCH_BYTES: usize = 96 << 20;
const BATCH_PUZZLES: usize = 256;

/// Each further thread needs memory of its own, which is worth getting only once the user is waiting.
const UNNOTICED_WAIT: Duration = Duration::from_millis(100);

type Slot = Result<Found, ReadError>;

#[derive(Args)]
pub struct Arguments {
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    /// Files in any notation; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: input::Flags,
}

/// The text to print for a puzzle, for programs if the flag is set.
type Answer = fn(&Found, Complete, bool, &Control) -> Result<Vec<u8>, SolveError>;

pub fn answer_each(
    arguments: &Arguments,
    answer: Answer,
    terminal: &mut Terminal,
) -> Result<(), Failure> {
    let text_or_message = |path: &Path, slot: &Slot, control: &Control| {
        let found = slot
            .as_ref()
            .map_err(|error| input::about_error(path, error))?;
        let complete = found.entry.puzzle.complete();
        let complete = complete.map_err(|lack| input::about_puzzle(path, found, lack))?;
        answer(found, complete, arguments.json, control)
            .map_err(|error| input::about_puzzle(path, found, error))
    };
    let (mut text, started) = (Vec::new(), Instant::now());
    for path in &arguments.files {
        let puzzles = input::read(path, &arguments.reading).puzzles;
        let mut rest = &puzzles[..];
        while !rest.is_empty() {
            let batch;
            (batch, rest) = rest.split_at(batch_length(rest));
            let answers = terminal.with_progress("Solving", |control| {
                let answer = |slot| text_or_message(path, slot, control);
                let mut answers: Vec<_> = batch
                    .iter()
                    .take_while(|_| batch.len() == 1 || started.elapsed() < UNNOTICED_WAIT)
                    .map(answer)
                    .collect();
                if let left @ [_, ..] = &batch[answers.len()..] {
                    answers.par_extend(left.par_iter().map(answer));
                }
                answers
            });

            for (slot, answer) in batch.iter().zip(answers) {
                if let Ok(found) = slot {
                    terminal.warn(path, found);
                }
                match answer {
                    Ok(answer) => text.extend(answer),
                    Err(message) => {
                        terminal.print(std::mem::take(&mut text))?;
                        terminal.fail_puzzle(&message, arguments.json)?;
                    }
                }
            }
            terminal.print(&text)?;
            text.clear();
        }
    }
    terminal.outcome()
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
