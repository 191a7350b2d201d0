//! Games between two engines in this process. They have no clock, so they can share the machine.

use anyhow::Result;
use rayon::prelude::*;
use tabiya::{Color, EngineBuilder, Game, Request};
use tabiya_engine::margins;
use tabiya_internal::contest::Tally;

use crate::{adjudication::adjudicate, pace::Pace};

#[derive(Clone)]
pub(crate) struct Duellist {
    pub(crate) builder: EngineBuilder,
    pub(crate) request: Request,
    /// Makes each request, in place of `request`.
    pub(crate) pace: Option<Pace>,
    /// The search margins in place of the built-in ones, unless it is empty.
    pub(crate) margins: Vec<i32>,
    /// Whether its scores can be trusted to end a game early.
    pub(crate) is_reliable: bool,
}

impl Duellist {
    pub(crate) fn new(builder: EngineBuilder, request: impl Into<Request>) -> Duellist {
        Duellist {
            builder,
            request: request.into(),
            pace: None,
            margins: Vec::new(),
            is_reliable: true,
        }
    }
}

/// Each opening from both sides, for the first duellist.
pub(crate) fn duel(pair: &[Duellist; 2], openings: &[Game]) -> Result<Tally> {
    let rounds = openings.par_iter().with_max_len(1).enumerate();
    let rounds = rounds.map(|(round, opening)| play_round(pair, opening, round as u64));
    let mut tally = Tally::default();
    rounds.collect::<Result<Vec<_>>>()?.iter().for_each(|round| tally.add(round));
    Ok(tally)
}

/// The first duellist's half points as White and as Black.
pub(crate) fn play_round(pair: &[Duellist; 2], opening: &Game, seed: u64) -> Result<[usize; 2]> {
    let [first, second] = pair;
    let half_points =
        |winner: Option<Color>, color| winner.map_or(1, |it| 2 * usize::from(it == color));
    Ok([
        half_points(play([first, second], opening, 2 * seed)?.1, Color::White),
        half_points(play([second, first], opening, 2 * seed + 1)?.1, Color::Black),
    ])
}

/// The game and its winner, with White's player first. Draws are claimed at once.
pub(crate) fn play(
    players: [&Duellist; 2],
    opening: &Game,
    seed: u64,
) -> Result<(Game, Option<Color>)> {
    let build =
        |side: u64| players[side as usize].builder.clone().with_seed(2 * seed + side).build();
    let (mut engines, mut game, mut white_scores) =
        ([build(0)?, build(1)?], opening.clone(), Vec::new());
    let mut paces = players.map(|player| player.pace);
    loop {
        if let Some(outcome) = game.outcome().or_else(|| game.claim_draw().ok()) {
            return Ok((game, outcome.winner()));
        }
        if let Some(result) =
            adjudicate(&white_scores).filter(|_| players.iter().all(|it| it.is_reliable))
        {
            return Ok((game, result.winner()));
        }
        let side = game.turn().index();
        margins::set(&players[side].margins);
        let request = paces[side].map_or_else(|| players[side].request.clone(), |it| it.request());
        let report = engines[side].search(&game, request);
        if let Some(pace) = &mut paces[side] {
            pace.spend(report.nodes());
        }
        white_scores.push(report.white_score().to_raw());
        game.play(report.best_move().expect("the game is not over"))?;
    }
}

#[cfg(test)]
mod tests {
    use tabiya::{Engine, Limits};

    use super::*;

    #[test]
    fn the_deeper_search_wins_from_both_sides() {
        let pair = [7, 1].map(|depth| Duellist::new(Engine::builder(), Limits::depth(depth)));
        assert_eq!(duel(&pair, &[Game::new()]).unwrap().score(), 1.0);
    }
}
