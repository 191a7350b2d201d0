//! Looks for the usual mistakes in a [`GameState`].

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::fmt;

use tabiya_internal::Random;

use crate::{Algorithm, Evaluator, GameState, Limits, Searcher, Technique};

const GAMES: usize = 200;
const MAX_PLIES: usize = 300;
/// The nodes that each comparison with minimax may take.
const SEARCH_NODES: u64 = 5_000;

/// A way in which a [`GameState`] breaks its contract, with the moves that show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameFault {
    kind: GameFaultKind,
    moves: String,
}

/// The cause of a [`GameFault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameFaultKind {
    /// A state has no outcome and no moves.
    NoMoves,
    /// A move is listed twice.
    RepeatedMove,
    /// There are more than two players.
    ThirdPlayer,
    /// Two states with one key differ in their player, outcome, moves or evaluation.
    Key,
    /// Alpha-beta with a table gives another score than minimax.
    Search,
}

/// Plays random games from `start`, and checks what searches rely on. Call it from a test.
///
/// # Errors
///
/// The first fault that is found.
pub fn check_game<G: GameState>(
    start: &G,
    mut evaluator: impl Evaluator<G> + Clone,
) -> Result<(), GameFault> {
    let (mut random, mut by_key, mut players) = (Random::new(0), BTreeMap::new(), Vec::new());
    for game in 0..GAMES {
        let (mut state, mut played) = (start.clone(), Vec::new());
        for ply in 0..MAX_PLIES {
            let fault = |kind| Err(GameFault { kind, moves: format!("{played:?}") });
            let (outcome, mut moves) = (state.outcome(), Vec::new());
            if outcome.is_none() {
                state.moves(&mut moves);
            }
            if !players.contains(&state.player()) {
                players.push(state.player());
            }
            evaluator.reset(&state);
            let facts =
                (state.player(), outcome, outcome.is_none().then(|| evaluator.evaluate(&state)));
            let known = state
                .key()
                .map(|key| &*by_key.entry(key).or_insert_with(|| (facts, moves.clone())));
            let is_same = |(old_facts, old): &(_, Vec<_>)| {
                *old_facts == facts
                    && old.len() == moves.len()
                    && old.iter().all(|mv| moves.contains(mv))
            };

            if outcome.is_none() && moves.is_empty() {
                return fault(GameFaultKind::NoMoves);
            } else if (1..moves.len()).any(|index| moves[..index].contains(&moves[index])) {
                return fault(GameFaultKind::RepeatedMove);
            } else if players.len() > 2 {
                return fault(GameFaultKind::ThirdPlayer);
            } else if !known.is_none_or(is_same) {
                return fault(GameFaultKind::Key);
            } else if ply == game % 40 && !searches_agree(&state, &evaluator) {
                return fault(GameFaultKind::Search);
            }
            let Some(mv) = random.choose(&moves) else { break };
            state.play(mv);
            played.push(mv);
        }
    }
    Ok(())
}

fn searches_agree<G: GameState>(state: &G, evaluator: &(impl Evaluator<G> + Clone)) -> bool {
    let searcher = |algorithm| {
        Searcher::plain(algorithm, evaluator.clone()).with(Technique::IterativeDeepening)
    };
    let minimax = searcher(Algorithm::Minimax).search(state, Limits::nodes(SEARCH_NODES));
    let mut alpha_beta = searcher(Algorithm::AlphaBetaFailSoft)
        .with(Technique::TranspositionTable)
        .with_max_states(1 << 12);
    minimax.depth() == 0
        || alpha_beta.search(state, Limits::depth(minimax.depth())).score() == minimax.score()
}

impl GameFault {
    /// The cause.
    pub fn kind(&self) -> GameFaultKind {
        self.kind
    }
}

impl fmt::Display for GameFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = match self.kind {
            GameFaultKind::NoMoves => {
                "the game has no outcome and no moves; a forced pass must be a move"
            }
            GameFaultKind::RepeatedMove => "a move is listed twice",
            GameFaultKind::ThirdPlayer => "a third player is to move",
            GameFaultKind::Key => {
                "the key is that of a state with another player, outcome, moves or evaluation"
            }
            GameFaultKind::Search => {
                "alpha-beta differs from minimax; the key or the evaluation depends on something else"
            }
        };
        write!(f, "after the moves {}, {fault}", self.moves)
    }
}

impl core::error::Error for GameFault {}
