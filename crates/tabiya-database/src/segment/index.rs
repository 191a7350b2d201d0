//! A segment's index of positions.
//!
//! The top bits of a position's hash pick a bucket, and the next 16 are its mark there. A rare mark has a list of
//! games, which are only candidates: they are replayed to see whether they have the position. A mark that many
//! games share has its positions in full, each with its moves already counted. So no answer rests on the hash.

use std::collections::HashSet;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tabiya_movegen::PackedBoard;

use super::{Part, Segment, Slot};
use crate::{
    DatabaseError,
    error::Result,
    record::{Code, Play, Record, as_bytes, hash},
    store::{Transaction, decode, encode},
    tally::Counts,
};

/// A mark with this many games gets summaries.
const POPULAR: usize = 8;
/// A bucket has about half to all of this many positions. So one look-up in a hundred meets a false candidate.
const BUCKET_LEN: usize = 1_024;
/// A bucket's number and a mark must fit 32 bits.
const MOST_BUCKET_BITS: u8 = 16;

#[derive(Serialize, Deserialize)]
struct Bucket<'a> {
    /// Pairs of a mark and a slot, each in two little-endian bytes, in order.
    #[serde(serialize_with = "as_bytes")]
    rare: &'a [u8],
    /// The part with the bucket's lists has the slots of each, in the same order.
    popular: Vec<Summary>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    board: [u8; 32],
    /// `None` has the games that end here.
    pub(crate) moves: Vec<(Option<Code>, Counts)>,
}

/// What the index knows about a position.
pub(crate) enum Lookup {
    /// The games that may have it.
    Candidates(Vec<Slot>),
    /// Its summary, and where the list of its games is.
    Popular(Summary, List),
}

pub(crate) struct List {
    part: i64,
    place: usize,
}

pub(super) fn bucket_bits(plies: usize) -> u8 {
    (plies.div_ceil(BUCKET_LEN).next_power_of_two().ilog2() as u8).min(MOST_BUCKET_BITS)
}

impl Segment {
    /// A position's bucket in the high half, and its mark in the low.
    #[inline]
    fn address(&self, board: &PackedBoard) -> u32 {
        (hash(0, board.as_bytes()) >> (48 - self.bucket_bits.min(MOST_BUCKET_BITS))) as u32
    }

    pub(crate) fn look_up(&self, parts: &Transaction<'_>, board: &PackedBoard) -> Result<Lookup> {
        let address = self.address(board);
        let (index, mark) = (address as usize >> 16, (address as u16).to_le_bytes());
        let bytes = parts.get(self.part(Part::Bucket, index))?;
        let Bucket { rare, popular } = decode(&bytes)?;
        if let Some((place, summary)) =
            popular.into_iter().enumerate().find(|(_, summary)| summary.board == *board.as_bytes())
        {
            return Ok(Lookup::Popular(
                summary,
                List { part: self.part(Part::Lists, index), place },
            ));
        }
        let marked = rare.as_chunks::<4>().0.iter().filter(|pair| pair[..2] == mark);
        Ok(Lookup::Candidates(marked.map(|pair| Slot::from_le_bytes([pair[2], pair[3]])).collect()))
    }
}

impl List {
    pub(crate) fn read(&self, parts: &Transaction<'_>) -> Result<Vec<Slot>> {
        let lists: Vec<Vec<Slot>> = decode(&parts.get(self.part)?)?;
        lists
            .into_iter()
            .nth(self.place)
            .ok_or_else(|| DatabaseError::damaged("a list of games is missing"))
    }
}

/// That a game has a position with this address, for the last time at this ply or at `u16::MAX` and beyond.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Posting(u64);

impl Posting {
    fn new(address: u32, slot: Slot, ply: usize) -> Posting {
        // Later plies sort first.
        Posting(
            u64::from(address) << 32
                | u64::from(slot) << 16
                | u64::from(!u16::try_from(ply).unwrap_or(u16::MAX)),
        )
    }

    fn address(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn slot(self) -> Slot {
        (self.0 >> 16) as Slot
    }

    fn last_ply(self) -> usize {
        if self.0 as u16 == 0 { usize::MAX } else { usize::from(!(self.0 as u16)) }
    }
}

/// A game in a position with a popular mark.
struct Visit {
    address: u32,
    board: PackedBoard,
    slot: Slot,
    next: Option<Code>,
}

/// The parts with the buckets, and those with their lists.
pub(super) fn build(segment: &Segment, records: &[Record]) -> Result<(Vec<Vec<u8>>, Vec<Vec<u8>>)> {
    let plays =
        records.iter().map(|record| (!record.is_deleted()).then(|| record.play()).transpose());
    let plays = plays.collect::<Result<Vec<_>>>()?;

    // 1. Every position of every game, by address.
    let mut postings = collect(&plays, |slot, play, postings| {
        let mut plies = 0..;
        play.replay(|position, _| {
            postings.push(Posting::new(
                segment.address(&position.to_packed()),
                slot,
                plies.next()?,
            ));
            None
        })
    })?;
    postings.par_sort_unstable();
    postings.dedup_by_key(|posting| (posting.address(), posting.slot()));

    // 2. The popular addresses, and how far into each game they go.
    let (mut popular, mut depths) = (HashSet::new(), vec![None; plays.len()]);
    for same in
        postings.chunk_by(|a, b| a.address() == b.address()).filter(|same| same.len() >= POPULAR)
    {
        popular.insert(same[0].address());
        for posting in same {
            let depth = &mut depths[usize::from(posting.slot())];
            *depth = (*depth).max(Some(posting.last_ply()));
        }
    }

    // 3. The positions behind those addresses. A game counts only the first time that it has one.
    let mut visits = collect(&plays, |slot, play, visits| {
        let Some(mut plies_left) = depths[usize::from(slot)] else { return Ok(None) };
        play.replay(|position, next| {
            let board = position.to_packed();
            let address = segment.address(&board);
            visits.extend(popular.contains(&address).then_some(Visit {
                address,
                board,
                slot,
                next,
            }));
            let is_done = plies_left == 0;
            plies_left = plies_left.saturating_sub(1);
            is_done.then_some(())
        })
    })?;
    visits.par_sort_by(|a, b| (a.address, &a.board).cmp(&(b.address, &b.board)));
    visits.dedup_by_key(|visit| (visit.board, visit.slot));

    // 4. The buckets.
    let bucket = |index: u32| {
        let postings = in_bucket(&postings, index, |posting| posting.address());
        let rare = postings
            .chunk_by(|a, b| a.address() == b.address())
            .filter(|same| same.len() < POPULAR)
            .flatten();
        let rare: Vec<_> = rare
            .map(|posting| {
                (u32::from(posting.slot()) << 16 | posting.address() & 0xffff).to_le_bytes()
            })
            .collect();
        let positions =
            in_bucket(&visits, index, |visit| visit.address).chunk_by(|a, b| a.board == b.board);
        let lists: Vec<Vec<Slot>> =
            positions.clone().map(|same| same.iter().map(|visit| visit.slot).collect()).collect();
        let popular = positions.map(|same| summarize(segment, &plays, same)).collect();
        (encode(&Bucket { rare: rare.as_flattened(), popular }), encode(&lists))
    };
    Ok((0..1 << segment.bucket_bits).into_par_iter().map(bucket).unzip())
}

/// What `fill` adds for each game, in the order of the games.
fn collect<T: Send>(
    plays: &[Option<Play<'_>>],
    fill: impl Fn(Slot, &Play<'_>, &mut Vec<T>) -> Result<Option<()>> + Sync,
) -> Result<Vec<T>> {
    const GAMES: usize = 512;
    let of_chunk = |(chunk, plays): (usize, &[Option<Play<'_>>])| {
        let mut items = Vec::new();
        for (slot, play) in (chunk * GAMES..).zip(plays) {
            play.as_ref().map(|play| fill(slot as Slot, play, &mut items)).transpose()?;
        }
        Ok(items)
    };
    let chunks = plays.par_chunks(GAMES).enumerate().map(of_chunk).collect::<Result<Vec<_>>>()?;
    let mut all = Vec::with_capacity(chunks.iter().map(Vec::len).sum());
    chunks.into_iter().for_each(|chunk| all.extend(chunk));
    Ok(all)
}

fn in_bucket<T>(sorted: &[T], index: u32, address: impl Fn(&T) -> u32) -> &[T] {
    let before = |bucket| sorted.partition_point(|item| address(item) >> 16 < bucket);
    &sorted[before(index)..before(index + 1)]
}

fn summarize(segment: &Segment, plays: &[Option<Play<'_>>], visits: &[Visit]) -> Summary {
    let (board, mut moves) = (visits[0].board, Vec::<(Option<Code>, Counts)>::new());
    let turn = board.turn();
    for visit in visits {
        let place =
            moves.binary_search_by_key(&visit.next, |entry| entry.0).unwrap_or_else(|place| {
                moves.insert(place, (visit.next, Counts::default()));
                place
            });
        if let Some(play) = &plays[usize::from(visit.slot)] {
            moves[place].1.add_game(segment.id(visit.slot), play, turn);
        }
    }
    Summary { board: *board.as_bytes(), moves }
}
