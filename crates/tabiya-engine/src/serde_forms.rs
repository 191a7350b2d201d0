//! Serde forms, checked on load. `docs/formats.md` lists them; they are stable.

use alloc::vec::Vec;
use core::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tabiya_internal::serde_forms::check_version;
use tabiya_movegen::Position;

use crate::{Level, Line, Report, endgames::Probes};

const VERSION: u8 = 1;

/// A whole level goes by its number, and so stays that level if the ratings are measured again.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Level", rename_all = "snake_case")]
enum SavedLevel {
    Number(u32),
    Elo(u32),
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_whole = Level::new(self.number()) == *self;
        let saved =
            if is_whole { SavedLevel::Number(self.number()) } else { SavedLevel::Elo(self.elo()) };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Level, D::Error> {
        Ok(match SavedLevel::deserialize(deserializer)? {
            SavedLevel::Number(number) => Level::new(number),
            SavedLevel::Elo(elo) => Level::from_elo(elo),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Report")]
struct SavedReport {
    version: u8,
    position: Position,
    /// In halves, which JavaScript's numbers can hold.
    history: [u32; 2],
    from_book: bool,
    lines: Vec<Line>,
    nodes: u64,
    elapsed: Option<Duration>,
    hash_permille: u32,
    tablebase_hits: u64,
}

/// Everything but a failure of the endgame tables.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedReport {
            version: VERSION,
            position: self.position.clone(),
            history: [(self.history >> 32) as u32, self.history as u32],
            from_book: self.is_from_book,
            lines: self.lines.clone(),
            nodes: self.nodes,
            elapsed: self.elapsed,
            hash_permille: self.hash_permille,
            tablebase_hits: self.probes.hits,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Report {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Report, D::Error> {
        let saved = SavedReport::deserialize(deserializer)?;
        check_version(saved.version, VERSION, "report")?;
        if saved.lines.is_empty() {
            return Err(D::Error::custom("a report has at least one line"));
        }
        for (number, line) in (1_usize..).zip(&saved.lines) {
            let mut position = saved.position.clone();
            let played = line.moves.iter().try_for_each(|&mv| position.play(mv));
            played.map_err(|error| D::Error::custom(format_args!("line {number}: {error}")))?;
        }
        Ok(Report {
            position: saved.position,
            history: u64::from(saved.history[0]) << 32 | u64::from(saved.history[1]),
            is_from_book: saved.from_book,
            lines: saved.lines,
            nodes: saved.nodes,
            elapsed: saved.elapsed,
            hash_permille: saved.hash_permille,
            probes: Probes {
                hits: saved.tablebase_hits,
                #[cfg(feature = "tablebase")]
                fault: None,
            },
        })
    }
}
