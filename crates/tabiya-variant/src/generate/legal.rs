//! Which moves each variant allows. Masks make them legal a whole set at a time; only atomic captures are tested
//! one by one.

use tabiya_movegen::{Bitboard, Color, Piece, PieceKind, Square, attacks};

use super::{pieces::Generator, sinks::Sink};
use crate::{Variant, VariantMove, VariantPosition};

/// Feeds the legal moves to `sink`.
#[inline(always)]
pub(super) fn generate(position: &VariantPosition, sink: &mut impl Sink) {
    match position.turn() {
        _ if position.goal_reached().is_some() => {}
        Color::White => Generator::<true>::new(position).run(sink),
        Color::Black => Generator::<false>::new(position).run(sink),
    }
}

impl<const WHITE: bool> Generator<'_, WHITE> {
    #[inline(always)]
    fn run(&self, sink: &mut impl Sink) {
        self.en_passant(sink);
        match (self.position.variant(), self.position.king(Self::US)) {
            (Variant::RacingKings, Some(king)) => self.without_giving_check(king, sink),
            (Variant::Atomic, Some(king)) => self.atomic(king, sink),
            (_, Some(king)) => self.guarding(king, !self.ours, sink),
            (Variant::Antichess, None) => self.antichess(sink),
            (_, None) => self.pawns_and_officers(self.ours, !self.ours, sink),
        }
    }

    /// The moves to these targets that leave the king out of check, with drops and castling.
    #[inline(always)]
    fn guarding(&self, king: Square, targets: Bitboard, sink: &mut impl Sink) {
        let sanctuary = self.position.sanctuary(Self::US);
        let enemies = if sanctuary.contains(king) { Bitboard::EMPTY } else { self.theirs };
        let lines = self.lines_to(king, enemies);
        let leapers = attacks::pawn(Self::US, king) & self.board.by_kind(PieceKind::Pawn)
            | attacks::knight(king) & self.board.by_kind(PieceKind::Knight);
        let check_lines = lines.open | leapers & enemies;

        // Against two checks only the king can help.
        if !(check_lines & enemies).has_several() {
            let allowed = if check_lines.is_empty() { targets } else { targets & check_lines };
            self.pawns_and_officers(self.ours - lines.blockers, allowed, sink);
            for pinned in self.ours & lines.blockers {
                self.pawns_and_officers(
                    pinned.bitboard(),
                    allowed & attacks::line(king, pinned),
                    sink,
                );
            }
            if self.position.variant() == Variant::Crazyhouse {
                self.drops(allowed - self.occupied, sink);
            }
        }

        // The enemy's sliders see through our king.
        let danger = self.attacked(Self::THEM, self.theirs, self.occupied ^ king) - sanctuary;
        sink.take_from(king, (attacks::king(king) & targets) - danger);
        self.castling(king, danger, sink);
    }

    #[inline(always)]
    fn drops(&self, squares: Bitboard, sink: &mut impl Sink) {
        for kind in [
            PieceKind::Pawn,
            PieceKind::Knight,
            PieceKind::Bishop,
            PieceKind::Rook,
            PieceKind::Queen,
        ] {
            let squares =
                if kind == PieceKind::Pawn { squares - Bitboard::BACK_RANKS } else { squares };
            let is_in_hand = self.position.pocket(Piece::new(Self::US, kind)) > 0;
            sink.take(if is_in_hand { squares } else { Bitboard::EMPTY }, |to| {
                VariantMove::dropping(kind, to)
            });
        }
    }

    #[inline(always)]
    fn atomic(&self, king: Square, sink: &mut impl Sink) {
        self.guarding(king, !self.occupied, sink);

        // A capture must spare our king. It then either explodes theirs, or must leave us out of check.
        let their_king = self.theirs & self.board.by_kind(PieceKind::King);
        let is_legal = |from, to| {
            let left = self.occupied - self.position.blast(to) - from;
            !left.intersects(their_king)
                || self.position.sanctuary(Self::US).contains(king)
                || !attacks::attackers(self.board, king, Self::THEM, left).intersects(left)
        };
        let movers = self.ours - king;
        let victims =
            self.attacked(Self::US, movers, self.occupied) & (self.theirs - attacks::king(king));
        self.captures(movers, victims, is_legal, sink);
    }

    #[inline(always)]
    fn antichess(&self, sink: &mut impl Sink) {
        let victims = self.attacked(Self::US, self.ours, self.occupied) & self.theirs;
        if !victims.is_empty() || self.position.en_passant().is_some() {
            return self.captures(self.ours, victims, |_, _| true, sink);
        }
        self.pawns_and_officers(self.ours, !self.occupied, sink);
        for king in self.ours & self.board.by_kind(PieceKind::King) {
            sink.take_from(king, attacks::king(king) - self.occupied);
        }
    }

    /// Racing kings, where there are no pawns and nobody is in check.
    #[inline(always)]
    fn without_giving_check(&self, king: Square, sink: &mut impl Sink) {
        let Some(their_king) = self.position.king(Self::THEM) else { return };
        let pinned = self.lines_to(king, self.theirs).blockers;
        // An officer that hides their king from our slider cannot move along that line, or it would give check.
        let screens = self.lines_to(their_king, self.ours).blockers;
        let (diagonal, straight) =
            (attacks::bishop(their_king, self.occupied), attacks::rook(their_king, self.occupied));
        let checks = [
            Bitboard::EMPTY,
            attacks::knight(their_king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::EMPTY,
        ];
        let targets =
            |from| !self.ours - checks[self.board.kind_at(from).map_or(0, PieceKind::index)];

        self.officers(self.ours - screens - pinned, targets, sink);
        self.officers(
            (self.ours - screens) & pinned,
            |from| targets(from) & attacks::line(king, from),
            sink,
        );
        let mut steps =
            attacks::king(king) - self.ours - self.attacked(Self::THEM, self.theirs, self.occupied);
        if screens.contains(king) {
            steps &= attacks::line(their_king, king);
        }
        sink.take_from(king, steps);
    }
}
