//! The list of segments, and how it changes.

use serde::{Deserialize, Serialize};

use super::{Blocks, Load, Part, Segment, blocks, columns, index, indexer};
use crate::{
    DatabaseError, DatabaseErrorKind, duplicates,
    error::Result,
    record::Record,
    store::{Transaction, decode, encode},
};

/// It is part 0.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Catalogue {
    last_serial: u32,
    /// In the order of their games.
    pub(crate) segments: Vec<Segment>,
}

impl Catalogue {
    pub(crate) fn read(parts: &Transaction<'_>) -> Result<Catalogue> {
        decode(&parts.get(0)?)
    }

    /// Makes the changes count.
    pub(crate) fn commit(&self, parts: Transaction<'_>) -> Result<()> {
        parts.put(0, &encode(self))?;
        parts.commit()
    }

    /// Adds games as a new segment. That takes in the last segments as long as they are not much larger, so that
    /// many small imports leave few segments, and each game is rewritten only a few times.
    pub(crate) fn append(
        &mut self,
        parts: &Transaction<'_>,
        mut records: Vec<Record>,
    ) -> Result<()> {
        let end =
            self.segments.last().map_or(1, |last| u64::from(last.first) + u64::from(last.slots));
        let too_large = |_| {
            DatabaseError::new(
                DatabaseErrorKind::TooLarge,
                "the database cannot number any more games",
            )
        };
        let end = u32::try_from(end + records.len() as u64).map_err(too_large)?;

        let mut load = Load::of(&records);
        while let Some(last) = self
            .segments
            .pop_if(|last| last.load().slots <= 2 * load.slots && load.plus(last.load()).fits())
        {
            load = load.plus(last.load());
            records.splice(..0, take(parts, &last)?);
        }
        let segment = self.write(parts, end.wrapping_sub(records.len() as u32), &records)?;
        self.segments.push(segment);
        Ok(())
    }

    /// Replaces a segment by one whose games `change` has altered.
    pub(crate) fn rewrite(
        &mut self,
        parts: &Transaction<'_>,
        index: usize,
        change: impl FnOnce(&mut [Record]),
    ) -> Result<()> {
        let mut records = take(parts, &self.segments[index])?;
        change(&mut records);
        self.segments[index] = self.write(parts, self.segments[index].first, &records)?;
        Ok(())
    }

    fn write(
        &mut self,
        parts: &Transaction<'_>,
        first: u32,
        records: &[Record],
    ) -> Result<Segment> {
        let load = Load::of(records);
        self.last_serial = self.last_serial.wrapping_add(1);
        let segment = Segment {
            serial: self.last_serial,
            first,
            slots: records.len() as u16,
            games: records.iter().filter(|record| !record.is_deleted()).count() as u16,
            bytes: load.bytes.map(|bytes| bytes as u32),
            bucket_bits: index::bucket_bits(load.bytes[0]),
        };
        let put_all = |kind, contents: Vec<Vec<u8>>| {
            contents
                .iter()
                .enumerate()
                .try_for_each(|(index, content)| parts.put(segment.part(kind, index), content))
        };
        // Some parts are made while others are written. They go in the order of their ids, which fills the pages best.
        let (index, written) = beside(
            || indexer::build(&segment, records),
            || {
                put_all(Part::Plays, blocks::plays(records))?;
                put_all(Part::Texts, blocks::texts(records)?)
            },
        );
        let [buckets, lists] = written.and(index)?;
        let ((columns, fingerprints), written) = beside(
            || rayon::join(|| columns::build(records), || duplicates::fingerprint_part(records)),
            || put_all(Part::Bucket, buckets).and_then(|()| put_all(Part::Lists, lists)),
        );
        put_all(Part::Column, written.and(columns)?)?;
        put_all(Part::Fingerprints, vec![fingerprints?])?;
        Ok(segment)
    }
}

/// Reads a segment's games, and removes its parts.
fn take(parts: &Transaction<'_>, segment: &Segment) -> Result<Vec<Record>> {
    let mut blocks = Blocks::new(parts, segment);
    let records = segment.slots().map(|slot| blocks.record(slot)).collect::<Result<_>>()?;
    parts.remove(segment.part(Part::Plays, 0), segment.part(Part::Fingerprints, 0))?;
    Ok(records)
}

/// As `rayon::join`, but `here` stays on this thread, which has the store.
fn beside<A: Send, B>(elsewhere: impl FnOnce() -> A + Send, here: impl FnOnce() -> B) -> (A, B) {
    let mut first = None;
    let second = rayon::in_place_scope(|scope| {
        scope.spawn(|_| first = Some(elsewhere()));
        here()
    });
    (first.unwrap_or_else(|| unreachable!("a scope ends after its jobs")), second)
}
