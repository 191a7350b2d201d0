//! A segment's games, in blocks of 64.

use std::{io::Read, ops::Range};

use rayon::prelude::*;
use serde::Serialize;
use tabiya_game::GameResult;

use super::{Part, Segment, Slot};
use crate::{
    DatabaseError,
    error::Result,
    record::{Play, Record, Text, as_bytes},
    store::{Transaction, decode, encode},
};

const GAMES: usize = 64;
/// More than a whole segment may have.
const MOST_UNPACKED: u64 = 256 << 20;

#[derive(Serialize)]
struct Bytes<'a>(#[serde(serialize_with = "as_bytes")] &'a [u8]);

fn block<'a>(items: impl Iterator<Item = &'a Vec<u8>>) -> Vec<u8> {
    encode(&items.map(|item| Bytes(item)).collect::<Vec<_>>())
}

pub(super) fn plays(records: &[Record]) -> Vec<Vec<u8>> {
    records.chunks(GAMES).map(|games| block(games.iter().map(|game| &game.play))).collect()
}

pub(super) fn texts(records: &[Record]) -> Result<Vec<Vec<u8>>> {
    records
        .par_chunks(GAMES)
        .map(|games| compress(&block(games.iter().map(|game| &game.text))))
        .collect()
}

pub(super) fn compress(bytes: &[u8]) -> Result<Vec<u8>> {
    zstd::bulk::compress(bytes, 1)
        .map_err(|error| DatabaseError::new(crate::DatabaseErrorKind::Io, error))
}

pub(super) fn decompress(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut unpacked = Vec::new();
    let read = zstd::Decoder::with_buffer(bytes)
        .and_then(|decoder| decoder.take(MOST_UNPACKED).read_to_end(&mut unpacked));
    read.map(|_| unpacked).map_err(DatabaseError::damaged)
}

/// Reads games, and keeps the last block of each kind, since games are mostly asked for in their order.
pub(crate) struct Blocks<'a> {
    parts: &'a Transaction<'a>,
    segment: &'a Segment,
    plays: Block,
    texts: Block,
}

#[derive(Default)]
struct Block {
    index: Option<usize>,
    bytes: Vec<u8>,
    games: Vec<Range<usize>>,
}

impl Block {
    fn game(&mut self, slot: Slot, read: impl FnOnce(usize) -> Result<Vec<u8>>) -> Result<&[u8]> {
        let (index, place) = (usize::from(slot) / GAMES, usize::from(slot) % GAMES);
        if self.index != Some(index) {
            let bytes = read(index)?;
            let range = |game: &[u8]| {
                let start = game.as_ptr().addr() - bytes.as_ptr().addr();
                start..start + game.len()
            };
            let games = decode::<Vec<&[u8]>>(&bytes)?.into_iter().map(range).collect();
            *self = Block { index: Some(index), bytes, games };
        }
        let range =
            self.games.get(place).ok_or_else(|| DatabaseError::damaged("a game is missing"))?;
        Ok(&self.bytes[range.clone()])
    }
}

impl<'a> Blocks<'a> {
    pub(crate) fn new(parts: &'a Transaction<'a>, segment: &'a Segment) -> Blocks<'a> {
        Blocks { parts, segment, plays: Block::default(), texts: Block::default() }
    }

    /// The encoded play, which is empty if the game has been deleted.
    pub(crate) fn play(&mut self, slot: Slot) -> Result<&[u8]> {
        self.plays.game(slot, |index| self.parts.get(self.segment.part(Part::Plays, index)))
    }

    pub(crate) fn record(&mut self, slot: Slot) -> Result<Record> {
        let play = self.play(slot)?.to_vec();
        let text = self.texts.game(slot, |index| {
            decompress(&self.parts.get(self.segment.part(Part::Texts, index))?)
        })?;
        Ok(Record { play, text: text.to_vec(), keys: Vec::new() })
    }
}

/// What a test on tags sees. A game has a result even if only the mark after its moves gave it.
pub(crate) fn tag_value<'a>(play: &Play<'_>, text: &Text<'a>, name: &str) -> &'a str {
    if name == "result" { play.result().map_or("*", GameResult::as_str) } else { text.tag(name) }
}
