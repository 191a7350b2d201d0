//! Which tables there are.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
    sync::{Arc, OnceLock},
};

use crate::{
    Ending, TablebaseError,
    error::Cause,
    kind::Kind,
    lazy::{Lazy, Origin},
    mate::{MateFile, Solution},
    syzygy::SyzygyFile,
};

#[derive(Clone, Default)]
pub(crate) struct Tables {
    pub(crate) wdl: Option<Arc<Lazy<SyzygyFile>>>,
    pub(crate) dtz: Option<Arc<Lazy<SyzygyFile>>>,
    pub(crate) dtm: Option<Arc<Lazy<MateFile>>>,
    /// For an ending so small that it is solved when it is asked for.
    pub(crate) built_in: Option<Arc<OnceLock<Result<Solution, TablebaseError>>>>,
}

#[derive(Clone)]
pub(crate) struct Catalog {
    tables: HashMap<Ending, Tables, BuildHasherDefault<EndingHasher>>,
    /// Of any table that gives a result without the help of another kind.
    pub(crate) max_pieces: usize,
}

impl Catalog {
    const BUILT_IN_PIECES: usize = 3;

    pub(crate) fn new() -> Catalog {
        let built_in =
            |ending| (ending, Tables { built_in: Some(Arc::default()), ..Tables::default() });
        let tables = Ending::all(Catalog::BUILT_IN_PIECES).into_iter().map(built_in).collect();
        Catalog { tables, max_pieces: Catalog::BUILT_IN_PIECES }
    }

    pub(crate) fn insert(&mut self, ending: Ending, kind: Kind, origin: Origin) {
        let tables = self.tables.entry(ending).or_default();
        match kind {
            Kind::Wdl => tables.wdl = Some(Lazy::new(ending, kind, origin)),
            Kind::Dtz => tables.dtz = Some(Lazy::new(ending, kind, origin)),
            Kind::Dtm => tables.dtm = Some(Lazy::new(ending, kind, origin)),
        }
        if kind != Kind::Dtz {
            self.max_pieces = self.max_pieces.max(ending.piece_count());
        }
    }

    #[inline(always)]
    pub(crate) fn tables(&self, ending: Ending) -> Option<&Tables> {
        self.tables.get(&ending)
    }

    #[inline(always)]
    pub(crate) fn syzygy(
        &self,
        ending: Ending,
        kind: Kind,
    ) -> Result<&Lazy<SyzygyFile>, TablebaseError> {
        let tables = self.tables(ending);
        let table =
            tables.and_then(|it| if kind == Kind::Wdl { &it.wdl } else { &it.dtz }.as_deref());
        table.ok_or_else(|| Cause::Missing(ending, kind).into())
    }
}

/// One multiplication, since every probe hashes an ending.
#[derive(Default)]
struct EndingHasher(u64);

impl Hasher for EndingHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
