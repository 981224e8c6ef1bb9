//! Standard output for answers, and standard error for messages and progress.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::Failure;
use super::input;
use crate::base::control::Control;
use crate::base::text;
use crate::formats::Found;

#[derive(Default)]
pub struct Terminal {
    has_failed: bool,
}

impl Terminal {
    pub fn print(&self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(bytes.as_ref())?;
        out.flush()
    }

    /// A message may quote a file's name or its text, which must not be able to steer the terminal.
    pub fn remark(&self, message: impl Display) {
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(
            io::stderr(),
            "pounce: {}",
            text::one_line(&message.to_string())
        );
    }

    /// A line of another program's output.
    pub fn quote(&self, line: &str) {
        let _ = writeln!(io::stderr(), "{}", text::one_line(line));
    }

    /// A failure that does not stop the rest of the work.
    pub fn fail(&mut self, message: impl Display) {
        self.has_failed = true;
        self.remark(message);
    }

    /// A puzzle that got no answer. In JSON it keeps its line.
    pub fn fail_puzzle(&mut self, message: &str, json: bool) -> io::Result<()> {
        self.fail(message);
        if json {
            self.print(super::json::line(&serde_json::json!({ "error": message })))
        } else {
            Ok(())
        }
    }

    /// How a command ends that has gone on after any [failure](Self::fail).
    pub fn outcome(&self) -> Result<(), Failure> {
        if self.has_failed {
            Err(Failure::Reported)
        } else {
            Ok(())
        }
    }

    /// Does some work, and shows a bar if it takes long and a person is watching.
    pub fn with_progress<T>(&self, label: &'static str, work: impl FnOnce(&Control) -> T) -> T {
        const STEPS: f32 = 1000.0;
        let control = &Control::default();
        if !io::stderr().is_terminal() {
            return work(control);
        }
        let (working, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut bar = None;
                while finished.recv_timeout(Duration::from_millis(250))
                    == Err(RecvTimeoutError::Timeout)
                {
                    let style = || {
                        ProgressStyle::with_template("{msg} {bar:40} {percent}% {elapsed}")
                            .expect("a valid template")
                    };
                    let bar = bar.get_or_insert_with(|| {
                        ProgressBar::new(STEPS as u64)
                            .with_style(style())
                            .with_message(label)
                    });
                    bar.set_position((control.progress() * STEPS) as u64);
                }
                bar.inspect(ProgressBar::finish_and_clear);
            });
            let _hangs_up_when_done = working;
            work(control)
        })
    }
}

/// The first Ctrl+C does something to the work's control, and the second ends the program.
pub fn on_interrupt(control: &Control, stop: fn(&Control)) {
    const INTERRUPTED: i32 = 130;
    let (control, mut is_second) = (control.clone(), false);
    // If no handler can be set, Ctrl+C keeps its usual meaning.
    let _ = ctrlc::set_handler(move || {
        if std::mem::replace(&mut is_second, true) {
            std::process::exit(INTERRUPTED);
        }
        stop(&control);
    });
}

impl Terminal {
    /// Passes on what the reading of a puzzle left out.
    pub fn warn(&self, path: &Path, found: &Found) {
        for warning in input::warnings(found) {
            self.remark(input::about_puzzle(
                path,
                found,
                format_args!("warning: {warning}"),
            ));
        }
    }
}
