//! Keeps only so many table files open. A set of seven pieces has 1,511 of each kind, and a Mac lets
//! a process open 256 files.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, Weak},
};

/// One for the whole process, since the system's limit is.
static POOL: Mutex<Pool> = Mutex::new(Pool { open: VecDeque::new(), limit: 100 });

struct Pool {
    /// In the order in which they were opened.
    open: VecDeque<Weak<PooledFile>>,
    limit: usize,
}

fn pool() -> MutexGuard<'static, Pool> {
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    fn close_beyond_limit(&mut self) {
        while self.open.len() > self.limit {
            if let Some(oldest) = self.open.pop_front().and_then(|file| file.upgrade()) {
                oldest.set(None);
            }
        }
    }
}

/// A file that is closed when others need its place, and opened again when it is next read.
pub(crate) struct PooledFile {
    path: PathBuf,
    file: RwLock<Option<File>>,
}

impl PooledFile {
    pub(crate) fn new(path: &Path) -> Arc<PooledFile> {
        Arc::new(PooledFile { path: path.to_owned(), file: RwLock::new(None) })
    }

    pub(crate) fn read_at(self: &Arc<Self>, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        if let Some(file) = &*self.file.read().unwrap_or_else(PoisonError::into_inner) {
            return read_at(file, buffer, offset);
        }
        let file = open(&self.path)?;
        read_at(&file, buffer, offset)?;
        let mut pool = pool();
        self.set(Some(file));
        pool.open.push_back(Arc::downgrade(self));
        pool.close_beyond_limit();
        Ok(())
    }

    fn set(&self, file: Option<File>) {
        *self.file.write().unwrap_or_else(PoisonError::into_inner) = file;
    }
}

/// Opens a plain file; a pipe would wait for ever. If the process has too many files open, the pool
/// shrinks to make room.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    /// `ENFILE` and `EMFILE`, which `io::ErrorKind` does not name.
    const TOO_MANY_FILES: [Option<i32>; 2] = [Some(23), Some(24)];
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a file"));
    }
    loop {
        let error = match File::open(path) {
            Err(error) if cfg!(unix) && TOO_MANY_FILES.contains(&error.raw_os_error()) => error,
            other => return other,
        };
        let mut pool = pool();
        if pool.open.is_empty() {
            return Err(error);
        }
        pool.limit = pool.open.len() / 2;
        pool.close_beyond_limit();
    }
}

/// Reads without the file's own cursor, so that threads need no lock.
pub(crate) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset);
    #[cfg(windows)]
    {
        let mut done = 0;
        while done < buffer.len() {
            let at = offset + done as u64;
            match std::os::windows::fs::FileExt::seek_read(file, &mut buffer[done..], at)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                len => done += len,
            }
        }
        Ok(())
    }
    #[cfg(not(any(unix, windows)))]
    {
        let _ = (file, buffer, offset);
        Err(io::ErrorKind::Unsupported.into())
    }
}
