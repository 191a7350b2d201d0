//! Forks, and attacks that a move uncovers.

use alloc::vec::Vec;

use tabiya_internal::sort_few_by_key;
use tabiya_movegen::{PieceKind, Position, Square, attacks};

use crate::{
    Motif, MotifKind,
    line::Ply,
    safety::{enemies, is_in_danger, is_loose, reach, worth_on},
};

/// The piece on `square` stands safe, and attacks two or more that are loose or worth more. Pawns do not count.
pub(crate) fn fork_from(position: &Position, square: Square) -> Option<Motif> {
    let (board, piece) = (position.board(), position.piece_at(square)?);
    let is_prey = |&target: &Square| {
        worth_on(position, target) > worth_on(position, square)
            || is_loose(position, target) && !enemies(position, square).contains(target)
    };
    let attacked = reach(position, square) & board.by_color(!piece.color());
    let mut prey: Vec<_> =
        (attacked - board.by_kind(PieceKind::Pawn)).iter().filter(is_prey).collect();
    sort_few_by_key(&mut prey, |&target| -worth_on(position, target));
    (prey.len() > 1 && !is_in_danger(position, square))
        .then(|| Motif::new(MotifKind::Fork, position, [square], prey))
}

/// A fork that the line goes on from.
pub(crate) fn fork(ply: Ply<'_>) -> Option<Motif> {
    ply.sequel().filter(|_| ply.kind() != PieceKind::King)?;
    Some(fork_from(ply.after, ply.to())?.at(ply.index + 1))
}

fn discovery(kind: MotifKind, ply: Ply<'_>, slider: Square, target: Square) -> Motif {
    let motif = Motif::new(kind, ply.after, [slider, ply.to()], [target]);
    motif.with_arrows([(slider, target), (ply.from(), ply.to())]).at(ply.index + 1)
}

pub(crate) fn discovered_check(ply: Ply<'_>) -> Option<Motif> {
    let king = ply.after.king(!ply.mover());
    let checker = ply
        .after
        .checkers()
        .single()
        .filter(|&checker| checker != ply.to() && !ply.mv.is_castling())?;
    Some(discovery(MotifKind::DiscoveredCheck, ply, checker, king))
}

/// The uncovered piece makes the next capture.
pub(crate) fn discovered_attack(ply: Ply<'_>) -> Option<Motif> {
    let (reply, next) = ply.sequel()?;
    let cashes_in = next.haul() > 0 && reply.to() != next.to() && ply.to() != next.to();
    let was_in_the_way = attacks::between(next.from(), next.to()).contains(ply.from());
    (cashes_in && was_in_the_way && next.from() != ply.to() && !ply.mv.is_castling())
        .then(|| discovery(MotifKind::DiscoveredAttack, ply, next.from(), next.to()))
}

pub(crate) fn double_check_in(position: &Position) -> Option<Motif> {
    let (checkers, king) = (position.checkers(), position.king(position.turn()));
    checkers.has_several().then(|| Motif::new(MotifKind::DoubleCheck, position, checkers, [king]))
}

pub(crate) fn double_check(ply: Ply<'_>) -> Option<Motif> {
    Some(double_check_in(ply.after)?.at(ply.index + 1))
}
