//! Reads the names of endings and of their files.

use std::str::FromStr;

use tabiya_movegen::{Color, Piece, PieceKind};

use crate::{Ending, TablebaseError, ending::KINDS, error::Cause, kind::Kind};

/// Reads `KQvKR` or `KQKR`, in either case and with either army first.
impl FromStr for Ending {
    type Err = TablebaseError;

    fn from_str(text: &str) -> Result<Ending, TablebaseError> {
        let error = || Cause::Name(text.chars().take(40).collect());
        let name = text.trim().to_ascii_uppercase();
        let (white, black) =
            name.strip_prefix('K').and_then(|rest| rest.split_once('K')).ok_or_else(error)?;
        let white = white.trim_end().trim_end_matches(['V', '-']).trim_end();
        let army = |letters: &str, color| -> Option<Vec<Piece>> {
            let kind = |letter| PieceKind::from_char(letter).filter(|kind| KINDS.contains(kind));
            letters.chars().map(|letter| Some(Piece::new(color, kind(letter)?))).collect()
        };
        let armies = army(white, Color::White).zip(army(black, Color::Black));
        let pieces = armies.map(|(white, black)| [white, black].concat()).ok_or_else(error)?;
        match pieces.len() + 2 {
            ..=Ending::MAX_PIECES => Ok(Ending::with(pieces)),
            count => Err(Cause::TooManyPieces { count, most: Ending::MAX_PIECES }.into()),
        }
    }
}

impl Kind {
    /// What a file of this name holds.
    pub(crate) fn of_file(name: &str) -> Option<(Ending, Kind)> {
        let (stem, extension) = name.rsplit_once('.')?;
        let (kind, _) = Kind::EXTENSIONS.iter().find(|it| it.1.eq_ignore_ascii_case(extension))?;
        let ending = stem.parse::<Ending>().ok()?;
        (3..=kind.max_pieces()).contains(&ending.piece_count()).then_some((ending, *kind))
    }
}
