//! The serde form of a review, checked on load. `docs/formats.md` has it; it is stable.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tabiya_internal::serde_forms::check_version;
use tabiya_movegen::{MoveError, Position};

use crate::{MoveReview, Review};

const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Review")]
struct SavedReview {
    version: u8,
    start: Position,
    moves: Vec<MoveReview>,
    complete: bool,
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Review { start, moves, is_complete } = self.clone();
        SavedReview { version: VERSION, start, moves, complete: is_complete }.serialize(serializer)
    }
}

/// Replays the game and every line, so that all moves of what loads are legal.
impl<'de> Deserialize<'de> for Review {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Review, D::Error> {
        let SavedReview { version, start, mut moves, complete } =
            SavedReview::deserialize(deserializer)?;
        check_version(version, VERSION, "review")?;
        let mut position = start.clone();
        for (ply, review) in (1_usize..).zip(&mut moves) {
            review.mover = position.turn();
            replay(review, &mut position)
                .map_err(|error| D::Error::custom(format_args!("ply {ply}: {error}")))?;
        }
        Ok(Review { start, moves, is_complete: complete })
    }
}

fn replay(review: &MoveReview, position: &mut Position) -> Result<(), MoveError> {
    let mut best = position.clone();
    review.best_line.iter().try_for_each(|&mv| best.play(mv))?;
    position.play(review.mv)
}
