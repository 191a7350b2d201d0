//! What a game's tags say about its rules and its first position.

use tabiya_movegen::{DroppedRights, Position};

use super::RawGame;
use crate::{PgnError, Text, error::Cause};

/// Names for chess and Chess960, in lower case and without punctuation.
const SUPPORTED_VARIANTS: [&str; 15] = [
    "",
    "standard",
    "chess",
    "normal",
    "classical",
    "fromposition",
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "dfrc",
    "wildfr",
    "freestyle",
];

pub(crate) fn is_supported_variant(name: &str) -> bool {
    let letters =
        name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase);
    SUPPORTED_VARIANTS.iter().any(|known| letters.clone().eq(known.chars()))
}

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
        self.read_start().map(|(_, dropped)| dropped).unwrap_or_default()
    }

    #[inline]
    fn read_start(&self) -> Result<(Position, DroppedRights), PgnError> {
        let mut start = None;
        for tag in self.tags {
            let fault =
                |cause| self.error(cause, tag.value.start as usize, tag.value_in(self.text));
            let (name, value) = (tag.name_in(self.text), || Text(tag.value_in(self.text)).decode());
            if name == b"Variant" && !is_supported_variant(&value()) {
                return Err(fault(Cause::Variant));
            } else if name.eq_ignore_ascii_case(b"FEN") && !matches!(value().trim(), "" | "?") {
                start = Some(
                    Position::from_fen_lenient(&value())
                        .map_err(|error| fault(Cause::Position(error))),
                );
            }
        }
        start.unwrap_or_else(|| Ok(Default::default()))
    }
}
