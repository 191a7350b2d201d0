//! Serde forms. `docs/formats.md` lists them; they are stable.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{MatchScore, Score, ScoreKind};

/// Distances are in plies.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Score", rename_all = "snake_case")]
enum SavedScore {
    Centipawns(i32),
    WinIn(u32),
    LossIn(u32),
    TablebaseWinIn(u32),
    TablebaseLossIn(u32),
    Infinity,
    NegativeInfinity,
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = match self.kind() {
            _ if *self == Score::INFINITY => SavedScore::Infinity,
            _ if *self == -Score::INFINITY => SavedScore::NegativeInfinity,
            ScoreKind::Centipawns(value) => SavedScore::Centipawns(value),
            ScoreKind::Win { plies } => SavedScore::WinIn(plies),
            ScoreKind::Loss { plies } => SavedScore::LossIn(plies),
            ScoreKind::TablebaseWin { plies } => SavedScore::TablebaseWinIn(plies),
            ScoreKind::TablebaseLoss { plies } => SavedScore::TablebaseLossIn(plies),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
        Ok(match SavedScore::deserialize(deserializer)? {
            SavedScore::Centipawns(value) => Score::centipawns(value),
            SavedScore::WinIn(plies) => Score::win_in(plies),
            SavedScore::LossIn(plies) => Score::loss_in(plies),
            SavedScore::TablebaseWinIn(plies) => Score::tablebase_win_in(plies),
            SavedScore::TablebaseLossIn(plies) => -Score::tablebase_win_in(plies),
            SavedScore::Infinity => Score::INFINITY,
            SavedScore::NegativeInfinity => -Score::INFINITY,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "MatchScore")]
struct SavedMatchScore {
    wins: u32,
    draws: u32,
    losses: u32,
}

impl Serialize for MatchScore {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [losses, draws, wins] = self.games;
        SavedMatchScore { wins, draws, losses }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MatchScore {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<MatchScore, D::Error> {
        let SavedMatchScore { wins, draws, losses } = SavedMatchScore::deserialize(deserializer)?;
        Ok(MatchScore { games: [losses, draws, wins] })
    }
}
