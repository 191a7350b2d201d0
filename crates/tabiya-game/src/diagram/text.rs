//! A board in nine lines of text, or eleven with pockets.

use alloc::{format, string::String};
use core::{fmt, iter::repeat_n};

use tabiya_movegen::Piece;

use super::Diagram;

impl Diagram {
    /// The board with chess symbols, which look right on a light background.
    pub fn to_unicode(&self) -> String {
        self.lines(Piece::to_figurine, '·')
    }

    fn lines(&self, symbol: fn(Piece) -> char, empty: char) -> String {
        let mut text = String::new();
        for row in 0..8 {
            text.extend([self.square_at(0, row).rank().to_char(), ' ']);
            for column in 0..8 {
                let square = self.square_at(column, row);
                text.extend(match (self.board.piece_at(square), self.targets.contains(square)) {
                    (Some(piece), true) => ['*', symbol(piece)],
                    (Some(piece), false) => [' ', symbol(piece)],
                    (None, true) => [' ', '*'],
                    (None, false) => [' ', empty],
                });
            }
            text.push('\n');
        }
        text.push_str("  ");
        text.extend((0..8).flat_map(|column| [' ', self.square_at(column, 0).file().to_char()]));
        if self.pockets.is_none() {
            return text;
        }
        let [top, bottom] = [!self.bottom, self.bottom].map(|color| {
            let pieces =
                self.pocket(color).flat_map(|(piece, count)| repeat_n(symbol(piece), count.into()));
            pieces.collect::<String>()
        });
        format!("   [{top}]\n{text}\n   [{bottom}]")
    }
}

/// The board with FEN letters.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines(Piece::to_char, '.'))
    }
}
