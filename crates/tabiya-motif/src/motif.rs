//! A motif as a value.

use alloc::vec::Vec;

use tabiya_movegen::{Board, Piece, Position, Square};

use crate::MotifKind;

/// One tactic on a board: the pieces that carry it out, and those that suffer it. [`MotifKind`] says who they are
/// in each case.
///
/// To draw one, give its [`board`](Self::board) to `Diagram::from_board`, and its [`arrows`](Self::arrows) to
/// `with_arrows`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Motif {
    kind: MotifKind,
    ply: usize,
    board: Board,
    actors: Vec<(Square, Piece)>,
    targets: Vec<(Square, Piece)>,
    arrows: Vec<(Square, Square)>,
}

impl Motif {
    /// With an arrow from each actor to each target. Empty squares are left out.
    pub(crate) fn new(
        kind: MotifKind,
        position: &Position,
        actors: impl IntoIterator<Item = Square>,
        targets: impl IntoIterator<Item = Square>,
    ) -> Motif {
        Motif::between(kind, position, &mut actors.into_iter(), &mut targets.into_iter())
    }

    /// This is not generic, so that it is compiled once.
    fn between(
        kind: MotifKind,
        position: &Position,
        actors: &mut dyn Iterator<Item = Square>,
        targets: &mut dyn Iterator<Item = Square>,
    ) -> Motif {
        let with_piece = |square| Some((square, position.piece_at(square)?));
        let actors: Vec<_> = actors.filter_map(with_piece).collect();
        let targets: Vec<_> = targets.filter_map(with_piece).collect();
        let arrows =
            actors.iter().flat_map(|from| targets.iter().map(|to| (from.0, to.0))).collect();
        Motif { kind, ply: 0, board: *position.board(), actors, targets, arrows }
    }

    pub(crate) fn with_arrows(self, arrows: impl IntoIterator<Item = (Square, Square)>) -> Motif {
        Motif { arrows: arrows.into_iter().collect(), ..self }
    }

    pub(crate) fn at(self, ply: usize) -> Motif {
        Motif { ply, ..self }
    }

    /// The same in a line that begins one move later.
    #[doc(hidden)]
    pub fn earlier(self) -> Motif {
        Motif { ply: self.ply.saturating_sub(1), ..self }
    }

    /// What it is.
    pub fn kind(&self) -> MotifKind {
        self.kind
    }

    /// How many moves of the line lead to [`board`](Self::board). It is 0 for a motif of a position.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The board on which the motif shows.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces that carry it out, with their squares.
    pub fn actors(&self) -> &[(Square, Piece)] {
        &self.actors
    }

    /// The pieces that suffer it, with their squares.
    pub fn targets(&self) -> &[(Square, Piece)] {
        &self.targets
    }

    /// The arrows that show it, each from one square to another.
    pub fn arrows(&self) -> &[(Square, Square)] {
        &self.arrows
    }
}
