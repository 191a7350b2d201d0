//! The three kinds of table.

use std::fmt;

use crate::Ending;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Wdl,
    Dtz,
    Dtm,
}

impl Kind {
    pub(crate) const EXTENSIONS: [(Kind, &str); 3] =
        [(Kind::Wdl, "rtbw"), (Kind::Dtz, "rtbz"), (Kind::Dtm, "dtm")];

    pub(crate) const fn max_pieces(self) -> usize {
        if matches!(self, Kind::Dtm) { 5 } else { Ending::MAX_PIECES }
    }
}

/// The extension.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Kind::EXTENSIONS[*self as usize].1)
    }
}
