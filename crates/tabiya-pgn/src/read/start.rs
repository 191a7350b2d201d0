//! What a game's tags say about its rules and its first position.

use tabiya_game::Rules;
use tabiya_movegen::{DroppedRights, Position};

use super::{RawGame, tag_syntax::TagSpan};
use crate::{PgnError, Text, error::Cause};

impl RawGame<'_> {
    /// The position before the first move.
    ///
    /// # Errors
    ///
    /// If the `FEN` tag is not a playable position, or the variant is not chess or Chess960.
    #[inline]
    pub fn start_position(&self) -> Result<Position, PgnError> {
        self.read_start().map(|(position, _)| position)
    }

    /// The rights in the `FEN` tag that the start position lacks, because its board contradicts them.
    pub fn dropped_rights(&self) -> DroppedRights {
        self.dropped_rights_as::<Position>()
    }

    /// As [`dropped_rights`](Self::dropped_rights), by the rules of `P`.
    pub fn dropped_rights_as<P: Rules>(&self) -> DroppedRights {
        self.read_start::<P>().map(|(_, dropped)| dropped).unwrap_or_default()
    }

    #[inline]
    pub(super) fn read_start<P: Rules>(&self) -> Result<(P, DroppedRights), PgnError> {
        let value = |tag: &TagSpan| Text(tag.value_in(self.text)).decode();
        let (mut variant, mut fen) = (None, None);
        for tag in self.tags {
            let name = tag.name_in(self.text);
            if name == b"Variant" {
                variant = Some(tag);
            } else if name.eq_ignore_ascii_case(b"FEN") && !matches!(value(tag).trim(), "" | "?") {
                fen = Some(tag);
            }
        }
        let fault = |cause, tag: Option<&TagSpan>| match tag {
            Some(tag) => self.error(cause, tag.value.start as usize, tag.value_in(self.text)),
            None => self.error(cause, 0, b""),
        };
        match P::from_tags(&variant.map(value).unwrap_or_default(), fen.map(value).as_deref()) {
            Some(start) => start.map_err(|error| fault(Cause::Position(error), fen)),
            None => Err(fault(Cause::Variant, variant)),
        }
    }
}
