//! Deep counts: on several threads, with a table of the counts so far.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use tabiya::Signal;
use tabiya_internal::Random;

use crate::rules::AnyPosition;

/// Less than this many plies are counted faster than they are shared or looked up.
const LEAST_SHARED: u32 = 5;
const LEAST_STORED: u32 = 3;

/// By default one thread, and no table.
#[derive(Default)]
pub(crate) struct Counter {
    pool: Option<ThreadPool>,
    /// A count, and its key XOR that count: if two threads write at once, the halves do not match.
    table: Vec<[AtomicU64; 2]>,
    /// Once it is raised, the counts mean nothing.
    stop: Signal,
}

impl Counter {
    pub(super) fn new(threads: usize, hash_mib: usize) -> Result<Counter> {
        let (len, mut table) = (hash_mib.saturating_mul((1 << 20) / 16), Vec::new());
        table.try_reserve_exact(len).with_context(|| format!("cannot allocate {hash_mib} MiB"))?;
        table.resize_with(len, Default::default);
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Ok(Counter { pool: pool.transpose()?, table, stop: Signal::new() })
    }

    pub(crate) fn until(stop: Signal) -> Counter {
        Counter { stop, ..Counter::default() }
    }

    /// The whole count, and the part that begins with each move.
    pub(crate) fn divide<P: AnyPosition>(
        &self,
        position: &P,
        depth: u32,
    ) -> (u64, Vec<(P::Move, u64)>) {
        if depth == 0 {
            return (1, Vec::new());
        }
        let moves = position.legal_moves();
        let mut parts: Vec<_> =
            moves.iter().copied().zip(self.parts(position, &moves, depth)).collect();
        parts.sort_by_cached_key(|(mv, _)| mv.to_string());
        (parts.iter().fold(0, |sum, part| sum.wrapping_add(part.1)), parts)
    }

    fn parts<P: AnyPosition>(&self, position: &P, moves: &[P::Move], depth: u32) -> Vec<u64> {
        let count = |&mv: &P::Move| self.count(&position.after(mv), depth - 1);
        match self.pool.as_ref().filter(|_| depth >= LEAST_SHARED) {
            Some(pool) => pool.install(|| moves.par_iter().map(count).collect()),
            None => moves.iter().map(count).collect(),
        }
    }

    fn count(&self, position: &impl AnyPosition, depth: u32) -> u64 {
        if depth < if self.table.is_empty() { LEAST_SHARED } else { LEAST_STORED } {
            return position.perft(depth);
        }
        if self.stop.is_raised() {
            return 0;
        }
        let key = position.key() ^ Random::nth(depth.into());
        let slot = self.table.get(((u128::from(key) * self.table.len() as u128) >> 64) as usize);
        if let Some([count, check]) =
            slot.map(|slot| slot.each_ref().map(|word| word.load(Relaxed)))
            && count ^ check == key
        {
            return count;
        }
        let count = self
            .parts(position, &position.legal_moves(), depth)
            .into_iter()
            .fold(0, u64::wrapping_add);
        if let Some(slot) = slot {
            slot[0].store(count, Relaxed);
            slot[1].store(count ^ key, Relaxed);
        }
        count
    }
}
