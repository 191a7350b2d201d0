//! Serde forms: text in readable formats, and small integers or packed bytes in binary ones.
//! `docs/formats.md` lists them; they are stable.

use core::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tabiya_internal::serde_forms::deserialize_text;

use crate::{
    Bitboard, Board, CastlingSide, Color, File, PackedBoard, Piece, PieceKind, Rank, Setup, Square,
};

/// A name in readable formats, and the index as one byte in binary ones.
macro_rules! by_name_or_index {
    ($type:ty, $expected:literal, |$value:ident| $name:expr, $parse:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = *self;
                if serializer.is_human_readable() {
                    serializer.collect_str(&$name)
                } else {
                    serializer.serialize_u8(self.index() as u8)
                }
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    return deserialize_text(deserializer, $expected, $parse);
                }
                let index = u8::deserialize(deserializer)?;
                Self::from_index(index.into())
                    .ok_or_else(|| D::Error::custom(format_args!("{index} is not {}", $expected)))
            }
        }
    };
}

const SIDES: [&str; 2] = ["kingside", "queenside"];

by_name_or_index!(Square, "a square", |square| square, Square::from_str);
by_name_or_index!(Piece, "a piece", |piece| piece, Piece::from_str);
by_name_or_index!(PieceKind, "a kind of piece", |kind| kind, PieceKind::from_str);
by_name_or_index!(Color, "a colour", |color| ["white", "black"][color.index()], Color::from_str);
by_name_or_index!(File, "a file", |file| file, |text: &str| {
    text.parse().ok().and_then(File::from_char).ok_or("expected a file, a to h")
});
by_name_or_index!(Rank, "a rank", |rank| rank, |text: &str| {
    text.parse().ok().and_then(Rank::from_char).ok_or("expected a rank, 1 to 8")
});
by_name_or_index!(CastlingSide, "a castling side", |side| SIDES[side.index()], |text: &str| {
    let index = SIDES.iter().position(|&name| name == text);
    index.and_then(CastlingSide::from_index).ok_or("expected kingside or queenside")
});

/// Sixteen hexadecimal digits in readable formats, where a 64-bit number may lose bits.
impl Serialize for Bitboard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{:016x}", self.bits()))
        } else {
            serializer.serialize_u64(self.bits())
        }
    }
}

impl<'de> Deserialize<'de> for Bitboard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserialize_text(deserializer, "a bitboard", |text| u64::from_str_radix(text, 16))
        } else {
            u64::deserialize(deserializer)
        }
        .map(Bitboard::new)
    }
}

/// The text form in readable formats, and `$compact` in binary ones. A value that its text would change
/// is refused.
macro_rules! by_text_or_compact {
    ($type:ty, $expected:literal, $compact:ty, $to_compact:expr, $from_compact:expr $(, $can_be_spelt:expr)?) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    $(if !$can_be_spelt(self) {
                        return Err(serde::ser::Error::custom(concat!($expected, " cannot spell this")));
                    })?
                    serializer.collect_str(self)
                } else {
                    $to_compact(self).serialize(serializer)
                }
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    deserialize_text(deserializer, $expected, Self::from_str)
                } else {
                    $from_compact(<$compact>::deserialize(deserializer)?).map_err(D::Error::custom)
                }
            }
        }
    };
}

by_text_or_compact!(
    PackedBoard,
    "a packed board",
    [u8; 32],
    PackedBoard::as_bytes,
    PackedBoard::from_bytes
);

by_text_or_compact!(Board, "a board", PackedBoard, PackedBoard::from, |packed: PackedBoard| {
    let board = packed.to_board();
    (PackedBoard::from(&board) == packed).then_some(board).ok_or("a board holds only pieces")
});

// A setup may have rights that no piece carries, so they stand beside the pieces.
by_text_or_compact!(
    Setup,
    "a FEN",
    (Board, Color, Bitboard, Option<Square>, u32, u32),
    |setup: &Setup| {
        let Setup { board, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number } =
            *setup;
        (board, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number)
    },
    |(board, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number)| {
        Ok::<_, &str>(Setup {
            board,
            turn,
            castling_rooks,
            en_passant,
            halfmove_clock,
            fullmove_number,
        })
    },
    |setup: &Setup| Setup::from_fen(&setup.fen()).is_ok_and(|read| read == *setup)
);
