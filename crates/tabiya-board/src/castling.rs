//! The two ways to castle.

use crate::{Color, File, Square, indexed::indexed_enum};

indexed_enum! {
    /// The wing on which a king castles. The squares where king and rook land are the same in
    /// standard chess and Chess960.
    ///
    /// ```
    /// use tabiya_board::{CastlingSide, Color, Square};
    ///
    /// assert_eq!(CastlingSide::Queenside.king_target(Color::Black), Square::C8);
    /// ```
    CastlingSide from 0: Kingside Queenside
}

impl CastlingSide {
    /// The side on which `king` castles with `rook`.
    #[inline(always)]
    pub const fn of(king: Square, rook: Square) -> CastlingSide {
        if rook.index() > king.index() { CastlingSide::Kingside } else { CastlingSide::Queenside }
    }

    /// Where the king lands.
    #[inline(always)]
    pub const fn king_target(self, color: Color) -> Square {
        Square::new([File::G, File::C][self.index()], color.back_rank())
    }

    /// Where the rook lands.
    #[inline(always)]
    pub const fn rook_target(self, color: Color) -> Square {
        Square::new([File::F, File::D][self.index()], color.back_rank())
    }
}
