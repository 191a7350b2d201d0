//! A move in one byte: its place in an order that the format fixes.
//!
//! The mover's pieces come by kind, from pawns to the king, and within a kind from a1 to h8. Each brings its
//! targets from a1 to h8, whether or not the move would leave its king in check. A pawn that promotes has four
//! places for each target: knight, bishop, rook and queen. A king that may still castle has its rook as a target.

use serde::{Deserialize, Serialize};
use tabiya_movegen::{Bitboard, Move, Piece, PieceKind, Position, Square, attacks};

use crate::{DatabaseError, error::Result};

/// Only boards that no game reaches have this many places. Two bytes with the place follow.
const LONG: u8 = 254;
const NULL_MOVE: u8 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Code(u16);

impl Code {
    const NULL_MOVE: Code = Code(u16::MAX);

    /// `None` is a null move.
    #[inline(always)]
    pub(super) fn of(position: &Position, mv: Option<Move>) -> Code {
        let Some(mv) = mv else { return Code::NULL_MOVE };
        let earlier = Bitboard::new(mv.castling_rook().unwrap_or(mv.to()).bitboard().bits() - 1);
        let mut place = mv.promotion().map_or(0, |kind| kind.index() - 1);
        find_piece(position, |from, targets, width| {
            let is_mover = from == mv.from();
            place += width * if is_mover { targets & earlier } else { targets }.len();
            is_mover.then_some(())
        });
        Code(place as u16)
    }

    #[inline(always)]
    pub(super) fn push_to(self, bytes: &mut Vec<u8>) {
        match u8::try_from(self.0) {
            _ if self == Code::NULL_MOVE => bytes.push(NULL_MOVE),
            Ok(byte) if byte < LONG => bytes.push(byte),
            _ => bytes.extend([LONG].into_iter().chain(self.0.to_le_bytes())),
        }
    }

    #[inline(always)]
    pub(super) fn take_from(bytes: &mut &[u8]) -> Option<Code> {
        Some(match *bytes.split_off_first()? {
            NULL_MOVE => Code::NULL_MOVE,
            LONG => {
                Code(u16::from_le_bytes([*bytes.split_off_first()?, *bytes.split_off_first()?]))
            }
            byte => Code(byte.into()),
        })
    }
}

/// The move with this code, or `None` for a null move.
#[inline(always)]
pub(crate) fn decode_move(position: &Position, code: Code) -> Result<Option<Move>> {
    if code == Code::NULL_MOVE {
        return Ok(None);
    }
    let mut place = usize::from(code.0);
    let found = find_piece(position, |from, targets, width| {
        match place.checked_sub(width * targets.len()) {
            Some(rest) => {
                place = rest;
                None
            }
            None => Some((from, targets, width)),
        }
    });
    let mv = found.and_then(|(from, targets, width)| match width {
        1 => position.find_move(from, targets.iter().nth(place)?, None),
        _ => position.find_move(
            from,
            targets.iter().nth(place / 4)?,
            PieceKind::from_index(place % 4 + 1),
        ),
    });
    mv.map(Some).ok_or_else(illegal)
}

/// Plays the move with this code, and returns it.
#[inline(always)]
pub(super) fn play(position: &mut Position, code: Code) -> Result<Option<Move>> {
    let mv = decode_move(position, code)?;
    match mv {
        Some(mv) => position.play_unchecked(mv),
        None => *position = position.after_null_move().ok_or_else(illegal)?,
    }
    Ok(mv)
}

#[cold]
fn illegal() -> DatabaseError {
    DatabaseError::damaged("a game has an illegal move")
}

/// Shows `visit` each piece in turn, with its targets and the places that each takes, until it gives an answer.
#[inline(always)]
fn find_piece<T>(
    position: &Position,
    mut visit: impl FnMut(Square, Bitboard, usize) -> Option<T>,
) -> Option<T> {
    let (us, board) = (position.turn(), position.board());
    let passed = position.en_passant().map_or(Bitboard::EMPTY, Square::bitboard);
    for from in board.pieces(us, PieceKind::Pawn) {
        let targets = position.pawn_reach(from) | attacks::pawn(us, from) & passed;
        let width = if targets.intersects(Bitboard::BACK_RANKS) { 4 } else { 1 };
        if let Some(answer) = visit(from, targets, width) {
            return Some(answer);
        }
    }
    for kind in [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen] {
        for from in board.pieces(us, kind) {
            let targets =
                attacks::piece(Piece::new(us, kind), from, board.occupied()) - board.by_color(us);
            if let Some(answer) = visit(from, targets, 1) {
                return Some(answer);
            }
        }
    }
    let king = position.king(us);
    visit(
        king,
        (attacks::king(king) - board.by_color(us)) | position.castling_rooks() & us.back_rank(),
        1,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(position: &Position, mv: Option<Move>) -> Vec<u8> {
        let mut bytes = Vec::new();
        Code::of(position, mv).push_to(&mut bytes);
        assert_eq!(decode_move(position, Code::take_from(&mut &bytes[..]).unwrap()), Ok(mv));
        bytes
    }

    #[test]
    fn codes_follow_the_documented_order() {
        let position = Position::from_fen("r3k3/1P6/8/3pP3/8/8/8/4K2R w K d6").unwrap();
        let code = |san| bytes(&position, position.parse_san(san).ok())[0];
        let sans =
            ["exd6", "e6", "bxa8=N", "bxa8=Q", "b8=B", "Rf1", "Rh8", "Kd1", "O-O", "Kf2", "--"];
        assert_eq!(sans.map(code), [0, 1, 2, 5, 7, 10, 18, 19, 21, 24, 255]);
    }

    #[test]
    fn the_richest_position_of_a_game_needs_one_byte_and_a_board_of_queens_three() {
        for (fen, longest) in [
            ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w", 1),
            ("QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w", 3),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let lens =
                position.legal_moves().into_iter().map(|mv| bytes(&position, Some(mv)).len());
            assert_eq!(lens.max(), Some(longest));
        }
    }
}
