//! How files and lines of text come into the program, each with a limit on its length.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tabiya::{eval::Nnue, pgn::Text};

use crate::gzip;

/// Room for a `position` command with the longest game that the rules allow.
const LONGEST_LINE: usize = 1 << 20;
/// A line that goes on for so long is taken to have no end.
const ENDLESS_LINE: usize = 64 << 20;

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

/// The lines of `reader`, ended by LF, CRLF or CR. A line that is not UTF-8 is Windows-1252. Zero bytes
/// and byte-order marks are dropped, which reads ASCII saved as UTF-16 too.
///
/// A line that is too long is an error of the kind `InvalidData`, and reading can go on after it.
/// After any other error it cannot.
pub(crate) fn lines(reader: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let mut bytes = reader.bytes();
    let (mut after_return, mut is_skipping) = (false, false);
    std::iter::from_fn(move || {
        let (mut line, mut len) = (Vec::new(), 0);
        loop {
            let byte = match bytes.next() {
                Some(Ok(byte)) => byte,
                Some(Err(error)) => return Some(Err(error)),
                None if line.is_empty() => return None,
                None => break,
            };
            let follows_return = after_return;
            after_return = byte == b'\r' || (byte == 0 && after_return);
            match byte {
                b'\n' if follows_return => {}
                b'\n' | b'\r' if is_skipping => (is_skipping, len) = (false, 0),
                b'\n' | b'\r' => break,
                _ if len == ENDLESS_LINE => {
                    return Some(Err(io::Error::other("a line is longer than 64 MiB")));
                }
                _ if is_skipping => len += 1,
                _ if len == LONGEST_LINE => {
                    is_skipping = true;
                    return Some(Err(io::Error::new(
                        ErrorKind::InvalidData,
                        "a line is longer than 1 MiB",
                    )));
                }
                _ => {
                    len += 1;
                    line.extend((byte != 0).then_some(byte));
                }
            }
        }
        let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
        let text = marks.iter().find_map(|mark| line.strip_prefix(*mark)).unwrap_or(&line);
        Some(Ok(Text::new(text).to_string()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_and_encoding_reads_alike() {
        let utf16: Vec<u8> =
            "\u{feff}a\r\n\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&b"a\n\nb"[..], b"\xef\xbb\xbfa\r\n\r\nb\r\n", b"a\r\rb\r", &utf16] {
            assert_eq!(lines(bytes).map(Result::unwrap).collect::<Vec<_>>(), ["a", "", "b"]);
        }
    }

    #[test]
    fn reading_goes_on_after_a_line_that_is_too_long() {
        let text = "x".repeat(2 * LONGEST_LINE) + "\nnext\n";
        let read: Vec<_> = lines(text.as_bytes()).map(Result::ok).collect();
        assert_eq!(read, [None, Some("next".to_owned())]);
    }
}
