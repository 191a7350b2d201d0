//! Writes FEN.

use core::{fmt, ops::Deref};

use super::outermost_rook;
use crate::{Bitboard, Board, CastlingSide, Color, Setup};

/// The longest FEN has 115 characters. A power of two lets a mask stand in for a bounds check.
const CAPACITY: usize = 128;

/// The text of a FEN, held without allocating. It dereferences to `str`.
///
/// ```
/// let fen = tabiya_board::Setup::new().fen();
/// assert!(fen.ends_with(" w KQkq - 0 1"));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fen {
    bytes: [u8; CAPACITY],
    len: usize,
}

/// How castling rights are spelt.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rights {
    Sides,
    Files,
}

impl Fen {
    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len]).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn of_board(board: &Board) -> Fen {
        let mut fen = Fen { bytes: [0; CAPACITY], len: 0 };
        // Every square writes a byte, so nothing branches on the pieces: an empty square after
        // another steps back and overwrites the count.
        for rank in board.codes().as_chunks::<8>().0.iter().rev() {
            let mut gap = 0;
            for &code in rank {
                let is_empty = code == 0;
                fen.len -= usize::from(is_empty & (gap > 0));
                gap = if is_empty { gap + 1 } else { 0 };
                fen.push(b"0?PpNnBbRrQqKk??"[usize::from(code % 16)] + gap);
            }
            fen.push(b'/');
        }
        fen.len -= 1;
        fen.bytes[fen.len % CAPACITY] = 0;
        fen
    }

    pub(crate) fn of_setup(setup: &Setup, rights: Rights) -> Fen {
        let mut fen = Fen::of_board(&setup.board);
        fen.push_all([b' ', b"wb"[setup.turn.index()], b' ']);
        fen.push_castling(setup, rights);
        fen.push(b' ');
        match setup.en_passant {
            Some(square) => fen.push_all(square.to_ascii()),
            None => fen.push(b'-'),
        }
        fen.push_counter(setup.halfmove_clock);
        fen.push_counter(setup.fullmove_number);
        fen
    }

    #[inline(always)]
    fn push_castling(&mut self, setup: &Setup, rights: Rights) {
        if !setup.castling_rooks.intersects(Bitboard::BACK_RANKS) {
            return self.push(b'-');
        }
        for color in Color::ALL {
            for rook in (setup.castling_rooks & color.back_rank()).iter().rev() {
                let is_outermost = |side| {
                    rights == Rights::Sides && rook == outermost_rook(&setup.board, color, side)
                };
                let letter = if is_outermost(CastlingSide::Kingside) {
                    b'k'
                } else if is_outermost(CastlingSide::Queenside) {
                    b'q'
                } else {
                    rook.to_ascii()[0]
                };
                self.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
            }
        }
    }

    #[inline(always)]
    fn push_counter(&mut self, mut value: u32) {
        self.push(b' ');
        let digits = value.checked_ilog10().unwrap_or(0) as usize + 1;
        for place in (0..digits).rev() {
            self.bytes[(self.len + place) % CAPACITY] = b'0' + (value % 10) as u8;
            value /= 10;
        }
        self.len += digits;
    }

    #[inline(always)]
    fn push_all<const N: usize>(&mut self, bytes: [u8; N]) {
        for byte in bytes {
            self.push(byte);
        }
    }

    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.bytes[self.len % CAPACITY] = byte;
        self.len += 1;
    }
}

impl Deref for Fen {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Fen {
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq<&str> for Fen {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
