//! Pictures of a board: text, Unicode and SVG.

mod shapes;
mod svg;
mod text;

use alloc::{string::String, vec::Vec};

use tabiya_movegen::{Bitboard, Board, Color, Move, Position, Square};

use crate::Game;

/// A picture of a board. It prints as plain text.
///
/// ```
/// use tabiya_game::Game;
/// use tabiya_movegen::{Color, Square};
///
/// let mut game = Game::new();
/// game.play_san("e4")?;
/// assert_eq!(game.diagram().to_string().lines().nth(4), Some("4  . . . . P . . ."));
///
/// let svg = game.diagram().with_bottom(Color::Black).with_arrow(Square::C7, Square::C5).to_svg();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), tabiya_game::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Diagram {
    board: Board,
    bottom: Color,
    last_move: Bitboard,
    check: Option<Square>,
    targets: Bitboard,
    arrows: Vec<(Square, Square)>,
    title: Option<String>,
}

impl Diagram {
    /// A picture of a position, with its king marked if it is in check.
    pub fn new(position: &Position) -> Diagram {
        let check = position.is_check().then(|| position.king(position.turn()));
        Diagram { check, ..Diagram::from_board(position.board()) }
    }

    /// A picture of any pieces.
    pub fn from_board(board: &Board) -> Diagram {
        Diagram {
            board: *board,
            bottom: Color::White,
            last_move: Bitboard::EMPTY,
            check: None,
            targets: Bitboard::EMPTY,
            arrows: Vec::new(),
            title: None,
        }
    }

    /// Turns the board so that `color` is at the bottom.
    pub fn with_bottom(self, color: Color) -> Diagram {
        Diagram { bottom: color, ..self }
    }

    /// Tints the two squares of a move in the SVG.
    pub fn with_last_move(self, mv: Move) -> Diagram {
        Diagram { last_move: mv.from().bitboard() | mv.to(), ..self }
    }

    /// Marks the squares where a piece may go. The SVG has a dot on each, or a ring round a piece, and
    /// the text has a `*`.
    ///
    /// ```
    /// use tabiya_game::Game;
    /// use tabiya_movegen::Square;
    ///
    /// let game = Game::new();
    /// let text = game.diagram().with_targets(game.targets(Square::G1)).to_string();
    /// assert_eq!(text.lines().nth(5), Some("3  . . . . . * . *"));
    /// ```
    pub fn with_targets(self, targets: Bitboard) -> Diagram {
        Diagram { targets, ..self }
    }

    /// Adds an arrow to the SVG, or a ring if the two squares are the same.
    pub fn with_arrow(mut self, from: Square, to: Square) -> Diagram {
        self.arrows.push((from, to));
        self
    }

    /// Gives the SVG a title, which screen readers speak. Any text is safe.
    pub fn with_title(self, title: impl Into<String>) -> Diagram {
        Diagram { title: Some(title.into()), ..self }
    }

    /// The square in a column and row of the picture, counted from the top left.
    fn square_at(&self, column: usize, row: usize) -> Square {
        self.turned(Square::from_index_wrapping(8 * row + column))
    }

    /// Exchanges a square for its place in reading order, and back.
    fn turned(&self, square: Square) -> Square {
        if self.bottom == Color::White { square.flip_rank() } else { square.flip_file() }
    }
}

impl Game {
    /// A picture of the position now, with the last move and any check marked.
    pub fn diagram(&self) -> Diagram {
        let diagram = Diagram::new(self.position());
        match self.last_move() {
            Some(mv) => diagram.with_last_move(mv),
            None => diagram,
        }
    }
}
