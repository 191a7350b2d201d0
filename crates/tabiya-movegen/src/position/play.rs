//! Makes moves.

use core::hint::select_unpredictable;

use super::zobrist;
use crate::{
    Bitboard, CastlingNotation, CastlingSide, Color, Move, MoveError, Piece, PieceKind, Position,
    Square, attacks,
};

/// The squares to the left and right of each square.
static BESIDE: [Bitboard; 64] = {
    let (mut sets, mut index) = ([Bitboard::EMPTY; 64], 0);
    while index < 64 {
        let square = Square::ALL[index].bitboard();
        sets[index] = Bitboard::new(square.east().bits() | square.west().bits());
        index += 1;
    }
    sets
};

impl Position {
    /// Plays a move.
    ///
    /// ```
    /// use tabiya_movegen::Position;
    ///
    /// let mut position = Position::new();
    /// let e4 = position.parse_san("e4")?;
    /// position.play(e4)?;
    /// assert!(position.play(e4).is_err());
    /// # Ok::<(), tabiya_movegen::MoveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is not legal here. The position is then unchanged.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.is_legal(mv) {
            return Err(MoveError::illegal(&mv.uci(CastlingNotation::Standard)));
        }
        self.play_unchecked(mv);
        Ok(())
    }

    /// Plays a move that is known to be legal, such as one from
    /// [`legal_moves`](Self::legal_moves).
    ///
    /// After any other move the position is nonsense, and later calls may give nonsense, but
    /// nothing is undefined behaviour.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        let piece = self.board.piece_at(from).unwrap_or(Piece::WhitePawn);
        let is_pawn = piece.kind() == PieceKind::Pawn;
        self.pass_turn();

        let touched = from.bitboard() | to;
        if self.castling_rooks.intersects(touched | self.home_rank_if_king(piece)) {
            let lost = self.castling_rooks & (touched | self.home_rank_if_king(piece));
            self.castling_rooks ^= lost;
            self.key ^= zobrist::castling(lost);
        }

        if mv.is_plain() {
            let is_double_step = is_pawn & (from.index() ^ to.index() == 16);
            let beside = select_unpredictable(is_double_step, BESIDE[to.index()], Bitboard::EMPTY);
            let takers = beside & self.board.pieces(!us, PieceKind::Pawn);
            let taken = self.board.slide(piece, from, to);
            self.key ^=
                zobrist::piece(piece, from) ^ zobrist::piece(piece, to) ^ zobrist::taken(taken, to);
            self.halfmove_clock =
                select_unpredictable(is_pawn | (taken != 0), 0, self.halfmove_clock);

            // One test that is seldom true, in place of three that are hard to predict.
            if !takers.is_empty() {
                self.offer_en_passant(Square::from_index_wrapping(to.index() ^ 8));
            }
        } else {
            self.play_special(us, mv);
        }
    }

    /// The position after a move that is known to be legal. See
    /// [`play_unchecked`](Self::play_unchecked).
    #[inline(always)]
    #[must_use]
    pub fn after_unchecked(&self, mv: Move) -> Position {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    /// The position if the side to move passed, or `None` if it is in check.
    ///
    /// Passing is against the rules. Searches and annotated games use it to show a threat.
    #[inline]
    #[must_use]
    pub fn after_null_move(&self) -> Option<Position> {
        if self.is_check() {
            return None;
        }
        let mut next = self.clone();
        next.pass_turn();
        Some(next)
    }

    /// The key after a plain move, if it changes no right. Good enough to prefetch with.
    #[doc(hidden)]
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let key_at =
            |square, on| self.piece_at(square).map_or(0, |piece| zobrist::piece(piece, on));
        let (from, to) = (mv.from(), mv.to());
        self.key ^ zobrist::BLACK_TO_MOVE ^ key_at(from, from) ^ key_at(from, to) ^ key_at(to, to)
    }

    #[inline(always)]
    fn pass_turn(&mut self) {
        if let Some(square) = self.en_passant {
            self.key ^= zobrist::en_passant(square);
        }
        (self.en_passant, self.polyglot_en_passant) = (None, None);
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add(self.turn.index() as u32);
        self.turn = !self.turn;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline(always)]
    fn home_rank_if_king(&self, piece: Piece) -> Bitboard {
        let rank = Bitboard::rank(piece.color().back_rank());
        select_unpredictable(piece.kind() == PieceKind::King, rank, Bitboard::EMPTY)
    }

    /// Castling, promotion and en passant.
    fn play_special(&mut self, us: Color, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        self.replace(from, None);
        if let Some(rook) = mv.castling_rook() {
            let rook_to = CastlingSide::of(from, rook).rook_target(us);
            self.replace(rook, None);
            self.replace(rook_to, Some(Piece::new(us, PieceKind::Rook)));
            self.replace(to, Some(Piece::new(us, PieceKind::King)));
        } else {
            if mv.is_en_passant() {
                self.replace(mv.en_passant_victim(), None);
            }
            self.replace(to, Some(Piece::new(us, mv.promotion().unwrap_or(PieceKind::Pawn))));
            self.halfmove_clock = 0;
        }
    }

    #[inline(always)]
    fn replace(&mut self, square: Square, new: Option<Piece>) {
        let old = self.board.set_piece(square, new);
        for piece in [old, new].into_iter().flatten() {
            self.key ^= zobrist::piece(piece, square);
        }
    }

    /// Notes that a pawn has just passed `square`.
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        let pawns = self.board.pieces(self.turn, PieceKind::Pawn);
        if attacks::pawn(!self.turn, square).intersects(pawns) {
            self.polyglot_en_passant = Some(square);
            if !self.en_passant_capturers(square).is_empty() {
                self.en_passant = Some(square);
                self.key ^= zobrist::en_passant(square);
            }
        }
    }
}
