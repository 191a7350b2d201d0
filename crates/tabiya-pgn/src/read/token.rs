//! The pieces of a game's moves section.

use tabiya_game::GameResult;

use crate::{Nag, Text};

/// A piece of a game's moves section. Move numbers are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Token<'a> {
    /// A word that stands where a move does. It has not been checked, even for its spelling.
    Move(Text<'a>),
    /// A pass: `--`, `Z0` or `0000`.
    NullMove,
    /// What stands between braces, or after a semicolon. A glyph above `$255`, which the standard
    /// lacks, is a comment too.
    Comment(Text<'a>),
    /// A glyph such as `$14` or `!?`.
    Nag(Nag),
    /// `(`
    StartVariation,
    /// `)`
    EndVariation,
    /// The result; `None` for `*`.
    Result(Option<GameResult>),
}
