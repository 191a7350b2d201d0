//! One weight of the linear evaluation.

/// What one feature is worth, in centipawns, with all pieces on the board and with none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Weight {
    middlegame: i16,
    endgame: i16,
}

impl Weight {
    /// A weight with these two values.
    pub const fn new(middlegame: i16, endgame: i16) -> Weight {
        Weight { middlegame, endgame }
    }

    /// The worth with all pieces on the board.
    pub const fn middlegame(self) -> i16 {
        self.middlegame
    }

    /// The worth with only kings and pawns.
    pub const fn endgame(self) -> i16 {
        self.endgame
    }
}
