//! How the pieces move, whatever the variant makes of it.

use tabiya_movegen::{
    Bitboard, Board, CastlingSide, Color, Move, PieceKind, Rank, Square, attacks,
};

use super::sinks::Sink;
use crate::{Variant, VariantMove, VariantPosition};

/// With the side to move fixed at compile time, every pawn shift and rank mask is a constant.
pub(super) struct Generator<'a, const WHITE: bool> {
    pub(super) position: &'a VariantPosition,
    pub(super) board: &'a Board,
    pub(super) ours: Bitboard,
    pub(super) theirs: Bitboard,
    pub(super) occupied: Bitboard,
}

/// What stands between a king and the sliders that aim at it.
pub(super) struct Lines {
    /// The sliders with nothing in their way, and their ways.
    pub(super) open: Bitboard,
    /// The pieces, of either side, that are alone in a slider's way.
    pub(super) blockers: Bitboard,
}

impl<'a, const WHITE: bool> Generator<'a, WHITE> {
    pub(super) const US: Color = if WHITE { Color::White } else { Color::Black };
    pub(super) const THEM: Color = Self::US.opponent();
    const FORWARD: isize = if WHITE { 8 } else { -8 };

    #[inline(always)]
    pub(super) fn new(position: &'a VariantPosition) -> Self {
        let board = position.board();
        let (ours, theirs) = (board.by_color(Self::US), board.by_color(Self::THEM));
        Generator { position, board, ours, theirs, occupied: ours | theirs }
    }

    /// The moves of these pieces, kings aside, that land on a target.
    #[inline(always)]
    pub(super) fn pawns_and_officers(
        &self,
        movers: Bitboard,
        targets: Bitboard,
        sink: &mut impl Sink,
    ) {
        self.pawns(movers & self.board.by_kind(PieceKind::Pawn), targets, sink);
        self.officers(movers, |_| targets, sink);
    }

    /// All pawns at once, by shifting.
    #[inline(always)]
    fn pawns(&self, pawns: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
        let ahead = pawns.forward(Self::US);
        let steps = ahead - self.occupied;
        // Only the horde has pawns that step to the second rank.
        let springboards =
            Bitboard::rank(Rank::Second.relative_to(Self::US)) | Rank::Third.relative_to(Self::US);
        let leaps = (steps & springboards).forward(Self::US) - self.occupied;
        self.pawn_set(2 * Self::FORWARD, leaps & targets, sink);
        self.pawn_set(Self::FORWARD, steps & targets, sink);
        self.pawn_set(Self::FORWARD + 1, ahead.east() & self.theirs & targets, sink);
        self.pawn_set(Self::FORWARD - 1, ahead.west() & self.theirs & targets, sink);
    }

    /// Moves of pawns that each add `step` to the index of their square.
    #[inline(always)]
    pub(super) fn pawn_set(&self, step: isize, targets: Bitboard, sink: &mut impl Sink) {
        let from = |to: Square| Square::from_index_wrapping(to.index().wrapping_add_signed(-step));
        let arrivals = targets & Self::THEM.back_rank();
        sink.take(targets - arrivals, |to| Move::plain(from(to), to).into());
        if !arrivals.is_empty() {
            let last = if self.position.variant() == Variant::Antichess {
                PieceKind::King
            } else {
                PieceKind::Queen
            };
            for &kind in &PieceKind::ALL[PieceKind::Knight.index()..=last.index()] {
                sink.take(arrivals, |to| VariantMove::promoting(from(to), to, kind));
            }
        }
    }

    /// Knights and sliders, with the targets of each. A queen counts as a bishop and as a rook.
    #[inline(always)]
    pub(super) fn officers(
        &self,
        movers: Bitboard,
        targets: impl Fn(Square) -> Bitboard,
        sink: &mut impl Sink,
    ) {
        for from in movers & self.board.by_kind(PieceKind::Knight) {
            sink.take_from(from, attacks::knight(from) & targets(from));
        }
        for from in movers & self.board.diagonal_sliders() {
            sink.take_from(from, attacks::bishop(from, self.occupied) & targets(from));
        }
        for from in movers & self.board.straight_sliders() {
            sink.take_from(from, attacks::rook(from, self.occupied) & targets(from));
        }
    }

    /// The captures by these pieces on these squares that pass a test, which is given both squares.
    #[inline(always)]
    pub(super) fn captures(
        &self,
        movers: Bitboard,
        victims: Bitboard,
        is_legal: impl Fn(Square, Square) -> bool,
        sink: &mut impl Sink,
    ) {
        for to in victims {
            for from in attacks::attackers(self.board, to, Self::US, self.occupied) & movers {
                match is_legal(from, to) {
                    true if self.board.by_kind(PieceKind::Pawn).contains(from) => {
                        self.pawn_set(
                            to.index() as isize - from.index() as isize,
                            to.bitboard(),
                            sink,
                        );
                    }
                    true => sink.take_from(from, to.bitboard()),
                    false => {}
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn en_passant(&self, sink: &mut impl Sink) {
        if let Some(to) = self.position.en_passant() {
            sink.take(self.position.en_passant_capturers(to), |from| {
                Move::en_passant(from, to).into()
            });
        }
    }

    /// `danger` has the squares on which the king may not stand.
    #[inline(always)]
    pub(super) fn castling(&self, king: Square, danger: Bitboard, sink: &mut impl Sink) {
        for rook in self.position.castling_rooks() & Self::US.back_rank() {
            let side = CastlingSide::of(king, rook);
            let (king_to, rook_to) = (side.king_target(Self::US), side.rook_target(Self::US));
            let (walk, others) =
                (attacks::between(king, king_to) | king, self.occupied ^ king ^ rook);
            let room = walk | attacks::between(king, rook) | king_to | rook_to;
            // The rook may have shielded the king's new square, or may shield it now.
            let is_safe = || {
                self.position.sanctuary(Self::US).contains(king_to)
                    || attacks::attackers(self.board, king_to, Self::THEM, others | rook_to)
                        .is_empty()
            };
            if (room & others | walk & danger).is_empty() && is_safe() {
                sink.take(rook.bitboard(), |rook| Move::castling(king, rook).into());
            }
        }
    }

    /// Every square that these pieces of one side attack or defend past these blockers.
    #[inline(always)]
    pub(super) fn attacked(&self, color: Color, pieces: Bitboard, occupied: Bitboard) -> Bitboard {
        let kind = |kind| pieces & self.board.by_kind(kind);
        let (straight, diagonal) =
            (pieces & self.board.straight_sliders(), pieces & self.board.diagonal_sliders());
        let row = kind(PieceKind::King).east() | kind(PieceKind::King).west();
        let block = row | kind(PieceKind::King);
        attacks::by_pieces(kind(PieceKind::Knight), straight, diagonal, occupied)
            | attacks::pawns(color, kind(PieceKind::Pawn))
            | row
            | block.forward(Color::White)
            | block.forward(Color::Black)
    }

    /// The lines from the sliders among `enemies` to `king`.
    #[inline(always)]
    pub(super) fn lines_to(&self, king: Square, enemies: Bitboard) -> Lines {
        let sliders = attacks::straight_rays(king) & self.board.straight_sliders()
            | attacks::diagonal_rays(king) & self.board.diagonal_sliders();
        let mut lines = Lines { open: Bitboard::EMPTY, blockers: Bitboard::EMPTY };
        for slider in sliders & enemies {
            let way = attacks::between(king, slider);
            match way & self.occupied {
                Bitboard::EMPTY => lines.open |= way | slider,
                blockers if blockers.has_several() => {}
                blocker => lines.blockers |= blocker,
            }
        }
        lines
    }
}
