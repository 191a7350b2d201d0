//! The words of `position`, and the game that they describe.

use alloc::{
    borrow::ToOwned,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::{self, Display};

use tabiya_game::{Game, Rules};
use tabiya_movegen::{CastlingNotation, Color, File, Position};
use tabiya_variant::{Variant, VariantGame, VariantPosition};

use super::{
    MessageError, MessageErrorKind,
    words::{OneLine, write_field},
};

/// A start and the moves from it, still as text, so that those of any variant pass through.
///
/// ```
/// use tabiya_movegen::CastlingNotation;
/// use tabiya_uci::PositionText;
///
/// let text = PositionText::new("startpos moves e2e4 c7c5");
/// let (game, _warning) = text.to_game(CastlingNotation::Standard)?;
/// assert_eq!(PositionText::from_game(&game, CastlingNotation::Standard), text);
/// # Ok::<(), tabiya_uci::MessageError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PositionText {
    /// The start as a FEN. `None` is the standard one.
    pub fen: Option<String>,
    /// The moves from there.
    pub moves: Vec<String>,
}

impl PositionText {
    /// Splits what follows `position` into its parts. The word `fen` may be left out.
    pub fn new(text: &str) -> PositionText {
        let (start, moves) = text.split_once("moves").unwrap_or((text, ""));
        let is_padding = |letter: char| letter.is_whitespace() || letter == '"';
        let start = start.trim_matches(is_padding);
        let fen = match start.strip_prefix("fen").unwrap_or(start).trim_matches(is_padding) {
            "startpos" => None,
            "" if !moves.is_empty() => None,
            fen => Some(fen.to_owned()),
        };
        PositionText { fen, moves: moves.split_whitespace().map(str::to_owned).collect() }
    }

    /// A game's start and moves.
    pub fn from_game(game: &Game, castling: CastlingNotation) -> PositionText {
        let start = game.start_position();
        let is_usual = *start == Position::new()
            && (start.halfmove_clock(), start.fullmove_number()) == (0, 1);
        PositionText {
            fen: (!is_usual).then(|| start.to_string()),
            moves: game.moves().iter().map(|mv| mv.uci(castling).to_string()).collect(),
        }
    }

    /// The game, and a warning if its FEN had rights that the board does not allow. The moves may also
    /// be in SAN, with move numbers. `0000` passes the turn.
    ///
    /// With `Standard` castling, `KQkq` counts only for a king on the e-file and a rook in the corner,
    /// because board editors leave those letters in every FEN.
    ///
    /// # Errors
    /// If the FEN or a move is not legal.
    pub fn to_game(
        &self,
        castling: CastlingNotation,
    ) -> Result<(Game, Option<String>), MessageError> {
        let (position, warning) = match self.checked_fen()? {
            None => Default::default(),
            Some(fen) => read_fen(fen, castling)?,
        };
        Ok((self.play_from(position)?, warning))
    }

    /// As [`to_game`](Self::to_game), in a variant. `startpos` is the variant's own start, and castling rights
    /// are read as in Chess960.
    ///
    /// # Errors
    /// If the FEN or a move is not legal.
    pub fn to_variant_game(
        &self,
        variant: Variant,
    ) -> Result<(VariantGame, Option<String>), MessageError> {
        let (position, dropped) = match self.checked_fen()? {
            None => (VariantPosition::new(variant), Default::default()),
            Some(fen) => VariantPosition::from_fen_lenient(variant, fen).map_err(bad)?,
        };
        Ok((self.play_from(position)?, (!dropped.is_empty()).then(|| ignoring(dropped))))
    }

    /// The FEN, unless it is plainly something else.
    fn checked_fen(&self) -> Result<Option<&str>, MessageError> {
        match self.fen.as_deref() {
            Some(text) if text.starts_with("startpos") => {
                Err(bad("expected `moves` after `startpos`"))
            }
            Some(text) if text.ends_with(".pgn") || text.ends_with(".epd") => Err(bad(
                format_args!("expected a FEN or `startpos`, and {text:.60} is the name of a file"),
            )),
            fen => Ok(fen),
        }
    }

    fn play_from<P: Rules>(&self, start: P) -> Result<Game<P>, MessageError> {
        let mut game = Game::from(start);
        let words = self.moves.iter().map(|word| without_move_number(word));
        for (number, word) in (1..).zip(words.filter(|word| !word.is_empty())) {
            if matches!(word, "0000" | "--") {
                let passed = game.position().after_null_move();
                let refusal = || bad(format_args!("move {number}: a side in check cannot pass"));
                game = Game::from(passed.ok_or_else(refusal)?);
            } else {
                game.play_san(word).map_err(|error| bad(format_args!("move {number}: {error}")))?;
            }
        }
        Ok(game)
    }
}

fn bad(cause: impl Display) -> MessageError {
    MessageError::new(MessageErrorKind::BadPosition, cause)
}

fn read_fen(
    fen: &str,
    castling: CastlingNotation,
) -> Result<(Position, Option<String>), MessageError> {
    let (position, dropped) = Position::from_fen_lenient(fen).map_err(bad)?;
    let mut dropped: Vec<_> =
        (!dropped.is_empty()).then(|| dropped.to_string()).into_iter().collect();
    let mut setup = position.to_setup();
    // Whoever names a rook by its file means Chess960.
    let rights = fen.split_whitespace().nth(2).unwrap_or_default();
    if castling == CastlingNotation::Standard && rights.chars().all(|it| "KQkq-".contains(it)) {
        for color in Color::ALL {
            for rook in position.castling_rooks() & color.back_rank() {
                if position.king(color).file() != File::E
                    || !matches!(rook.file(), File::A | File::H)
                {
                    setup.castling_rooks -= rook;
                    dropped
                        .push(format!("castling with a rook on {rook}, unless UCI_Chess960 is on"));
                }
            }
        }
    }
    let is_changed = setup.castling_rooks != position.castling_rooks();
    let position = if is_changed { Position::from_setup(&setup).map_err(bad)? } else { position };
    Ok((position, (!dropped.is_empty()).then(|| ignoring(dropped.join(", ")))))
}

fn ignoring(rights: impl Display) -> String {
    format!("ignoring what the board does not allow: {rights}")
}

/// `12.Nf3` without its `12.`
fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

impl Display for PositionText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fen {
            Some(fen) => write!(f, "fen {}", OneLine(fen))?,
            None => f.write_str("startpos")?,
        }
        write_field(f, "moves", (!self.moves.is_empty()).then(|| self.moves.join(" ")))
    }
}
