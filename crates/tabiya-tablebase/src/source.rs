//! The bytes of one table: in memory, mapped, or read from the file as they are needed.

use std::{borrow::Cow, io, path::Path, sync::Arc};

use memmap2::Mmap;
use tabiya_internal::memory;

use crate::{
    error::{Fault, require},
    open_files::{self, PooledFile},
};

/// A read from a file is widened to whole pages of this size, since the next is usually beside it.
const PAGE: u64 = 512;

pub(crate) type SharedBytes = Arc<Cow<'static, [u8]>>;

/// The caller's word that no mapped file will change. Only `unsafe` code can give it.
#[derive(Clone, Copy)]
pub(crate) struct FilesStayUnchanged(());

impl FilesStayUnchanged {
    /// # Safety
    ///
    /// No file that is mapped with it may be changed or cut short while the map exists.
    #[allow(unsafe_code)]
    pub(crate) unsafe fn promise() -> FilesStayUnchanged {
        FilesStayUnchanged(())
    }
}

pub(crate) struct Source {
    /// All the bytes, or the first of them.
    memory: Memory,
    file: Option<Arc<PooledFile>>,
    pub(crate) len: u64,
}

enum Memory {
    Bytes(SharedBytes),
    Map(Mmap),
}

impl Source {
    pub(crate) fn of_bytes(bytes: SharedBytes) -> Source {
        Source { len: bytes.len() as u64, memory: Memory::Bytes(bytes), file: None }
    }

    /// Keeps the first `head_len` bytes in memory, and reads any others when they are needed.
    pub(crate) fn open(path: &Path, head_len: u64) -> io::Result<Source> {
        let file = open_files::open(path)?;
        let len = file.metadata()?.len();
        let mut head = vec![0; len.min(head_len) as usize];
        open_files::read_at(&file, &mut head, 0)?;
        let memory = Memory::Bytes(Arc::new(head.into()));
        Ok(Source { memory, file: (len > head_len).then(|| PooledFile::new(path)), len })
    }

    #[allow(unsafe_code)]
    pub(crate) fn map(path: &Path, _: FilesStayUnchanged) -> io::Result<Source> {
        let file = open_files::open(path)?;
        // SAFETY: whoever made the `FilesStayUnchanged` answers for the file.
        let map = unsafe { Mmap::map(&file)? };
        // Reading ahead would only push other blocks out of memory.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Ok(Source { len: map.len() as u64, memory: Memory::Map(map), file: None })
    }

    #[inline(always)]
    pub(crate) fn reader(&self) -> Reader<'_> {
        let memory = match &self.memory {
            Memory::Bytes(bytes) => &bytes[..],
            Memory::Map(map) => &map[..],
        };
        Reader { source: self, memory, pages: Vec::new(), pages_start: 0 }
    }
}

/// One thread's access to a [`Source`].
pub(crate) struct Reader<'a> {
    source: &'a Source,
    memory: &'a [u8],
    /// What was last read from the file.
    pages: Vec<u8>,
    pages_start: u64,
}

impl Reader<'_> {
    #[inline(always)]
    pub(crate) fn bytes(&mut self, offset: u64, len: usize) -> Result<&[u8], Fault> {
        match slice(self.memory, offset, len) {
            Some(bytes) => Ok(bytes),
            None => self.bytes_from_file(offset, len),
        }
    }

    #[inline(always)]
    pub(crate) fn array<const N: usize>(&mut self, offset: u64) -> Result<[u8; N], Fault> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(offset, N)?);
        Ok(array)
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, offset: u64) {
        if let Some(byte) = self.memory.get(offset as usize) {
            memory::prefetch(byte);
        }
    }

    #[cold]
    fn bytes_from_file(&mut self, offset: u64, len: usize) -> Result<&[u8], Fault> {
        let end = offset.saturating_add(len as u64);
        require(end <= self.source.len, "the file ends too soon", self.source.len)?;
        let is_at_hand = slice(&self.pages, offset.wrapping_sub(self.pages_start), len).is_some();
        if let Some(file) = self.source.file.as_ref().filter(|_| !is_at_hand) {
            self.pages_start = offset / PAGE * PAGE;
            let pages_end = end.next_multiple_of(PAGE).min(self.source.len);
            self.pages.resize((pages_end - self.pages_start) as usize, 0);
            file.read_at(&mut self.pages, self.pages_start).inspect_err(|_| self.pages.clear())?;
        }
        Ok(&self.pages[(offset - self.pages_start) as usize..][..len])
    }
}

#[inline(always)]
fn slice(bytes: &[u8], offset: u64, len: usize) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..len)
}
