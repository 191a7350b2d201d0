//! The premoves that wait in a live game.

use core::time::Duration;

use tabiya_movegen::{Bitboard, Board, CastlingSide, Color, PieceKind, Square, attacks};

use super::{LiveGame, Premove, game::allow};
use crate::{GameError, Rules};

pub(super) const MOST_PREMOVES: usize = 32;

impl<P: Rules> LiveGame<P> {
    /// A side's premoves, in the order in which they will be played. Do not show them to its opponent.
    pub fn premoves(&self, color: Color) -> impl Iterator<Item = Premove> + Clone + '_ {
        self.premoves.iter().copied().filter(move |_| color != self.game.turn())
    }

    /// The board as `color` should see it: with its premoves made.
    pub fn premove_board(&self, color: Color) -> Board {
        self.after_premoves(color).0
    }

    /// Where the piece on `from` of the [`premove_board`](Self::premove_board) may be put down. While `color` waits,
    /// that is wherever the piece could go if the other pieces made way. On its turn, it is where it can legally go.
    pub fn premove_targets(&self, color: Color, from: Square) -> Bitboard {
        let (board, rooks) = self.after_premoves(color);
        let Some(piece) =
            board.piece_at(from).filter(|piece| piece.color() == color && !self.is_over())
        else {
            return Bitboard::EMPTY;
        };
        let step = from.bitboard().forward(color);
        let special = match piece.kind() {
            _ if color == self.game.turn() => return self.game.targets(from),
            PieceKind::Pawn if from.relative_to(color).rank().index() < 2 => {
                step | step.forward(color)
            }
            PieceKind::Pawn => step,
            PieceKind::King => {
                let landings =
                    rooks.iter().map(|rook| CastlingSide::of(from, rook).king_target(color));
                rooks | landings.filter(|&to| from.distance(to) > 1).collect::<Bitboard>()
            }
            _ => Bitboard::EMPTY,
        };
        attacks::piece(piece, from, Bitboard::EMPTY) | special
    }

    /// Adds a move to `color`'s queue. When its turn comes, the first is played in no time. If that one is illegal
    /// then, the whole queue is dropped. If it is `color`'s turn already, the move is played now.
    ///
    /// # Errors
    ///
    /// If the game is over, the move could not become legal, or 32 are waiting.
    pub fn premove(
        &mut self,
        color: Color,
        premove: Premove,
        now: Duration,
    ) -> Result<(), GameError> {
        self.begin_action(now)?;
        if color == self.game.turn() {
            return self.play(color, premove.legal_in(self.game.position())?, now);
        }
        let could_be_legal = match premove.from() {
            Some(from) => self.premove_targets(color, from).contains(premove.to()),
            None => {
                !self.game.position().makes_progress() && premove.dropped() != Some(PieceKind::King)
            }
        };
        allow(could_be_legal, "that move cannot become legal")?;
        allow(self.premoves.len() < MOST_PREMOVES, "no more than 32 premoves can wait")?;
        self.premoves.push_back(premove);
        Ok(())
    }

    /// Drops a side's premoves.
    pub fn cancel_premoves(&mut self, color: Color) {
        if color != self.game.turn() {
            self.premoves.clear();
        }
    }

    /// After a move, while the queue is still that of the side whose turn has come.
    pub(super) fn play_premove(&mut self) {
        let Some(premove) = self.premoves.pop_front() else { return };
        let mv = premove.legal_in(self.game.position());
        if mv.and_then(|mv| self.make_move(self.game.turn(), mv, self.now, Duration::ZERO)).is_err()
        {
            self.premoves.clear();
        }
    }

    /// The board, and the rooks of `color`'s that could still castle on it.
    fn after_premoves(&self, color: Color) -> (Board, Bitboard) {
        let mut board = *self.game.position().board();
        let mut rooks = self.game.position().rooks_that_castle() & board.by_color(color);
        for premove in self.premoves(color) {
            let king = board.king(color);
            premove.apply(&mut board, color, rooks);
            rooks &= if board.king(color) == king {
                board.pieces(color, PieceKind::Rook)
            } else {
                Bitboard::EMPTY
            };
        }
        (board, rooks)
    }
}
