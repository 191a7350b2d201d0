//! Everything that a FEN says, unchecked.

use core::{fmt, str::FromStr};

use crate::{Bitboard, Board, Color, Fen, FenError, Square, fen};

/// A position that nobody has checked: what a FEN says, or what a board editor holds.
///
/// ```
/// use tabiya_board::{Color, Piece, Setup, Square};
///
/// let mut setup = Setup::empty();
/// setup.board.set_piece(Square::G6, Some(Piece::WhiteKing));
/// setup.turn = Color::Black;
/// assert_eq!(setup.to_string(), "8/8/6K1/8/8/8/8/8 b - - 0 1");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The pieces.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
    /// The squares of the rooks that may castle. This covers Chess960 with no mode. FEN can spell
    /// only those on the first and eighth ranks.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed over.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move, which starts at 1 and grows after Black's.
    pub fullmove_number: u32,
}

impl Setup {
    /// The start of a standard game.
    pub const fn new() -> Setup {
        let corners = Bitboard::new(0x8100_0000_0000_0081);
        Setup { board: Board::new(), castling_rooks: corners, ..Setup::empty() }
    }

    /// An empty board with White to move.
    #[inline]
    pub const fn empty() -> Setup {
        Setup {
            board: Board::empty(),
            turn: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// Reads a FEN.
    ///
    /// Spelling is forgiven: any white space or `_` between fields, missing fields after the
    /// pieces, an empty field for rights, move number 0, a typographic dash, and castling rights as `KQkq`, X-FEN or
    /// Shredder-FEN.
    ///
    /// ```
    /// use tabiya_board::Setup;
    ///
    /// let setup = Setup::from_fen("  4k2r/8/8/8/8/8/8/4K3  b h \u{2013}")?;
    /// assert_eq!(setup.to_string(), "4k2r/8/8/8/8/8/8/4K3 b k - 0 1");
    /// # Ok::<(), tabiya_board::FenError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a FEN. The error names the field and the place.
    #[inline]
    pub fn from_fen(text: &str) -> Result<Setup, FenError> {
        fen::read_setup(text)
    }

    /// The FEN. Castling rights are `KQkq`, with a file letter only where another rook stands
    /// further out (X-FEN).
    #[inline]
    pub fn fen(&self) -> Fen {
        Fen::of_setup(self, fen::Rights::Sides)
    }

    /// The FEN with every castling right as its rook's file (Shredder-FEN), such as `HAha`.
    pub fn shredder_fen(&self) -> Fen {
        Fen::of_setup(self, fen::Rights::Files)
    }
}

/// The start of a standard game.
impl Default for Setup {
    fn default() -> Setup {
        Setup::new()
    }
}

/// The FEN.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setup({self})")
    }
}

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Setup, FenError> {
        Setup::from_fen(text)
    }
}
