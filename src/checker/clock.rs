//! Says when a process has had its time. On a busy machine, the time that it spends waiting for a core is not its own.

use std::time::{Duration, Instant};

/// A process that uses no processor for so long is waiting for something else.
const IDLE: Duration = Duration::from_millis(500);
/// However busy the machine, a process gets no more than so many timeouts.
const MOST_TIMEOUTS: u32 = 10;

pub struct Clock {
    process: u32,
    timeout: Duration,
    started: Instant,
    /// The processor time at the start.
    before: Option<Duration>,
    /// The processor time as last seen, and since when it has been so.
    latest: (Option<Duration>, Instant),
}

impl Clock {
    pub fn start(process: u32, timeout: Duration) -> Self {
        let (started, before) = (Instant::now(), processor_time(process));
        Self {
            process,
            timeout,
            started,
            before,
            latest: (before, started),
        }
    }

    pub fn has_run_out(&mut self) -> bool {
        let now = processor_time(self.process);
        if now != self.latest.0 {
            self.latest = (now, Instant::now());
        }
        let used = now
            .zip(self.before)
            .map(|(now, before)| now.saturating_sub(before));
        is_late(
            self.timeout,
            self.started.elapsed(),
            used,
            self.latest.1.elapsed(),
        )
    }
}

fn is_late(timeout: Duration, passed: Duration, used: Option<Duration>, idle: Duration) -> bool {
    passed > timeout
        && (used.is_none_or(|used| used > timeout)
            || idle > IDLE
            || passed > timeout.saturating_mul(MOST_TIMEOUTS))
}

/// Of all its threads. Only Linux gives it, in hundredths of a second.
fn processor_time(process: u32) -> Option<Duration> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: Option<u64> = user_and_system.map(|ticks| ticks.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(10 * ticks?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_waiting_for_a_core_is_forgiven() {
        let seconds = Duration::from_secs;
        let late = |passed, used: Option<u64>, idle| {
            is_late(
                seconds(10),
                seconds(passed),
                used.map(seconds),
                seconds(idle),
            )
        };
        assert!(!late(30, Some(9), 0) && !late(9, Some(18), 0));
        assert!(
            late(30, Some(11), 0)
                && late(11, Some(0), 11)
                && late(11, None, 0)
                && late(101, Some(9), 0)
        );
    }
}
