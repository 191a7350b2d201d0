//! What a search has found.

use alloc::vec::Vec;
use core::time::Duration;

use tabiya_eval::Chances;
use tabiya_game::Game;
use tabiya_movegen::{Color, Move, Position};
use tabiya_search::Score;

use crate::{Line, endgames::Probes};

/// What a search has found, so far or in the end.
///
/// ```
/// use tabiya_engine::Engine;
/// use tabiya_game::Game;
/// use tabiya_search::Limits;
///
/// let game = Game::new();
/// let report = Engine::new().search(&game, Limits::depth(6));
/// let best = game.position().san(report.best_move().unwrap());
/// println!("{best} scores {} after {} nodes", report.score(), report.nodes());
/// assert!(report.pv().len() > 1);
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) position: Position,
    /// The way to the position, which decides what is a repetition.
    pub(crate) history: u64,
    pub(crate) is_from_book: bool,
    /// Never empty. In a finished game its one line has no moves.
    pub(crate) lines: Vec<Line>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Option<Duration>,
    pub(crate) hash_permille: u32,
    pub(crate) probes: Probes,
}

impl Report {
    /// The move to play. There is one unless the position is mate or stalemate.
    pub fn best_move(&self) -> Option<Move> {
        self.pv().first().copied()
    }

    /// The move to play, if `game` still stands where it was searched. After an undo, another
    /// move or a resignation there is none, so a late answer cannot be played by mistake.
    pub fn best_move_in(&self, game: &Game) -> Option<Move> {
        self.best_move().filter(|_| self.is_about(game) && game.outcome().is_none())
    }

    pub(crate) fn is_about(&self, game: &Game) -> bool {
        (game.position(), Report::history_of(game)) == (&self.position, self.history)
    }

    pub(crate) fn history_of(game: &Game) -> u64 {
        let seed = game.position().halfmove_clock().into();
        game.positions().iter().fold(seed, |hash, position| {
            (hash.rotate_left(23) ^ position.key()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }

    /// Whether the move comes from the opening book. Its score is then only an evaluation.
    pub fn is_from_book(&self) -> bool {
        self.is_from_book
    }

    /// The reply that the engine expects.
    pub fn ponder_move(&self) -> Option<Move> {
        self.pv().get(1).copied()
    }

    /// The principal variation: the best move and the play expected after it. Every move is legal.
    pub fn pv(&self) -> &[Move] {
        &self.lines[0].moves
    }

    /// The score for the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The score from White's side, as an evaluation bar shows it.
    pub fn white_score(&self) -> Score {
        if self.position.turn() == Color::White { self.score() } else { -self.score() }
    }

    /// The chances of the side to move.
    pub fn chances(&self) -> Chances {
        Chances::new(self.score(), &self.position)
    }

    /// White's chances. Their [`expected_points`](Chances::expected_points) fill an evaluation bar.
    pub fn white_chances(&self) -> Chances {
        Chances::new(self.white_score(), &self.position)
    }

    /// The depth of the best line, in plies. It is 0 if the score is only an evaluation.
    pub fn depth(&self) -> u32 {
        self.lines[0].depth
    }

    /// The lines that were asked for, best first. There is always one, but in a mate or stalemate
    /// it has no moves.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The position that was searched.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many positions all threads have visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search has run, if there is a clock.
    pub fn elapsed(&self) -> Option<Duration> {
        self.elapsed
    }

    /// The speed of the search, if there is a clock.
    pub fn nodes_per_second(&self) -> Option<u64> {
        let micros = self.elapsed?.as_micros().max(1);
        (u128::from(self.nodes) * 1_000_000 / micros).try_into().ok()
    }

    /// How much of the hash table this search has filled, in thousandths.
    pub fn hash_permille(&self) -> u32 {
        self.hash_permille
    }

    /// How many positions the endgame tables have answered.
    pub fn tablebase_hits(&self) -> u64 {
        self.probes.hits
    }

    /// The first table that turned out damaged or unreadable. The search went on without it.
    #[cfg(feature = "tablebase")]
    pub fn tablebase_error(&self) -> Option<&tabiya_tablebase::TablebaseError> {
        self.probes.fault.as_ref()
    }
}

/// The time is left out, so two searches that went alike have equal reports.
impl PartialEq for Report {
    fn eq(&self, other: &Report) -> bool {
        let counts = |it: &Report| (it.history, it.is_from_book, it.nodes, it.hash_permille);
        (&self.position, &self.lines, &self.probes, counts(self))
            == (&other.position, &other.lines, &other.probes, counts(other))
    }
}

impl Eq for Report {}
