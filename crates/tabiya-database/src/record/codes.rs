//! A move in one byte: its place in an order that the format fixes.
//!
//! The mover's pieces come in seven groups, and within a group from a1 to h8. Each piece has a fixed number of places,
//! for the squares that it could go to on an empty board. So neither direction needs to generate moves.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};
use tabiya_movegen::{
    Bitboard, CastlingSide, Color, Move, PieceKind, Position, Rank, Square, attacks,
};

use crate::{DatabaseError, error::Result};

/// The places of each piece: of a pawn, knight, bishop, rook, queen and king, and of a pawn about to promote.
const WIDTHS: [usize; 7] = [4, 8, 13, 14, 27, 10, 12];
const PROMOTING: usize = 6;
/// A king's last two places are for castling, on the kingside and on the queenside.
const CASTLING: usize = 8;

/// A side needs at least five queens to have this many places. Two bytes with the place follow.
const LONG: u8 = 254;
const NULL_MOVE: u8 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Code(u16);

impl Code {
    const NULL_MOVE: Code = Code(u16::MAX);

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

/// The pieces of the side to move, in their groups.
pub(super) struct Army {
    us: Color,
    groups: [Bitboard; 7],
}

impl Army {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Army {
        let (us, board) = (position.turn(), position.board());
        let [pawns, knights, bishops, rooks, queens, king] =
            PieceKind::ALL.map(|kind| board.pieces(us, kind));
        let promoting = pawns & Rank::Seventh.relative_to(us);
        Army { us, groups: [pawns - promoting, knights, bishops, rooks, queens, king, promoting] }
    }

    /// `None` is a null move.
    #[inline(always)]
    pub(super) fn code(&self, mv: Option<Move>) -> Code {
        let Some(mv) = mv else { return Code::NULL_MOVE };
        let (from, mut group, mut first, mut places) = (mv.from(), 0, 0, 0);
        for (index, pieces) in self.groups.into_iter().enumerate() {
            (group, first) =
                select_unpredictable(pieces.contains(from), (index, places), (group, first));
            places += pieces.len() * WIDTHS[index];
        }
        let below = |square: Square| Bitboard::new(square.bitboard().bits() - 1);
        first += (self.groups[group] & below(from)).len() * WIDTHS[group];

        let target = (self.reach(group, from) & below(mv.to())).len();
        let place = match (mv.castling_side(), mv.promotion()) {
            (Some(side), _) => CASTLING + side.index(),
            (_, Some(kind)) => 4 * target + kind.index() - 1,
            _ => target,
        };
        Code((first + place) as u16)
    }

    /// Where a piece could go on an empty board, or for a pawn capture.
    #[inline(always)]
    fn reach(&self, group: usize, from: Square) -> Bitboard {
        let (us, kind) = (self.us, PieceKind::ALL[group % PROMOTING]);
        let step = from.bitboard().forward(us);
        let as_pawn =
            attacks::pawn(us, from) | step | (step & Rank::Third.relative_to(us)).forward(us);
        select_unpredictable(kind == PieceKind::Pawn, as_pawn, attacks::on_empty_board(kind, from))
    }
}

/// The move with this code, or `None` for a null move.
#[inline(always)]
pub(crate) fn decode_move(position: &Position, code: Code) -> Result<Option<Move>> {
    if code == Code::NULL_MOVE {
        return Ok(None);
    }
    let (army, mut group, mut place) = (Army::of(position), 0, usize::from(code.0));
    for (index, pieces) in army.groups[..PROMOTING].iter().enumerate() {
        let places = pieces.len() * WIDTHS[index];
        let is_later = (group == index) & (place >= places);
        (group, place) =
            select_unpredictable(is_later, (index + 1, place.wrapping_sub(places)), (group, place));
    }
    let from = army.groups[group].iter().nth(place / WIDTHS[group]).ok_or_else(illegal)?;
    let (place, mut targets) = (place % WIDTHS[group], army.reach(group, from).iter());

    let mv = if group == PROMOTING {
        targets
            .nth(place / 4)
            .and_then(|to| position.find_move(from, to, PieceKind::from_index(place % 4 + 1)))
    } else if (group == PieceKind::King.index()) & (place >= CASTLING) {
        let rook = position.castling_rook(position.turn(), CastlingSide::ALL[place - CASTLING]);
        rook.and_then(|rook| position.find_move(from, rook, None))
    } else {
        // The checksum vouches that the move is legal.
        let is_passing = |to| position.en_passant() == Some(to) && group == 0;
        targets.nth(place).map(|to| {
            if is_passing(to) { Move::en_passant(from, to) } else { Move::plain(from, to) }
        })
    };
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

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(position: &Position, mv: Option<Move>) -> Vec<u8> {
        let mut bytes = Vec::new();
        Army::of(position).code(mv).push_to(&mut bytes);
        assert_eq!(decode_move(position, Code::take_from(&mut &bytes[..]).unwrap()), Ok(mv));
        bytes
    }

    #[test]
    fn codes_follow_the_documented_order() {
        let position = Position::from_fen("r3k3/1P6/8/3pP3/8/8/8/4K2R w K d6").unwrap();
        let code = |san| bytes(&position, position.parse_san(san).ok())[0];
        let sans =
            ["exd6", "e6", "bxa8=N", "bxa8=Q", "b8=B", "Rf1", "Rh8", "Kd1", "O-O", "Kf2", "--"];
        assert_eq!(sans.map(code), [0, 1, 28, 31, 33, 9, 17, 18, 26, 22, 255]);
        let start = Position::new();
        assert_eq!(bytes(&start, start.parse_san("e4").ok()), [19]);
    }

    #[test]
    fn four_queens_need_one_byte_and_a_board_of_queens_three() {
        for (fen, longest) in [
            ("7k/PPPPP1pp/8/8/8/QQQ5/8/RNBQKBNR w KQ", 1),
            ("QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w", 3),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let lens =
                position.legal_moves().into_iter().map(|mv| bytes(&position, Some(mv)).len());
            assert_eq!(lens.max(), Some(longest));
        }
    }
}
