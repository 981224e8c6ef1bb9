//! Slow work that the user asked for, and what comes of it.

use std::path::PathBuf;

use super::document::location::Location;
use super::document::{DocumentId, EntryId, Items, Revision, Snapshot};
use super::files::disk::{Input, Opened, SaveError};
use super::files::recovery::RecoveryFolder;
use super::jobs::pool::Lane;
use super::jobs::{Job, Jobs};
use super::messages::ReadMode;
use crate::base::control::Control;
use crate::export::ExportError;
use crate::formats::{ReadError, test_case};
use crate::pack::Entry;
use crate::solver::error::SolveError;

/// What a task found. Each that changes a pack names it, or a revision within it, as the editor has
/// moved on since the task began.
pub enum Outcome {
    Read {
        input: Input,
        mode: ReadMode,
        result: Result<Opened, ReadError>,
    },
    Saved {
        document: DocumentId,
        snapshot: Snapshot,
        path: PathBuf,
        result: Result<Location, SaveError>,
    },
    Exported {
        name: String,
        result: Result<Option<String>, ExportError>,
    },
    Copied(test_case::Text, Vec<Entry>),
    Edited {
        id: EntryId,
        revision: Revision,
        entry: Box<Entry>,
        remark: Option<String>,
    },
    /// The items of one revision of the pack, from easy to hard.
    Sorted(Revision, Items),
    Orphans(Vec<RecoveryFolder>),
    Recovered(RecoveryFolder, Result<Opened, ReadError>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TaskKind {
    /// These end in order, so that dropped files arrive as they were given.
    Read,
    /// Never abandoned half way.
    Save,
    Export {
        bytes: usize,
    },
    /// Work that solves puzzles, with the most memory that this takes.
    Solve {
        bytes: usize,
    },
    Other,
}

pub struct Task {
    pub label: String,
    kind: TaskKind,
    job: Job<Outcome>,
}

impl Task {
    pub fn progress(&self) -> Option<f32> {
        self.job.progress()
    }

    pub fn can_cancel(&self) -> bool {
        self.kind != TaskKind::Save
    }

    fn is_export(&self) -> bool {
        matches!(self.kind, TaskKind::Export { .. })
    }
}

pub struct Tasks {
    jobs: Jobs,
    running: Vec<Task>,
}

impl Tasks {
    pub fn new(jobs: Jobs) -> Self {
        Self {
            jobs,
            running: Vec::new(),
        }
    }

    pub fn start(
        &mut self,
        kind: TaskKind,
        label: String,
        work: impl FnOnce(&Control) -> Result<Outcome, SolveError> + Send + 'static,
    ) {
        let needs = match kind {
            TaskKind::Save => Lane::Files.into(),
            TaskKind::Export { bytes } | TaskKind::Solve { bytes } => {
                Lane::Background.needing(bytes)
            }
            TaskKind::Read | TaskKind::Other => Lane::Foreground.into(),
        };
        self.running.push(Task {
            label,
            kind,
            job: self.jobs.start(needs, work),
        });
    }

    /// The one that the user is told of.
    pub fn latest(&self) -> Option<&Task> {
        self.running.last()
    }

    pub fn cancel_latest(&mut self) {
        self.running.pop_if(|task| task.can_cancel());
    }

    pub fn cancel_exports(&mut self) {
        self.running.retain(|task| !task.is_export());
    }

    pub fn is_saving(&self) -> bool {
        self.running.iter().any(|task| task.kind == TaskKind::Save)
    }

    pub fn is_exporting(&self) -> bool {
        self.running.iter().any(Task::is_export)
    }

    /// The label of a task that has ended, and its outcome or the message of its panic.
    pub fn take_finished(&mut self) -> Option<(String, Result<Outcome, String>)> {
        let first_read = self
            .running
            .iter()
            .position(|task| task.kind == TaskKind::Read);
        let (index, end) = (self.running.iter_mut().enumerate())
            .filter(|(index, task)| task.kind != TaskKind::Read || Some(*index) == first_read)
            .find_map(|(index, task)| Some((index, task.job.finish()?)))?;
        Some((self.running.remove(index).label, end))
    }
}
