//! Writes a file under a temporary name and renames it, so that no reader ever finds half of one,
//! and a failure leaves the old one unharmed.

use std::{
    borrow::ToOwned,
    format,
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    vec::Vec,
};

/// The temporary names in use, for [`discard_all_and`].
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file in the making. It takes its place at [`commit`](Self::commit); if it is dropped before
/// that, nothing is left of it.
// The `tempfile` crate would add a tenth to the time that a game takes to build.
#[derive(Debug)]
pub struct Draft {
    file: File,
    path: PathBuf,
    partial: Partial,
}

/// A name in [`UNFINISHED`]. Its file is removed with it.
#[derive(Debug)]
struct Partial(PathBuf);

impl Draft {
    /// Begins the file that is to have this path. It keeps the permissions of an older one.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or an older file is read-only.
    pub fn new(path: &Path) -> io::Result<Draft> {
        let permissions = fs::metadata(path).ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let random = RandomState::new().hash_one(path);
        let partial = path.with_file_name(format!(".tabiya-{random:x}.partial"));
        let mut unfinished = unfinished();
        let file = File::create_new(&partial)?;
        unfinished.push(partial.clone());
        drop(unfinished);
        let draft = Draft { file, path: path.to_owned(), partial: Partial(partial) };
        if let Some(permissions) = permissions {
            draft.file.set_permissions(permissions)?;
        }
        Ok(draft)
    }

    /// The file to write into.
    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    /// Puts the file in its place, once the disk has all of it.
    ///
    /// # Errors
    ///
    /// If the disk fails or is full.
    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.partial.0, &self.path)
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
        unfinished().retain(|path| *path != self.0);
    }
}

/// Writes a whole file by way of a [`Draft`].
///
/// # Errors
///
/// As [`Draft::new`] and [`Draft::commit`].
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    draft.file().write_all(bytes)?;
    draft.commit()
}

/// For a program that a signal ends: removes every draft, and lets no new one begin while `end` runs.
pub fn discard_all_and(end: impl FnOnce()) {
    let unfinished = unfinished();
    for path in unfinished.iter() {
        let _ = fs::remove_file(path);
    }
    end();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_replaces_the_old_file_only_when_it_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, b"old").unwrap();
        Draft::new(&path).unwrap().file().write_all(b"dropped").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        write(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
