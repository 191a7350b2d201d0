//! Builds a segment's index of positions.

use std::collections::HashSet;

use rayon::prelude::*;
use tabiya_movegen::{PackedBoard, Position};

use super::{
    Segment, Slot,
    index::{Bucket, POPULAR, Summary},
};
use crate::{
    error::Result,
    record::{Code, Play, Record, key},
    store::encode,
    tally::Counts,
};

/// The buckets are dealt to this many piles, which are sorted apart.
const PILES: usize = 64;
/// So many games make one job for a thread.
const GAMES: usize = 1_024;

type Piles<T> = [Vec<T>; PILES];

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
#[derive(Clone, Copy)]
struct Visit {
    address: u32,
    board: PackedBoard,
    slot: Slot,
    next: Option<Code>,
}

/// The parts with the buckets, and those with their lists.
pub(super) fn build(segment: &Segment, records: &[Record]) -> Result<[Vec<Vec<u8>>; 2]> {
    let plays =
        records.iter().map(|record| (!record.is_deleted()).then(|| record.play()).transpose());
    let plays = plays.collect::<Result<Vec<_>>>()?;

    // 1. Every position of every game, by address.
    let add_postings = |slot: Slot, play: &Play<'_>, piles: &mut Piles<Posting>| {
        let (known, mut replayed) = (&records[usize::from(slot)].keys, Vec::new());
        if known.is_empty() {
            play.replay(|position, _| {
                replayed.push(key(&position.to_packed()));
                None::<()>
            })?;
        }
        for (ply, &key) in known.iter().chain(&replayed).enumerate() {
            let address = segment.address(key);
            piles[pile(address)].push(Posting::new(address, slot, ply));
        }
        Ok(())
    };
    let postings = collect(&plays, add_postings, |postings| {
        postings.sort_unstable();
        postings.dedup_by_key(|posting| (posting.address(), posting.slot()));
    })?;

    // 2. The popular addresses, and how far into each game they go.
    let (mut popular, mut depths) = (HashSet::new(), vec![None; plays.len()]);
    for same in postings
        .iter()
        .flat_map(|pile| pile.chunk_by(|a, b| a.address() == b.address()))
        .filter(|same| same.len() >= POPULAR)
    {
        popular.insert(same[0].address());
        for posting in same {
            let depth = &mut depths[usize::from(posting.slot())];
            *depth = (*depth).max(Some(posting.last_ply()));
        }
    }

    // 3. The positions behind those addresses. A game counts only the first time that it has one.
    let add_visits = |slot: Slot, play: &Play<'_>, piles: &mut Piles<Visit>| {
        let Some(depth) = depths[usize::from(slot)] else { return Ok(()) };
        let mut plies = 0..;
        let visit = |position: &Position, next| {
            let board = position.to_packed();
            let (address, ply) = (segment.address(key(&board)), plies.next()?);
            if popular.contains(&address) {
                piles[pile(address)].push(Visit { address, board, slot, next });
            }
            (ply == depth).then_some(())
        };
        play.replay(visit).map(drop)
    };
    let visits = collect(&plays, add_visits, |visits| {
        visits.sort_by(|a, b| a.address.cmp(&b.address).then_with(|| a.board.cmp(&b.board)));
        visits.dedup_by_key(|visit| (visit.slot, visit.board));
    })?;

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
    Ok((0..1 << segment.bucket_bits)
        .into_par_iter()
        .map(bucket)
        .collect::<(Vec<_>, Vec<_>)>()
        .into())
}

fn pile(address: u32) -> usize {
    (address >> 16) as usize % PILES
}

/// What `add` gives for each game, in piles. `sort` gets each pile in the order of the games.
fn collect<T: Copy + Send + Sync>(
    plays: &[Option<Play<'_>>],
    add: impl Fn(Slot, &Play<'_>, &mut Piles<T>) -> Result<()> + Sync,
    sort: impl Fn(&mut Vec<T>) + Sync,
) -> Result<Vec<Vec<T>>> {
    let of_job = |(job, plays): (usize, &[Option<Play<'_>>])| {
        let mut piles = std::array::from_fn(|_| Vec::new());
        for (slot, play) in (job * GAMES..).zip(plays) {
            play.as_ref().map(|play| add(slot as Slot, play, &mut piles)).transpose()?;
        }
        Ok(piles)
    };
    let jobs = plays.par_chunks(GAMES).enumerate().map(of_job).collect::<Result<Vec<_>>>()?;
    let sorted = |index: usize| {
        let mut pile = jobs.iter().map(|piles| &piles[index][..]).collect::<Vec<_>>().concat();
        sort(&mut pile);
        pile
    };
    Ok((0..PILES).into_par_iter().map(sorted).collect())
}

fn in_bucket<T>(piles: &[Vec<T>], index: u32, address: impl Fn(&T) -> u32) -> &[T] {
    let sorted = &piles[pile(index << 16)];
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
