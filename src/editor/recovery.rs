//! A copy of unsaved work in the data folder, for the next start after a crash.
//!
//! Each window has a folder of its own, and holds the lock of a file in it for as long as it lives.
//! The system frees the lock however the process ends, so a lock that can be taken marks an orphan.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use super::disk::{self, Input, Location, Pack};
use super::document::Items;
use crate::formats::{ReadError, store};

const LOCK: &str = "lock";
const PACK: &str = "pack.ron";
const HOME: &str = "home.ron";
/// Edits within this long of the first are written together.
const DELAY: Duration = Duration::from_millis(700);

/// A locked recovery folder.
pub struct RecoveryFolder {
    folder: PathBuf,
    _lock: File,
}

impl RecoveryFolder {
    fn lock(folder: PathBuf) -> io::Result<Self> {
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, _lock: lock })
    }

    fn create(root: &Path) -> io::Result<Self> {
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let folder = root.join(format!("{time}-{}", std::process::id()));
        fs::create_dir_all(&folder)?;
        Self::lock(folder)
    }

    fn write(&self, items: &Items, location: &Location) -> io::Result<()> {
        // A path that is not Unicode cannot be noted. The work then comes back untitled.
        store::replace(&self.folder.join(HOME), ron::to_string(location).unwrap_or_default().as_bytes())?;
        disk::save(&self.folder.join(PACK), items).map(drop)
    }

    pub fn location(&self) -> Location {
        fs::read_to_string(self.folder.join(HOME)).ok().and_then(|text| ron::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn read(&self) -> Result<Pack, ReadError> {
        Ok(Pack {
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
    let mut folders: Vec<_> = fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    folders.sort();
    folders
        .into_iter()
        .filter(|folder| folder.join(PACK).exists())
        .filter_map(|folder| RecoveryFolder::lock(folder).ok())
        .collect()
}

type Unsaved = Option<(Items, Location)>;

enum Order {
    Keep(Unsaved),
    /// Take an orphan's folder over, so that its work is never without a copy.
    Adopt(RecoveryFolder),
}

/// Keeps this window's copy up to date, on a thread of its own.
pub struct Recovery {
    orders: Option<Sender<Order>>,
    faults: Receiver<io::Error>,
    writer: Option<JoinHandle<()>>,
    kept: Unsaved,
}

impl Recovery {
    pub fn start(root: PathBuf) -> Self {
        let ((orders, inbox), (report, faults)) = (mpsc::channel(), mpsc::channel());
        let writer = std::thread::spawn(move || follow(&inbox, &root, report));
        Self { orders: Some(orders), faults, writer: Some(writer), kept: None }
    }

    /// Says what is unsaved now. It fails once if the copy cannot be written.
    pub fn keep(&mut self, unsaved: Option<(&Items, &Location)>) -> io::Result<()> {
        if unsaved != self.kept.as_ref().map(|(items, location)| (items, location)) {
            self.kept = unsaved.map(|(items, location)| (items.clone(), location.clone()));
            self.order(Order::Keep(self.kept.clone()));
        }
        self.faults.try_recv().map_or(Ok(()), Err)
    }

    pub fn adopt(&self, orphan: RecoveryFolder) {
        self.order(Order::Adopt(orphan));
    }

    fn order(&self, order: Order) {
        self.orders.as_ref().map(|orders| orders.send(order));
    }
}

impl Drop for Recovery {
    /// Waits for the last order to be carried out.
    fn drop(&mut self) {
        self.orders = None;
        self.writer.take().map(JoinHandle::join);
    }
}

fn follow(inbox: &Receiver<Order>, root: &Path, report: Sender<io::Error>) {
    let (mut copy, mut report) = (None::<RecoveryFolder>, Some(report));
    while let Ok(first) = inbox.recv() {
        let deadline = Instant::now() + DELAY;
        let more = std::iter::from_fn(|| inbox.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok());
        let mut latest = None;
        for order in [first].into_iter().chain(more) {
            match order {
                Order::Keep(unsaved) => latest = Some(unsaved),
                Order::Adopt(orphan) => {
                    latest = None;
                    copy.replace(orphan).into_iter().for_each(RecoveryFolder::discard);
                }
            }
        }
        match latest {
            Some(Some((items, location))) => {
                let own = copy.take().map_or_else(|| RecoveryFolder::create(root), Ok);
                if let Err(fault) = own.and_then(|own| copy.insert(own).write(&items, &location)) {
                    report.take().map(|report| report.send(fault));
                }
            }
            Some(None) => copy.take().into_iter().for_each(RecoveryFolder::discard),
            None => {}
        }
    }
}
