//! One game as it is stored. What a search replays is kept apart from the text, which is compressed.

mod codes;
mod notes;

use std::{borrow::Cow, iter};

use codes::Army;
pub(crate) use codes::{Code, decode_move};
pub(crate) use notes::movetext;
use serde::{Deserialize, Serialize};
use tabiya_game::GameResult;
use tabiya_internal::{Random, cpu};
use tabiya_movegen::{PackedBoard, Position};
use tabiya_pgn::{PgnError, RawGame};

use crate::{
    DatabaseError,
    error::Result,
    store::{decode, encode},
};

/// An encoded [`Play`] and [`Text`]. Both are empty for a game that has been deleted.
#[derive(Clone, Default)]
pub(crate) struct Record {
    pub(crate) play: Vec<u8>,
    pub(crate) text: Vec<u8>,
    /// The [`key`] of each position, if they were at hand. It spares an import a sixth of its time.
    pub(crate) keys: Vec<u32>,
}

/// What the explorer needs of a game.
#[derive(Serialize, Deserialize)]
pub(crate) struct Play<'a> {
    /// A packed board, unless the game has the standard start.
    pub(crate) start: Option<[u8; 32]>,
    /// The place in [`RESULTS`].
    pub(crate) result: u8,
    /// White's and Black's, or 0.
    pub(crate) ratings: [u16; 2],
    /// The main line.
    #[serde(serialize_with = "as_bytes")]
    pub(crate) codes: &'a [u8],
}

pub(crate) const RESULTS: [Option<GameResult>; 4] =
    [Some(GameResult::WhiteWins), Some(GameResult::Draw), Some(GameResult::BlackWins), None];

#[derive(Serialize, Deserialize)]
pub(crate) struct Text<'a> {
    #[serde(borrow)]
    pub(crate) tags: Vec<(&'a str, &'a str)>,
    /// Comments, glyphs and variations.
    #[serde(serialize_with = "as_bytes")]
    pub(crate) notes: &'a [u8],
}

/// The same bytes as serde's default gives, but in one copy.
pub(crate) fn as_bytes<S: serde::Serializer>(
    bytes: &impl AsRef<[u8]>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes.as_ref())
}

impl Record {
    pub(crate) fn of(game: &RawGame<'_>) -> std::result::Result<Record, PgnError> {
        let mut line = game.mainline();
        let (start, mut codes, mut keys) =
            (line.position().clone(), Vec::with_capacity(128), Vec::with_capacity(128));
        cpu::dispatch(
            #[inline(always)]
            || loop {
                let army = Army::of(line.position());
                keys.push(key(&line.position().to_packed()));
                let Some(ply) = line.next_ply() else { return Ok(()) };
                army.code(ply?).push_to(&mut codes);
            },
        )?;
        let notes = notes::encode(game, &start, line.has_notes())?;

        let rating = |name| game.tag(name).and_then(|value| value.trim().parse().ok()).unwrap_or(0);
        let result = game.result();
        let play = Play {
            start: (start != *STANDARD_START).then(|| *start.to_packed().as_bytes()),
            result: RESULTS.iter().position(|&known| known == result).unwrap_or(0) as u8,
            ratings: ["WhiteElo", "BlackElo"].map(rating),
            codes: &codes,
        };
        let tags: Vec<(Cow<'_, str>, _)> =
            game.tags().map(|tag| (tag.name().decode(), tag.value())).collect();
        let tags = tags.iter().map(|(name, value)| (&**name, &**value)).collect();
        Ok(Record { play: encode(&play), text: encode(&Text { tags, notes: &notes }), keys })
    }

    pub(crate) fn is_deleted(&self) -> bool {
        self.play.is_empty()
    }

    pub(crate) fn play(&self) -> Result<Play<'_>> {
        decode(&self.play)
    }

    pub(crate) fn text(&self) -> Result<Text<'_>> {
        decode(&self.text)
    }
}

static STANDARD_START: std::sync::LazyLock<Position> = std::sync::LazyLock::new(Position::new);

impl Play<'_> {
    pub(crate) fn result(&self) -> Option<GameResult> {
        *RESULTS.get(usize::from(self.result))?
    }

    pub(crate) fn start_position(&self) -> Result<Position> {
        let Some(bytes) = self.start else { return Ok(STANDARD_START.clone()) };
        let packed = PackedBoard::from_bytes(bytes).map_err(DatabaseError::damaged)?;
        Position::from_packed(&packed).map_err(DatabaseError::damaged)
    }

    pub(crate) fn codes(&self) -> impl Iterator<Item = Code> {
        let mut rest = self.codes;
        iter::from_fn(move || Code::take_from(&mut rest))
    }

    /// Shows `visit` each position with the code of the move that followed, until it gives an answer.
    #[inline]
    pub(crate) fn replay<T>(
        &self,
        mut visit: impl FnMut(&Position, Option<Code>) -> Option<T>,
    ) -> Result<Option<T>> {
        let (mut position, mut codes) = (self.start_position()?, self.codes());
        cpu::dispatch(
            #[inline(always)]
            || loop {
                let code = codes.next();
                match (visit(&position, code), code) {
                    (None, Some(code)) => _ = codes::play(&mut position, code)?,
                    (answer, _) => return Ok(answer),
                }
            },
        )
    }
}

impl<'a> Text<'a> {
    /// The value of the last tag with this name in any case, or else the empty text.
    pub(crate) fn tag(&self, name: &str) -> &'a str {
        self.tags.iter().rfind(|tag| tag.0.eq_ignore_ascii_case(name)).map_or("", |tag| tag.1)
    }
}

/// The top half of a position's hash.
#[inline]
pub(crate) fn key(board: &PackedBoard) -> u32 {
    (hash(0, board.as_bytes()) >> 32) as u32
}

/// The format's hash. Each eight bytes, little-endian and padded with zeros, are XORed into the state, which
/// then becomes the first number of SplitMix64 with itself as the seed.
#[inline]
pub(crate) fn hash(seed: u64, bytes: &[u8]) -> u64 {
    let mix = |state: u64, word: [u8; 8]| Random::new(state ^ u64::from_le_bytes(word)).bits();
    let (words, rest) = bytes.as_chunks();
    let state = words.iter().copied().fold(seed, mix);
    let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    if rest.is_empty() { state } else { mix(state, last) }
}
