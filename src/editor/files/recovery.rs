//! A copy of unsaved work in the data folder, for the next start after a crash.
//!
//! Each window has a folder of its own, and holds the lock of a file in it for as long as it lives.
//! The system frees the lock however the process ends, so a lock that can be taken marks an orphan.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::disk::{self, Expected, Input, Opened, SaveError};
use crate::base::store;
use crate::editor::document::location::Location;
use crate::editor::document::{Document, Revision, Snapshot};
use crate::editor::jobs::pool::Lane;
use crate::editor::jobs::{Job, Jobs};
use crate::formats::ReadError;

const LOCK: &str = "lock";
const PACK: &str = "pack.ron";
const LOCATION: &str = "home.ron";
/// Edits within this many seconds of the first are written together.
const DELAY: f64 = 0.2;

/// A locked recovery folder.
pub struct RecoveryFolder {
    folder: PathBuf,
    _lock: File,
}

impl RecoveryFolder {
    fn lock(folder: PathBuf) -> io::Result<Self> {
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self {
            folder,
            _lock: lock,
        })
    }

    fn create(root: &Path) -> io::Result<Self> {
        let time = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos();
        let folder = root.join(format!("{time}-{}", std::process::id()));
        fs::create_dir_all(&folder)?;
        Self::lock(folder)
    }

    fn write(&self, pack: &Snapshot, location: &Location) -> Result<(), SaveError> {
        // The old copy must never pass for work on another file, so it has no place until it is replaced.
        if self.location() != *location {
            store::replace(&self.folder.join(LOCATION), b"")?;
        }
        disk::save(
            &self.folder.join(PACK),
            &pack.credits,
            &pack.entries(),
            Expected::Anything,
        )?;
        // A path that is not Unicode cannot be noted. The work then comes back untitled.
        Ok(store::replace(
            &self.folder.join(LOCATION),
            ron::to_string(location).unwrap_or_default().as_bytes(),
        )?)
    }

    pub fn location(&self) -> Location {
        fs::read_to_string(self.folder.join(LOCATION))
            .ok()
            .and_then(|text| ron::from_str(&text).ok())
            .unwrap_or_default()
    }

    pub fn read(&self) -> Result<Opened, ReadError> {
        Ok(Opened {
            location: self.location(),
            is_unsaved: true,
            ..Input::File(self.folder.join(PACK)).read(&Default::default())?
        })
    }

    pub fn discard(self) {
        // At worst the work is offered once more.
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// The work of the windows that died, the oldest first.
pub fn orphans(root: &Path) -> Vec<RecoveryFolder> {
    let mut folders: Vec<_> = fs::read_dir(root)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    folders.sort();
    folders
        .into_iter()
        .filter(|folder| folder.join(PACK).exists())
        .filter_map(|folder| RecoveryFolder::lock(folder).ok())
        .collect()
}

/// The folder comes back with the news of how the writing went.
type Written = (Option<RecoveryFolder>, Result<(), SaveError>);

/// Keeps this window's copy up to date, with one job at a time.
pub struct Recovery {
    jobs: Jobs,
    root: Option<PathBuf>,
    /// `None` while a job has it, and while there is no copy.
    folder: Option<RecoveryFolder>,
    /// An orphan's folder, which is taken over so that its work is never without a copy.
    adopted: Option<RecoveryFolder>,
    job: Option<Job<Written>>,
    /// What the latest job was given.
    kept: Option<Revision>,
    due: Option<f64>,
    has_warned: bool,
}

impl Recovery {
    pub fn new(jobs: Jobs) -> Self {
        Self {
            jobs,
            root: None,
            folder: None,
            adopted: None,
            job: None,
            kept: None,
            due: None,
            has_warned: false,
        }
    }

    pub fn keep_in(&mut self, root: PathBuf) {
        self.root = Some(root);
    }

    pub fn adopt(&mut self, orphan: RecoveryFolder) {
        self.adopted = Some(orphan);
    }

    pub fn is_up_to_date(&self, unsaved: Option<&Document>) -> bool {
        self.root.is_none()
            || self.job.is_none()
                && self.adopted.is_none()
                && self.kept == unsaved.map(Document::revision)
    }

    /// Returns the seconds until the next copy is due. It fails once each time that copies stop working.
    pub fn update(&mut self, unsaved: Option<&Document>, now: f64) -> Result<Option<f64>, String> {
        if let Some(end) = self.job.as_mut().and_then(Job::finish) {
            self.job = None;
            let written;
            (self.folder, written) = end?;
            let had_warned = std::mem::replace(&mut self.has_warned, written.is_err());
            if let (Err(fault), false) = (written, had_warned) {
                return Err(fault.to_string());
            }
        }
        if self.is_up_to_date(unsaved) {
            return Ok(None);
        }
        let Some(root) = self.root.clone() else {
            return Ok(None);
        };
        let due = *self.due.get_or_insert(now + DELAY);
        if self.job.is_some() || unsaved.is_some() && now < due {
            return Ok(self.job.is_none().then_some(due - now));
        }
        (self.kept, self.due) = (unsaved.map(Document::revision), None);
        let unsaved = unsaved.map(|document| (document.snapshot(), document.location().clone()));
        let mut folders: Vec<_> = self
            .folder
            .take()
            .into_iter()
            .chain(self.adopted.take())
            .collect();
        self.job = Some(self.jobs.start(Lane::Files, move |_| {
            let kept = folders.pop_if(|_| unsaved.is_some());
            folders.into_iter().for_each(RecoveryFolder::discard);
            let Some((pack, location)) = unsaved else {
                return Ok((None, Ok(())));
            };
            Ok(
                match kept.map_or_else(|| RecoveryFolder::create(&root), Ok) {
                    Ok(folder) => {
                        let written = folder.write(&pack, &location);
                        (Some(folder), written)
                    }
                    Err(error) => (None, Err(error.into())),
                },
            )
        }));
        Ok(None)
    }
}
