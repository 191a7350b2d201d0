//! Legal moves: as a list, a count or a visit, all at once or by stage.

mod generator;
mod pins;
mod sinks;

use core::ops::ControlFlow;

use generator::{Stage, generate};
pub(crate) use pins::KingLines;
use sinks::{Any, Count, Visit};

use crate::{Move, MoveList, Position, cpu};

impl Position {
    /// Every legal move, in no promised order.
    ///
    /// ```
    /// use tabiya_movegen::Position;
    ///
    /// let position = Position::new();
    /// for mv in position.legal_moves() {
    ///     println!("{}", position.san(mv));
    /// }
    /// ```
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.list_all(&mut moves);
        moves
    }

    /// The legal captures and promotions: the moves that change the material.
    #[inline]
    pub fn noisy_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.list_noisy(&mut moves);
        moves
    }

    /// The legal moves that [`noisy_moves`](Self::noisy_moves) leaves out.
    #[inline]
    pub fn quiet_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.list_quiet(&mut moves);
        moves
    }

    /// How many legal moves there are. Faster than listing them.
    pub fn count_legal_moves(&self) -> usize {
        cpu::dispatch(
            #[inline(always)]
            || self.count_inline(),
        )
    }

    /// Whether there is a legal move. It stops at the first.
    pub fn has_legal_moves(&self) -> bool {
        generate(self, Stage::All, &mut Any).is_break()
    }

    /// Calls `visit` with each legal move until it breaks, without building a list.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use tabiya_movegen::Position;
    ///
    /// let position = Position::from_fen("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")?;
    /// let check = position
    ///     .visit_legal_moves(|mv| if position.gives_check(mv) { Break(mv) } else { Continue(()) });
    /// assert_eq!(check, Break(position.parse_san("Ra8+")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn visit_legal_moves<B>(
        &self,
        visit: impl FnMut(Move) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        cpu::dispatch(
            #[inline(always)]
            || generate(self, Stage::All, &mut Visit(visit)),
        )
    }

    #[inline(always)]
    pub(crate) fn count_inline(&self) -> usize {
        let mut count = Count(0);
        let _ = generate(self, Stage::All, &mut count);
        count.0
    }

    fn list_all(&self, moves: &mut MoveList) {
        cpu::dispatch(
            #[inline(always)]
            || _ = generate(self, Stage::All, moves),
        );
    }

    fn list_noisy(&self, moves: &mut MoveList) {
        cpu::dispatch(
            #[inline(always)]
            || _ = generate(self, Stage::Noisy, moves),
        );
    }

    fn list_quiet(&self, moves: &mut MoveList) {
        cpu::dispatch(
            #[inline(always)]
            || _ = generate(self, Stage::Quiet, moves),
        );
    }
}
