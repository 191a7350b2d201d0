//! What a sum of terms cannot learn: how to mate a bare king, and which endings are drawn whatever
//! the material says.

use tabiya_movegen::{
    Bitboard, Color, File,
    PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook},
    Position, Square,
};

use super::{
    side::{Side, Tally, from_edge},
    terms::Term,
};
use crate::phase::minors;

/// A [`scale`] that changes nothing.
pub(super) const FULL_SCALE: i32 = 64;

/// The side whose pieces can force mate against a bare king.
#[inline(always)]
pub(crate) fn mating_side(position: &Position) -> Option<Color> {
    let board = position.board();
    let weak = Color::ALL.into_iter().find(|&color| !board.by_color(color).has_several())?;
    let (bishops, knights) = (board.by_kind(Bishop), board.by_kind(Knight));
    let can_mate = !board.straight_sliders().is_empty()
        || bishops.intersects(Bitboard::LIGHT_SQUARES)
            && bishops.intersects(Bitboard::DARK_SQUARES)
        || !bishops.is_empty() && !knights.is_empty()
        || knights.len() > 2;
    can_mate.then_some(!weak)
}

/// Rewards driving the bare king to where it can be mated, and following it there.
#[inline(always)]
pub(super) fn mate<T: Tally, const WHITE: bool>(side: &mut Side<T, WHITE>) {
    let (own_king, king) = (side.position.king(side.us()), side.position.king(!side.us()));
    for kind in [Pawn, Knight, Bishop, Rook, Queen] {
        side.has_times(Term::Material, 0, kind.index(), side.ours(kind).len());
    }
    let (file, rank) = (king.file().index(), king.rank().index());
    let apart = file.abs_diff(own_king.file().index()) + rank.abs_diff(own_king.rank().index());
    side.has(Term::Mating, 0, 0);
    side.has_times(Term::Mating, 0, 1, 6 - from_edge(file) - from_edge(rank));
    side.has_times(Term::Mating, 0, 2, 14 - apart);

    // Bishop and knight mate only in a corner of the bishop's colour. Those corners are the
    // squares furthest from the other long diagonal.
    let bishop = side.ours(Bishop).single().filter(|_| side.board.straight_sliders().is_empty());
    if let Some(bishop) = bishop {
        let steps = if bishop.is_light() { file.abs_diff(rank) } else { (file + rank).abs_diff(7) };
        side.has_times(Term::Mating, 0, 3, steps);
    }
    for pawn in side.ours(Pawn) {
        side.has_times(Term::Mating, 0, 4, side.rank(pawn));
    }
}

/// How much of `strong`'s endgame advantage is real, out of [`FULL_SCALE`].
#[inline(always)]
pub(super) fn scale(position: &Position, strong: Color) -> i32 {
    let board = position.board();
    let pawns = board.pieces(strong, Pawn);
    let officers = |color| {
        let count = |kind: PieceKind| board.pieces(color, kind).len() as i32;
        3 * (count(Knight) + count(Bishop)) + 5 * count(Rook) + 9 * count(Queen)
    };
    let (ours, theirs) = (officers(strong), officers(!strong));
    let only_minors = board.straight_sliders().is_empty();

    if pawns.is_empty() {
        let two_knights = ours == 6 && board.pieces(strong, Knight).len() == 2;
        return match ours - theirs {
            _ if mating_side(position).is_some() => FULL_SCALE,
            _ if ours <= 3 || !board.by_color(!strong).has_several() => 0,
            _ if two_knights => 4,
            ..=3 => 8,
            _ => 48,
        };
    }
    if ours <= 3 && is_corner_held(position, strong) {
        return 0;
    }
    let bishops = board.by_kind(Bishop);
    let has_opposite_bishops = bishops.len() == 2
        && (bishops & Bitboard::LIGHT_SQUARES).len() == 1
        && (bishops & board.by_color(strong)).len() == 1;
    let pawns = pawns.len() as i32;
    if has_opposite_bishops && only_minors && minors(board) == bishops {
        14 + 5 * pawns
    } else if has_opposite_bishops {
        38 + 4 * pawns
    } else if ours - theirs <= 3 && ours > 0 {
        38 + 6 * pawns
    } else {
        FULL_SCALE
    }
    .min(FULL_SCALE)
}

/// Whether `strong` has only rook pawns, no piece but a bishop that misses their queening square,
/// and the defending king beside that square.
#[inline(always)]
fn is_corner_held(position: &Position, strong: Color) -> bool {
    let board = position.board();
    let pawns = board.pieces(strong, Pawn);
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::new(file, (!strong).back_rank());
        let wrong =
            if corner.is_light() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
        let useless = pawns & file | board.by_kind(Bishop) & wrong | board.by_kind(King);
        (board.by_color(strong) - useless).is_empty()
            && position.king(!strong).distance(corner) <= 1
    })
}
