//! A side that has accepted a sacrifice looks far ahead, and most gambles would stop there. So they
//! are held back where it is about to be mated, and its attacker's next quiet move is searched.

use tabiya_internal::cpu;
use tabiya_movegen::{PieceKind, Position, attacks};

use super::{Depth, Value, Worker, node::Node, picker::checking_squares};

/// With fewer plies left than this, an attack is followed only if it is already under way.
pub(super) const ATTACK_DEPTH: Depth = 4;
/// The lead over beta that may stem from a sacrifice.
const SUSPICIOUS_LEAD: Value = 150;
/// One move seldom takes more squares than this from a king.
const MOST_FLIGHTS: usize = 3;

impl Worker {
    /// Doing all this in the whole tree would cost more than it finds.
    #[inline(always)]
    pub(super) fn is_near_root(&self) -> bool {
        2 * self.ply as Depth <= self.root_depth
    }

    #[inline(always)]
    pub(super) fn finds_mate_threat(&self, position: &Position, node: &Node) -> bool {
        node.is_near_root
            && node.estimate >= node.window.beta + SUSPICIOUS_LEAD
            && (node.depth >= ATTACK_DEPTH || self.earlier(2).is_some_and(|frame| frame.is_forced))
            && cpu::dispatch(
                #[inline(always)]
                || is_threatened(position),
            )
    }
}

/// Whether the opponent could mate by a direct check if it were to move.
#[inline(always)]
fn is_threatened(position: &Position) -> bool {
    let (us, board) = (position.turn(), position.board());
    let (ring, threats) = (attacks::king(position.king(us)), position.attacked_by(!us));
    if !ring.intersects(threats) || (ring - threats - board.by_color(us)).len() > MOST_FLIGHTS {
        return false;
    }
    let Some(passed) = position.after_null_move() else { return false };
    let checks = checking_squares(&passed);
    passed.legal_moves().iter().any(|&mv| {
        let kind = mv.promotion().or(board.kind_at(mv.from())).map_or(0, PieceKind::index);
        checks[kind].contains(mv.to()) && !passed.after_unchecked(mv).has_legal_moves()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_back_rank_mate_is_a_threat_until_the_king_has_air() {
        let is_threatened = |fen: &str| is_threatened(&fen.parse().unwrap());
        assert!(is_threatened("6k1/5ppp/8/8/8/8/1B6/K3R3 b - -"));
        assert!(!is_threatened("6k1/5pp1/7p/8/8/8/1B6/K3R3 b - -"));
    }
}
