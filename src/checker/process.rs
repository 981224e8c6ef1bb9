//! A child process, with all that it starts. Dropping it ends them.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::clock::Clock;
use crate::base::control::{Cancelled, Control};

/// A line that starts with this is the harness's, and not the solution's.
pub const MARKER: &str = "@pounce-answer:";
/// More output than this, for one puzzle, is a flood.
pub const MOST_OUTPUT: usize = 64 << 20;
/// So much of the end of each stream is kept.
const KEPT_BYTES: usize = 16 << 10;

pub enum Event {
    /// What followed the marker.
    Marked(String),
    Exited(ExitStatus),
    Flooded,
    Late,
}

#[derive(Default)]
struct Printed {
    bytes: usize,
    /// Of standard output and standard error.
    tails: [VecDeque<u8>; 2],
}

pub struct Process {
    child: Box<dyn ChildWrapper>,
    #[cfg(unix)]
    guard: Option<super::guard::Guard>,
    marked: Receiver<String>,
    printed: Arc<Mutex<Printed>>,
}

fn lock(printed: &Mutex<Printed>) -> MutexGuard<'_, Printed> {
    printed.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            /// Without it, each child of the window opens a console.
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            command.wrap(process_wrap::std::CreationFlags(CREATE_NO_WINDOW));
            command.wrap(process_wrap::std::JobObject);
            super::guard::join_a_job();
        }
        let ((sender, marked), printed) = (mpsc::channel(), Arc::default());
        let mut process = Self {
            child: command.spawn()?,
            #[cfg(unix)]
            guard: None,
            marked,
            printed,
        };
        #[cfg(unix)]
        {
            process.guard = Some(super::guard::Guard::over_group(process.child.id())?);
        }
        let streams: [Option<Box<dyn Read + Send>>; 2] = [
            process.child.stdout().take().map(|out| Box::new(out) as _),
            process.child.stderr().take().map(|out| Box::new(out) as _),
        ];
        for (index, stream) in streams.into_iter().flatten().enumerate() {
            let (sender, printed) = (sender.clone(), Arc::clone(&process.printed));
            std::thread::Builder::new().spawn(move || drain(stream, index, &sender, &printed))?;
        }
        Ok(process)
    }

    /// The text must fit a pipe. A process that does not read it is found out by [`Self::wait`].
    pub fn send(&mut self, text: &str) {
        *lock(&self.printed) = Printed::default();
        if let Some(input) = self.child.stdin() {
            let _ = input.write_all(text.as_bytes());
        }
    }

    pub fn close_input(&mut self) {
        self.child.stdin().take();
    }

    pub fn wait(&mut self, timeout: Duration, control: &Control) -> Result<Event, Cancelled> {
        let mut clock = Clock::start(self.child.id(), timeout);
        let mut status = None::<(ExitStatus, Instant)>;
        loop {
            control.check()?;
            let has_hung_up = match self.marked.recv_timeout(Duration::from_millis(10)) {
                Ok(line) => return Ok(Event::Marked(line)),
                Err(error) => error == RecvTimeoutError::Disconnected,
            };
            // The wrapper would wait for all that it started too, and a compiler may leave a helper running.
            if status.is_none()
                && let Ok(Some(exit)) = self.child.inner_mut().try_wait()
            {
                // Its children may still hold the pipes open.
                let _ = self.child.start_kill();
                status = Some((exit, Instant::now()));
            }
            if lock(&self.printed).bytes > MOST_OUTPUT {
                return Ok(Event::Flooded);
            }
            match status {
                Some((exit, at)) if has_hung_up || at.elapsed() > Duration::from_millis(500) => {
                    return Ok(Event::Exited(exit));
                }
                None if clock.has_run_out() => return Ok(Event::Late),
                _ => {}
            }
            if has_hung_up {
                std::thread::sleep(Duration::from_micros(200));
            }
        }
    }

    /// The ends of standard output and standard error, since the latest text was sent.
    pub fn printed(&self) -> [String; 2] {
        lock(&self.printed).tails.each_mut().map(|tail| {
            String::from_utf8_lossy(tail.make_contiguous())
                .trim()
                .to_owned()
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if it has already gone.
        let _ = self.child.start_kill();
        let _ = self.child.wait();
    }
}

fn drain(stream: impl Read, index: usize, marked: &Sender<String>, printed: &Mutex<Printed>) {
    let (mut stream, mut line) = (BufReader::new(stream), Vec::new());
    while (&mut stream)
        .take(KEPT_BYTES as u64)
        .read_until(b'\n', &mut line)
        .is_ok_and(|length| length > 0)
    {
        if index == 0
            && let Some(rest) = line.strip_prefix(MARKER.as_bytes())
        {
            let _ = marked.send(String::from_utf8_lossy(rest).trim().to_owned());
        } else {
            let Printed { bytes, tails } = &mut *lock(printed);
            *bytes += line.len();
            tails[index].extend(&line);
            tails[index].drain(..tails[index].len().saturating_sub(KEPT_BYTES));
        }
        line.clear();
    }
}
