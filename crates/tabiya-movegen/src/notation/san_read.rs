//! Reads SAN. It looks backwards from the target square, and so generates no moves.

use core::hint::select_unpredictable;

use super::{san_spelling::simplify, uci::split_uci};
use crate::{
    Bitboard, CastlingSide, File, Move, MoveError, MoveErrorKind, PieceKind, Position, Rank,
    Square, attacks,
};

/// What a move's text says, before any position is asked.
#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    /// `O-O` or `O-O-O`.
    Castling(CastlingSide),
    /// Two squares and a promotion, as in UCI notation.
    Squares(Square, Square, Option<PieceKind>),
    /// Any other SAN.
    Description(Description),
}

/// What SAN says about a move other than castling.
#[derive(Clone, Copy, Debug)]
pub struct Description {
    /// The piece that moves.
    pub kind: PieceKind,
    /// The squares that it may come from.
    pub sources: Bitboard,
    /// Where it lands.
    pub to: Square,
    /// What a pawn becomes.
    pub promotion: Option<PieceKind>,
}

impl Spelling {
    /// Reads text that has been through [`simplify`].
    pub fn of(simple: &[u8]) -> Option<Spelling> {
        let by_squares = split_uci(simple)
            .filter(|_| simple[0].is_ascii_lowercase() || simple[2].is_ascii_uppercase());
        match (simple, by_squares) {
            (b"OO", _) => Some(Spelling::Castling(CastlingSide::Kingside)),
            (b"OOO", _) => Some(Spelling::Castling(CastlingSide::Queenside)),
            (_, Some((from, to, promotion))) => Some(Spelling::Squares(from, to, promotion)),
            _ => describe(simple).map(Spelling::Description),
        }
    }
}

/// The kind for each upper-case letter. A table, because a `match` is a jump that mispredicts.
static KINDS: [Option<PieceKind>; 256] = {
    let mut kinds = [None; 256];
    let mut index = 0;
    while index < PieceKind::COUNT {
        kinds[PieceKind::ALL[index].to_char() as usize] = Some(PieceKind::ALL[index]);
        index += 1;
    }
    kinds
};

/// The squares that a file letter or a rank digit stands for.
static HINTS: [Bitboard; 256] = {
    let mut hints = [Bitboard::EMPTY; 256];
    let mut index = 0;
    while index < 8 {
        hints[b'a' as usize + index] = Bitboard::file(File::ALL[index]);
        hints[b'1' as usize + index] = Bitboard::rank(Rank::ALL[index]);
        index += 1;
    }
    hints
};

impl Position {
    /// Reads a move in standard algebraic notation, as people write it.
    ///
    /// `0-0`, `e8Q`, `exd6 e.p.`, `Ng1-f3`, `♘f3`, `Nf3!?` and UCI's `g1f3` are all understood, and
    /// marks of capture and check are not held against the position. A lower-case `b` is always a
    /// file, and a promotion must name its piece.
    ///
    /// ```
    /// use tabiya_movegen::{MoveErrorKind, Position};
    ///
    /// let position = Position::from_fen("7k/8/8/8/8/8/4K3/R4R2 w - - 0 1")?;
    /// assert_eq!(position.parse_san("Rad1")?.to_string(), "a1d1");
    /// assert_eq!(position.parse_san("Rd1").unwrap_err().kind(), MoveErrorKind::Ambiguous);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is malformed, or fits no legal move, or fits several.
    #[inline]
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        self.resolve_san(text.as_bytes()).map_err(|kind| MoveError::new(kind, text.as_bytes()))
    }

    /// As [`parse_san`](Self::parse_san), for bytes straight from a file. Its error is only the kind.
    ///
    /// # Errors
    ///
    /// The same.
    #[inline(always)]
    pub fn resolve_san(&self, text: &[u8]) -> Result<Move, MoveErrorKind> {
        let has_check_mark = matches!(text.last(), Some(b'+' | b'#'));
        let bare = &text[..text.len() - usize::from(has_check_mark)];
        if let Some(Ok(mv)) = describe(bare).map(|description| self.resolve(&description)) {
            return Ok(mv);
        }
        match bare {
            b"O-O" => self.resolve_castling(CastlingSide::Kingside),
            b"O-O-O" => self.resolve_castling(CastlingSide::Queenside),
            _ => self.resolve_unusual(text),
        }
    }

    #[cold]
    fn resolve_unusual(&self, text: &[u8]) -> Result<Move, MoveErrorKind> {
        let simple = simplify(text).ok_or(MoveErrorKind::Malformed)?;
        match Spelling::of(&simple).ok_or(MoveErrorKind::Malformed)? {
            Spelling::Castling(side) => self.resolve_castling(side),
            Spelling::Squares(from, to, promotion) => {
                self.find_move(from, to, promotion).ok_or(MoveErrorKind::Illegal)
            }
            Spelling::Description(description) => self.resolve(&description),
        }
    }

    fn resolve_castling(&self, side: CastlingSide) -> Result<Move, MoveErrorKind> {
        let rook = self.castling_rook(self.turn(), side).filter(|&rook| self.can_castle_with(rook));
        rook.map(|rook| Move::castling(self.king(self.turn()), rook)).ok_or(MoveErrorKind::Illegal)
    }

    #[inline(always)]
    fn resolve(&self, description: &Description) -> Result<Move, MoveErrorKind> {
        let Description { kind, sources, to, promotion } = *description;
        let (us, board) = (self.turn(), self.board());
        let is_pawn = kind == PieceKind::Pawn;
        let promotes = is_pawn & Bitboard::BACK_RANKS.contains(to);
        if board.by_color(us).contains(to) | (promotes != promotion.is_some()) {
            return Err(MoveErrorKind::Illegal);
        }
        if is_pawn & (self.en_passant() == Some(to)) {
            let from = only(self.en_passant_capturers(to) & sources)?;
            return Ok(Move::en_passant(from, to));
        }

        let pawns = select_unpredictable(is_pawn, self.pawns_reaching(to), Bitboard::EMPTY);
        let candidates =
            (attacks::on_empty_board(kind, to) & board.pieces(us, kind) | pawns) & sources;
        // With one candidate the tests of its way and its king are predicted branches, and nothing
        // waits for them. That is a fifth faster than looking up a slider's attacks.
        let from = match candidates.single() {
            Some(from) if self.may_go(from, to) => from,
            _ => self.only_legal(candidates, to)?,
        };
        Ok(promotion.map_or(Move::plain(from, to), |kind| Move::promoting(from, to, kind)))
    }

    #[inline(never)]
    fn only_legal(&self, candidates: Bitboard, to: Square) -> Result<Square, MoveErrorKind> {
        only(candidates.iter().filter(|&from| self.may_go(from, to)).collect())
    }

    #[inline(always)]
    fn may_go(&self, from: Square, to: Square) -> bool {
        !attacks::between(from, to).intersects(self.board().occupied())
            && self.is_king_safe_after(from, to)
    }

    /// The mover's pawns that could go to `to`, but for checks and en passant.
    #[inline(always)]
    fn pawns_reaching(&self, to: Square) -> Bitboard {
        let (us, board) = (self.turn(), self.board());
        let step = (to.bitboard() - board.occupied()).forward(!us);
        let leap = ((step & Rank::Third.relative_to(us)) - board.occupied()).forward(!us);
        let takers = attacks::pawns(!us, board.by_color(!us) & to);
        (step | leap | takers) & board.pieces(us, PieceKind::Pawn)
    }
}

#[inline(always)]
fn only(squares: Bitboard) -> Result<Square, MoveErrorKind> {
    if squares.has_several() {
        Err(MoveErrorKind::Ambiguous)
    } else {
        squares.first().ok_or(MoveErrorKind::Illegal)
    }
}

/// Splits `[piece][file][rank][x]square[[=]piece]`.
#[inline(always)]
fn describe(text: &[u8]) -> Option<Description> {
    let (promotion, text) = match KINDS[usize::from(*text.last()?)] {
        None => (None, text),
        Some(PieceKind::Pawn | PieceKind::King) => return None,
        kind => {
            let text = &text[..text.len() - 1];
            (kind, text.strip_suffix(b"=").unwrap_or(text))
        }
    };
    let (head, &[file, rank]) = text.split_last_chunk()?;
    let to = Square::from_ascii(file, rank)?;

    // Whether there is a piece letter, an `x` or a hint is hard to predict, so nothing branches on it.
    let letter = KINDS[usize::from(text[0])];
    let kind = letter.unwrap_or(PieceKind::Pawn);
    let start = usize::from(letter.is_some());
    let end = head.len() - usize::from(text[head.len().saturating_sub(1)] == b'x');
    let hint = HINTS[usize::from(text[start])];
    let sources = if end > start + 1 {
        let &[file, rank] = &head[start..end] else { return None };
        Square::from_ascii(file, rank)?.bitboard()
    } else {
        // A pawn that names no file stays on its own.
        let unhinted =
            select_unpredictable(kind == PieceKind::Pawn, to.file().into(), Bitboard::FULL);
        select_unpredictable(end > start, hint, unhinted)
    };
    let is_rank_alone = (end == 1) & text[0].is_ascii_digit();
    (!sources.is_empty() & !is_rank_alone).then_some(Description { kind, sources, to, promotion })
}
