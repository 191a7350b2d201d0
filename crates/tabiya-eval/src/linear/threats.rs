//! Attacks on enemy pieces, and pins.

use tabiya_movegen::{
    PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook},
    Rank, attacks,
};

use super::{
    side::{Side, Tally},
    terms::Term,
};
use crate::reach::Reach;

#[inline(always)]
pub(super) fn survey<T: Tally, const WHITE: bool>(
    side: &mut Side<T, WHITE>,
    ours: &Reach,
    theirs: &Reach,
) {
    let (us, board) = (side.us(), side.board);
    let to_move = usize::from(side.position.turn() == us);
    let targets = board.by_color(!us) - side.theirs(King);
    let defended = theirs.of(Pawn) | theirs.twice | (theirs.any - ours.twice);
    let kind_at = |square| board.kind_at(square).map_or(0, PieceKind::index);

    for square in targets & ours.any {
        let term =
            if defended.contains(square) { Term::ThreatDefended } else { Term::ThreatHanging };
        for attacker in PieceKind::ALL {
            let attacks = ours.of(attacker).contains(square).into();
            side.has_times(term, 6 * to_move + attacker.index(), kind_at(square), attacks);
        }
    }

    let steps = side.ours(Pawn).forward(us) - board.occupied();
    let leaps = (steps & Rank::Third.relative_to(us)).forward(us) - board.occupied();
    let pushes = ((steps | leaps) - theirs.of(Pawn)) & (ours.any | !theirs.any);
    let chased = attacks::pawns(us, pushes) & (targets - side.theirs(Pawn));
    side.has_times(Term::PushThreat, 0, to_move, chased.len());

    if let Some(queen) = side.theirs(Queen).single() {
        let posts = !(board.by_color(us) | defended);
        let knight = attacks::knight(queen) & ours.of(Knight);
        let bishop = attacks::bishop(queen, board.occupied()) & ours.of(Bishop) & ours.twice;
        let rook = attacks::rook(queen, board.occupied()) & ours.of(Rook) & ours.twice;
        for (column, squares) in [knight, bishop, rook].into_iter().enumerate() {
            side.has_times(Term::QueenHarassment, 0, column, (squares & posts).len());
        }
    }

    for square in side.position.pinned(us) {
        side.has(Term::Pinned, 0, kind_at(square));
    }
}
