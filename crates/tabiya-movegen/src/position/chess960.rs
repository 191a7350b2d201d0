//! Start positions of Chess960, by Scharnagl's numbers.

use crate::{Board, CastlingSide, Color, File, PieceKind, Position, Setup};

impl Position {
    /// The Chess960 start position with this number, from 0 to 959. Number 518 is standard chess.
    ///
    /// ```
    /// use tabiya_movegen::Position;
    ///
    /// assert_eq!(Position::chess960(518), Some(Position::new()));
    /// assert!(Position::chess960(0).unwrap().fen().starts_with("bbqnnrkr/"));
    /// ```
    pub fn chess960(number: u32) -> Option<Position> {
        Position::double_chess960(number, number)
    }

    /// The double Fischer random start position in which each side has its own Chess960 number.
    pub fn double_chess960(white: u32, black: u32) -> Option<Position> {
        let mut setup = Setup::empty();
        setup.board = Board::with_back_ranks(back_rank(white)?, back_rank(black)?);
        setup.castling_rooks = setup.board.by_kind(PieceKind::Rook);
        Some(Position::from_valid_setup(&setup))
    }

    /// Whether a castling right involves a king off the e-file or a rook off its corner, so that
    /// other programs must be told to play Chess960.
    pub fn has_chess960_castling(&self) -> bool {
        Color::ALL.into_iter().any(|color| {
            [(CastlingSide::Kingside, File::H), (CastlingSide::Queenside, File::A)].into_iter().any(
                |(side, corner)| {
                    self.castling_rook(color, side).is_some_and(|rook| {
                        rook.file() != corner || self.king(color).file() != File::E
                    })
                },
            )
        })
    }
}

fn back_rank(number: u32) -> Option<[PieceKind; 8]> {
    use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
    const KNIGHT_PLACES: [(usize, usize); 10] =
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];

    let number = number as usize;
    let (first_knight, second_knight) = *KNIGHT_PLACES.get(number / 96)?;
    // A pawn marks a file that is still free.
    let mut rank = [Pawn; 8];
    rank[number % 4 * 2 + 1] = Bishop;
    rank[number / 4 % 4 * 2] = Bishop;
    let others = [(number / 16 % 6, Queen), (second_knight, Knight), (first_knight, Knight)];
    for (place, kind) in others.into_iter().chain([(0, Rook), (0, King), (0, Rook)]) {
        *rank.iter_mut().filter(|kind| **kind == Pawn).nth(place)? = kind;
    }
    Some(rank)
}
