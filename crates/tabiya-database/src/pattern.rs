//! What a board must have, in a search.

use tabiya_movegen::{Bitboard, Board, Color, ParseError, Piece, PieceKind, Square};

/// Something to look for on the board: an exact balance of material, or pieces on squares.
///
/// ```
/// use tabiya_database::{Pattern, Query};
///
/// let rook_endings = Query::new().with_pattern(Pattern::material("KRPvKR")?);
/// let outposts = Query::new().with_pattern(Pattern::pieces("Nd5 pd6 pe5 .c7")?);
/// # Ok::<(), tabiya_movegen::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    /// How many of each kind the two sides have.
    Material([[usize; PieceKind::COUNT]; 2]),
    /// Where each piece must stand, and where none may.
    Pieces([Bitboard; Piece::COUNT], Bitboard),
}

impl Pattern {
    /// Exactly this material, such as `KRPvKR`. Either side may be White.
    ///
    /// # Errors
    ///
    /// If the text is not two lists of piece letters, with one king each, around a `v`.
    pub fn material(text: &str) -> Result<Pattern, ParseError> {
        let count = |letters: &str| {
            let mut counts = [0; PieceKind::COUNT];
            for letter in letters.chars().filter(|letter| !letter.is_whitespace()) {
                counts[PieceKind::from_char(letter)?.index()] += 1;
            }
            (counts[PieceKind::King.index()] == 1).then_some(counts)
        };
        let sides = text
            .split_once(['v', 'V'])
            .and_then(|(first, second)| Some([count(first)?, count(second)?]));
        sides
            .map(|sides| Pattern(Form::Material(sides)))
            .ok_or_else(|| ParseError::other(text, "material such as KRPvKR"))
    }

    /// These pieces on these squares, whatever is on the others. Each word is a letter as in FEN and a square, so
    /// `Nd5` is a white knight and `pd6` a black pawn. `.c7` is an empty square.
    ///
    /// # Errors
    ///
    /// If there is no word, a word is of another form, or a square is named twice.
    pub fn pieces(text: &str) -> Result<Pattern, ParseError> {
        let (mut pieces, mut empty, mut named) =
            ([Bitboard::EMPTY; Piece::COUNT], Bitboard::EMPTY, Bitboard::EMPTY);
        let expected = "a piece on a square of its own, such as Nd5, pd6 or .c7";
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            let fault = || ParseError::other(word, expected);
            let &[letter, file, rank] = word.as_bytes() else { return Err(fault()) };
            let square = Square::from_ascii(file, rank)
                .filter(|&square| !named.contains(square))
                .ok_or_else(fault)?;
            named |= square;
            match Piece::from_char(letter.into()) {
                Some(piece) => pieces[piece.index()] |= square,
                None if letter == b'.' => empty |= square,
                None => return Err(fault()),
            }
        }
        if named.is_empty() {
            Err(ParseError::other(text, expected))
        } else {
            Ok(Pattern(Form::Pieces(pieces, empty)))
        }
    }

    /// Whether the board has it.
    #[inline]
    pub fn matches(&self, board: &Board) -> bool {
        match &self.0 {
            Form::Material([first, second]) => {
                board.occupied().len() == self.fewest_pieces() && {
                    let [white, black] = Color::ALL
                        .map(|color| PieceKind::ALL.map(|kind| board.pieces(color, kind).len()));
                    [white, black] == [*first, *second] || [black, white] == [*first, *second]
                }
            }
            Form::Pieces(pieces, empty) => {
                let stands = |piece: Piece| {
                    (pieces[piece.index()] - board.pieces(piece.color(), piece.kind())).is_empty()
                };
                !board.occupied().intersects(*empty) && Piece::ALL.into_iter().all(stands)
            }
        }
    }

    /// Once a game has fewer pieces, it cannot match any more.
    pub(crate) fn fewest_pieces(&self) -> usize {
        match &self.0 {
            Form::Material(sides) => sides.as_flattened().iter().sum(),
            Form::Pieces(pieces, _) => pieces.iter().map(|squares| squares.len()).sum(),
        }
    }
}
