//! `pounce convert`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgMatches, Args};

use super::failure::{Failure, refuse_flags};
use super::input;
use super::output::{Force, Output};
use super::terminal::Terminal;
use crate::base::text;
use crate::export::booklet::{Key, LAYOUTS, Paper};
use crate::export::{self, Booklet, Format};
use crate::pack::Credits;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  pounce convert case.txt maze.png -o levels.ron\n  \
    pounce convert levels.ron --puzzle 2 --solution -o answer.svg\n  pounce convert levels.ron --paper letter -o booklet.pdf"
)]
pub struct Arguments {
    /// The files to read; - is standard input
    #[arg(required = true, value_name = "IN")]
    files: Vec<PathBuf>,
    /// The file to write: .ron, .jsonl, .txt, .xsb, .svg, .png, .gif, .pdf or .html
    #[arg(long, short, value_name = "OUT", value_parser = Output::parser())]
    output: Output,
    #[command(flatten)]
    force: Force,
    /// Write only the Nth puzzle, counted from 1
    #[arg(long, value_name = "N")]
    puzzle: Option<NonZeroUsize>,
    /// The pack's title [default: that of the first input that has one]
    #[arg(long)]
    title: Option<String>,
    /// The pack's author
    #[arg(long)]
    author: Option<String>,
    /// Draw the answer in an SVG or PNG
    #[arg(long)]
    solution: bool,
    #[command(flatten)]
    booklet: BookletFlags,
    #[command(flatten)]
    reading: input::Flags,
}

#[derive(Args)]
#[command(next_help_heading = "The booklet (.pdf)")]
struct BookletFlags {
    /// The page size
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// Puzzles a page: 1, 2, 4 or 6
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = per_page)]
    per_page: usize,
    /// With the answer key, without it, or the key alone
    #[arg(long, default_value = "with")]
    key: Key,
    /// The round of questions that a worksheet with no key holds
    #[arg(long, value_name = "N", default_value = "1")]
    round: NonZeroUsize,
    /// Mark each level with its difficulty, and any other puzzle with a dot for each surprise
    #[arg(long)]
    difficulty: bool,
    /// Add a line for a name, room for answers and numbered tracks
    #[arg(long)]
    worksheet: bool,
    /// Add the lessons as handouts
    #[arg(long)]
    lessons: bool,
}

fn per_page(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|count| LAYOUTS.iter().any(|(known, _)| known == count))
        .ok_or("expected 1, 2, 4 or 6")
}

impl BookletFlags {
    fn booklet(&self) -> Booklet {
        let Self {
            paper,
            per_page,
            key,
            round,
            difficulty,
            worksheet,
            lessons,
        } = *self;
        Booklet {
            paper,
            per_page,
            key,
            round: round.get(),
            marks_difficulty: difficulty,
            is_worksheet: worksheet,
            has_lessons: lessons,
        }
    }
}

impl Arguments {
    fn check_flags(&self, given: &ArgMatches) -> Result<(), Failure> {
        let format = self.output.format;
        let file = format!("a .{} file", format.extension());
        if format != Format::Pdf {
            let booklet = [
                "paper",
                "per-page",
                "key",
                "round",
                "difficulty",
                "worksheet",
                "lessons",
            ];
            refuse_flags(given, &booklet, &file)?;
        }
        if !matches!(format, Format::Svg | Format::Png) {
            refuse_flags(given, &["solution"], &file)?;
        }
        if !matches!(format, Format::Ron | Format::Pdf | Format::Html) {
            refuse_flags(given, &["title", "author"], &file)?;
        }
        if self.booklet.key == Key::Without {
            refuse_flags(
                given,
                &["lessons", "difficulty"],
                "--key without, since it would give answers away",
            )?;
        }
        if self.booklet.key != Key::Without || !self.booklet.worksheet {
            refuse_flags(given, &["round"], "anything but --worksheet --key without")?;
        }
        if self.booklet.key == Key::Only {
            refuse_flags(given, &["per-page", "difficulty"], "a key alone")?;
        }
        Ok(())
    }
}

pub fn run(
    arguments: &Arguments,
    given: &ArgMatches,
    terminal: &mut Terminal,
) -> Result<(), Failure> {
    let output = &arguments.output;
    arguments.check_flags(given)?;
    output.check(arguments.force)?;
    let (mut slots, mut credits) = (Vec::new(), Credits::default());
    for path in &arguments.files {
        let mut reading = input::read(path, &arguments.reading);

        for found in reading.puzzles.iter().flatten() {
            terminal.warn(path, found);
        }
        // What a flag replaces is not lost by accident.
        if let Some(title) = &arguments.title {
            reading.credits.title.clone_from(title);
        }
        if let Some(author) = &arguments.author {
            reading.credits.author.clone_from(author);
        }
        credits.fill_from(&reading.credits);
        if let Some(words) = credits.loss_of(&reading.credits) {
            let why = format!(
                "a pack has one title and one author, so this one is merged without {words}"
            );
            terminal.remark(input::about(path, why));
        }
        slots.extend(
            reading
                .puzzles
                .into_iter()
                .map(|found| found.map_err(|error| input::about_error(path, &error))),
        );
    }
    if output.is_in_use() && slots.iter().any(Result::is_err) {
        for message in slots.into_iter().filter_map(Result::err) {
            terminal.fail(message);
        }
        return Err(output.refusal("an input could not be read, so the file is left as it is"));
    }
    if let Some(number) = arguments.puzzle {
        if number.get() > slots.len() {
            let count = text::count(slots.len(), "puzzle", "puzzles");
            return Err(output.refusal(format!("there is no puzzle {number} among {count}")));
        }
        slots = vec![slots.swap_remove(number.get() - 1)];
    }
    let good = slots
        .into_iter()
        .filter_map(|slot| slot.map_err(|message| terminal.fail(message)).ok());
    let pack: Vec<_> = good.map(|found| found.entry).collect();
    if pack.is_empty() {
        terminal.outcome()?;
    }
    let options = export::Options {
        credits,
        opening: Vec::new(),
        solution: arguments.solution,
        booklet: arguments.booklet.booklet(),
    };
    output.write(&pack, &options, arguments.force, terminal)?;
    terminal.outcome()
}
