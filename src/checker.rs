//! Checks somebody's own solution against Pounce's solvers, and finds the smallest puzzle that it gets wrong.
//!
//! [`check`] is the way in. `built` wraps the solution in the harness of its `language` and compiles it, and a
//! `runner` asks it about one puzzle after another. [`problems`] supplies the cases, and knows each problem's usual
//! mistakes. At the first wrong answer the `examiner` shrinks the puzzle and looks for the cause, and the
//! [`Report`] puts that into words.

mod built;
mod clock;
mod examiner;
mod guard;
mod language;
pub mod problems;
mod process;
mod report;
mod runner;
mod submission;
#[cfg(test)]
mod tests;
mod toolchain;

pub use built::source;
pub use language::Language;
pub use report::{Outcome, Report};
pub use submission::{CheckError, Program, Request};

use crate::base::control::Control;

/// Whatever it starts has ended by the time that it returns.
pub fn check(request: &Request, control: &Control) -> Result<Report, CheckError> {
    control.announce("Building the solution");
    let mut runner = runner::Runner::new(&request.program, request.game, control)?;
    let report = examiner::Examiner::new(&mut runner, request, control).run()?;
    let mut caveats = runner.caveats();
    let fails_at_once = report.total() == 1 && report.verdict() == "crashed";
    if fails_at_once && matches!(request.program, Program::Command(_)) {
        caveats.push(problems::of(request.game).input);
    }
    Ok(Report { caveats, ..report })
}
