//! The relations of one side's pieces.

use tabiya_movegen::{
    Bitboard, Board, Color,
    PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook},
    Position, Rank, Square, attacks,
};

use super::tables::{
    ATTACKED, BLOWS, CHECKS, COMING, List, MAJOR_ROOM, MATERIAL, MINOR_ROOM, PASSER_KINGS,
    PASSER_PATH, PINNED, RELATIONS, SIEGE, Table,
};
use crate::{
    pawn_sets::{PawnSets, ahead, beside},
    reach::Reach,
};

/// One side, and the list that its relations go into.
pub(super) struct Side<'a> {
    board: &'a Board,
    us: Color,
    /// Ours, then theirs.
    kings: [Square; 2],
    ours: &'a Reach,
    theirs: &'a Reach,
    first_input: usize,
    list: &'a mut List,
}

impl Side<'_> {
    #[inline(always)]
    pub(super) fn list(
        position: &Position,
        us: Color,
        [ours, theirs]: [&Reach; 2],
        moves: &[Bitboard; Square::COUNT],
        list: &mut List,
    ) {
        let kings = [position.king(us), position.king(!us)];
        let first_input = usize::from(us != position.turn()) * RELATIONS / 2;
        let mut side = Side { board: position.board(), us, kings, ours, theirs, first_input, list };
        side.king_safety();
        side.room();
        side.material();
        side.coming_threats(position.castling_rooks());
        side.attacked_pieces(moves);
        side.pins();
        side.passed_pawns();
    }

    #[inline(always)]
    fn has<const N: usize>(&mut self, table: Table<N>, numbers: [usize; N]) {
        self.list.push(self.first_input, table, numbers);
    }

    #[inline(always)]
    fn kind(&self, square: Square) -> usize {
        self.board.kind_at(square).map_or(0, PieceKind::index)
    }

    /// Where the opponent can put a piece that we cannot well take.
    #[inline(always)]
    fn safe_for_them(&self) -> Bitboard {
        let Side { ours, theirs, .. } = self;
        let outnumbered = (theirs.twice - ours.twice) & (ours.of(King) | ours.of(Queen));
        (!ours.any | outnumbered) - self.board.by_color(!self.us)
    }

    /// Each attacked piece, with its cheapest attacker, its defence, and whether it can flee.
    #[inline(always)]
    fn attacked_pieces(&mut self, moves: &[Bitboard; Square::COUNT]) {
        let Side { board, us, ours, theirs, .. } = *self;
        let refuges = !(board.by_color(us) | theirs.of(Pawn) | (theirs.any - ours.twice));
        for square in (board.by_color(us) - board.by_kind(King)) & theirs.any {
            let is_in = |set: Bitboard| usize::from(set.contains(square));
            let (mut cheapest, mut attacked) = (0, Bitboard::EMPTY);
            for kind in [Pawn, Knight, Bishop, Rook, Queen] {
                attacked |= theirs.of(kind);
                cheapest += is_in(!attacked);
            }
            let by_pawn = ours.of(Pawn);
            let defence = is_in(ours.any) + is_in(ours.twice | by_pawn) + is_in(by_pawn);
            let plight = bits([theirs.twice & square, moves[square.index()] & refuges]);
            self.has(ATTACKED, [self.kind(square), cheapest, plight, defence]);
        }
    }

    /// The safe checks and the king's flight squares; the checks that hurt most; the attackers near the
    /// king and its weak squares.
    #[inline(always)]
    fn king_safety(&mut self) {
        let Side { board, us, kings: [king, _], ours, theirs, .. } = *self;
        let safe = self.safe_for_them();
        let diagonals = attacks::bishop(king, board.occupied());
        let lines = attacks::rook(king, board.occupied());
        let [knight, bishop, rook, queen] = [
            theirs.of(Knight) & attacks::knight(king),
            theirs.of(Bishop) & diagonals,
            theirs.of(Rook) & lines,
            theirs.of(Queen) & (diagonals | lines),
        ];
        let flights = ours.of(King) - theirs.any - board.by_color(us);
        let checks = bits([knight & safe, bishop & safe, rook & safe, queen & safe]);
        self.has(CHECKS, [checks, flights.len()]);

        let (rank, mut forked) = (Bitboard::rank(king.rank()), Bitboard::EMPTY);
        for check in queen & safe {
            forked |= attacks::queen(check, board.occupied());
        }
        let blows = bits([
            queen & safe & ours.of(King),
            (forked & board.by_color(us)) - ours.any - board.by_kind(Pawn) - king.bitboard(),
            if (flights - rank).is_empty() {
                (rook | queen) & safe & rank
            } else {
                Bitboard::EMPTY
            },
            (knight | bishop | rook | queen) & board.by_color(us),
        ]);
        self.has(BLOWS, [blows, (queen & safe).len()]);

        let attackers = bits([
            theirs.of(Knight) & ours.king_zone,
            theirs.of(Bishop) & ours.king_zone,
            theirs.of(Rook) & ours.king_zone,
            theirs.of(Queen) & ours.king_zone,
        ]);
        let weak = (ours.of(King) & theirs.any) - ours.twice;
        self.has(SIEGE, [attackers, weak.len()]);
    }

    /// What the opponent's next move could attack: two big pieces with a knight, the queen, or
    /// pieces with a pawn. With that goes whether we may still castle.
    #[inline(always)]
    fn coming_threats(&mut self, castling_rooks: Bitboard) {
        let Side { board, us, kings: [king, _], ours, theirs, .. } = *self;
        let tenable = (theirs.twice | !ours.any) - ours.of(Pawn) - board.by_color(!us);
        let (mut leaps, mut forks) = (attacks::knight(king), Bitboard::EMPTY);
        for piece in board.straight_sliders() & board.by_color(us) {
            forks |= leaps & attacks::knight(piece);
            leaps |= attacks::knight(piece);
        }
        let (mut by_knight, mut by_slider) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for queen in board.pieces(us, Queen) {
            by_knight |= attacks::knight(queen) & theirs.of(Knight);
            by_slider |= attacks::bishop(queen, board.occupied()) & theirs.of(Bishop);
            by_slider |= attacks::rook(queen, board.occupied()) & theirs.of(Rook);
        }
        let by_pieces = bits([
            forks & theirs.of(Knight) & self.safe_for_them(),
            by_knight & tenable,
            by_slider & tenable & theirs.twice,
        ]);

        let step = |pawns: Bitboard| pawns.forward(!us) - board.occupied();
        let single = step(board.pieces(!us, Pawn));
        let double = step(single & Bitboard::rank(Rank::Third).relative_to(!us));
        let pushed = ((single | double) - ours.of(Pawn)) & (theirs.any | !ours.any);
        let by_pawns = attacks::pawns(!us, pushed) & (board.by_color(us) - board.by_kind(Pawn));
        self.has(COMING, [by_pieces, by_pawns.len(), bits([castling_rooks & board.by_color(us)])]);
    }

    /// Each piece, of either colour, that alone shields our king from a slider, or our queen from a
    /// cheaper one.
    #[inline(always)]
    fn pins(&mut self) {
        let Side { board, us, kings: [king, _], .. } = *self;
        self.shields(King, king, board.by_color(!us));
        for queen in board.pieces(us, Queen) {
            self.shields(Queen, queen, board.by_color(!us) - board.by_kind(Queen));
        }
    }

    #[inline(always)]
    fn shields(&mut self, kind: PieceKind, target: Square, enemies: Bitboard) {
        let Side { board, us, theirs, .. } = *self;
        let aimed = attacks::diagonal_rays(target) & board.diagonal_sliders()
            | attacks::straight_rays(target) & board.straight_sliders();
        for slider in aimed & enemies {
            if let Some(shield) = (attacks::between(target, slider) & board.occupied()).single() {
                let is_in = |set: Bitboard| usize::from(set.contains(shield));
                let (is_queen, is_theirs) =
                    (usize::from(kind == Queen), is_in(board.by_color(!us)));
                self.has(PINNED, [is_queen, self.kind(shield), is_theirs, is_in(theirs.twice)]);
            }
        }
    }

    /// How many squares each kind of piece can go to, out of the reach of pawns.
    #[inline(always)]
    fn room(&mut self) {
        let ours = self.ours;
        let open = !(self.board.by_color(self.us) | self.theirs.of(Pawn));
        let room = |kind, step: usize| (ours.of(kind) & open).len().div_ceil(step);
        self.has(MINOR_ROOM, [room(Knight, 2), room(Bishop, 2)]);
        self.has(MAJOR_ROOM, [room(Rook, 3), room(Queen, 3)]);
    }

    /// Our pieces, whether a lone bishop is of the other colour than theirs, and our lead in pawns.
    #[inline(always)]
    fn material(&mut self) {
        let Side { board, us, .. } = *self;
        let count = |kind| board.pieces(us, kind).len();
        let [ours, theirs] = [board.pieces(us, Bishop), board.pieces(!us, Bishop)];
        let are_opposite = ours.len() == 1
            && theirs.len() == 1
            && ((ours | theirs) & Bitboard::LIGHT_SQUARES).len() == 1;
        let bishops = if are_opposite { 3 } else { ours.len().min(2) };
        let lead = (count(Pawn) + 2).saturating_sub(board.pieces(!us, Pawn).len());
        let pawns = if count(Pawn) == 0 { 0 } else { 1 + lead };
        self.has(MATERIAL, [count(Queen), count(Rook), bishops, count(Knight), pawns]);
    }

    /// Each passed pawn, with the kings' distances, and with what helps and hinders it.
    #[inline(always)]
    fn passed_pawns(&mut self) {
        let Side { board, us, kings, ours, theirs, .. } = *self;
        let (pawns, enemies) = (board.pieces(us, Pawn), board.by_color(!us));
        for pawn in PawnSets::of(board, us).passed {
            let rank = pawn.relative_to(us).rank().index().saturating_sub(1);
            let (pawn, stop) = (pawn.bitboard(), pawn.bitboard().forward(us));
            let distance = |king: Square| stop.first().map_or(0, |it| it.distance(king) as usize);
            self.has(PASSER_KINGS, [rank, distance(kings[0]), distance(kings[1])]);

            let hindrance = bits([stop & theirs.any, stop & board.occupied()]);
            let rest = bits([
                stop & ours.any,
                ahead(us, pawn) & (theirs.any | enemies),
                pawn & (ours.of(Pawn) | beside(pawns)),
                enemies - board.by_kind(Pawn) - board.by_kind(King),
            ]);
            self.has(PASSER_PATH, [rank, hindrance, rest]);
        }
    }
}

/// A number with one bit for each set, from the lowest: whether it has any square.
#[inline(always)]
fn bits<const N: usize>(sets: [Bitboard; N]) -> usize {
    let mut number = 0;
    for (bit, set) in sets.into_iter().enumerate() {
        number |= usize::from(!set.is_empty()) << bit;
    }
    number
}
