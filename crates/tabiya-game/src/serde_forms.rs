//! Serde forms, checked on load. `docs/formats.md` lists them; they are stable.

use alloc::vec::Vec;
use core::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tabiya_internal::serde_forms::check_version;
use tabiya_movegen::Color;

use crate::{Clock, Game, GameError, GameResult, Outcome, Reason, Rules};

const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct SavedGame<P, M> {
    version: u8,
    start: P,
    moves: Vec<M>,
    undone: Vec<M>,
    /// Only an ending that the board does not show.
    ending: Option<Outcome>,
}

/// The start position, the moves, the moves that were undone, and any ending that was declared.
impl<P: Rules<Move: Serialize> + Serialize> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (moves, undone) = (self.moves().to_vec(), self.undone_moves().to_vec());
        let start = self.start_position().clone();
        SavedGame { version: VERSION, start, moves, undone, ending: self.declared }
            .serialize(serializer)
    }
}

/// Replays the game, so that what loads is a legal game.
impl<'de, P: Rules<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game<P>, D::Error> {
        let SavedGame { version, start, moves, undone, ending } =
            SavedGame::<P, P::Move>::deserialize(deserializer)?;
        check_version(version, VERSION, "game")?;
        let mut game = Game::from(start);
        for (ply, &mv) in (1_usize..).zip(moves.iter().chain(&undone)) {
            game.play(mv).map_err(|error| D::Error::custom(format_args!("ply {ply}: {error}")))?;
        }
        for _ in &undone {
            game.undo();
        }
        match ending {
            Some(ending) if !declare(&mut game, ending) => {
                Err(D::Error::custom(format_args!("this game cannot end so: {ending}")))
            }
            _ => Ok(game),
        }
    }
}

impl Game {
    /// Lets `Game::deserialize` mean standard chess where nothing else names the type.
    #[doc(hidden)]
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        Deserialize::deserialize(deserializer)
    }
}

/// Ends the game as `ending` says, if some player's action can.
fn declare<P: Rules>(game: &mut Game<P>, ending: Outcome) -> bool {
    if ending.reason() == Reason::Adjudication {
        return game.adjudicate(ending.result()).is_ok();
    }
    type Action<P> = fn(&mut Game<P>, Color) -> Result<Outcome, GameError>;
    let actions: [Action<P>; 4] =
        [Game::resign, Game::flag, |game, _| game.agree_draw(), |game, _| game.claim_draw()];
    actions.iter().flat_map(|action| Color::ALL.map(|color| (action, color))).any(
        |(action, color)| {
            game.resume();
            action(game, color) == Ok(ending)
        },
    )
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Outcome")]
struct SavedOutcome {
    result: GameResult,
    reason: Reason,
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedOutcome { result: self.result(), reason: self.reason() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Outcome, D::Error> {
        let SavedOutcome { result, reason } = SavedOutcome::deserialize(deserializer)?;
        Outcome::checked(result, reason)
            .ok_or_else(|| D::Error::custom(format_args!("{result} is not a result of {reason}")))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Clock")]
struct SavedClock {
    version: u8,
    white: Duration,
    black: Duration,
    increment: Duration,
    running: Option<Color>,
}

impl Serialize for Clock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Clock { white, black, increment, running } = *self;
        SavedClock { version: VERSION, white, black, increment, running }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Clock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Clock, D::Error> {
        let SavedClock { version, white, black, increment, running } =
            SavedClock::deserialize(deserializer)?;
        check_version(version, VERSION, "clock").map(|()| Clock {
            white,
            black,
            increment,
            running,
        })
    }
}
