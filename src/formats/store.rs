//! Writing a file so that a failure leaves the old one whole, and a success leaves it the same file
//! to its owner: with its links, its group and its permissions.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Replaces the file at `path`, or the file that a link there points to.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Claim::new(path)?.replace(bytes)
}

/// Fails as [`replace`] would, if that can be told before there is anything to write.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let claim = Claim::new(path)?;
    match claim.open_old()? {
        Some(_) => Ok(()),
        None => AtomicWriteFile::open(claim.staging_path())?.discard(),
    }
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
        let target = std::path::absolute(behind_links(path)?)?;
        // A replaced file is a new one, so the lock is on something that stays. Some file systems have no locks.
        let lock = if cfg!(unix) {
            File::open(target.parent().unwrap_or(&target))
        } else {
            File::create(std::env::temp_dir().join("pounce-writing.lock"))
        };
        Ok(Self {
            target,
            _lock: lock.ok().filter(|lock| lock.lock().is_ok()),
        })
    }

    pub fn replace(self, bytes: &[u8]) -> io::Result<()> {
        let Some((old, metadata)) = self.open_old()? else {
            return self.swap_in(None, |file| file.write_all(bytes));
        };
        if has_other_names(&metadata) {
            return overwrite(old, metadata.len(), bytes);
        }
        match self.swap_in(Some(&metadata), |file| file.write_all(bytes)) {
            // The folder or the file is somebody else's, and they let this user write the file.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                overwrite(old, metadata.len(), bytes)
            }
            written => written,
        }
    }

    /// Renaming over a file asks only its folder, so the file's own say is heard here.
    fn open_old(&self) -> io::Result<Option<(File, Metadata)>> {
        match self.target.metadata() {
            Ok(old) if !old.is_file() => Err(io::Error::other("that is not a regular file")),
            Ok(old) if old.permissions().readonly() => Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            )),
            Ok(old) => Ok(Some((File::options().write(true).open(&self.target)?, old))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Short, as the file's own name may be as long as names get. It is the same for each save of a
    /// file, so that one which a crash left behind is taken by the next.
    fn staging_path(&self) -> PathBuf {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(self.target.file_name());
        self.target.with_file_name(format!(".pounce-{hash:016x}"))
    }

    fn swap_in(
        &self,
        old: Option<&Metadata>,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let staged = self.staging_path();
        let mut file = AtomicWriteFile::open(&staged)?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                fchown(file.as_file(), Some(old.uid()), Some(old.gid()))?;
            }
            file.set_permissions(old.permissions())?;
        }
        write(file.as_file_mut())?;
        file.commit()?;
        fs::rename(&staged, &self.target).inspect_err(|_| drop(fs::remove_file(&staged)))
    }
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

/// Writes in place. The part that needs new room goes first, so that a full disk harms nothing.
fn overwrite(mut file: File, old_length: u64, bytes: &[u8]) -> io::Result<()> {
    let (head, tail) = bytes.split_at(bytes.len().min(old_length as usize));
    file.seek(io::SeekFrom::End(0))?;
    file.write_all(tail)
        .and_then(|()| file.sync_data())
        .inspect_err(|_| drop(file.set_len(old_length)))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Where a chain of symbolic links ends, even if no file is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const LONGEST_CHAIN: usize = 40;
    let mut path = path.to_owned();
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
        fs::write(Claim::new(&path).unwrap().staging_path(), "left by a crash").unwrap();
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

    #[test]
    fn a_full_disk_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pack.ron");
        fs::write(&path, "old").unwrap();
        let result = Claim::new(&path).unwrap().swap_in(None, |file| {
            file.write_all(b"half of the n")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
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
