//! `pounce convert`.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::error::ErrorKind;
use clap::{Args, ValueEnum};

use super::{Terminal, input};
use crate::export::{self, Format, Paper};
use crate::formats::store;
use crate::puzzle::Entry;
use crate::text;

#[derive(Args)]
#[command(override_usage = "pounce convert [OPTIONS] <IN>... <OUT>")]
#[command(after_help = "Examples:\n  pounce convert case.txt maze.png levels.ron\n  \
    pounce convert levels.ron --puzzle 2 --solution answer.svg\n  pounce convert levels.ron --paper letter booklet.pdf")]
pub struct Arguments {
    /// The files to read (- is standard input), and last the file to write: .ron, .jsonl, .txt, .svg,
    /// .png, .gif or .pdf
    // One list, as clap allows no flag between a list and the argument after it.
    #[arg(required = true, value_name = "IN... OUT")]
    files: Vec<PathBuf>,
    /// Write only the Nth puzzle, counted from 1
    #[arg(long, value_name = "N")]
    puzzle: Option<NonZeroUsize>,
    /// Draw the answer in an SVG or PNG
    #[arg(long)]
    solution: bool,
    /// The page size of a PDF
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    #[command(flatten)]
    reading: input::Flags,
}

impl ValueEnum for Paper {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::A4, Self::Letter]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(if *self == Self::A4 { "a4" } else { "letter" }))
    }
}

/// A file to write, whose extension names a format.
#[derive(Clone)]
pub struct Output {
    pub path: PathBuf,
    pub format: Format,
}

impl Output {
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        let format =
            Format::of(&path).ok_or("the output's name must end in .ron, .jsonl, .txt, .svg, .png, .gif or .pdf")?;
        Ok(Self { path, format })
    }

    /// Returns whether the file was written.
    pub fn write(&self, pack: &[Entry], options: export::Options, terminal: &mut Terminal) -> bool {
        let pack = Vec::from_iter(pack);
        let written = terminal
            .with_progress("Writing", |control| export::write(&pack, self.format, options, &self.path, control));
        match &written {
            Ok(remark) => remark.iter().for_each(|remark| terminal.remark(input::about(&self.path, remark))),
            Err(error) => terminal.fail(input::about(&self.path, format_args!("not written: {error}"))),
        }
        written.is_ok()
    }
}

pub fn run(arguments: &Arguments, terminal: &mut Terminal) -> io::Result<()> {
    let (inputs, output) = match &arguments.files[..] {
        [inputs @ .., output] if !inputs.is_empty() => (inputs, Output::new(output.clone())),
        _ => (&[][..], Err("name a file to read, and then one to write")),
    };
    let output = &output.unwrap_or_else(|why| clap::Error::raw(ErrorKind::InvalidValue, format!("{why}\n")).exit());
    let refuse = |terminal: &mut Terminal, path: &Path, why: &str| {
        terminal.fail(input::about(path, format_args!("not written: {why}")))
    };
    let mut slots = Vec::new();
    for path in inputs {
        let reading = input::read(path, &arguments.reading);
        let is_whole_pack = reading.is_ron && reading.puzzles.iter().all(Result::is_ok) && arguments.puzzle.is_none();
        if store::is_same_file(path, &output.path) && !(is_whole_pack && output.format == Format::Ron) {
            refuse(terminal, path, "it is also an input, and some of it would be lost; choose another name");
            return Ok(());
        }
        slots.extend(reading.puzzles.into_iter().map(|found| found.map_err(|error| input::about(path, error))));
    }
    if let Some(number) = arguments.puzzle {
        if number.get() > slots.len() {
            let why = format!("there is no puzzle {number} among {}", text::count(slots.len(), "puzzle", "puzzles"));
            refuse(terminal, &output.path, &why);
            return Ok(());
        }
        slots = vec![slots.swap_remove(number.get() - 1)];
    }
    let had_any = !slots.is_empty();
    let good = slots.into_iter().filter_map(|slot| slot.map_err(|message| terminal.fail(message)).ok());
    let pack: Vec<_> = good.map(|found| found.entry).collect();
    if !(pack.is_empty() && had_any) {
        output.write(&pack, export::Options { solution: arguments.solution, paper: arguments.paper }, terminal);
    }
    Ok(())
}
