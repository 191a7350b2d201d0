//! The serde form of a live game, checked on load. `docs/formats.md` has it; it is stable.

use alloc::vec::Vec;
use core::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tabiya_internal::serde_forms::check_version;
use tabiya_movegen::Color;

use super::{LiveGame, Premove, clocks::Clocks, premove_queue::MOST_PREMOVES};
use crate::{Game, Rules, TimeControl};

const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "LiveGame")]
struct Saved<G> {
    version: u8,
    game: G,
    control: TimeControl,
    /// The plies that are made with the clocks stopped.
    free_plies: usize,
    lag_allowance: Duration,
    spent: Vec<Duration>,
    turn_start: Duration,
    now: Duration,
    aborted: bool,
    draw_offer: Option<Color>,
    takeback_request: Option<Color>,
    premoves: Vec<Premove>,
}

impl<P: Rules<Move: Serialize> + Serialize> Serialize for LiveGame<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            version: VERSION,
            game: &self.game,
            control: self.clocks.control.clone(),
            free_plies: self.clocks.first_ply,
            lag_allowance: self.lag_allowance,
            spent: self.times().iter().map(|time| time.spent()).collect(),
            turn_start: self.turn_start,
            now: self.now,
            aborted: self.is_aborted,
            draw_offer: self.draw_offer,
            takeback_request: self.takeback_request,
            premoves: self.premoves.iter().copied().collect(),
        };
        saved.serialize(serializer)
    }
}

/// Replays the moves and their times, so that the clocks of what loads are true.
impl<'de, P: Rules<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for LiveGame<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<LiveGame<P>, D::Error> {
        let saved = Saved::<Game<P>>::deserialize(deserializer)?;
        check_version(saved.version, VERSION, "live game")?;
        let mut clocks =
            Clocks { control: saved.control, first_ply: saved.free_plies, times: Vec::new() };
        for (ply, &spent) in (1_usize..).zip(&saved.spent) {
            if clocks.limit().is_some_and(|limit| spent >= limit) {
                return Err(D::Error::custom(format_args!(
                    "ply {ply} took more time than was on the clock"
                )));
            }
            clocks.press(spent);
        }
        let Saved { game, lag_allowance, now, turn_start, draw_offer, takeback_request, .. } =
            saved;
        let (is_aborted, premoves) = (saved.aborted, saved.premoves.into());
        let live = LiveGame {
            game,
            clocks,
            lag_allowance,
            now,
            turn_start,
            is_aborted,
            draw_offer,
            takeback_request,
            premoves,
        };
        let faults = [
            (
                live.times().len() != live.ply() || !live.game.undone_moves().is_empty(),
                "each move needs one time",
            ),
            (turn_start > now, "the turn starts after the present time"),
            (
                is_aborted && (live.ply() >= 2 || live.outcome().is_some()),
                "this game cannot have been aborted",
            ),
            (
                takeback_request.is_some_and(|color| live.next_ply_of(color) < 2),
                "there is no move to take back",
            ),
            (
                draw_offer.is_some() && live.ply() < 2,
                "a draw is offered before both sides have moved",
            ),
            (live.premoves.len() > MOST_PREMOVES, "there are more than 32 premoves"),
        ];
        faults
            .into_iter()
            .find(|fault| fault.0)
            .map_or(Ok(live), |(_, fault)| Err(D::Error::custom(fault)))
    }
}
