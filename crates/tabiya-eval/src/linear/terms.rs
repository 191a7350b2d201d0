//! The terms of the linear evaluation. Each is a named table of weights.

macro_rules! terms {
    ($($group:literal { $($(#[doc = $doc:literal])* $term:ident $name:literal [$rows:literal x $columns:literal])* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Term {
            $($($(#[doc = $doc])* $term,)*)*
        }

        impl Term {
            pub(crate) const ALL: &[Term] = &[$($(Term::$term,)*)*];

            pub(crate) const fn name(self) -> &'static str {
                match self { $($(Term::$term => $name,)*)* }
            }

            pub(crate) const fn group(self) -> &'static str {
                match self { $($(Term::$term => $group,)*)* }
            }

            /// What the term counts, and what its rows and columns stand for.
            pub(crate) const fn meaning(self) -> &'static str {
                match self { $($(Term::$term => concat!($($doc),*),)*)* }
            }

            /// Rows and columns.
            #[inline(always)]
            pub(crate) const fn shape(self) -> (usize, usize) {
                match self { $($(Term::$term => ($rows, $columns),)*)* }
            }
        }
    };
}

terms! {
    "material" {
        /// Each piece, from pawn to queen.
        Material "material" [1 x 5]
        /// Each knight (first row) and rook, by the number of its side's pawns.
        PawnCount "pawn_count" [2 x 9]
    }
    "piece squares" {
        /// Each piece by kind and rank (rows) and file, mirrored to put its king on the kingside.
        PieceSquare "piece_square" [48 x 8]
        /// Each piece by kind and ranks ahead of its king, -7 to 7 (rows), and files from it.
        OwnKingOffset "own_king_offset" [75 x 8]
        /// The same, measured from the enemy king.
        EnemyKingOffset "enemy_king_offset" [75 x 8]
    }
    "pawn structure" {
        /// A pawn behind another, by files from the edge.
        Doubled "doubled" [1 x 4]
        /// A pawn with no neighbour, unopposed (first row) or opposed, by files from the edge.
        Isolated "isolated" [2 x 4]
        /// A pawn that has been left behind, unopposed or opposed, by rank.
        Backward "backward" [2 x 8]
        /// A pawn that a pawn defends, unopposed or opposed, by rank.
        Supported "supported" [2 x 8]
        /// A pawn with another beside it, unopposed or opposed, by rank.
        Phalanx "phalanx" [2 x 8]
    }
    "passed pawns" {
        /// By the square in front (rows: free, attacked, blocked, both) and rank.
        Passed "passed" [4 x 8]
        /// One whose whole path is empty and not attacked, by rank.
        PassedFreePath "passed_free_path" [1 x 8]
        /// One whose next square is defended, by rank.
        PassedEscorted "passed_escorted" [1 x 8]
        /// By rank (rows) and its own king's distance from the square in front.
        PassedOwnKing "passed_own_king" [8 x 8]
        /// By rank (rows) and the enemy king's distance from the square in front.
        PassedEnemyKing "passed_enemy_king" [8 x 8]
        /// One that the enemy king cannot catch, with no other piece to help, by rank.
        Unstoppable "unstoppable" [1 x 8]
    }
    "mobility" {
        /// By squares reached that no enemy pawn guards.
        KnightMobility "knight_mobility" [1 x 9]
        /// The same, looking through queens.
        BishopMobility "bishop_mobility" [1 x 14]
        /// The same, looking through queens and its side's rooks.
        RookMobility "rook_mobility" [1 x 15]
        /// The same, looking through nothing.
        QueenMobility "queen_mobility" [1 x 28]
    }
    "king safety" {
        /// Each of the three files round the king, by files from the edge (rows; the king's own
        /// file in the last four) and the rank of the nearest friendly pawn, 0 for none.
        Shelter "shelter" [8 x 8]
        /// The same for the nearest enemy pawn (blocked ones in the last four rows).
        Storm "storm" [8 x 8]
        /// Each attack on a square round the enemy king, without and with a queen (rows), by kind
        /// from knight to queen.
        ZoneAttack "zone_attack" [2 x 4]
        /// By the number of pieces that attack those squares, without and with a queen.
        ZoneAttackers "zone_attackers" [2 x 6]
        /// By the number of those squares that are attacked and hardly defended.
        ZoneWeak "zone_weak" [2 x 8]
        /// Each check from an undefended square, without and with a queen, by kind.
        SafeCheck "safe_check" [2 x 4]
        /// Each check from a defended square.
        UnsafeCheck "unsafe_check" [2 x 4]
        /// By the squares that a queen in the king's place would reach, if the enemy has a queen.
        KingExposure "king_exposure" [1 x 28]
    }
    "threats" {
        /// Each attack on a defended piece, by attacker (rows; the side to move in the last six)
        /// and victim.
        ThreatDefended "threat_defended" [12 x 5]
        /// The same for an undefended piece.
        ThreatHanging "threat_hanging" [12 x 5]
        /// Each piece that a safe pawn push would attack, waiting and to move.
        PushThreat "push_threat" [1 x 2]
        /// Each safe square from which a knight, bishop or rook would attack the queen.
        QueenHarassment "queen_harassment" [1 x 3]
        /// Each pinned piece, by kind.
        Pinned "pinned" [1 x 5]
    }
    "centre" {
        /// Each of the four centre squares attacked, once and twice.
        CentreControl "centre_control" [1 x 2]
        /// Each safe square behind the pawns on the four middle files.
        Space "space" [1 x 1]
        /// Each square that both sides attack and no enemy pawn guards.
        Restriction "restriction" [1 x 1]
        /// A knight (first row) or bishop that no pawn can drive away, alone or defended by one.
        Outpost "outpost" [2 x 2]
    }
    "development" {
        /// By the knights and bishops on the back rank, with the queen there (first row) or not.
        Undeveloped "undeveloped" [2 x 5]
        /// Each knight or bishop right behind a pawn.
        MinorBehindPawn "minor_behind_pawn" [1 x 1]
    }
    "castling" {
        /// By the number of castling rights.
        CastlingRights "castling_rights" [1 x 3]
    }
    "bishops" {
        /// Bishops on both colours.
        BishopPair "bishop_pair" [1 x 1]
        /// Each pawn on the colour of its side's bishop, mobile and blocked.
        BishopPawns "bishop_pawns" [1 x 2]
    }
    "open files" {
        /// Each rook on a file with no pawn (first row) or only enemy pawns, by files from the edge.
        RookFile "rook_file" [2 x 4]
    }
    "tempo" {
        /// Being the side to move.
        Tempo "tempo" [1 x 1]
    }
    "mating" {
        /// Against a bare king: a bonus, and each step by which that king is nearer the edge, the
        /// other king and the bishop's corner, and a pawn nearer promotion. Set by reasoning and
        /// trial. The seven steps to the corner must be worth less than a rook.
        Mating "mating" [1 x 5]
    }
}

/// Where each term's weights begin in one flat list; the last entry is the list's length.
const OFFSETS: [usize; Term::ALL.len() + 1] = {
    let mut offsets = [0; Term::ALL.len() + 1];
    let mut index = 0;
    while index < Term::ALL.len() {
        offsets[index + 1] = offsets[index] + Term::ALL[index].len();
        index += 1;
    }
    offsets
};

pub(crate) const WEIGHT_COUNT: usize = OFFSETS[Term::ALL.len()];

impl Term {
    pub(crate) const fn len(self) -> usize {
        self.shape().0 * self.shape().1
    }

    /// The place of one weight in the flat list. A column past the last counts as the last.
    #[inline(always)]
    pub(crate) const fn at(self, row: usize, column: usize) -> usize {
        let (rows, columns) = self.shape();
        debug_assert!(row < rows);
        OFFSETS[self as usize] + row * columns + if column < columns { column } else { columns - 1 }
    }
}
