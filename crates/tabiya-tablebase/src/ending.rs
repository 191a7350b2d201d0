//! Which pieces are on the board, whoever has them.

use std::{fmt, iter};

use tabiya_movegen::{Color, Piece, PieceKind, Position};

/// A balance of material, such as king and queen against king and rook. Each has its own table.
///
/// The stronger army is named first. Endings are ordered so that every one comes after all that it
/// can turn into.
///
/// ```
/// use tabiya_tablebase::Ending;
///
/// let ending: Ending = "krkq".parse()?;
/// assert_eq!(ending.to_string(), "KQvKR");
/// assert_eq!(Ending::all(4).len(), 35);
/// # Ok::<(), tabiya_tablebase::TablebaseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ending(u64);

/// One side's pieces but for its king: four bits that count each kind, with pawns lowest, and above
/// them the total. The greater number is the army that is named first.
type Army = u32;

const TOTAL_SHIFT: usize = 20;

/// Every kind but the king, in the order of a name.
pub(crate) const KINDS: [PieceKind; 5] =
    [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight, PieceKind::Pawn];

/// What one piece adds to its army.
#[inline(always)]
const fn one(kind: PieceKind) -> Army {
    1 << TOTAL_SHIFT | 1 << (4 * kind.index())
}

/// How a position is looked up in its ending's table, where the stronger army is White.
#[derive(Clone, Copy)]
pub(crate) struct Orientation {
    pub(crate) ending: Ending,
    /// Whether the colours are exchanged and the ranks mirrored.
    pub(crate) is_swapped: bool,
    /// The side to move, after that. With equal armies it is always White.
    pub(crate) turn: Color,
}

impl Orientation {
    /// For a position of at most [`Ending::MAX_PIECES`].
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Orientation {
        let army = |color| {
            let count = |kind| position.board().pieces(color, kind).len() as Army;
            KINDS.iter().map(|&kind| count(kind) * one(kind)).sum()
        };
        Orientation::new([army(Color::White), army(Color::Black)], position.turn())
    }

    /// For these pieces and the two kings.
    #[inline(always)]
    pub(crate) fn of_pieces(pieces: impl IntoIterator<Item = Piece>, turn: Color) -> Orientation {
        let mut armies = [0; 2];
        for piece in pieces {
            armies[piece.color().index()] += one(piece.kind());
        }
        Orientation::new(armies, turn)
    }

    #[inline(always)]
    fn new([white, black]: [Army; 2], turn: Color) -> Orientation {
        let is_swapped = 2 * black + turn.index() as Army > 2 * white;
        Orientation {
            ending: Ending(u64::from(white.max(black)) << 32 | u64::from(white.min(black))),
            is_swapped,
            turn: if is_swapped { !turn } else { turn },
        }
    }
}

impl Ending {
    /// The most pieces, kings included, that any table has.
    pub const MAX_PIECES: usize = 7;

    pub(crate) const BARE_KINGS: Ending = Ending(0);

    /// The ending of a position, unless it has more than [`MAX_PIECES`](Self::MAX_PIECES).
    pub fn of(position: &Position) -> Option<Ending> {
        let fits = position.board().occupied().len() <= Ending::MAX_PIECES;
        fits.then(|| Orientation::of(position).ending)
    }

    /// Every ending of three to `max_pieces` pieces, in order.
    pub fn all(max_pieces: usize) -> Vec<Ending> {
        let mut endings = vec![Ending::BARE_KINGS];
        for _ in 2..max_pieces.min(Ending::MAX_PIECES) {
            for ending in endings.clone() {
                for piece in Piece::ALL.iter().filter(|piece| piece.kind() != PieceKind::King) {
                    endings.push(Ending::with(ending.pieces().chain([*piece])));
                }
            }
            endings.sort();
            endings.dedup();
        }
        endings.split_off(1)
    }

    /// The number of pieces, kings and pawns included.
    pub fn piece_count(self) -> usize {
        2 + Color::ALL.map(|color| self.army(color) as usize >> TOTAL_SHIFT).iter().sum::<usize>()
    }

    /// Whether either side has a pawn.
    pub fn has_pawns(self) -> bool {
        self.pawn_count() > 0
    }

    pub(crate) fn is_symmetric(self) -> bool {
        self.army(Color::White) == self.army(Color::Black)
    }

    /// How many there are of `piece`, if the stronger army is White.
    pub(crate) fn count(self, piece: Piece) -> usize {
        match piece.kind() {
            PieceKind::King => 1,
            kind => self.army(piece.color()) as usize >> (4 * kind.index()) & 15,
        }
    }

    /// All but the kings, in the order of the name.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> + Clone {
        let mut pieces = Vec::new();
        for color in Color::ALL {
            for kind in KINDS {
                let piece = Piece::new(color, kind);
                pieces.extend(iter::repeat_n(piece, self.count(piece)));
            }
        }
        pieces.into_iter()
    }

    /// The endings that one move can lead to: by a capture, a promotion or both.
    pub(crate) fn successors(self) -> Vec<Ending> {
        let pieces: Vec<_> = self.pieces().collect();
        let without = |pieces: &[Piece], at: usize| [&pieces[..at], &pieces[at + 1..]].concat();
        let mut changed: Vec<_> = (0..pieces.len()).map(|at| without(&pieces, at)).collect();
        let is_pawn = |piece: &Piece| piece.kind() == PieceKind::Pawn;
        for (at, pawn) in pieces.iter().enumerate().filter(|(_, piece)| is_pawn(piece)) {
            for kind in PieceKind::PROMOTIONS {
                let mut promoted = pieces.clone();
                promoted[at] = Piece::new(pawn.color(), kind);
                let victims = (0..pieces.len())
                    .filter(|&at| pieces[at].color() != pawn.color() && !is_pawn(&pieces[at]));
                changed.extend(victims.map(|victim| without(&promoted, victim)));
                changed.push(promoted);
            }
        }
        let mut endings: Vec<_> = changed.into_iter().map(Ending::with).collect();
        endings.retain(|&ending| ending != Ending::BARE_KINGS);
        endings.sort();
        endings.dedup();
        endings
    }

    pub(crate) fn with(pieces: impl IntoIterator<Item = Piece>) -> Ending {
        Orientation::of_pieces(pieces, Color::White).ending
    }

    fn army(self, color: Color) -> Army {
        (self.0 >> (32 * (!color).index())) as Army
    }

    fn pawn_count(self) -> usize {
        self.count(Piece::WhitePawn) + self.count(Piece::BlackPawn)
    }
}

impl Ord for Ending {
    #[inline(never)]
    fn cmp(&self, other: &Ending) -> std::cmp::Ordering {
        let key = |ending: &Ending| (ending.piece_count(), ending.pawn_count(), ending.0);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Ending {
    fn partial_cmp(&self, other: &Ending) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// As Syzygy files are named: `KRPvKR`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = Color::ALL.map(|color| {
            let army = self.pieces().filter(|piece| piece.color() == color);
            army.map(|piece| piece.kind().to_char()).collect::<String>()
        });
        f.pad(&format!("K{white}vK{black}"))
    }
}

impl fmt::Debug for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ending({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Option<String> {
        text.parse::<Ending>().ok().map(|ending| ending.to_string())
    }

    #[test]
    fn the_larger_army_comes_first_and_then_the_earlier_letter() {
        let names = ["KQvKNN", "kb v kr", "KRRKPQ", "K-KP"].map(|text| name(text).unwrap());
        assert_eq!(names, ["KNNvKQ", "KRvKB", "KQPvKRR", "KPvK"]);
        for text in ["", "K", "QvK", "KQvR", "KKK", "KXvK", "KQQQvKQQQ", "K♕vK"] {
            assert_eq!(name(text), None, "{text}");
        }
    }

    #[test]
    fn there_are_as_many_endings_as_syzygy_has_tables() {
        assert_eq!([2, 3, 4, 5, 6, 7].map(|n| Ending::all(n).len()), [0, 5, 35, 145, 510, 1_511]);
    }

    #[test]
    fn an_ending_comes_after_its_successors() {
        for ending in Ending::all(5) {
            assert!(ending.successors().iter().all(|&successor| successor < ending));
        }
        let successors = "KRvKP".parse::<Ending>().unwrap().successors();
        let names: Vec<_> = successors.iter().map(Ending::to_string).collect();
        assert_eq!(names.join(" "), "KNvK KBvK KRvK KQvK KPvK KRvKN KRvKB KRvKR KQvKR");
    }
}
