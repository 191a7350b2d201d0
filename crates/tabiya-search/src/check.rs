//! Looks for the usual mistakes in a [`GameState`].

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::fmt;

use tabiya_internal::Random;

use crate::{Algorithm, Evaluator, GameState, Limits, Searcher, Technique};

pub(crate) const GAMES: usize = 200;
pub(crate) const MAX_PLIES: usize = 300;
/// The nodes that each comparison with minimax may take.
const SEARCH_NODES: u64 = 5_000;

/// A way in which a game breaks its contract, with the moves that show it.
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
    /// There are more than two players. Such a game is a [`Tabletop`](crate::Tabletop).
    ThirdPlayer,
    /// Two states with one key differ in their player, outcome, moves or evaluation.
    Key,
    /// Alpha-beta with a table gives another score than minimax.
    Search,
    /// [`GameState::noisy_moves`] does not list exactly the legal moves that are noisy.
    NoisyMoves,
    /// The same move in the same state leads to different states. Dice belong in a [`Tabletop`](crate::Tabletop).
    Randomness,
    /// It is the turn of a player who is not in the game.
    UnknownPlayer,
    /// On the turn of chance nothing can happen, or a weight is negative or not finite.
    Chances,
    /// A payoff is outside the game's range.
    Payoff,
    /// A new deal changes whose turn it is, or the viewer's own moves.
    Redeal,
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
            let fault = |kind| Err(GameFault::new(kind, &played));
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
                *old_facts == facts && have_same_moves(old, &moves)
            };

            if outcome.is_none()
                && let Err(kind) = check_moves(&moves)
            {
                return fault(kind);
            } else if outcome.is_none() && !lists_noisy_moves(&state, &moves) {
                return fault(GameFaultKind::NoisyMoves);
            } else if players.len() > 2 {
                return fault(GameFaultKind::ThirdPlayer);
            } else if !known.is_none_or(is_same) {
                return fault(GameFaultKind::Key);
            } else if ply == game % 40 && !searches_agree(&state, &evaluator) {
                return fault(GameFaultKind::Search);
            }
            let Some(mv) = random.choose(&moves) else { break };
            let mut twin = state.clone();
            twin.play(mv);
            state.play(mv);
            played.push(mv);
            let facts = |state: &G| (state.key(), state.player(), state.outcome());
            if facts(&twin) != facts(&state) {
                return Err(GameFault::new(GameFaultKind::Randomness, &played));
            }
        }
    }
    Ok(())
}

pub(crate) fn check_moves<Move: Eq>(moves: &[Move]) -> Result<(), GameFaultKind> {
    if moves.is_empty() {
        Err(GameFaultKind::NoMoves)
    } else if (1..moves.len()).any(|index| moves[..index].contains(&moves[index])) {
        Err(GameFaultKind::RepeatedMove)
    } else {
        Ok(())
    }
}

pub(crate) fn have_same_moves<Move: Eq>(these: &[Move], those: &[Move]) -> bool {
    these.len() == those.len() && these.iter().all(|mv| those.contains(mv))
}

fn lists_noisy_moves<G: GameState>(state: &G, moves: &[G::Move]) -> bool {
    let expected: Vec<_> = moves.iter().copied().filter(|&mv| state.is_noisy(mv)).collect();
    let mut listed = Vec::new();
    state.noisy_moves(&mut listed);
    have_same_moves(&expected, &listed)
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
    pub(crate) fn new(kind: GameFaultKind, played: &[impl fmt::Debug]) -> GameFault {
        GameFault { kind, moves: format!("{played:?}") }
    }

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
            GameFaultKind::ThirdPlayer => {
                "a third player is to move; implement Tabletop in place of GameState"
            }
            GameFaultKind::NoisyMoves => "noisy_moves disagrees with moves and is_noisy",
            GameFaultKind::Randomness => {
                "playing the last move twice gave two states; for dice, implement Tabletop"
            }
            GameFaultKind::UnknownPlayer => "it is the turn of a player who is not in the game",
            GameFaultKind::Chances => {
                "chance has no outcome, or one whose weight is negative or not finite"
            }
            GameFaultKind::Payoff => "a payoff is outside payoff_range",
            GameFaultKind::Redeal => "redeal changed the turn or the viewer's own moves",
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
