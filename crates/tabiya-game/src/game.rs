//! The moves of a game, and a place among them.

use alloc::{string::ToString, vec, vec::Vec};

use tabiya_movegen::{Color, Move, MoveError, MoveList, MoveText, Position};

use crate::{GameError, Outcome, error::Cause};

/// A game: a start position, the moves played from it, and how it ended.
///
/// ```
/// use tabiya_game::Game;
///
/// let mut game = Game::new();
/// game.play_san("e4")?;
/// game.play_uci("c7c5")?;
/// assert!(game.san_moves().eq(["e4", "c5"]));
///
/// let taken_back = game.undo();
/// assert_eq!(game.redo(), taken_back);
/// # Ok::<(), tabiya_game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// One more than there are moves. Both lists go on past `ply` with what was undone.
    positions: Vec<Position>,
    moves: Vec<Move>,
    ply: usize,
    /// An ending that the board does not show: resignation, agreement, a claim, a flag or a ruling.
    pub(crate) declared: Option<Outcome>,
}

impl Game {
    /// A standard game before its first move.
    pub fn new() -> Game {
        Game::from_position(Position::new())
    }

    /// A game that starts from `position`.
    pub fn from_position(position: Position) -> Game {
        Game { positions: vec![position], moves: Vec::new(), ply: 0, declared: None }
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.ply]
    }

    /// The position before the first move.
    pub fn start_position(&self) -> &Position {
        &self.positions[0]
    }

    /// Every position from the start until now: one more than there are moves.
    pub fn positions(&self) -> &[Position] {
        &self.positions[..=self.ply]
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.ply]
    }

    /// The moves played so far, in standard algebraic notation.
    pub fn san_moves(
        &self,
    ) -> impl DoubleEndedIterator<Item = MoveText> + ExactSizeIterator + Clone + '_ {
        self.moves().iter().zip(self.positions()).map(|(&mv, position)| position.san(mv))
    }

    /// The moves that were undone, starting with the one that [`redo`](Self::redo) plays.
    pub fn undone_moves(&self) -> &[Move] {
        &self.moves[self.ply..]
    }

    /// The move that led to the position now.
    pub fn last_move(&self) -> Option<Move> {
        self.moves().last().copied()
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    /// The legal moves in the position now, even if a player has ended the game.
    pub fn legal_moves(&self) -> MoveList {
        self.position().legal_moves()
    }

    /// Plays a move, and forgets the moves that were undone.
    ///
    /// Play may go on past a dead position, a fivefold repetition or 75 moves, as it does in real
    /// files. [`outcome`](Self::outcome) reports those for as long as they hold.
    ///
    /// # Errors
    ///
    /// If the move is illegal, or the game has ended in mate, in stalemate, or in a way that the board
    /// does not show.
    pub fn play(&mut self, mv: Move) -> Result<(), GameError> {
        if let Some(outcome) = self.declared {
            return Err(GameError(Cause::Over(outcome)));
        }
        if !self.position().is_legal(mv) {
            return Err(self.refusal(MoveError::illegal(&mv.to_string())));
        }
        self.push_legal(mv);
        Ok(())
    }

    /// Where no move at all can be played, that is the better reason.
    fn refusal(&self, error: MoveError) -> GameError {
        match self.outcome().filter(|_| self.declared.is_some() || self.legal_moves().is_empty()) {
            Some(outcome) => GameError(Cause::Over(outcome)),
            None => error.into(),
        }
    }

    pub(crate) fn push_legal(&mut self, mv: Move) {
        let next = self.position().after_unchecked(mv);
        self.moves.truncate(self.ply);
        self.moves.push(mv);
        self.ply += 1;
        self.positions.truncate(self.ply);
        self.positions.push(next);
    }

    /// Reads a move as [`Position::parse_san`] does, and plays it.
    ///
    /// # Errors
    ///
    /// If the text is not one legal move, or as [`play`](Self::play).
    pub fn play_san(&mut self, text: &str) -> Result<Move, GameError> {
        let mv = self.position().parse_san(text).map_err(|error| self.refusal(error))?;
        self.play(mv).map(|()| mv)
    }

    /// Reads a move as [`Position::parse_uci`] does, and plays it.
    ///
    /// # Errors
    ///
    /// If the text is not a legal move, or as [`play`](Self::play).
    pub fn play_uci(&mut self, text: &str) -> Result<Move, GameError> {
        let mv = self.position().parse_uci(text).map_err(|error| self.refusal(error))?;
        self.play(mv).map(|()| mv)
    }

    /// Takes back the last move, and with it any ending that was declared. To take back only the
    /// ending, use [`resume`](Self::resume).
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.last_move()?;
        self.declared = None;
        self.ply -= 1;
        Some(mv)
    }

    /// Plays again the move that was last taken back, unless the game was ended meanwhile.
    pub fn redo(&mut self) -> Option<Move> {
        let mv = *self.undone_moves().first().filter(|_| self.declared.is_none())?;
        self.ply += 1;
        Some(mv)
    }
}

/// Games are equal if their start with its counters, their moves and their ending are. Moves that
/// were undone do not count.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        let parts = |game: &Game| (game.start_position().to_setup(), game.declared);
        self.moves() == other.moves() && parts(self) == parts(other)
    }
}

impl Eq for Game {}

impl Default for Game {
    fn default() -> Game {
        Game::new()
    }
}

impl From<Position> for Game {
    fn from(position: Position) -> Game {
        Game::from_position(position)
    }
}
