//! FEN with pockets, promoted pieces and checks. They are taken out, and the rest is read as a standard FEN.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, iter::repeat_n};

use tabiya_movegen::{
    Color, DroppedRights, FenError, FenErrorKind, Piece, PieceKind, PositionError, Setup, Square,
};

use crate::{
    Variant, VariantPosition,
    position::{CHECKS_TO_WIN, Extras},
};

/// No FEN comes near this length, in characters.
const LONGEST: usize = 1_000;

/// A character, and its column in the whole text.
type Letter = (usize, char);

impl VariantPosition {
    /// Reads a FEN. Its spelling is forgiven as in standard chess, and what the variants add may be written in
    /// any of the usual ways:
    ///
    /// - Pockets follow the board, in brackets (`…/RNBQKBNR[Qp]`) or as a ninth rank (`…/RNBQKBNR/Qp`).
    /// - `~` after a piece marks it as promoted.
    /// - Checks are those that White and Black still need (`2+3`), or those that they have given (`+1+0`).
    ///
    /// ```
    /// use tabiya_variant::{Variant, VariantPosition};
    ///
    /// let position = VariantPosition::from_fen(Variant::ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w Q - 0 9 +1+0")?;
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/R3K3 w Q - 2+3 0 9");
    /// # Ok::<(), tabiya_movegen::PositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a FEN, the variant cannot be played from there, or the board or the variant contradicts
    /// a castling or en passant right. The pockets may hold 64 pieces, and the text 1,000 characters.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<VariantPosition, PositionError> {
        let (position, dropped) = VariantPosition::from_fen_lenient(variant, fen)?;
        dropped.refuse().map(|()| position)
    }

    /// Reads a FEN, dropping the castling and en passant rights that its board or the variant contradicts.
    ///
    /// # Errors
    ///
    /// If the text is not a FEN, or the variant cannot be played from there.
    pub fn from_fen_lenient(
        variant: Variant,
        fen: &str,
    ) -> Result<(VariantPosition, DroppedRights), PositionError> {
        let (setup, extras) = read(fen)?;
        VariantPosition::checked(variant, setup, extras)
    }

    /// The FEN, with pockets in brackets and checks as `2+3`.
    pub fn fen(&self) -> String {
        let standard = self.to_setup().fen();
        let mut fields: Vec<String> = standard.split(' ').map(String::from).collect();
        match self.variant() {
            Variant::Crazyhouse => fields[0] = self.with_pockets(&fields[0]),
            Variant::ThreeCheck => {
                let [white, black] =
                    Color::ALL.map(|color| CHECKS_TO_WIN.saturating_sub(self.checks_given(color)));
                fields.insert(4, format!("{white}+{black}"));
            }
            _ => {}
        }
        fields.join(" ")
    }

    fn with_pockets(&self, board: &str) -> String {
        let (mut text, mut passed) = (String::new(), 0);
        for letter in board.chars() {
            text.push(letter);
            passed += width(letter);
            if letter.is_alphabetic() && self.promoted().contains(last_square(passed)) {
                text.push('~');
            }
        }
        text.push('[');
        for color in Color::ALL {
            for piece in PieceKind::ALL.into_iter().rev().map(|kind| Piece::new(color, kind)) {
                text.extend(repeat_n(piece.to_char(), self.pocket(piece).into()));
            }
        }
        text + "]"
    }
}

/// How many squares a character of the board stands for.
fn width(letter: char) -> usize {
    letter.to_digit(10).map_or(letter.is_alphabetic().into(), |digit| digit as usize)
}

/// The last of so many squares in the order of a FEN.
fn last_square(passed: usize) -> Square {
    Square::from_index_wrapping(passed.wrapping_sub(1)).flip_rank()
}

fn read(fen: &str) -> Result<(Setup, Extras), FenError> {
    let letters: Vec<Letter> = (1..).zip(fen.trim_end().chars()).take(LONGEST + 1).collect();
    if letters.len() > LONGEST {
        return Err(fault(FenErrorKind::TrailingText, &letters[LONGEST..]));
    }
    let is_separator =
        |&(_, letter): &Letter| letter.is_whitespace() || matches!(letter, '_' | '\u{feff}');
    let mut words = letters.split(is_separator).filter(|word| !word.is_empty());
    let (mut extras, mut standard) = (Extras::default(), Vec::new());

    let (board, pockets) = split_board(words.next().unwrap_or_default());
    read_pockets(pockets, &mut extras)?;
    let mut passed = 0;
    for (index, &letter) in board.iter().enumerate() {
        passed += width(letter.1);
        if letter.1 == '~' && index > 0 && board[index - 1].1.is_alphabetic() {
            extras.promoted |= last_square(passed);
        } else {
            standard.push(letter);
        }
    }

    let mut has_checks = false;
    for word in words {
        if word[0].1 == '[' && pockets.is_empty() {
            read_pockets(word, &mut extras)?;
        } else if word.iter().any(|letter| letter.1 == '+') && !has_checks {
            (extras.checks_given, has_checks) = (read_checks(word)?, true);
        } else {
            standard.push((standard.last().map_or(1, |last: &Letter| last.0 + 1), ' '));
            standard.extend(word);
        }
    }
    let setup = Setup::from_fen(&text_of(&standard)).map_err(|error| {
        let end = standard.last().map_or(1, |last| last.0 + 1);
        let column = standard.get(error.column() - 1).map_or(end, |letter| letter.0);
        error.at_column(column)
    })?;
    Ok((setup, extras))
}

/// The board, and the pockets from their bracket or slash on.
fn split_board(word: &[Letter]) -> (&[Letter], &[Letter]) {
    let places = |wanted| (0..word.len()).filter(move |&index| word[index].1 == wanted);
    word.split_at(places('[').next().or_else(|| places('/').nth(7)).unwrap_or(word.len()))
}

fn read_pockets(word: &[Letter], extras: &mut Extras) -> Result<(), FenError> {
    let pieces = match word {
        [] | [(_, '['), (_, '-'), (_, ']')] | [(_, '/'), (_, '-')] => &[],
        [(_, '['), pieces @ .., (_, ']')] | [(_, '/'), pieces @ ..] => pieces,
        _ => return Err(fault(FenErrorKind::Pockets, word)),
    };
    for &(_, letter) in pieces {
        let piece = Piece::from_char(letter).filter(|piece| piece.kind() != PieceKind::King);
        let piece = piece.ok_or_else(|| fault(FenErrorKind::Pockets, word))?;
        let count = &mut extras.pockets[piece.color().index()][piece.kind().index()];
        *count = count.saturating_add(1);
    }
    Ok(())
}

/// The checks that White and Black have given.
fn read_checks(word: &[Letter]) -> Result<[u8; 2], FenError> {
    match *text_of(word).as_bytes() {
        [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => Ok([white - b'0', black - b'0']),
        [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => Ok([b'3' - white, b'3' - black]),
        _ => Err(fault(FenErrorKind::Checks, word)),
    }
}

fn text_of(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.1).collect()
}

fn fault(kind: FenErrorKind, word: &[Letter]) -> FenError {
    FenError::in_field(kind, &text_of(word), word[0].0)
}

impl fmt::Display for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}

impl fmt::Debug for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VariantPosition({}: {self})", self.variant())
    }
}
