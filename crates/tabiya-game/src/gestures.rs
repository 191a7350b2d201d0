//! Moves as a player makes them on a screen: by picking up a piece and putting it down.

use core::fmt;

use tabiya_movegen::{
    Bitboard, CastlingSide, File, Move, Piece, PieceKind, Position, Rank, Square, attacks,
};

use crate::{Game, MoveEffect, Rules};

/// What came of [`Game::try_move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Attempt {
    /// The move was played.
    Played(MoveEffect),
    /// The move is a legal promotion. Ask for the piece, and try again with it.
    NeedsPromotion,
    /// The move was not played.
    Illegal(Obstacle),
}

/// Why a move is illegal. It prints as a phrase for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The game is over.
    GameOver,
    /// There is no piece to move.
    EmptySquare,
    /// The piece is the opponent's.
    WrongTurn,
    /// This kind of piece does not move like that.
    WrongPattern(PieceKind),
    /// The piece on this square is in the way.
    Blocked(Square),
    /// The king would be in check from the piece on this square.
    KingInCheck(Square),
    /// The king or that rook has moved.
    NoCastlingRight,
    /// The king would castle out of, through or into check on this square.
    CastlingAttacked(Square),
    /// A pawn cannot become a pawn or a king.
    BadPromotion,
}

impl<P: Rules> Game<P> {
    /// The squares on which the piece on `from` may be put down. For castling these are the rook's
    /// square and, if it is two or more steps away, the king's landing square. There are none once the
    /// game has an [`outcome`](Self::outcome).
    ///
    /// ```
    /// use tabiya_game::Game;
    /// use tabiya_movegen::Square;
    ///
    /// assert!(Game::new().targets(Square::G1).iter().eq([Square::F3, Square::H3]));
    /// ```
    pub fn targets(&self, from: Square) -> Bitboard {
        let squares = |mv: Move| match mv.castling_rook() {
            Some(rook) if from.distance(mv.to()) < 2 => rook.bitboard(),
            Some(rook) => rook.bitboard() | mv.to(),
            None => mv.to().bitboard(),
        };
        let is_running = self.outcome().is_none();
        let moves = self.legal_moves().into_iter().filter_map(P::on_board);
        moves.filter(|mv| is_running && mv.from() == from).flat_map(squares).collect()
    }
}

impl Game {
    /// Plays the move between two squares, or says why not. To castle, put the king on its landing
    /// square or on its rook. `promotion` is ignored unless a pawn promotes. Unlike
    /// [`play`](Self::play), it refuses every move once the game has an [`outcome`](Self::outcome).
    ///
    /// ```
    /// use tabiya_game::{Attempt, Game, Obstacle};
    /// use tabiya_movegen::Square;
    ///
    /// let mut game = Game::new();
    /// let blocked = Attempt::Illegal(Obstacle::Blocked(Square::E2));
    /// assert_eq!(game.try_move(Square::F1, Square::C4, None), blocked);
    /// assert!(matches!(game.try_move(Square::E2, Square::E4, None), Attempt::Played(_)));
    /// ```
    pub fn try_move(&mut self, from: Square, to: Square, promotion: Option<PieceKind>) -> Attempt {
        if self.outcome().is_some() {
            return Attempt::Illegal(Obstacle::GameOver);
        }
        let position = self.position();
        let promotes = position.find_move(from, to, Some(PieceKind::Queen)).is_some();
        match position.find_move(from, to, promotion.filter(|_| promotes)) {
            Some(mv) => {
                let effect = MoveEffect::of_legal(position, mv);
                self.push_legal(mv);
                Attempt::Played(effect)
            }
            None if promotes && promotion.is_none() => Attempt::NeedsPromotion,
            None if promotes => Attempt::Illegal(Obstacle::BadPromotion),
            None => Attempt::Illegal(obstacle(position, from, to)),
        }
    }
}

/// Why a move that is known to be illegal is so.
fn obstacle(position: &Position, from: Square, to: Square) -> Obstacle {
    let (us, board) = (position.turn(), position.board());
    let Some(piece) = board.piece_at(from) else { return Obstacle::EmptySquare };
    if piece.color() != us {
        return Obstacle::WrongTurn;
    }
    if let Some(side) = castling_gesture(position, from, to) {
        return castling_obstacle(position, side, to);
    }

    let mut pattern = attacks::piece(piece, from, Bitboard::EMPTY);
    let mut blockers = attacks::between(from, to) & board.occupied() | board.by_color(us) & to;
    if piece.kind() == PieceKind::Pawn {
        let step = from.bitboard().forward(us);
        let pushes = step | (step & Rank::Third.relative_to(us)).forward(us);
        pattern = pattern & board.occupied() | pushes;
        blockers |= pushes & board.occupied() & to;
    }
    if !pattern.contains(to) {
        return Obstacle::WrongPattern(piece.kind());
    }
    if let Some(blocker) = blockers.iter().min_by_key(|&square| from.distance(square)) {
        return Obstacle::Blocked(blocker);
    }
    let king = if piece.kind() == PieceKind::King { to } else { position.king(us) };
    let occupied = (board.occupied() - from) | to;
    let attackers = attacks::attackers(board, king, !us, occupied) - to;
    Obstacle::KingInCheck(attackers.first().unwrap_or(king))
}

fn castling_gesture(position: &Position, from: Square, to: Square) -> Option<CastlingSide> {
    let us = position.turn();
    let is_on_rook = position.piece_at(to) == Some(Piece::new(us, PieceKind::Rook));
    let is_long_step = from.distance(to) > 1 && matches!(to.file(), File::C | File::G);
    let is_at_home = [from, to].iter().all(|square| square.rank() == us.back_rank());
    (from == position.king(us) && is_at_home && (is_on_rook || is_long_step))
        .then(|| CastlingSide::of(from, to))
}

fn castling_obstacle(position: &Position, side: CastlingSide, to: Square) -> Obstacle {
    let (us, board) = (position.turn(), position.board());
    let (king, king_to) = (position.king(us), side.king_target(us));
    let Some(rook) = position.castling_rook(us, side).filter(|&rook| to == rook || to == king_to)
    else {
        return Obstacle::NoCastlingRight;
    };
    let others = board.occupied() - king - rook;
    let walk = attacks::between(king, king_to) | king | king_to;
    let room = walk | attacks::between(king, rook) | side.rook_target(us);
    let nearest = |squares: Bitboard| squares.iter().min_by_key(|&square| king.distance(square));
    let is_attacked = |&square: &Square| !attacks::attackers(board, square, !us, others).is_empty();
    match nearest(room & others) {
        Some(blocker) => Obstacle::Blocked(blocker),
        None => Obstacle::CastlingAttacked(
            nearest(walk.iter().filter(is_attacked).collect()).unwrap_or(king),
        ),
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Obstacle::GameOver => f.write_str("the game is over"),
            Obstacle::EmptySquare => f.write_str("there is no piece on that square"),
            Obstacle::WrongTurn => f.write_str("it is the other side's turn"),
            Obstacle::WrongPattern(kind) => write!(f, "a {kind} does not move like that"),
            Obstacle::Blocked(square) => write!(f, "the piece on {square} is in the way"),
            Obstacle::KingInCheck(square) => write!(f, "the king would be in check from {square}"),
            Obstacle::NoCastlingRight => f.write_str("the king or that rook has already moved"),
            Obstacle::CastlingAttacked(square) => {
                write!(f, "the king cannot castle while {square} is attacked")
            }
            Obstacle::BadPromotion => f.write_str("a pawn becomes a queen, rook, bishop or knight"),
        }
    }
}
