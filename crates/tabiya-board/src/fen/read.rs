//! Reads FEN.

use tabiya_internal::Excerpt;

use super::{FenError, FenErrorKind, error::Cause, outermost_rook};
use crate::{Bitboard, Board, CastlingSide, Color, File, Piece, Rank, Setup, Square};

/// What a byte of the first field does: the piece code to store, and how far to step.
#[derive(Clone, Copy)]
struct Symbol {
    code: u8,
    step: u8,
}

/// A step of 0 ends the field. `/` steps over a ninth cell of each rank, and leaves a mark there.
static SYMBOLS: [Symbol; 256] = {
    let mut symbols = [Symbol { code: 0, step: 0 }; 256];
    let mut byte = 0;
    while byte < 128_u8 {
        symbols[byte as usize] = match (byte, Piece::from_char(byte as char)) {
            (b'1'..=b'8', _) => Symbol { code: 0, step: byte - b'0' },
            (b'/', _) => Symbol { code: SLASH, step: 1 },
            (_, Some(piece)) => Symbol { code: piece as u8, step: 1 },
            _ => Symbol { code: 0, step: 0 },
        };
        byte += 1;
    }
    symbols
};

const SLASH: u8 = 0x80;
/// Eight ranks and the seven slashes between them.
const CELLS: usize = 71;

pub(crate) fn read_board(text: &str) -> Result<Board, FenError> {
    let mut reader = Reader { text, at: 0 };
    let board = reader.board()?;
    reader.end()?;
    Ok(board)
}

pub(crate) fn read_setup(text: &str) -> Result<Setup, FenError> {
    let mut reader = Reader { text, at: 0 };
    let board = reader.board()?;
    let turn = reader.field(FenErrorKind::Turn, Color::White, |field| match field {
        b"w" | b"W" => Some(Color::White),
        b"b" | b"B" => Some(Color::Black),
        _ => None,
    })?;
    // Some programs print nothing, and not a dash, where there are no rights. That shows only when the
    // word turns out to belong to a later field.
    let castling_rooks = match reader
        .field(FenErrorKind::Castling, Bitboard::EMPTY, |field| castling_rooks(&board, field))
    {
        Ok(rooks) => rooks,
        Err(error) => {
            reader.put_back(error, |word| en_passant(word).is_some() || counter(word).is_some())?
        }
    };
    let en_passant = match reader.field(FenErrorKind::EnPassant, None, en_passant) {
        Ok(square) => square,
        Err(error) => reader.put_back(error, |word| counter(word).is_some())?,
    };
    let halfmove_clock = reader.field(FenErrorKind::HalfmoveClock, 0, counter)?;
    let fullmove_number = reader.field(FenErrorKind::FullmoveNumber, 1, counter)?.max(1);
    reader.end()?;
    Ok(Setup { board, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number })
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    /// Reads the pieces with no branch on their letters, and checks the shape afterwards.
    #[inline(always)]
    fn board(&mut self) -> Result<Board, FenError> {
        self.skip_separators();
        let start = self.at;
        let mut cells = [0_u8; 128];
        let mut cell = 0;
        for &byte in &self.text.as_bytes()[start..] {
            let symbol = SYMBOLS[usize::from(byte)];
            if symbol.step == 0 || cell > CELLS {
                break;
            }
            cells[cell] = symbol.code;
            cell += usize::from(symbol.step);
            self.at += 1;
        }

        let mut codes = [0; 64];
        let (mut slashes, mut strays) = (SLASH, 0);
        for (row, rank) in codes.as_chunks_mut::<8>().0.iter_mut().rev().enumerate() {
            rank.copy_from_slice(&cells[9 * row..][..8]);
            strays |= u64::from_ne_bytes(*rank) & u64::from_ne_bytes([SLASH; 8]);
            slashes &= if row < 7 { cells[9 * row + 8] } else { SLASH };
        }
        let is_whole = cell == CELLS || (cell == CELLS + 1 && cells[CELLS] == SLASH);
        if is_whole && slashes != 0 && strays == 0 && self.is_at_field_end() {
            Ok(Board::from_codes(codes))
        } else {
            Err(diagnose_board(self.text, start))
        }
    }

    /// Reads the next field, or gives `missing` if the text has ended.
    #[inline(always)]
    fn field<T>(
        &mut self,
        kind: FenErrorKind,
        missing: T,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T, FenError> {
        let field = self.word();
        if field.is_empty() {
            return Ok(missing);
        }
        parse(field).ok_or_else(|| {
            FenError::new(Cause::Field(kind, Excerpt::new(field)), self.text, self.at - field.len())
        })
    }

    /// If the word that caused `error` belongs to a later field, steps back before it and gives the
    /// value of an empty field.
    #[cold]
    fn put_back<T: Default>(
        &mut self,
        error: FenError,
        is_later: impl Fn(&[u8]) -> bool,
    ) -> Result<T, FenError> {
        let word = self.text[..self.at].rsplit(is_separator).next().unwrap_or_default();
        self.at -= word.len();
        if is_later(word.as_bytes()) { Ok(T::default()) } else { Err(error) }
    }

    #[inline(always)]
    fn end(&mut self) -> Result<(), FenError> {
        self.field(FenErrorKind::TrailingText, (), |_| None)
    }

    #[inline(always)]
    fn word(&mut self) -> &'a [u8] {
        self.skip_separators();
        let start = self.at;
        while !self.is_at_field_end() {
            self.at += 1;
        }
        &self.text.as_bytes()[start..self.at]
    }

    #[inline(always)]
    fn skip_separators(&mut self) {
        while let Some(width) = self.separator() {
            self.at += width;
        }
    }

    #[inline(always)]
    fn is_at_field_end(&self) -> bool {
        self.at == self.text.len() || self.separator().is_some()
    }

    /// The length in bytes of the separator that comes next.
    #[inline(always)]
    fn separator(&self) -> Option<usize> {
        match *self.text.as_bytes().get(self.at)? {
            b' ' => Some(1),
            b'!'..=b'^' | b'`'..=b'~' => None,
            _ => {
                let letter = self.text.get(self.at..)?.chars().next()?;
                is_separator(letter).then_some(letter.len_utf8())
            }
        }
    }
}

/// White space, the underscore of FENs in web addresses, and a byte-order mark.
fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '_' | '\u{feff}')
}

/// A hyphen, or the dash or minus sign that a word processor makes of it.
#[inline(always)]
fn is_dash(field: &[u8]) -> bool {
    matches!(field, b"-" | [0xe2, 0x80, 0x90..=0x95] | [0xe2, 0x88, 0x92])
}

#[inline(always)]
fn castling_rooks(board: &Board, field: &[u8]) -> Option<Bitboard> {
    if is_dash(field) {
        return Some(Bitboard::EMPTY);
    }
    field.iter().try_fold(Bitboard::EMPTY, |rooks, &letter| {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let rook = match letter.to_ascii_lowercase() {
            b'k' => outermost_rook(board, color, CastlingSide::Kingside),
            b'q' => outermost_rook(board, color, CastlingSide::Queenside),
            // Some programs write a dash for each missing right: `K--q`.
            b'-' => return Some(rooks),
            file => Square::new(File::from_char(file.into())?, color.back_rank()),
        };
        Some(rooks | rook)
    })
}

#[inline(always)]
fn en_passant(field: &[u8]) -> Option<Option<Square>> {
    match *field {
        _ if is_dash(field) => Some(None),
        [file, rank] => Square::from_ascii(file.to_ascii_lowercase(), rank).map(Some),
        _ => None,
    }
}

#[inline(always)]
fn counter(field: &[u8]) -> Option<u32> {
    if is_dash(field) {
        return Some(0);
    }
    field.iter().try_fold(0_u32, |value, &digit| {
        value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?)
    })
}

/// Finds the first fault in a board that is known to have one.
#[cold]
fn diagnose_board(text: &str, start: usize) -> FenError {
    let field = text[start..].split(is_separator).next().unwrap_or_default();
    let (mut row, mut squares) = (0, 0);
    let rank = |row: usize| Rank::ALL[7 - row.min(7)];
    for (offset, letter) in field.char_indices() {
        let fault = match letter {
            _ if row == 8 => Some(Cause::TooManyRanks),
            '/' if squares < 8 => Some(Cause::ShortRank(rank(row))),
            '/' => {
                (row, squares) = (row + 1, 0);
                None
            }
            _ if matches!(letter, '1'..='8') || Piece::from_char(letter).is_some() => {
                squares += letter.to_digit(10).unwrap_or(1);
                (squares > 8).then_some(Cause::LongRank(rank(row)))
            }
            _ => Some(Cause::NotAPiece(letter)),
        };
        if let Some(cause) = fault {
            return FenError::new(cause, text, start + offset);
        }
    }
    let cause = match squares {
        _ if field.is_empty() => Cause::Empty,
        0 => Cause::TooFewRanks(row),
        8 => Cause::TooFewRanks(row + 1),
        _ => Cause::ShortRank(rank(row)),
    };
    FenError::new(cause, text, start + field.len())
}
