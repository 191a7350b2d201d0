//! Gzip as the `gzip` program reads it. `flate2` has no option for the zeros that tapes and block
//! devices pad a file with.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

/// Unpacks one member after another. It is `None` after the last.
pub(crate) struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Members<R> {
    pub(crate) fn new(stream: R) -> Members<R> {
        Members(Some(GzDecoder::new(stream)))
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let len = member.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            let stream = member.get_mut();
            while stream.fill_buf()?.first() == Some(&0) {
                stream.consume(1);
            }
            let has_more = !stream.fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}
