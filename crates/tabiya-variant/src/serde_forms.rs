//! Serde forms, checked on load. `docs/formats.md` lists them; they are stable.

use alloc::string::String;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        Error,
        value::{self, StrDeserializer},
    },
};
use tabiya_internal::serde_forms::deserialize_text;
use tabiya_movegen::{Move, PieceKind, Square, notation::split_uci};

use crate::{Variant, VariantMove, VariantPosition, moves::Form, notation::split_drop};

/// The two values of a move's top four bits that standard moves leave free.
const DROP: u16 = 0;
const CROWNING: u16 = 3;

/// Its name in UCI.
impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Variant, D::Error> {
        deserialize_text(deserializer, "a variant", str::parse)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "VariantPosition")]
struct SavedPosition {
    variant: Variant,
    fen: String,
}

/// The variant and the FEN.
impl Serialize for VariantPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedPosition { variant: self.variant(), fen: self.fen() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for VariantPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<VariantPosition, D::Error> {
        let SavedPosition { variant, fen } = SavedPosition::deserialize(deserializer)?;
        VariantPosition::from_fen(variant, &fen).map_err(D::Error::custom)
    }
}

/// A standard move has its own form. The others are UCI notation in readable formats, and 16 bits in binary ones.
impl Serialize for VariantMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (low, flags) = match self.0 {
            Form::Standard(mv) => return mv.serialize(serializer),
            _ if serializer.is_human_readable() => return serializer.collect_str(self),
            Form::Crowning(mv) => (mv.from().index(), CROWNING),
            Form::Drop(kind, _) => (kind.index() + 1, DROP),
        };
        serializer.serialize_u16((low | self.to().index() << 6) as u16 | flags << 12)
    }
}

impl<'de> Deserialize<'de> for VariantMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<VariantMove, D::Error> {
        if deserializer.is_human_readable() {
            return deserialize_text(deserializer, "a move", read_move);
        }
        let bits = u16::deserialize(deserializer)?;
        let (low, to) =
            (usize::from(bits % 64), Square::from_index_wrapping(usize::from(bits >> 6)));
        match (bits >> 12, low) {
            (CROWNING, _) => {
                Ok(VariantMove::promoting(Square::from_index_wrapping(low), to, PieceKind::King))
            }
            (DROP, 1..=5) => Ok(VariantMove::dropping(PieceKind::ALL[low - 1], to)),
            _ => Move::from_saved_bits(bits)
                .map(Into::into)
                .ok_or_else(|| D::Error::custom(format_args!("{bits} is no move"))),
        }
    }
}

fn read_move(text: &str) -> Result<VariantMove, value::Error> {
    match (split_drop(text.as_bytes()), split_uci(text.as_bytes())) {
        (Some((kind, to)), _) if kind != PieceKind::King => Ok(VariantMove::dropping(kind, to)),
        (_, Some((from, to, Some(PieceKind::King)))) => {
            Ok(VariantMove::promoting(from, to, PieceKind::King))
        }
        _ => Move::deserialize(StrDeserializer::new(text)).map(Into::into),
    }
}
