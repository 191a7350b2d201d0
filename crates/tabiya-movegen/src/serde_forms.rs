//! Serde forms, checked on load. `docs/formats.md` lists them; they are stable.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tabiya_internal::serde_forms::deserialize_text;

use crate::{CastlingNotation, Move, PackedBoard, PieceKind, Position, notation::split_uci};

/// A FEN in readable formats; the packed board and the two counters in binary ones.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&self.fen())
        } else {
            (self.to_packed(), self.halfmove_clock(), self.fullmove_number()).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        if deserializer.is_human_readable() {
            return deserialize_text(deserializer, "a FEN", Position::from_fen);
        }
        let (packed, clock, number) = <(PackedBoard, u32, u32)>::deserialize(deserializer)?;
        let mut setup = packed.to_setup();
        (setup.halfmove_clock, setup.fullmove_number) = (clock, number);
        Position::from_setup(&setup).map_err(D::Error::custom)
    }
}

const CASTLES: &str = " castles";
const EN_PASSANT: &str = " e.p.";

/// In readable formats, UCI notation with a word where the squares alone do not tell the move:
/// `e2e4`, `e7e8q`, `e5d6 e.p.`, `e1h1 castles`. In binary ones, [`Move::to_bits`].
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_u16(self.to_bits());
        }
        let word = match self {
            mv if mv.is_castling() => CASTLES,
            mv if mv.is_en_passant() => EN_PASSANT,
            _ => "",
        };
        serializer.collect_str(&format_args!("{}{word}", self.uci(CastlingNotation::Chess960)))
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        let expected = "expected a move such as e2e4, e7e8q, e5d6 e.p. or e1h1 castles";
        if deserializer.is_human_readable() {
            deserialize_text(deserializer, "a move", |text| read_move(text).ok_or(expected))
        } else {
            let bits = u16::deserialize(deserializer)?;
            Move::from_saved_bits(bits)
                .ok_or_else(|| D::Error::custom(format_args!("{bits} is no move")))
        }
    }
}

impl Move {
    /// As `from_bits`, and castling must land where its rook says.
    #[doc(hidden)]
    pub fn from_saved_bits(bits: u16) -> Option<Move> {
        let is_whole = |mv: &Move| {
            mv.castling_rook().is_none_or(|rook| Move::castling(mv.from(), rook) == *mv)
        };
        Move::from_bits(bits).filter(is_whole)
    }
}

fn read_move(text: &str) -> Option<Move> {
    let (squares, word) = text.split_at(text.find(' ').unwrap_or(text.len()));
    match (split_uci(squares.as_bytes())?, word) {
        ((_, _, Some(PieceKind::Pawn | PieceKind::King)), _) => None,
        ((from, to, Some(kind)), "") => Some(Move::promoting(from, to, kind)),
        ((from, to, None), "") => Some(Move::plain(from, to)),
        ((from, to, None), EN_PASSANT) => Some(Move::en_passant(from, to)),
        ((king, rook, None), CASTLES) if king.rank() == rook.rank() => {
            Some(Move::castling(king, rook))
        }
        _ => None,
    }
}
