//! The command line.
//!
//! [`main`] parses the arguments and runs one command, each of which has a file of its own. A command that fails
//! returns a [`Failure`], which decides the exit status.
//!
//! The commands read through [`input`], write files through [`output`] and print through the [`Terminal`]. Those that
//! answer every puzzle of a file do so through [`batch`], which solves several at a time and prints them in order.

mod ascii;
mod batch;
mod build;
mod check;
mod convert;
mod failure;
mod generate;
mod input;
mod inspect;
mod json;
mod map;
mod output;
mod rate;
mod solve;
mod terminal;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches, Parser, Subcommand};
use failure::Failure;
use terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  pounce                                  open the editor
  pounce levels.ron                       open a file in the editor
  pounce solve levels.ron                 who wins, with which moves, and how
  echo '{\"maxChoosableInteger\":10,\"desiredTotal\":11}' | pounce solve --json -
  pounce inspect levels.ron               is the solution unique, and is each part needed?
  pounce convert levels.ron -o set.pdf    print a pack, with an answer key
  pounce map walls level.txt              what each wall would change
  pounce generate chase --surprises 1-8 --count 10 --unique -o set.ron
  pounce check chase solution.py          find a puzzle that your solution gets wrong

Exit status: 0 done, whoever wins; 1 bad input or a request that could not be met; 2 bad usage.";

/// Paint a puzzle and see at once who wins: chases, mazes and number games.
#[derive(Parser)]
#[command(name = "pounce", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A file to open in the editor; - is standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: input::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Solve every puzzle in the files
    #[command(after_help = solve::HELP)]
    Solve(batch::Arguments),
    /// Count a board's solutions, and see which of its parts it needs
    #[command(after_help = inspect::HELP)]
    Inspect(batch::Arguments),
    /// Say how hard each puzzle is
    #[command(after_help = rate::HELP)]
    Rate(batch::Arguments),
    /// Write puzzles as .ron, .jsonl, .txt, .xsb, .svg, .png, .gif, .pdf or .html
    Convert(convert::Arguments),
    /// Show who would win after each small change to a board
    Map(map::Arguments),
    /// Search for new puzzles
    Generate(generate::Arguments),
    /// Change each level until its pinned line is the only way
    Build(build::Arguments),
    /// Test your own solution, and show the smallest puzzle that it gets wrong
    Check(check::Arguments),
}

/// The commands and their flags, as manual pages and shell completions are made from them.
pub fn command() -> clap::Command {
    <Arguments as clap::CommandFactory>::command()
}

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    let matches = command().get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let given = matches.subcommand().map_or(&matches, |(_, given)| given);
    let terminal = &mut Terminal::default();
    let done = match &arguments.command {
        Some(Command::Solve(arguments)) => batch::answer_each(arguments, solve::answer, terminal),
        Some(Command::Inspect(arguments)) => {
            batch::answer_each(arguments, inspect::answer, terminal)
        }
        Some(Command::Rate(arguments)) => batch::answer_each(arguments, rate::answer, terminal),
        Some(Command::Convert(arguments)) => convert::run(arguments, given, terminal),
        Some(Command::Map(arguments)) => map::run(arguments, terminal),
        Some(Command::Generate(arguments)) => generate::run(arguments, given, terminal),
        Some(Command::Build(arguments)) => build::run(arguments, terminal),
        Some(Command::Check(arguments)) => check::run(arguments, terminal),
        None => edit(&arguments, given),
    };
    done.map_or_else(|failure| report(failure, terminal), |()| ExitCode::SUCCESS)
}

fn report(failure: Failure, terminal: &Terminal) -> ExitCode {
    match failure {
        Failure::Usage(message) => {
            terminal.remark(message);
            return ExitCode::from(2);
        }
        // Whoever closed the pipe has read all they wanted.
        Failure::Printing(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Failure::Printing(error) => {
            terminal.remark(format_args!("cannot write the output: {error}"))
        }
        Failure::Refused(message) => terminal.remark(message),
        Failure::Reported => {}
    }
    ExitCode::FAILURE
}

fn edit(arguments: &Arguments, given: &ArgMatches) -> Result<(), Failure> {
    if arguments.file.is_none() {
        failure::refuse_flags(given, input::FLAGS, "an editor with no file to read")?;
    }
    open_editor(arguments).map_err(Failure::Refused)
}

#[cfg(feature = "gui")]
fn open_editor(arguments: &Arguments) -> Result<(), String> {
    crate::ui::run(arguments.file.clone(), arguments.reading.options()).map_err(|error| {
        format!("cannot open the editor: {error}. The commands need no window: see `pounce --help`")
    })
}

#[cfg(not(feature = "gui"))]
fn open_editor(_: &Arguments) -> Result<(), String> {
    Err("this build has no editor; build it with the feature `gui`, or see `pounce --help` for the commands".into())
}
