//! What the evaluators count. Every variant has the same features, and self-play decides what each is worth in it.

use tabiya_movegen::{Bitboard, Color, Piece, PieceKind, Square, attacks};

use crate::{Variant, VariantPosition, position::HILL};

/// Declares the terms in their order, each with its number of features.
macro_rules! terms {
    ($($(#[$meta:meta])* $name:ident: $len:literal,)*) => {
        #[derive(Clone, Copy)]
        enum Term { $($(#[$meta])* $name,)* }

        /// The name of each term, and how many features it has.
        pub const TERMS: &[(&str, usize)] = &[$((stringify!($name), $len),)*];
    };
}

terms! {
    /// Being the side to move, and being White.
    Side: 2,
    /// By kind, as are the other terms with six features.
    Material: 6,
    /// How many pieces a side has, up to eight.
    Army: 9,
    /// By kind and rank.
    Rank: 48,
    /// By kind and distance from the edge.
    File: 24,
    /// The squares that the pieces can go to.
    Mobility: 6,
    /// Those of them that the enemy does not attack.
    SafeMobility: 6,
    /// Enemy pieces that are attacked; that are undefended too; that a pawn attacks.
    Threat: 6,
    Hanging: 6,
    PawnThreat: 6,
    /// Pawns with a neighbour beside them, with a defender, and with a pawn in front.
    Pawns: 3,
    /// Pawns with no enemy pawn ahead on their own or the next files, by rank.
    Passed: 8,
    /// Attacks on the squares round the enemy king.
    Siege: 6,
    /// How many of those squares only that king defends, up to four.
    Breach: 5,
    /// Kinds that can give check on an unguarded square; on any square; by a drop on an unguarded square.
    SafeCheck: 6,
    Check: 6,
    DropCheck: 6,
    /// Our pieces beside our king.
    Shelter: 6,
    /// The free squares of our king, up to four.
    Flights: 5,
    /// The free squares in front of our king, by its rank.
    Runway: 8,
    /// The king's steps to the hill.
    Hill: 4,
    /// The kings touch.
    Touch: 1,
    /// Pieces in hand, and having at least one.
    Pocket: 6,
    InHand: 6,
    /// Pieces in hand times breaches.
    Storm: 1,
    /// Checks given; and for each of those numbers, the kinds that can give another.
    ChecksGiven: 3,
    NextCheck: 3,
}

/// The index of each term's first feature, and after them the number of features.
const STARTS: [usize; TERMS.len() + 1] = {
    let (mut starts, mut term) = ([0; TERMS.len() + 1], 0);
    while term < TERMS.len() {
        starts[term + 1] = starts[term] + TERMS[term].1;
        term += 1;
    }
    starts
};

/// How many features a side has.
pub const LEN: usize = STARTS[TERMS.len()];
/// The [`phase`] of a full board.
pub const FULL_PHASE: i32 = 32;

/// How far the game is from its end: the number of pieces on the board, up to [`FULL_PHASE`].
#[inline(always)]
pub fn phase(position: &VariantPosition) -> i32 {
    (position.board().occupied().len() as i32).min(FULL_PHASE)
}

/// Tells `add` how often each side has each feature, by the feature's index.
#[inline(always)]
pub fn count(position: &VariantPosition, mut add: impl FnMut(Color, usize, i32)) {
    let (white, black) = (Reach::of(position, Color::White), Reach::of(position, Color::Black));
    for (us, ours, theirs) in [(Color::White, &white, &black), (Color::Black, &black, &white)] {
        let add = |term: Term, index: usize, count: usize| {
            add(us, STARTS[term as usize] + index, count as i32)
        };
        let mut side = Side { position, us, ours, theirs, add };
        side.pieces();
        side.pawns();
        side.own_king();
        side.enemy_king();
    }
}

/// What one side attacks.
struct Reach {
    by_kind: [Bitboard; PieceKind::COUNT],
    without_king: Bitboard,
    all: Bitboard,
}

impl Reach {
    #[inline(always)]
    fn of(position: &VariantPosition, color: Color) -> Reach {
        let board = position.board();
        let mut by_kind = [Bitboard::EMPTY; PieceKind::COUNT];
        by_kind[0] = attacks::pawns(color, board.pieces(color, PieceKind::Pawn));
        for kind in PieceKind::ALL.into_iter().skip(1) {
            for from in board.pieces(color, kind) {
                by_kind[kind.index()] |=
                    attacks::piece(Piece::new(color, kind), from, board.occupied());
            }
        }
        let [pawns, knights, bishops, rooks, queens, kings] = by_kind;
        let without_king = pawns | knights | bishops | rooks | queens;
        Reach { by_kind, without_king, all: without_king | kings }
    }
}

struct Side<'a, F> {
    position: &'a VariantPosition,
    us: Color,
    ours: &'a Reach,
    theirs: &'a Reach,
    add: F,
}

impl<F: FnMut(Term, usize, usize)> Side<'_, F> {
    /// The side whose forward is ours. Racing kings both run up the board.
    #[inline(always)]
    fn heading(&self) -> Color {
        if self.position.variant() == Variant::RacingKings { Color::White } else { self.us }
    }

    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        square.rank().relative_to(self.heading()).index()
    }

    #[inline(always)]
    fn pieces(&mut self) {
        let (board, us) = (self.position.board(), self.us);
        (self.add)(Term::Side, 0, (us == self.position.turn()).into());
        (self.add)(Term::Side, 1, (us == Color::White).into());
        (self.add)(Term::Army, board.by_color(us).len().min(8), 1);
        for square in board.by_color(us) {
            let (kind, file, rank) = (
                board.kind_at(square).map_or(0, PieceKind::index),
                square.file().index(),
                self.rank(square),
            );
            (self.add)(Term::Rank, 8 * kind + rank, 1);
            (self.add)(Term::File, 4 * kind + file.min(7 - file), 1);
        }
        for kind in PieceKind::ALL {
            let (index, pieces) = (kind.index(), board.pieces(us, kind));
            let moves = match kind {
                PieceKind::Pawn => pieces.forward(us) - board.occupied(),
                _ => self.ours.by_kind[index] - board.by_color(us),
            };
            let victims = board.pieces(!us, kind) & self.ours.all;
            (self.add)(Term::Material, index, pieces.len());
            (self.add)(Term::Mobility, index, moves.len());
            (self.add)(Term::SafeMobility, index, (moves - self.theirs.all).len());
            (self.add)(Term::Threat, index, victims.len());
            (self.add)(Term::Hanging, index, (victims - self.theirs.all).len());
            (self.add)(Term::PawnThreat, index, (victims & self.ours.by_kind[0]).len());
        }
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let (board, us) = (self.position.board(), self.us);
        let (pawns, mut held) =
            (board.pieces(us, PieceKind::Pawn), board.pieces(!us, PieceKind::Pawn));
        (self.add)(Term::Pawns, 0, (pawns & (pawns.east() | pawns.west())).len());
        (self.add)(Term::Pawns, 1, (pawns & self.ours.by_kind[0]).len());
        (self.add)(Term::Pawns, 2, (pawns & pawns.forward(!us)).len());
        held = (held | held.east() | held.west()).forward(!us);
        for _ in 0..5 {
            held |= held.forward(!us);
        }
        for pawn in pawns - held {
            let rank = self.rank(pawn);
            (self.add)(Term::Passed, rank, 1);
        }
    }

    #[inline(always)]
    fn own_king(&mut self) {
        let (board, us) = (self.position.board(), self.us);
        let Some(king) = self.position.king(us) else { return };
        let ring = attacks::king(king);
        let flights = ring - board.by_color(us) - self.theirs.all;
        for kind in PieceKind::ALL {
            (self.add)(Term::Shelter, kind.index(), (ring & board.pieces(us, kind)).len());
        }
        let (rank, ahead) = (self.rank(king), Bitboard::rank(king.rank()).forward(self.heading()));
        (self.add)(Term::Flights, flights.len().min(4), 1);
        (self.add)(Term::Runway, rank, (flights & ahead).len());
        (self.add)(
            Term::Hill,
            HILL.iter().map(|square| king.distance(square)).min().unwrap_or(0) as usize,
            1,
        );
        (self.add)(Term::Touch, 0, ring.intersects(board.pieces(!us, PieceKind::King)).into());
    }

    #[inline(always)]
    fn enemy_king(&mut self) {
        let (position, board, us) = (self.position, self.position.board(), self.us);
        let Some(king) = position.king(!us) else { return };
        let ring = attacks::king(king);
        let breaches = ((ring & self.ours.all) - self.theirs.without_king).len().min(4);
        let guarded = self.theirs.without_king | (ring - self.ours.all);
        let given = usize::from(position.checks_given(us)).min(2);
        (self.add)(Term::Breach, breaches, 1);
        (self.add)(Term::ChecksGiven, given, 1);
        for kind in PieceKind::ALL.into_iter().take(5) {
            let (index, reach) = (kind.index(), self.ours.by_kind[kind.index()]);
            let squares =
                attacks::piece(Piece::new(!us, kind), king, board.occupied()) - board.by_color(us);
            let can_check = usize::from(squares.intersects(reach));
            (self.add)(Term::Siege, index, (ring & reach).len());
            (self.add)(Term::Check, index, can_check);
            (self.add)(Term::NextCheck, given, can_check);
            (self.add)(
                Term::SafeCheck,
                index,
                (squares - self.theirs.all).intersects(reach).into(),
            );
            if position.variant() == Variant::Crazyhouse {
                let in_hand = usize::from(position.pocket(Piece::new(us, kind)));
                let has_drop_check =
                    in_hand > 0 && !(squares - guarded - board.occupied()).is_empty();
                (self.add)(Term::Pocket, index, in_hand);
                (self.add)(Term::InHand, index, in_hand.min(1));
                (self.add)(Term::DropCheck, index, has_drop_check.into());
                (self.add)(Term::Storm, 0, in_hand.min(2) * breaches);
            }
        }
    }
}
