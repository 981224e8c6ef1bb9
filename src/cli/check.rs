//! `pounce check`.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde::Serialize;
use serde_json::Value;

use super::failure::Failure;
use super::generate::seconds;
use super::json::{self, Play};
use super::output::{Force, Output};
use super::{Terminal, ascii, input, terminal};
use crate::base::control::Control;
use crate::checker::problems::{self, Family};
use crate::checker::{CheckError, Language, Outcome, Program, Report, Request, check};
use crate::games::Kind;
use crate::pack::Entry;

#[derive(Args)]
#[command(
    after_help = "A FILE has canMouseWin, canIWin or canReachCheese, as it is typed on LeetCode. A COMMAND gets a \
    test case on standard input, and prints true or false on its last line.\n\n\
    Examples:\n  pounce check chase solution.py\n  pounce check maze -- ./my-solver"
)]
pub struct Arguments {
    /// The game that it solves
    #[arg(value_parser = input::game())]
    game: Kind,
    /// A solution: .py, .cpp, .c, .java, .js, .ts, .go or .rs
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// Write an empty solution to FILE, to start from
    #[arg(long, requires = "file", conflicts_with_all = ["json", "seed", "seconds", "timeout", "output", "command"])]
    empty: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Chooses the random cases
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How long to search
    #[arg(long, default_value = "20", value_parser = seconds)]
    seconds: Duration,
    /// The seconds that one puzzle may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Write a failing puzzle to this file, in any format of `pounce convert`
    #[arg(long, short, value_name = "OUT", value_parser = Output::parser())]
    output: Option<Output>,
    #[command(flatten)]
    force: Force,
    /// A program to run once for each puzzle
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<(), Failure> {
    if arguments.empty
        && let Some(path) = &arguments.file
    {
        return write_empty(path, arguments.game)
            .map_err(|why| Failure::Refused(input::about(path, why)));
    }
    if let Some(output) = &arguments.output {
        output.check(arguments.force)?;
    }
    let program = arguments.file.clone().map_or_else(
        || Program::Command(arguments.command.clone()),
        Program::File,
    );
    let request = Request {
        game: arguments.game,
        program,
        seed: arguments.seed,
        time: arguments.seconds,
        timeout: arguments.timeout,
    };
    let checked = terminal.with_progress("Checking", |control| {
        terminal::on_interrupt(control, Control::cancel);
        check(&request, control)
    });
    let report = match checked {
        Ok(report) => report,
        Err(error) => return refuse(arguments, &error, terminal),
    };
    terminal.print(if arguments.json {
        for_programs(&report, arguments.game)
    } else {
        for_people(&report).into_bytes()
    })?;
    let Some(failure) = &report.failure else {
        return Ok(());
    };
    if let Some(output) = &arguments.output {
        let entry = Entry {
            notes: report.diagnosis().join("\n"),
            ..failure.entry()
        };
        output.write(&[entry], &Default::default(), arguments.force, terminal)?;
    }
    Err(Failure::Reported)
}

/// It replaces no file.
fn write_empty(path: &Path, game: Kind) -> Result<(), String> {
    let source = Language::of(path)?.empty(game);
    File::create_new(path)
        .and_then(|mut file| file.write_all(source.as_bytes()))
        .map_err(|error| format!("not written: {error}"))
}

fn refuse(
    arguments: &Arguments,
    error: &CheckError,
    terminal: &mut Terminal,
) -> Result<(), Failure> {
    let name = arguments
        .file
        .as_deref()
        .unwrap_or_else(|| Path::new(&arguments.command[0]));
    let message = match error {
        CheckError::Cancelled(_) => input::about(
            name,
            "the check was interrupted, and the solution has been ended",
        ),
        _ => input::about(name, error),
    };
    terminal.remark(&message);
    error.output().lines().for_each(|line| terminal.quote(line));
    if arguments.json {
        let error = format!("{message}\n{}", error.output());
        terminal.print(json::line(
            &serde_json::json!({ "error": error.trim_end() }),
        ))?;
    }
    Err(Failure::Reported)
}

fn for_people(report: &Report) -> String {
    let mut parts = vec![report.diagnosis().join("\n")];
    if let Some(failure) = &report.failure {
        let (setup, drawing) = (failure.puzzle.setup(), ascii::puzzle(&failure.puzzle, None));
        let drawing = format!("{drawing}\n{}", setup.caption());
        parts.push(drawing.trim_start_matches('\n').into());
        let test_case = setup.test_case().unwrap_or_default();
        parts.push(format!("As a test case:\n{}", test_case.trim_end()));
        parts.extend(failure.oversight.iter().map(|line| line.text.clone()));
    }
    parts.join("\n\n") + "\n"
}

#[derive(Serialize)]
struct Summary {
    verdict: &'static str,
    tried: usize,
    #[serde(flatten)]
    failure: Option<Details>,
    kinds: serde_json::Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    caveats: Vec<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Details {
    puzzle: Value,
    expected: bool,
    got: Option<bool>,
    message: String,
    smallest: bool,
    state_kept: bool,
    mistake: Option<String>,
    line: Vec<Play>,
}

fn for_programs(report: &Report, game: Kind) -> Vec<u8> {
    let failure = report.failure.as_ref().map(|failure| Details {
        puzzle: (problems::of(game).json)(&failure.puzzle),
        expected: failure.expected,
        got: if let Outcome::Answered(got) = failure.outcome {
            Some(got)
        } else {
            None
        },
        message: {
            let mut paragraphs = report.diagnosis();
            paragraphs.extend(failure.oversight.iter().map(|line| line.text.clone()));
            paragraphs.join("\n")
        },
        smallest: failure.is_smallest,
        state_kept: failure
            .earlier
            .as_ref()
            .is_some_and(|earlier| !earlier.is_empty()),
        mistake: failure.mistake.clone(),
        line: failure
            .oversight
            .iter()
            .flat_map(|oversight| &oversight.line)
            .map(|&play| play.into())
            .collect(),
    });
    let kinds = Family::ALL
        .into_iter()
        .zip(report.tried)
        .map(|(family, count)| (family.key().into(), count.into()))
        .collect();
    json::line(&Summary {
        verdict: report.verdict(),
        tried: report.total(),
        failure,
        kinds,
        caveats: report.caveats.clone(),
    })
}
