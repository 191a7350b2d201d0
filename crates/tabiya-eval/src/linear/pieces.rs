//! Each piece by itself: its worth, its square, its freedom and its aim at the enemy king.

use tabiya_movegen::{
    Bitboard,
    PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook},
    Rank, Square, attacks,
};

use super::{
    side::{Side, Tally, from_edge},
    terms::Term,
};
use crate::reach::Reach;
use crate::{
    pawn_sets::{ahead, beside, files},
    phase::minors,
};

/// Notes the pieces' terms, and adds their attacks to `ours`.
#[inline(always)]
pub(super) fn survey<T: Tally, const WHITE: bool>(
    side: &mut Side<T, WHITE>,
    ours: &mut Reach,
    theirs: &Reach,
) {
    for square in side.ours(Pawn) {
        placement(side, Pawn, square);
    }
    placement(side, King, side.position.king(side.us()));

    let attackers = activity(side, Knight, Term::KnightMobility, ours, theirs)
        + activity(side, Bishop, Term::BishopMobility, ours, theirs)
        + activity(side, Rook, Term::RookMobility, ours, theirs)
        + activity(side, Queen, Term::QueenMobility, ours, theirs);
    side.has(Term::ZoneAttackers, usize::from(!side.ours(Queen).is_empty()), attackers);

    let pawn_count = side.ours(Pawn).len();
    side.has_times(Term::PawnCount, 0, pawn_count, side.ours(Knight).len());
    side.has_times(Term::PawnCount, 1, pawn_count, side.ours(Rook).len());
    minor_pieces(side, ours);
    rook_files(side);
}

#[inline(always)]
fn placement<T: Tally, const WHITE: bool>(
    side: &mut Side<T, WHITE>,
    kind: PieceKind,
    square: Square,
) {
    let (own_king, enemy_king) = (side.position.king(side.us()), side.position.king(!side.us()));
    let (file, rank) = (square.file().index(), side.rank(square));
    let mirror = if own_king.file().index() < 4 { 7 } else { 0 };
    side.has(Term::PieceSquare, 8 * kind.index() + rank, file ^ mirror);
    if kind != King {
        side.has(Term::Material, 0, kind.index());
        for (term, king) in [(Term::OwnKingOffset, own_king), (Term::EnemyKingOffset, enemy_king)] {
            let row = 15 * kind.index() + 7 + rank - side.rank(king);
            side.has(term, row, file.abs_diff(king.file().index()));
        }
    }
}

/// Surveys the pieces of one kind, and returns how many of them attack the enemy king's zone.
#[inline(always)]
fn activity<T: Tally, const WHITE: bool>(
    side: &mut Side<T, WHITE>,
    kind: PieceKind,
    mobility: Term,
    ours: &mut Reach,
    theirs: &Reach,
) -> usize {
    let (us, occupied) = (side.us(), side.board.occupied());
    let stuck_pawns =
        side.ours(Pawn) & (occupied.forward(!us) | Bitboard::rank(Rank::Second.relative_to(us)));
    let useful = !(theirs.of(Pawn) | stuck_pawns | side.ours(King));
    let has_queen = usize::from(!side.ours(Queen).is_empty());
    let past_queens = occupied ^ side.board.by_kind(Queen);

    let mut attackers = 0;
    for square in side.ours(kind) {
        let attacked = match kind {
            Knight => attacks::knight(square),
            Bishop => attacks::bishop(square, past_queens),
            Rook => attacks::rook(square, past_queens ^ side.ours(Rook)),
            _ => attacks::queen(square, occupied),
        };
        ours.add(kind, attacked);
        placement(side, kind, square);
        side.has(mobility, 0, (attacked & useful).len());
        let in_zone = (attacked & theirs.king_zone).len();
        side.has_times(Term::ZoneAttack, has_queen, kind.index() - 1, in_zone);
        attackers += usize::from(in_zone > 0);
    }
    attackers
}

#[inline(always)]
fn minor_pieces<T: Tally, const WHITE: bool>(side: &mut Side<T, WHITE>, ours: &Reach) {
    let us = side.us();
    let fourth_to_sixth = Bitboard::new(0x0000_ffff_ff00_0000).relative_to(us);
    let outposts = fourth_to_sixth - beside(ahead(!us, side.theirs(Pawn)));
    for (row, kind) in [(0, Knight), (1, Bishop)] {
        let posted = side.ours(kind) & outposts;
        side.has_times(Term::Outpost, row, 0, (posted - ours.of(Pawn)).len());
        side.has_times(Term::Outpost, row, 1, (posted & ours.of(Pawn)).len());
    }

    let minors = minors(side.board) & side.board.by_color(us);
    let sheltered = minors & side.board.by_kind(Pawn).forward(!us);
    side.has_times(Term::MinorBehindPawn, 0, 0, sheltered.len());
    let is_queen_out = !(side.ours(Queen) - us.back_rank()).is_empty();
    side.has(Term::Undeveloped, is_queen_out.into(), (minors & us.back_rank()).len());

    let blocked = side.board.occupied().forward(!us);
    let mut colors = 0;
    for squares in [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES] {
        let has_bishop = usize::from(side.ours(Bishop).intersects(squares));
        let pawns = side.ours(Pawn) & squares;
        side.has_times(Term::BishopPawns, 0, 0, has_bishop * (pawns - blocked).len());
        side.has_times(Term::BishopPawns, 0, 1, has_bishop * (pawns & blocked).len());
        colors += has_bishop;
    }
    side.has_times(Term::BishopPair, 0, 0, colors / 2);
}

#[inline(always)]
fn rook_files<T: Tally, const WHITE: bool>(side: &mut Side<T, WHITE>) {
    let their_files = files(side.theirs(Pawn));
    for rook in side.ours(Rook) - files(side.ours(Pawn)) {
        side.has(Term::RookFile, their_files.contains(rook).into(), from_edge(rook.file().index()));
    }
}
