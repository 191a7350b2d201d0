//! The `.dtm` file, which `docs/formats.md` describes.

use std::sync::Mutex;

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_slice_iter_to_slice};

use super::Layout;
use crate::{
    Ending,
    error::{Fault, require},
    kind::Kind,
    lazy::Open,
    source::Source,
};

const MAGIC: &[u8; 7] = b"TBYMATE";
const VERSION: u8 = 1;
const HEADER_LEN: usize = 16;
/// The values in a block.
pub(crate) const BLOCK_LEN: usize = 1 << 15;
/// Even noise does not grow to this when it is compressed.
const MAX_COMPRESSED_LEN: u64 = 2 * BLOCK_LEN as u64;
const COMPRESSION_LEVEL: u8 = 7;
/// The blocks that each table keeps uncompressed.
const CACHED_BLOCKS: usize = 61;

pub(crate) struct MateFile {
    source: Source,
    pub(super) layout: Layout,
    blocks: Vec<Block>,
    /// A block's number and values, at that number's remainder.
    cache: Vec<Mutex<(Option<usize>, Vec<u8>)>>,
}

struct Block {
    start: u64,
    len: usize,
    checksum: u32,
}

fn header(ending: Ending) -> Vec<u8> {
    let mut header = [&MAGIC[..], &[VERSION], ending.to_string().as_bytes()].concat();
    header.resize(HEADER_LEN, 0);
    header
}

pub(crate) fn compress(block: &[u8]) -> Vec<u8> {
    compress_to_vec(block, COMPRESSION_LEVEL)
}

/// The file with these compressed blocks.
pub(crate) fn assemble(ending: Ending, blocks: Vec<Vec<u8>>) -> Vec<u8> {
    let mut bytes = header(ending);
    for block in &blocks {
        bytes.extend((block.len() as u32).to_le_bytes());
        bytes.extend(crc32fast::hash(block).to_le_bytes());
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes.reserve_exact(blocks.iter().map(Vec::len).sum());
    bytes.extend(blocks.into_iter().flatten());
    bytes
}

impl Open for MateFile {
    fn open(source: Source, ending: Ending, _: Kind) -> Result<MateFile, Fault> {
        let (layout, mut reader) = (Layout::new(ending), source.reader());
        require(reader.array(0)? == *MAGIC, "it does not begin with TBYMATE", 0)?;
        let found = reader.array::<HEADER_LEN>(0)?;
        if found[MAGIC.len()] != VERSION {
            return Err(Fault::Version(found[MAGIC.len()]));
        }
        require(found[..] == header(ending), "it holds another ending", 8)?;

        let directory_end = HEADER_LEN + 8 * layout.stored_len().div_ceil(BLOCK_LEN);
        let (checked, checksum) = reader.bytes(0, directory_end + 4)?.split_at(directory_end);
        let is_intact = checksum == crc32fast::hash(checked).to_le_bytes();
        require(is_intact, "the list of blocks fails its checksum", HEADER_LEN as u64)?;
        let (mut blocks, mut start) = (Vec::new(), directory_end as u64 + 4);
        for entry in checked[HEADER_LEN..].as_chunks::<4>().0.as_chunks::<2>().0 {
            let [len, checksum] = entry.map(u32::from_le_bytes);
            require(u64::from(len) <= MAX_COMPRESSED_LEN, "a block is too long", start)?;
            blocks.push(Block { start, len: len as usize, checksum });
            start += u64::from(len);
        }
        let end = start.min(source.len);
        require(start == source.len, "the header and the file's length disagree", end)?;
        let cache = (0..CACHED_BLOCKS).map(|_| Mutex::default()).collect();
        Ok(MateFile { source, layout, blocks, cache })
    }
}

impl MateFile {
    /// The code at a stored index. A thread that finds its place in the cache busy does without.
    pub(super) fn code(&self, index: usize) -> Result<u8, Fault> {
        let number = index / BLOCK_LEN;
        let (mut guard, mut spare) =
            (self.cache[number % CACHED_BLOCKS].try_lock(), (None, vec![]));
        let (held, values) = guard.as_deref_mut().unwrap_or(&mut spare);
        if *held != Some(number) {
            *held = None;
            values.resize(BLOCK_LEN.min(self.layout.stored_len() - number * BLOCK_LEN), 0);
            self.decompress(number, values)?;
            *held = Some(number);
        }
        Ok(values[index % BLOCK_LEN])
    }

    pub(super) fn decompress_all(&self, codes: &mut [u8]) -> Result<(), Fault> {
        let mut blocks = codes.chunks_mut(BLOCK_LEN).enumerate();
        blocks.try_for_each(|(number, values)| self.decompress(number, values))
    }

    /// Reads the whole file against its checksums.
    pub(crate) fn verify(&self) -> Result<(), Fault> {
        self.blocks.iter().try_for_each(|block| self.with_bytes(block, |_| Ok(())))
    }

    fn decompress(&self, number: usize, values: &mut [u8]) -> Result<(), Fault> {
        let block = &self.blocks[number];
        self.with_bytes(block, |bytes| {
            let len = decompress_slice_iter_to_slice(values, [bytes].into_iter(), false, true);
            require(len == Ok(values.len()), "a block cannot be decompressed", block.start)
        })
    }

    fn with_bytes(
        &self,
        block: &Block,
        read: impl FnOnce(&[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut reader = self.source.reader();
        let bytes = reader.bytes(block.start, block.len)?;
        require(
            crc32fast::hash(bytes) == block.checksum,
            "a block fails its checksum",
            block.start,
        )?;
        read(bytes)
    }
}
