//! The engine's transposition table, which threads share without locks.
//!
//! An entry's data is one atomic word, so it is never torn. Its check bits live in another, and a
//! race can pair them with the wrong data; that is as rare and as harmless as a hash collision,
//! since the search tests every stored move for legality.

use alloc::{vec, vec::Vec};
use core::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use tabiya_internal::memory;
use tabiya_movegen::Move;
use tabiya_search::Bound;

use crate::search::{Depth, Value};

const WAYS: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const AGES: u8 = 32;
const CLUSTERS_PER_MIB: usize = (1 << 20) / size_of::<Cluster>();

/// What is known about one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) best_move: Option<Move>,
    pub(crate) value: Value,
    /// The evaluator's own score, before corrections.
    pub(crate) eval: Value,
    pub(crate) depth: Depth,
    /// `None` if only `eval` is known.
    pub(crate) bound: Option<Bound>,
    /// Whether the position has been on a principal variation.
    pub(crate) was_pv: bool,
}

impl Entry {
    /// Whether `value` shows that the true score is on the same side of `threshold` as it is.
    #[inline(always)]
    pub(crate) fn decides(&self, threshold: Value) -> bool {
        let useless = if self.value >= threshold { Bound::Upper } else { Bound::Lower };
        self.bound.is_some_and(|bound| bound != useless)
    }

    /// The depth is stored plus one, so a word in use is never zero.
    #[inline(always)]
    fn pack(&self, age: u8) -> u64 {
        let bound = self.bound.map_or(3, |bound| bound as u64);
        u64::from(self.best_move.map_or(0, Move::to_bits))
            | u64::from(self.value as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from((self.depth + 1) as u8) << 48
            | bound << 56
            | u64::from(self.was_pv) << 58
            | u64::from(age) << 59
    }

    #[inline(always)]
    fn unpack(word: u64) -> Entry {
        Entry {
            best_move: Move::from_bits(word as u16),
            value: ((word >> 16) as i16).into(),
            eval: ((word >> 32) as i16).into(),
            depth: depth_of(word),
            bound: match word >> 56 & 3 {
                0 => Some(Bound::Exact),
                1 => Some(Bound::Lower),
                2 => Some(Bound::Upper),
                _ => None,
            },
            was_pv: word >> 58 & 1 != 0,
        }
    }
}

#[inline(always)]
fn depth_of(word: u64) -> Depth {
    Depth::from((word >> 48) as u8) - 1
}

#[inline(always)]
fn age_of(word: u64) -> u8 {
    (word >> 59) as u8
}

/// Three entries in half a cache line.
#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    checks: AtomicU64,
    words: [AtomicU64; WAYS],
}

#[inline(always)]
fn find(checks: u64, key: u64) -> Option<usize> {
    (0..WAYS).find(|way| (checks >> (way * CHECK_BITS) ^ key) & CHECK_MASK == 0)
}

pub(crate) struct Table {
    clusters: Vec<Cluster>,
    /// Counts searches, so that entries from old ones give way first.
    age: AtomicU8,
}

impl Table {
    pub(crate) fn new(mib: usize) -> Option<Table> {
        let len = mib.checked_mul(CLUSTERS_PER_MIB).filter(|&len| len > 0)?;
        let mut clusters = Vec::new();
        clusters.try_reserve_exact(len).ok()?;
        memory::prefer_huge_pages(clusters.spare_capacity_mut());
        clusters.resize_with(len, Cluster::default);
        Some(Table { clusters, age: AtomicU8::new(0) })
    }

    pub(crate) fn smallest() -> Table {
        Table { clusters: vec![Cluster::default()], age: AtomicU8::new(0) }
    }

    pub(crate) fn mib(&self) -> usize {
        self.clusters.len() / CLUSTERS_PER_MIB
    }

    pub(crate) fn clear(&self) {
        for cluster in &self.clusters {
            cluster.checks.store(0, Relaxed);
            cluster.words.iter().for_each(|word| word.store(0, Relaxed));
        }
        self.age.store(0, Relaxed);
    }

    pub(crate) fn next_age(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    /// The share of a sample that the present search has written, in thousandths.
    pub(crate) fn permille(&self) -> u32 {
        let age = self.age.load(Relaxed);
        let words = self.clusters.iter().flat_map(|cluster| &cluster.words).take(1_000);
        words
            .map(|word| word.load(Relaxed))
            .filter(|&word| word != 0 && age_of(word) == age)
            .count() as u32
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        memory::prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64) -> Option<Entry> {
        let cluster = self.cluster(key);
        let word = cluster.words[find(cluster.checks.load(Relaxed), key)?].load(Relaxed);
        (word != 0).then(|| Entry::unpack(word))
    }

    #[inline]
    pub(crate) fn store(&self, key: u64, mut entry: Entry) {
        let (cluster, age) = (self.cluster(key), self.age.load(Relaxed));
        let checks = cluster.checks.load(Relaxed);
        if let Some(way) = find(checks, key) {
            let word = cluster.words[way].load(Relaxed);
            let old = Entry::unpack(word);
            let best_move = entry.best_move.or(old.best_move);
            // A much deeper result from this search is worth more than a new bound.
            let margin = 4 + 2 * Depth::from(entry.was_pv);
            let is_exact = entry.bound == Some(Bound::Exact);
            if !is_exact && age_of(word) == age && old.depth >= entry.depth + margin {
                entry = old;
            }
            cluster.words[way].store(Entry { best_move, ..entry }.pack(age), Relaxed);
        } else {
            let worth = |&way: &usize| {
                let word = cluster.words[way].load(Relaxed);
                depth_of(word) - 4 * Depth::from(age.wrapping_sub(age_of(word)) % AGES)
            };
            let way = (0..WAYS).min_by_key(worth).unwrap_or(0);
            let shift = way * CHECK_BITS;
            cluster.words[way].store(entry.pack(age), Relaxed);
            cluster.checks.store(checks ^ ((checks >> shift ^ key) & CHECK_MASK) << shift, Relaxed);
        }
    }

    /// The high bits of the key choose the cluster, and the low bits check the entry.
    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use tabiya_movegen::Position;

    use super::*;

    fn entry(depth: Depth) -> Entry {
        let best_move = Position::new().legal_moves().first().copied();
        Entry {
            best_move,
            value: -31_990,
            eval: -7,
            depth,
            bound: Some(Bound::Upper),
            was_pv: true,
        }
    }

    #[test]
    fn a_full_cluster_gives_up_its_shallowest_entry() {
        let table = Table::smallest();
        for (key, depth) in [(1, 9), (2, 3), (3, 120), (4, 5)] {
            table.store(key, entry(depth));
        }
        let found = [1, 2, 3, 4].map(|key| table.probe(key));
        assert_eq!(found, [Some(entry(9)), None, Some(entry(120)), Some(entry(5))]);
    }

    #[test]
    fn an_entry_without_a_move_keeps_the_old_move() {
        let table = Table::smallest();
        table.store(7, entry(2));
        table.store(7, Entry { best_move: None, ..entry(3) });
        assert_eq!(table.probe(7), Some(entry(3)));
    }
}
