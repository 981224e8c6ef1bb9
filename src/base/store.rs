//! Writing a file so that a failure leaves the old one whole, and a success leaves it the same file
//! to its owner: with its links, its group, its permissions and its access lists.
//!
//! A new file is swapped in for the old. Where that is not allowed, or the new one could not be
//! made the same, the old one is written in place.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Another Pounce lets its lock go within this. One that is held longer is some other program's,
/// and says nothing about this file.
const LOCK_WAIT: Duration = Duration::from_secs(2);

/// Replaces the file at `path`, or the file that a link there points to.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Claim::new(path)?.replace(bytes)
}

/// Fails as [`replace`] would, if that can be told before there is anything to write.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let target = behind_links(path)?;
    if open_old(&target)?.is_none() {
        tempfile::tempfile_in(folder_of(&target))?;
    }
    Ok(())
}

/// The right to write a file. While it is held no other Pounce writes there, so what is read from
/// the file is still true when it is replaced.
pub struct Claim {
    target: PathBuf,
    _lock: Option<File>,
}

impl Claim {
    pub fn new(path: &Path) -> io::Result<Self> {
        #[cfg(test)]
        tests::BEFORE_CLAIM
            .take()
            .into_iter()
            .for_each(|hook| hook());
        let target = behind_links(path)?;
        // A replaced file is a new one, so the lock is on something that stays. Some file systems have no locks.
        let lock = if cfg!(unix) {
            File::open(folder_of(&target))
        } else {
            File::create(std::env::temp_dir().join("pounce-writing.lock"))
        };
        Ok(Self {
            target,
            _lock: lock.ok().filter(is_locked_soon),
        })
    }

    pub fn replace(self, bytes: &[u8]) -> io::Result<()> {
        match self.swap_in(|file| file.write_all(bytes)) {
            Err(error) if forbids_swapping(&error) => match open_old(&self.target)? {
                Some(old) => overwrite(old, bytes),
                None => overwrite(File::create_new(&self.target)?, bytes)
                    .inspect_err(|_| drop(fs::remove_file(&self.target))),
            },
            swapped => swapped,
        }
    }

    /// If anything fails, the new file is removed as it is dropped.
    fn swap_in(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let folder = folder_of(&self.target);
        let mut new = tempfile::Builder::new()
            .prefix(".pounce-")
            .make_in(folder, |path| File::create_new(path))?;
        // Both files are closed before the rename, which Windows may refuse for an open one.
        if let Some(old) = open_old(&self.target)? {
            make_alike(new.as_file(), &old)?;
        }
        write(new.as_file_mut())?;
        sync(new.as_file())?;
        let mut new = new.into_temp_path();
        // Not tempfile's `persist`, which fails on Windows for a path of 260 characters.
        fs::rename(&new, &self.target)?;
        new.disable_cleanup(true);
        // This makes the rename last. Windows cannot open a folder so, and the file is in place either way.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn forbids_swapping(error: &io::Error) -> bool {
    // On Windows, another program has the file open.
    const SHARING_VIOLATION: i32 = 32;
    // A file that is mounted by itself, as in a container, is busy, and its folder may be read-only.
    let may_be_mounted = matches!(
        error.kind(),
        ErrorKind::ResourceBusy | ErrorKind::ReadOnlyFilesystem
    );
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied | ErrorKind::InvalidFilename
    ) || may_be_mounted
        || is_unsupported(error)
        || cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION)
}

fn is_unsupported(error: &io::Error) -> bool {
    // What a Mac's SMB share answers. Rust has no kind for it.
    const ENOTSUP: i32 = 45;
    matches!(
        error.kind(),
        ErrorKind::Unsupported | ErrorKind::InvalidInput
    ) || cfg!(target_os = "macos") && error.raw_os_error() == Some(ENOTSUP)
}

/// Waits until the bytes are on the disk, where the file system can say so.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => Ok(()),
        synced => synced,
    }
}

fn is_locked_soon(lock: &File) -> bool {
    let started = Instant::now();
    loop {
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) if started.elapsed() < LOCK_WAIT => {
                std::thread::sleep(Duration::from_millis(10))
            }
            locked => return locked.is_ok(),
        }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Opening for writing fails if the file is read-only. A rename would replace it all the same.
fn open_old(target: &Path) -> io::Result<Option<File>> {
    match target.metadata() {
        Ok(old) if !old.is_file() => Err(io::Error::other("that is not a regular file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "the file is read-only",
        )),
        Ok(_) => File::options().write(true).open(target).map(Some),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Only what differs is set, since a mount that gives every file one mode may refuse any change.
#[cfg(unix)]
fn make_alike(new: &File, old: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let wanted = old.metadata()?;
    let given = new.metadata()?;
    if wanted.nlink() > 1 {
        return Err(ErrorKind::Unsupported.into());
    }
    if (given.uid(), given.gid()) != (wanted.uid(), wanted.gid()) {
        fchown(new, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    // Access lists are among these. The new file may have inherited one that the old file lacks.
    for name in [old, new]
        .into_iter()
        .flat_map(FileExt::list_xattr)
        .flatten()
    {
        match old.get_xattr(&name)? {
            same if same == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    if new.metadata()?.mode() != wanted.mode() {
        new.set_permissions(wanted.permissions())?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn make_alike(new: &File, old: &File) -> io::Result<()> {
    new.set_permissions(old.metadata()?.permissions())
}

/// Writes in place. The part that needs new room goes first, so that a full disk harms nothing.
fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    let old_length = file.metadata()?.len();
    let (head, tail) = bytes.split_at(bytes.len().min(old_length as usize));
    file.seek(io::SeekFrom::End(0))?;
    file.write_all(tail)
        .and_then(|()| sync(&file))
        .inspect_err(|_| drop(file.set_len(old_length)))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    sync(&file)
}

/// Where a chain of symbolic links ends, even if no file is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const LONGEST_CHAIN: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..LONGEST_CHAIN {
        let Ok(target) = path.read_link() else {
            return Ok(path);
        };
        path.set_file_name(target);
    }
    Err(io::Error::other("the symbolic links go in a circle"))
}

/// Whether two paths name one existing file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize()
        .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

#[cfg(test)]
pub mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local! {
        /// Runs once, at the last moment at which another program could write a file unhindered.
        pub static BEFORE_CLAIM: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
    }

    #[test]
    fn a_name_as_long_as_names_get_is_saved_and_nothing_else_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a".repeat(250) + ".ron");

        for text in ["first", "second"] {
            replace(&path, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn hard_links_permissions_and_the_group_stay() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["pack.ron", "link.ron"].map(|name| folder.path().join(name));
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root may give a file to any group.
        let group =
            chown(&path, None, Some(1234)).map_or(path.metadata().unwrap().gid(), |()| 1234);
        replace(&path, b"swapped").unwrap();
        assert_eq!(
            (
                path.metadata().unwrap().mode() & 0o777,
                path.metadata().unwrap().gid()
            ),
            (0o640, group)
        );
        fs::hard_link(&path, &link).unwrap();
        for text in ["longer than before", "short"] {
            replace(&path, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&link).unwrap(), text);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_lock_that_another_program_keeps_on_the_folder_does_not_stop_a_write() {
        let folder = tempfile::tempdir().unwrap();
        let held = File::open(folder.path()).unwrap();
        held.lock().unwrap();
        let path = folder.path().join("pack.ron");
        replace(&path, b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[cfg(unix)]
    #[test]
    fn a_folder_that_can_be_written_but_not_read_takes_a_new_file() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let set_mode =
            |mode| fs::set_permissions(&folder, fs::Permissions::from_mode(mode)).unwrap();
        let path = folder.path().join("pack.ron");
        set_mode(0o1333);
        check_writable(&path).unwrap();
        replace(&path, b"handed in").unwrap();
        set_mode(0o700);
        assert_eq!(fs::read_to_string(&path).unwrap(), "handed in");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_access_list_stays_and_none_is_inherited() {
        const ACCESS: &str = "system.posix_acl_access";
        // The owner, user 1234, the group, the mask and the others, each as a tag, its rights and an id.
        let entries: [(u16, u16, u32); 5] = [
            (1, 6, !0),
            (2, 6, 1234),
            (4, 0, !0),
            (16, 6, !0),
            (32, 0, !0),
        ];
        let mut list = 2_u32.to_le_bytes().to_vec();
        for (tag, rights, id) in entries {
            list.extend(
                [
                    &tag.to_le_bytes()[..],
                    &rights.to_le_bytes(),
                    &id.to_le_bytes(),
                ]
                .concat(),
            );
        }
        let folder = tempfile::tempdir().unwrap();
        let paths = ["listed.ron", "plain.ron"].map(|name| folder.path().join(name));
        paths
            .iter()
            .for_each(|path| fs::write(path, "old").unwrap());
        // On a file system with no such lists, both files have none before and after.
        let _ = xattr::set(&paths[0], ACCESS, &list);
        let _ = xattr::set(&folder, "system.posix_acl_default", &list);
        for path in &paths {
            let before = xattr::get(path, ACCESS).ok();
            replace(path, b"new").unwrap();
            assert_eq!(xattr::get(path, ACCESS).ok(), before);
        }
    }

    #[test]
    fn a_full_disk_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pack.ron");
        fs::write(&path, "old").unwrap();
        let result = Claim::new(&path).unwrap().swap_in(|file| {
            file.write_all(b"half of the n")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_mounted_file_is_written_in_place_but_one_on_a_full_disk_is_not() {
        let [busy, read_only, full] = [16, 30, 28].map(io::Error::from_raw_os_error);
        assert!(forbids_swapping(&busy) && forbids_swapping(&read_only));
        assert!(!forbids_swapping(&full));
    }

    #[test]
    fn a_rename_that_fails_leaves_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pack.ron");
        let take_its_name = |_: &mut File| fs::create_dir(&path);
        assert!(Claim::new(&path).unwrap().swap_in(take_its_name).is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_sync_that_is_not_supported_is_no_failure() {
        let device = File::create("/dev/null").unwrap();
        assert!(device.sync_all().is_err());
        sync(&device).unwrap();
    }

    #[test]
    fn a_read_only_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pack.ron");
        fs::write(&path, "old").unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(
            replace(&path, b"new").unwrap_err().kind(),
            io::ErrorKind::PermissionDenied
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }

    #[cfg(unix)]
    #[test]
    fn links_stay_links_even_when_they_dangle() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link.ron");
        fs::create_dir(folder.path().join("real")).unwrap();
        std::os::unix::fs::symlink("real/pack.ron", &link).unwrap();
        for text in ["first", "second"] {
            replace(&link, text.as_bytes()).unwrap();
            assert!(link.is_symlink());
            assert_eq!(
                fs::read_to_string(folder.path().join("real/pack.ron")).unwrap(),
                text
            );
        }
    }
}
