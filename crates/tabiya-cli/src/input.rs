//! How files and lines of text come into the program, each with a limit on its length.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tabiya::eval::Nnue;
use tabiya_internal::text::lines;

use crate::gzip;

/// A file, or standard input for `-`, unpacked if it is gzip or Zstandard. A bar on the terminal
/// shows how much of a large file has been read.
pub(crate) fn open(path: &Path) -> Result<(Box<dyn Read + Send>, ProgressBar)> {
    let failed = || format!("cannot read {}", path.display());
    let (stream, len): (Box<dyn Read + Send>, _) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).with_context(failed)?;
        let len = file.metadata().with_context(failed)?.len();
        (Box::new(file), len)
    };
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left")?;
    let bar = if len > 8 << 20 { ProgressBar::new(len) } else { ProgressBar::hidden() };
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);

    let mut stream = bar.wrap_read(stream);
    let mut magic = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut magic).with_context(failed)?;
    let whole = io::Cursor::new(magic.clone()).chain(stream);
    let unpacked: Box<dyn Read + Send> = match magic[..] {
        [0x1f, 0x8b, ..] => Box::new(gzip::Members::new(BufReader::new(whole))),
        // The second is a skippable frame, with which parallel compressors begin.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            let mut decoder = zstd::Decoder::new(whole)?;
            // As much as `zstd --long` can ask for.
            decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
            Box::new(decoder)
        }
        [b'P', b'K', 3, 4]
        | [b'B', b'Z', b'h', b'1'..=b'9']
        | [0xfd, b'7', b'z', b'X']
        | [b'7', b'z', 0xbc, 0xaf] => {
            anyhow::bail!("{}: unpack it first; only .gz and .zst are read as they are", failed())
        }
        _ => Box::new(whole),
    };
    Ok((unpacked, bar))
}

/// A whole file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let failed = || format!("cannot read {}", path.display());
    let mut bytes = Vec::new();
    let is_too_large = path.metadata().is_ok_and(|file| file.len() > limit as u64)
        || open(path)?.0.take(limit as u64 + 1).read_to_end(&mut bytes).with_context(failed)?
            > limit;
    ensure!(!is_too_large, "{}: it is larger than {} MiB", failed(), limit >> 20);
    Ok(bytes)
}

/// A whole text file of at most `limit` bytes, with `\n` between its lines.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String> {
    Ok(lines(&read(path, limit)?[..]).collect::<Result<Vec<_>, _>>()?.join("\n"))
}

pub(crate) fn network(path: &Path) -> Result<Nnue> {
    Nnue::from_bytes(&read(path, Nnue::MAX_FILE_LEN)?).with_context(|| path.display().to_string())
}
