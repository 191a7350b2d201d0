//! The pawns round a side's own king, and its chances against the other.

use tabiya_movegen::{
    Bitboard, File,
    PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook},
    attacks,
};

use super::{
    side::{Side, Tally, from_edge},
    terms::Term,
};
use crate::reach::Reach;

#[inline(always)]
pub(super) fn survey<T: Tally, const WHITE: bool>(
    side: &mut Side<T, WHITE>,
    ours: &Reach,
    theirs: &Reach,
) {
    defence(side);
    attack(side, ours, theirs);
}

#[inline(always)]
fn defence<T: Tally, const WHITE: bool>(side: &mut Side<T, WHITE>) {
    let (us, king) = (side.us(), side.position.king(side.us()));
    let in_front = Bitboard::new(u64::MAX << (8 * side.rank(king)));
    let (own, enemy) = (side.ours(Pawn).relative_to(us), side.theirs(Pawn).relative_to(us));
    let middle = king.file().index().clamp(1, 6);
    for file in [middle - 1, middle, middle + 1] {
        // The count of an empty set is 64, which gives rank 0.
        let nearest = |pawns: Bitboard| {
            (pawns & in_front & File::ALL[file]).bits().trailing_zeros() as usize / 8 % 8
        };
        let (shield, storm) = (nearest(own), nearest(enemy));
        let (is_own_file, is_blocked) = (file == king.file().index(), storm == shield + 1);
        side.has(Term::Shelter, from_edge(file) + 4 * usize::from(is_own_file), shield);
        side.has(Term::Storm, from_edge(file) + 4 * usize::from(is_blocked & (shield > 0)), storm);
    }

    let lines = attacks::queen(king, side.board.by_color(us) | side.theirs(Pawn));
    let exposure = (lines - side.board.by_color(us)).len();
    side.has_times(Term::KingExposure, 0, exposure, (!side.theirs(Queen).is_empty()).into());
    side.has(Term::CastlingRights, 0, (side.position.castling_rooks() & us.back_rank()).len());
}

#[inline(always)]
fn attack<T: Tally, const WHITE: bool>(side: &mut Side<T, WHITE>, ours: &Reach, theirs: &Reach) {
    let (king, occupied) = (side.position.king(!side.us()), side.board.occupied());
    let has_queen = usize::from(!side.ours(Queen).is_empty());
    let weak = (ours.any - theirs.twice) & (!theirs.any | theirs.of(King) | theirs.of(Queen));
    side.has(Term::ZoneWeak, has_queen, (weak & theirs.king_zone).len());

    let safe = !theirs.any | weak & ours.twice;
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    for (kind, posts) in [
        (Knight, attacks::knight(king)),
        (Bishop, diagonal),
        (Rook, straight),
        (Queen, diagonal | straight),
    ] {
        let checks = (posts & ours.of(kind)) - side.board.by_color(side.us());
        side.has_times(Term::SafeCheck, has_queen, kind.index() - 1, (checks & safe).len());
        side.has_times(Term::UnsafeCheck, has_queen, kind.index() - 1, (checks - safe).len());
    }
}
