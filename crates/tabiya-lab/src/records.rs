//! Self-play data: positions with their score, move and result, in chunk files.
//!
//! A chunk is a sealed file of 40-byte records, in the order of play.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tabiya::{Move, PackedBoard, Position, Score};
use tabiya_eval::is_mating;

use crate::{adam::expectation, files};

const HEADER: &[u8; 8] = b"TBYPLAY\x01";
const RECORD_LEN: usize = 40;
pub(crate) const EXTENSION: &str = "games";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) board: PackedBoard,
    /// The search's score for the side to move.
    pub(crate) score: i16,
    pub(crate) best_move: Move,
    pub(crate) ply: u16,
    pub(crate) halfmove_clock: u8,
    /// The half points that the side to move made in the game: 0, 1 or 2.
    pub(crate) result: u8,
}

impl Record {
    pub(crate) fn position(&self) -> Option<Position> {
        Position::from_packed(&self.board).ok()
    }

    /// Whether `next` is from the same game, and the best move was played.
    pub(crate) fn is_followed_by(&self, next: &Record) -> bool {
        let after = |mut position: Position| position.play(self.best_move).ok().map(|_| position);
        self.ply + 1 == next.ply
            && self.position().and_then(after).is_some_and(|after| after.to_packed() == next.board)
    }

    /// The position, if an evaluator can be expected to judge it without a search.
    pub(crate) fn quiet_position(&self) -> Option<Position> {
        let is_estimate = i32::from(self.score).abs() <= Score::MAX_CENTIPAWNS;
        self.position().filter(|position| {
            is_estimate
                && !position.is_check()
                && !position.is_noisy(self.best_move)
                && !is_mating(position)
        })
    }

    /// The expectation to fit for the side to move: a blend of the score's and the game's result.
    pub(crate) fn target(&self, result_share: f32) -> f32 {
        let by_result = f32::from(self.result) / 2.0;
        result_share * by_result + (1.0 - result_share) * expectation(self.score.into())
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.board.as_bytes());
        bytes.extend(self.score.to_le_bytes());
        bytes.extend(self.best_move.to_bits().to_le_bytes());
        bytes.extend(self.ply.to_le_bytes());
        bytes.extend([self.halfmove_clock, self.result]);
    }

    fn read(bytes: &[u8; RECORD_LEN]) -> Option<Record> {
        let [board @ .., s0, s1, m0, m1, p0, p1, halfmove_clock, result] = *bytes;
        Some(Record {
            board: PackedBoard::from_bytes(board).ok()?,
            score: i16::from_le_bytes([s0, s1]),
            best_move: Move::from_bits(u16::from_le_bytes([m0, m1]))?,
            ply: u16::from_le_bytes([p0, p1]),
            halfmove_clock,
            result,
        })
    }
}

pub(crate) fn write_chunk(path: &Path, records: &[Record]) -> Result<()> {
    let mut body = Vec::with_capacity(records.len() * RECORD_LEN);
    records.iter().for_each(|record| record.write(&mut body));
    files::write_sealed(path, HEADER, &body)
}

pub(crate) fn read_chunk(path: &Path) -> Result<Vec<Record>> {
    let body = files::read_sealed(path, HEADER, "a chunk of self-play data")?;
    let records: Option<_> = body.as_chunks().0.iter().map(Record::read).collect();
    records.with_context(|| format!("{} holds an invalid record", path.display()))
}

/// What `sample` makes of the records in these chunks.
pub(crate) fn load<T: Send>(
    paths: &[PathBuf],
    sample: impl Fn(&Record) -> Option<T> + Sync,
) -> Result<Vec<T>> {
    let load_one = |path: &PathBuf| Ok(read_chunk(path)?.iter().filter_map(&sample).collect());
    let chunks: Vec<Vec<T>> = paths.par_iter().map(load_one).collect::<Result<_>>()?;
    Ok(chunks.into_iter().flatten().collect())
}

/// The chunks in some folders, split by whole games into those to learn from and those held out.
pub(crate) struct Chunks {
    pub(crate) training: Vec<PathBuf>,
    pub(crate) held_out: Vec<PathBuf>,
}

impl Chunks {
    /// Holds out the first chunk of each folder, and every fiftieth after it.
    pub(crate) fn find(folders: &[PathBuf]) -> Result<Chunks> {
        let mut chunks = Chunks { training: Vec::new(), held_out: Vec::new() };
        for folder in folders {
            let entries = fs::read_dir(folder)
                .with_context(|| format!("cannot read {}", folder.display()))?;
            let mut paths: Vec<_> = entries.filter_map(|entry| Some(entry.ok()?.path())).collect();
            paths.retain(|path| path.extension().is_some_and(|found| found == EXTENSION));
            paths.sort();
            for (index, path) in paths.into_iter().enumerate() {
                if index % 50 == 0 { &mut chunks.held_out } else { &mut chunks.training }
                    .push(path);
            }
        }
        ensure!(!chunks.training.is_empty(), "there must be at least two .{EXTENSION} files");
        Ok(chunks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_reads_back_and_damage_is_noticed() {
        let position = Position::new();
        let (board, best_move) = (position.to_packed(), position.parse_san("e4").unwrap());
        let records =
            [Record { board, score: -300, best_move, ply: 300, halfmove_clock: 9, result: 2 }];
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.games");
        write_chunk(&path, &records).unwrap();
        assert_eq!(read_chunk(&path).unwrap(), records);

        let mut bytes = fs::read(&path).unwrap();
        bytes[45] ^= 1;
        fs::write(&path, bytes).unwrap();
        assert!(read_chunk(&path).unwrap_err().to_string().ends_with("is damaged"));
    }
}
