//! `pounce convert`.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use clap::error::ErrorKind;

use super::input;
use super::output::Output;
use super::terminal::Terminal;
use crate::base::{store, text};
use crate::export::booklet::{Key, LAYOUTS, Paper};
use crate::export::{self, Booklet, Format};
use crate::formats::saved;
use crate::pack::Credits;

#[derive(Args)]
#[command(
    override_usage = "pounce convert [OPTIONS] <IN>... --output <OUT>\n       pounce convert [OPTIONS] <IN>... <OUT>"
)]
#[command(
    after_help = "Examples:\n  pounce convert case.txt maze.png -o levels.ron\n  \
    pounce convert levels.ron --puzzle 2 --solution -o answer.svg\n  pounce convert levels.ron --paper letter -o booklet.pdf"
)]
pub struct Arguments {
    /// The files to read; - is standard input. Without --output, the last is the file to write
    #[arg(required = true, value_name = "IN")]
    files: Vec<PathBuf>,
    /// The file to write: .ron, .jsonl, .txt, .svg, .png, .gif, .pdf or .html
    #[arg(long, short, value_name = "OUT", value_parser = Output::parser())]
    output: Option<Output>,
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
    /// Mark each puzzle with a dot for each surprise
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
            difficulty,
            worksheet,
            lessons,
        } = *self;
        Booklet {
            paper,
            per_page,
            key,
            marks_difficulty: difficulty,
            is_worksheet: worksheet,
            has_lessons: lessons,
        }
    }
}

pub fn run(arguments: &Arguments, terminal: &mut Terminal) -> io::Result<()> {
    let (inputs, output) = match (&arguments.files[..], &arguments.output) {
        (inputs, Some(output)) => (inputs, Ok(output.clone())),
        ([inputs @ .., last], None) if !inputs.is_empty() => (
            inputs,
            Output::new(last.clone()).map(|output| Output {
                may_be_a_slip: true,
                ..output
            }),
        ),
        _ => (
            &[][..],
            Err("name a file to read, and one to write with --output"),
        ),
    };
    let output = &output
        .unwrap_or_else(|why| clap::Error::raw(ErrorKind::InvalidValue, format!("{why}\n")).exit());
    if !output.is_writable(terminal) {
        return Ok(());
    }
    let (mut slots, mut credits) = (Vec::new(), Credits::default());
    for path in inputs {
        let reading = input::read(path, &arguments.reading);
        credits.fill_from(&reading.credits);
        let lost_credits = credits.loss_of(&reading.credits);
        let is_all_kept = || {
            let is_whole_pack = reading.is_ron
                && reading.puzzles.iter().all(Result::is_ok)
                && arguments.puzzle.is_none();
            is_whole_pack
                && lost_credits.is_none()
                && output.format == Format::Ron
                && input::load(path).is_ok_and(|bytes| !saved::has_comments(&bytes))
        };
        if store::is_same_file(path, &output.path) && !is_all_kept() {
            let why = "it is also an input, and some of it would be lost, such as a puzzle or a comment; choose another name";
            output.refuse(why, terminal);
            return Ok(());
        } else if let [Err(error)] = &reading.puzzles[..]
            && output.path.exists()
            && arguments.puzzle.is_none()
        {
            terminal.fail(input::about_error(path, error));
            output.refuse(
                "an input could not be read, so the file is left as it is",
                terminal,
            );
            return Ok(());
        }
        reading
            .puzzles
            .iter()
            .flatten()
            .for_each(|found| input::warn(path, found, terminal));
        // What a flag replaces is not lost by accident.
        let unasked = Credits {
            title: if arguments.title.is_some() {
                String::new()
            } else {
                reading.credits.title
            },
            author: if arguments.author.is_some() {
                String::new()
            } else {
                reading.credits.author
            },
        };
        if let Some(words) = credits.loss_of(&unasked) {
            terminal.remark(input::about(
                path,
                format_args!(
                    "a pack has one title and one author, so this one is merged without {words}"
                ),
            ));
        }
        slots.extend(
            reading
                .puzzles
                .into_iter()
                .map(|found| found.map_err(|error| input::about_error(path, &error))),
        );
    }
    if let Some(number) = arguments.puzzle {
        if number.get() > slots.len() {
            let why = format!(
                "there is no puzzle {number} among {}",
                text::count(slots.len(), "puzzle", "puzzles")
            );
            output.refuse(why, terminal);
            return Ok(());
        }
        slots = vec![slots.swap_remove(number.get() - 1)];
    }
    let had_any = !slots.is_empty();
    let good = slots
        .into_iter()
        .filter_map(|slot| slot.map_err(|message| terminal.fail(message)).ok());
    let pack: Vec<_> = good.map(|found| found.entry).collect();
    if !(pack.is_empty() && had_any) {
        output.write(
            &pack,
            &export::Options {
                credits: Credits {
                    title: arguments.title.clone().unwrap_or(credits.title),
                    author: arguments.author.clone().unwrap_or(credits.author),
                },
                opening: Vec::new(),
                solution: arguments.solution,
                booklet: arguments.booklet.booklet(),
            },
            terminal,
        );
    }
    Ok(())
}
