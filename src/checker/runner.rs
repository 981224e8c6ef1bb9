//! Asks a program about one puzzle after another.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

use super::built::Built;
use super::problems::{self, Problem};
use super::process::{Event, MOST_OUTPUT, Process};
use super::report::Outcome;
use super::submission::{CheckError, Program};
use crate::base::control::Control;
use crate::base::text;
use crate::games::Kind;
use crate::games::puzzle::Puzzle;

/// Loading may take this long, or as long as a puzzle if that is more.
const LOADING_TIME: Duration = Duration::from_secs(10);

/// Something that answers puzzles.
pub trait Solution {
    fn ask(&mut self, puzzle: &Puzzle, timeout: Duration) -> Result<Outcome, CheckError>;

    /// Makes it forget the puzzles so far.
    fn restart(&mut self);
}

pub struct Runner<'a> {
    way: Way<'a>,
    problem: &'static Problem,
    control: &'a Control,
}

enum Way<'a> {
    /// One process answers until it fails. It comes first, to end before its folder goes.
    Wrapped(Option<Process>, Box<Built>),
    Command(&'a [OsString]),
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, game: Kind, control: &'a Control) -> Result<Self, CheckError> {
        let way = match program {
            Program::File(path) => Way::Wrapped(None, Built::new(path, game, control)?.into()),
            Program::Command(words) => Way::Command(words),
        };
        Ok(Self {
            way,
            problem: problems::of(game),
            control,
        })
    }

    pub fn caveats(&self) -> Vec<&'static str> {
        match &self.way {
            Way::Wrapped(_, built) => built.caveats.clone(),
            Way::Command(_) => Vec::new(),
        }
    }
}

impl Solution for Runner<'_> {
    fn ask(&mut self, puzzle: &Puzzle, timeout: Duration) -> Result<Outcome, CheckError> {
        match &mut self.way {
            Way::Command(words) => ask_command(words, puzzle, timeout, self.control),
            Way::Wrapped(running, built) => {
                let mut process = running
                    .take()
                    .map_or_else(|| loaded(built, timeout, self.control), Ok)?;
                let ([first, second], rows) = (self.problem.arguments)(puzzle);
                process.send(&format!(
                    "{first} {second} {} {}\n",
                    rows.len(),
                    rows.join(" ")
                ));
                Ok(match process.wait(timeout, self.control)? {
                    Event::Marked(word) if let Some(answer) = truth(&word) => {
                        *running = Some(process);
                        Outcome::Answered(answer)
                    }
                    Event::Marked(word) if word == "signature" => {
                        return Err(built.wrong_signature());
                    }
                    event => failure(event, &built.in_own_terms(&process.printed()[1])),
                })
            }
        }
    }

    fn restart(&mut self) {
        if let Way::Wrapped(running, _) = &mut self.way {
            *running = None;
        }
    }
}

fn loaded(built: &Built, timeout: Duration, control: &Control) -> Result<Process, CheckError> {
    let mut process = built.start()?;
    match process.wait(timeout.max(LOADING_TIME), control)? {
        Event::Marked(_) => Ok(process),
        Event::Late => Err(CheckError::Broken(
            "finish loading",
            "Remove any code that runs, or reads input, outside the function.".into(),
        )),
        _ => {
            let said = built.in_own_terms(&process.printed()[1]);
            Err(CheckError::Broken(
                "load",
                [&[said.as_str()], &built.caveats[..]].concat().join("\n"),
            ))
        }
    }
}

fn ask_command(
    words: &[OsString],
    puzzle: &Puzzle,
    timeout: Duration,
    control: &Control,
) -> Result<Outcome, CheckError> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    let mut process = Process::start(command)
        .map_err(|error| CheckError::Setup(format!("it cannot be run: {error}")))?;
    process.send(&puzzle.setup().test_case().unwrap_or_default());
    process.close_input();
    let event = process.wait(timeout, control)?;
    let [output, errors] = process.printed();
    let last_line = output.lines().last().unwrap_or_default().trim();
    let errors = Vec::from_iter(errors.lines().map(text::one_line)).join("\n");
    Ok(match event {
        Event::Exited(status) if status.success() => truth(last_line).map_or_else(
            || failure(Event::Marked(last_line.into()), &errors),
            Outcome::Answered,
        ),
        event => failure(event, &errors),
    })
}

fn truth(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

fn failure(event: Event, errors: &str) -> Outcome {
    const LINES_SHOWN: usize = 16;
    let why = match event {
        Event::Late => return Outcome::TimedOut,
        Event::Flooded => {
            return Outcome::Crashed(format!("it printed more than {} MiB", MOST_OUTPUT >> 20));
        }
        Event::Marked(word) => format!(
            "its answer was \"{}\", not true, false, 1 or 0",
            text::excerpt(&word, 60)
        ),
        Event::Exited(status) if status.success() => "it ended without an answer".into(),
        Event::Exited(status) => format!("it ended with {status}"),
    };
    let lines: Vec<_> = errors
        .lines()
        .map(|line| text::shortened(line, 200))
        .collect();
    Outcome::Crashed(
        [&[why], &lines[lines.len().saturating_sub(LINES_SHOWN)..]]
            .concat()
            .join("\n"),
    )
}
