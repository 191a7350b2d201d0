//! One `.rtbw` or `.rtbz` file: its header, and the meaning of the values in its sub-tables.

use tabiya_internal::cpu;
use tabiya_movegen::{Board, Color, Piece, PieceKind};

use super::{
    Dtz, FIFTY_MOVES, Wdl,
    cursor::Cursor,
    index::{Encoding, View},
    values::{Part, Values},
};
use crate::{
    Ending,
    ending::Orientation,
    error::{Fault, require},
    kind::Kind,
    lazy::Open,
    source::Source,
};

const WDL_MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
const DTZ_MAGIC: [u8; 4] = [0xd7, 0x66, 0x0c, 0xa5];
const CHECKSUM_LEN: u64 = 16;

/// The flags of a DTZ sub-table.
const BLACK_TO_MOVE: u8 = 1;
const MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAPS: u8 = 16;

pub(crate) struct SyzygyFile {
    source: Source,
    is_symmetric: bool,
    /// The sub-tables for each file of the leading pawn: one, or one for each side to move.
    sides: usize,
    leading_pawn: Option<Piece>,
    sub_tables: Vec<SubTable>,
}

struct SubTable {
    encoding: Encoding,
    values: Values,
    flags: u8,
    /// The distances that stored values stand for: in wins, losses, cursed wins and blessed losses.
    maps: [Vec<u16>; 4],
}

impl Open for SyzygyFile {
    fn open(source: Source, ending: Ending, kind: Kind) -> Result<SyzygyFile, Fault> {
        let cursor = &mut Cursor::new(&source);
        let magic = if kind == Kind::Wdl { WDL_MAGIC } else { DTZ_MAGIC };
        require(cursor.array()? == magic, "it is not a Syzygy file of this kind", 0)?;
        require(source.len % 64 == CHECKSUM_LEN, "no whole table has this length", source.len)?;
        let summary = usize::from(!ending.is_symmetric())
            | usize::from(ending.has_pawns()) << 1
            | ending.piece_count() << 4;
        require(usize::from(cursor.byte()?) == summary, "it holds another ending", 4)?;

        let sides = if kind == Kind::Wdl && !ending.is_symmetric() { 2 } else { 1 };
        let encodings = read_encodings(cursor, ending, sides)?;
        let leading_pawn = encodings[0].leading_pawn();
        let agree = encodings.iter().all(|encoding| encoding.leading_pawn() == leading_pawn);
        require(agree, "the piece lists disagree", 5)?;

        let mut sub_tables = Vec::new();
        for encoding in encodings {
            let (values, flags) = Values::read(cursor, encoding.len)?;
            sub_tables.push(SubTable { encoding, values, flags, maps: Default::default() });
        }
        if kind == Kind::Dtz {
            sub_tables.iter_mut().try_for_each(|table| table.read_maps(cursor))?;
            cursor.align(2)?;
        }
        for part in [Part::Signposts, Part::Sizes] {
            sub_tables.iter_mut().try_for_each(|table| table.values.locate(part, cursor))?;
        }
        for table in &mut sub_tables {
            cursor.align(64)?;
            table.values.locate(Part::Data, cursor)?;
        }
        cursor.align(64)?;
        let end = cursor.offset + CHECKSUM_LEN;
        require(
            end == source.len,
            "the header and the file's length disagree",
            end.min(source.len),
        )?;
        let is_symmetric = ending.is_symmetric();
        Ok(SyzygyFile { source, is_symmetric, sides, leading_pawn, sub_tables })
    }
}

/// Reads the piece lists. The low halves of their bytes are for White to move, the high for Black.
fn read_encodings(
    cursor: &mut Cursor<'_>,
    ending: Ending,
    sides: usize,
) -> Result<Vec<Encoding>, Fault> {
    let both_have_pawns = ending.count(Piece::WhitePawn).min(ending.count(Piece::BlackPawn)) > 0;
    let slot_count = 1 + usize::from(both_have_pawns);
    let mut encodings = Vec::new();
    for file in 0..if ending.has_pawns() { 4 } else { 1 } {
        let start = cursor.offset;
        let record = cursor.bytes(slot_count + ending.piece_count())?;
        for side in 0..sides {
            let nibbles: Vec<_> =
                record.iter().map(|byte| usize::from(byte >> (4 * side) & 15)).collect();
            let (slots, codes) = nibbles.split_at(slot_count);
            let piece = |&code: &usize| {
                let kind = PieceKind::from_index((code % 8).checked_sub(1)?)?;
                Some(Piece::new(Color::ALL[code / 8], kind))
            };
            let pieces: Option<Vec<_>> = codes.iter().map(piece).collect();
            let encoding = pieces.and_then(|pieces| Encoding::new(ending, &pieces, slots, file));
            encodings.push(encoding.ok_or(Fault::Damaged("it lists other pieces", start))?);
        }
    }
    cursor.align(2)?;
    Ok(encodings)
}

impl SyzygyFile {
    /// What a WDL file has stored. It can be too low where a capture is the best move.
    #[inline(always)]
    pub(super) fn wdl(&self, board: &Board, orientation: Orientation) -> Result<Wdl, Fault> {
        let view = View { board, is_swapped: orientation.is_swapped };
        let value = self.value(&self.section(view)[orientation.turn.index()], view)?;
        match Wdl::ALL.get(usize::from(value)) {
            Some(&wdl) => Ok(wdl),
            None => Err(Fault::Inconsistent("it holds a value that is no result")),
        }
    }

    /// What a DTZ file has stored for a position whose result is `wdl`, unless it only has the
    /// positions with the other side to move.
    pub(super) fn dtz(
        &self,
        board: &Board,
        orientation: Orientation,
        wdl: Wdl,
    ) -> Result<Option<Dtz>, Fault> {
        let view = View { board, is_swapped: orientation.is_swapped };
        let table = &self.section(view)[0];
        let stored_turn = usize::from(table.flags & BLACK_TO_MOVE);
        if !self.is_symmetric && stored_turn != orientation.turn.index() {
            return Ok(None);
        }
        let value = match table.values {
            Values::Constant(_) => 0,
            Values::Blocks(_) => self.value(table, view)?,
        };
        table.distance(value, wdl).map(Some)
    }

    #[inline(always)]
    fn section(&self, view: View<'_>) -> &[SubTable] {
        let file = self.leading_pawn.map_or(0, |pawn| view.leading_pawn(pawn).file().index());
        &self.sub_tables[file.min(7 - file) * self.sides..]
    }

    #[inline(always)]
    fn value(&self, table: &SubTable, view: View<'_>) -> Result<u16, Fault> {
        cpu::dispatch(
            #[inline(always)]
            || table.values.get(&self.source, table.encoding.index(view)),
        )
    }
}

impl SubTable {
    fn read_maps(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Fault> {
        if self.flags & MAPPED == 0 {
            return Ok(());
        }
        let is_wide = self.flags & WIDE_MAPS != 0;
        cursor.align(if is_wide { 2 } else { 1 })?;
        let mut number = || if is_wide { cursor.word() } else { cursor.byte().map(u16::from) };
        for map in &mut self.maps {
            *map = (0..number()?).map(|_| number()).collect::<Result<_, _>>()?;
        }
        Ok(())
    }

    fn distance(&self, mut value: u16, wdl: Wdl) -> Result<Dtz, Fault> {
        let (map, in_plies) = match wdl {
            Wdl::Win => (0, WINS_IN_PLIES),
            Wdl::Loss => (1, LOSSES_IN_PLIES),
            Wdl::CursedWin => (2, 0),
            Wdl::BlessedLoss | Wdl::Draw => (3, 0),
        };
        if self.flags & MAPPED != 0 {
            let mapped = self.maps[map].get(usize::from(value));
            value = *mapped.ok_or(Fault::Inconsistent("it holds a value that is no distance"))?;
        }
        let least = Dtz::at_once(wdl).ignoring_rounding();
        let dtz = match self.flags & in_plies {
            0 => Dtz::Rounded(least + least.signum() * 2 * i32::from(value)),
            _ => Dtz::Exact(least + least.signum() * i32::from(value)),
        };
        if least.abs() == 1 && dtz.ignoring_rounding().unsigned_abs() > FIFTY_MOVES {
            return Err(Fault::Inconsistent("it gives a win more than fifty moves"));
        }
        Ok(dtz)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    /// A `KQvK.rtbz` whose one sub-table is constant, with these flags and maps.
    fn constant_table(flags: u8, maps: &[u8]) -> SyzygyFile {
        let header = [0x31, 0, 6, 5, 14, 0, 0x80 | flags, 0];
        let mut bytes = [&DTZ_MAGIC[..], &header, maps].concat();
        bytes.resize(80, 0);
        let source = Source::of_bytes(Arc::new(bytes.into()));
        SyzygyFile::open(source, "KQvK".parse().unwrap(), Kind::Dtz).unwrap()
    }

    /// No real file at hand has wide maps, losses in plies, or a list of blessed losses.
    #[test]
    fn each_result_has_its_own_map_and_unit() {
        let maps = [1, 0, 3, 0, 1, 0, 5, 0, 1, 0, 44, 1, 1, 0, 9, 0];
        let file = constant_table(MAPPED | WIDE_MAPS | LOSSES_IN_PLIES, &maps);
        let results = [Wdl::Win, Wdl::Loss, Wdl::CursedWin, Wdl::BlessedLoss];
        assert_eq!(
            results.map(|wdl| file.sub_tables[0].distance(0, wdl).unwrap()),
            [Dtz::Rounded(7), Dtz::Exact(-6), Dtz::Rounded(701), Dtz::Rounded(-119)]
        );
        assert!(file.sub_tables[0].distance(1, Wdl::Win).is_err());
    }
}
