//! Pawn structure, passed pawns, and the space that pawns win.

use tabiya_movegen::{
    Bitboard,
    PieceKind::{King, Pawn},
    Square,
};

use super::{
    side::{Side, Tally, from_edge},
    terms::Term,
};
use crate::{
    pawn_sets::{PawnSets, ahead},
    reach::Reach,
};

const CENTRE: Bitboard = Bitboard::new(0x0000_0018_1800_0000);
/// White's second to fourth ranks on the four middle files.
const HOME_CENTRE: Bitboard = Bitboard::new(0x0000_0000_3c3c_3c00);

#[inline(always)]
pub(super) fn survey<T: Tally, const WHITE: bool>(
    side: &mut Side<T, WHITE>,
    ours: &Reach,
    theirs: &Reach,
) {
    let (us, pawns) = (side.us(), side.ours(Pawn));
    let sets = PawnSets::of(side.board, us);
    let opposed = |pawn| usize::from(sets.opposed.contains(pawn));
    for pawn in sets.doubled {
        side.has(Term::Doubled, 0, from_edge(pawn.file().index()));
    }
    for pawn in sets.isolated {
        side.has(Term::Isolated, opposed(pawn), from_edge(pawn.file().index()));
    }
    for pawn in sets.backward {
        side.has(Term::Backward, opposed(pawn), side.rank(pawn));
    }
    for pawn in pawns & ours.of(Pawn) {
        side.has(Term::Supported, opposed(pawn), side.rank(pawn));
    }
    for pawn in pawns & pawns.east() {
        side.has(Term::Phalanx, opposed(pawn) & opposed(west_of(pawn)), side.rank(pawn));
    }
    for pawn in sets.passed {
        passed(side, pawn, ours, theirs);
    }

    side.has_times(Term::CentreControl, 0, 0, (ours.any & CENTRE).len());
    side.has_times(Term::CentreControl, 0, 1, (ours.twice & CENTRE).len());
    let space = (HOME_CENTRE.relative_to(us) & ahead(!us, pawns)) - theirs.any;
    side.has_times(Term::Space, 0, 0, space.len());
    let contested = (ours.any & theirs.any) - theirs.of(Pawn) - (theirs.twice - ours.twice);
    side.has_times(Term::Restriction, 0, 0, contested.len());
}

#[inline(always)]
fn west_of(square: Square) -> Square {
    Square::from_index_wrapping(square.index().wrapping_sub(1))
}

#[inline(always)]
fn passed<T: Tally, const WHITE: bool>(
    side: &mut Side<T, WHITE>,
    pawn: Square,
    ours: &Reach,
    theirs: &Reach,
) {
    let (us, rank, occupied) = (side.us(), side.rank(pawn), side.board.occupied());
    let (own_king, enemy_king) = (side.position.king(us), side.position.king(!us));
    let stop = pawn.bitboard().forward(us).first().unwrap_or(pawn);
    let path = ahead(us, pawn.bitboard());

    let hindrance =
        usize::from(theirs.any.contains(stop)) + 2 * usize::from(occupied.contains(stop));
    side.has(Term::Passed, hindrance, rank);
    side.has_times(Term::PassedFreePath, 0, rank, (!path.intersects(occupied | theirs.any)).into());
    side.has_times(Term::PassedEscorted, 0, rank, ours.any.contains(stop).into());
    side.has(Term::PassedOwnKing, rank, own_king.distance(stop) as usize);
    side.has(Term::PassedEnemyKing, rank, enemy_king.distance(stop) as usize);

    // The rule of the square.
    if side.board.by_color(!us) == side.theirs(Pawn) | side.theirs(King) {
        let queening = Square::new(pawn.file(), (!us).back_rank());
        let moves = (7 - rank).min(5) + usize::from(side.position.turn() != us);
        let escapes = enemy_king.distance(queening) as usize > moves && !path.intersects(occupied);
        side.has_times(Term::Unstoppable, 0, rank, escapes.into());
    }
}
