//! The names of openings.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::{borrow::Borrow, fmt};

use tabiya_movegen::{Move, Position};

use crate::{BookError, error::Cause};

/// A named opening. It prints as its code and name: `C65 Ruy Lopez: Berlin Defence`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    eco: String,
    name: String,
    moves: Vec<Move>,
}

/// Openings, found by position, so that a transposition gets the right name.
///
/// ```
/// use tabiya_book::Openings;
/// use tabiya_movegen::Position;
///
/// let mut position = Position::new();
/// for san in ["c4", "e6", "Nc3", "Nf6", "d4", "Bb4"] {
///     position.play(position.parse_san(san)?)?;
/// }
/// assert_eq!(Openings::built_in().find(&position).unwrap().name(), "Nimzo-Indian Defence");
/// # Ok::<(), tabiya_movegen::MoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Openings {
    list: Vec<Opening>,
    by_key: BTreeMap<u64, usize>,
}

impl Openings {
    /// About two hundred main lines. Games of amateurs often need a longer [list](Self::from_tsv).
    #[allow(clippy::missing_panics_doc, reason = "every test reads the built-in list")]
    pub fn built_in() -> Openings {
        Openings::from_tsv(include_str!("openings.tsv")).expect("the built-in openings are valid")
    }

    /// Reads lines of ECO code, name and moves, separated by tabs, as Lichess publishes them in
    /// its `chess-openings` repository.
    ///
    /// A header of `eco`, `name` and `pgn` may give another order. Empty lines, further columns and
    /// titles before the first row are skipped, and several files can be joined.
    ///
    /// Of two names for one position, [`find`](Self::find) gives the first.
    ///
    /// # Errors
    ///
    /// If a line lacks a column or has a move that cannot be played, or there is no opening.
    pub fn from_tsv(text: &str) -> Result<Openings, BookError> {
        let mut openings = Openings::default();
        let mut columns = [0, 1, 2];
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines) {
            let line = line.trim_matches(|letter: char| letter <= ' ' || letter == '\u{feff}');
            let cells: Vec<_> = line.split('\t').map(unquote).collect();
            let place = |name: &str| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            if let [Some(eco), Some(name), Some(moves)] = ["eco", "name", "pgn"].map(place) {
                columns = [eco, name, moves];
                continue;
            }
            match columns.map(|column| cells.get(column).copied()) {
                [Some(eco), Some(name), Some(moves)] => {
                    let opening = Opening {
                        eco: eco.into(),
                        name: name.replace("\"\"", "\""),
                        moves: Vec::new(),
                    };
                    openings.add(opening, moves, number).map_err(BookError)?;
                }
                _ if line.is_empty() || cells.len() == 1 && openings.is_empty() => {}
                _ => return Err(BookError(Cause::Columns(number))),
            }
        }
        if openings.is_empty() { Err(BookError(Cause::Columns(1))) } else { Ok(openings) }
    }

    fn add(&mut self, mut opening: Opening, moves: &str, line: usize) -> Result<(), Cause> {
        let mut position = Position::new();
        let is_move = |word: &&str| word.bytes().any(|byte| !byte.is_ascii_digit() && byte != b'*');
        for word in moves.split([' ', '.']).filter(is_move) {
            let mv = position.parse_san(word).map_err(|error| Cause::Move(line, error))?;
            position.play_unchecked(mv);
            opening.moves.push(mv);
        }
        self.by_key.entry(position.key()).or_insert(self.list.len());
        self.list.push(opening);
        Ok(())
    }

    /// The opening that ends in exactly this position.
    pub fn find(&self, position: &Position) -> Option<&Opening> {
        self.by_key.get(&position.key()).map(|&index| &self.list[index])
    }

    /// The opening of a game: that of the last of its positions that has a name.
    pub fn classify(
        &self,
        positions: impl IntoIterator<Item: Borrow<Position>>,
    ) -> Option<&Opening> {
        positions.into_iter().filter_map(|position| self.find(position.borrow())).last()
    }

    /// Every opening, in the order of the list.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Opening> + Clone {
        self.list.iter()
    }

    /// The number of openings.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

/// A spreadsheet puts quotes round a cell that has a comma.
fn unquote(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell)
}

impl Opening {
    /// The code in the Encyclopaedia of Chess Openings, such as `B90`.
    pub fn eco(&self) -> &str {
        &self.eco
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One way to reach it from the standard start.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}
