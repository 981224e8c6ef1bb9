//! What a check starts must not outlive Pounce, however Pounce ends.

#[cfg(unix)]
use std::{ffi::OsStr, io};

/// Does something if Pounce ends while this exists.
///
/// It is a shell that waits on a pipe, which the system closes when Pounce has gone. A signal handler could not answer
/// `SIGKILL` or a crash.
#[cfg(unix)]
pub struct Guard(std::process::Child);

#[cfg(unix)]
impl Guard {
    pub fn over_group(leader: u32) -> io::Result<Self> {
        Self::start(r#"kill -s KILL -- "-$0""#, leader.to_string().as_ref())
    }

    /// It waits a moment, for whatever still writes there to be ended.
    pub fn over_folder(path: &OsStr) -> io::Result<Self> {
        Self::start(r#"sleep 1; rm -rf -- "$0""#, path)
    }

    fn start(script: &str, argument: &OsStr) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::{Command, Stdio};

        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", &format!("read -r _; {script}")])
            .arg(argument);
        // In a group of its own, Ctrl+C does not reach it.
        shell
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        shell.spawn().map(Self)
    }
}

#[cfg(unix)]
impl Drop for Guard {
    fn drop(&mut self) {
        // These fail only if it has already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Windows ends the processes of a job when its last handle closes, and Pounce holds that until it has gone. What it
/// starts from now on is in the job.
#[cfg(windows)]
pub fn join_a_job() {
    static JOB: std::sync::OnceLock<Option<win32job::Job>> = std::sync::OnceLock::new();
    JOB.get_or_init(|| {
        let job = win32job::Job::create_with_limit_info(
            win32job::ExtendedLimitInfo::new().limit_kill_on_job_close(),
        )
        .ok()?;
        job.assign_current_process().ok().map(|()| job)
    });
}
