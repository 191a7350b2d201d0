//! The tags that are most often searched, each once more for a whole segment. A test then runs once for each
//! different value, and no game is unpacked.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{
    Part, Segment, Slot,
    blocks::{compress, decompress, tag_value},
};
use crate::{
    DatabaseError,
    error::Result,
    record::Record,
    store::{Transaction, decode, encode},
};

const TAGS: [&str; 8] =
    ["white", "black", "whiteelo", "blackelo", "date", "utcdate", "result", "timecontrol"];

/// The different values, and for each game the place of its value among them.
type Stored<'a> = (Vec<&'a str>, Vec<u16>);

pub(super) fn build(records: &[Record]) -> Result<Vec<Vec<u8>>> {
    let values_of = |record| {
        if Record::is_deleted(record) {
            return Ok([""; TAGS.len()]);
        }
        let (play, text) = (record.play()?, record.text()?);
        Ok(TAGS.map(|name| tag_value(&play, &text, name)))
    };
    let rows = records.par_iter().map(values_of).collect::<Result<Vec<_>>>()?;
    let column = |index: usize| {
        let (mut values, mut places) = (Vec::new(), HashMap::new());
        let mut place_of = |value| {
            *places.entry(value).or_insert_with(|| {
                values.push(value);
                values.len() as u16 - 1
            })
        };
        let games = rows.iter().map(|row| place_of(row[index])).collect();
        compress(&encode::<Stored<'_>>(&(values, games)))
    };
    (0..TAGS.len()).into_par_iter().map(column).collect()
}

/// One of the tags that have a column.
#[derive(Clone, Copy)]
pub(crate) struct Column(usize);

impl Column {
    pub(crate) fn named(name: &str) -> Option<Column> {
        TAGS.iter().position(|&known| known == name).map(Column)
    }

    /// For each of these games, whether the test holds for its value.
    pub(crate) fn test(
        self,
        parts: &Transaction<'_>,
        segment: &Segment,
        slots: &[Slot],
        holds: impl Fn(&str, &str) -> bool,
    ) -> Result<Vec<bool>> {
        let bytes = decompress(&parts.get(segment.part(Part::Column, self.0))?)?;
        let (values, games): Stored<'_> = decode(&bytes)?;
        let mut verdicts = vec![None; values.len()];
        let mut verdict = |slot: Slot| {
            let place = usize::from(*games.get(usize::from(slot))?);
            Some(
                *verdicts.get_mut(place)?.get_or_insert_with(|| holds(TAGS[self.0], values[place])),
            )
        };
        slots
            .iter()
            .map(|&slot| {
                verdict(slot).ok_or_else(|| DatabaseError::damaged("a column is too short"))
            })
            .collect()
    }
}
