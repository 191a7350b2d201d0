//! Whether what is left of the horde can mate. It has no king to help, so a few pieces need Black's own to
//! stand in the way.

use tabiya_movegen::{Bitboard, Board, Color, PieceKind};

/// The letters of a set of pieces. `L` and `D` are bishops on light and on dark squares.
const LETTERS: [char; 6] = ['P', 'N', 'L', 'D', 'R', 'Q'];

const HELP_FOR_A_QUEEN: &str = "P R LL DD";
const HELP_FOR_A_KNIGHT: &str = "PPP PPN PPL PPD PPR PPQ PNN PNL PND PNR PNQ PLD PLR PLQ PDR PDQ PRR PRQ \
    NNN NNL NND NNR NNQ NLD NLR NLQ NDR NDQ NRR NRQ LDR LRR LRQ DRR DRQ";

/// Each horde that cannot mate a bare king, and the smallest sets of black pieces with which it can. A pawn
/// has the lines of a queen and a knight. A horde's bishops are called light unless it has both kinds.
const WEAK_HORDES: [(&str, &str); 13] = [
    ("", ""),
    ("P", HELP_FOR_A_QUEEN),
    ("P", HELP_FOR_A_KNIGHT),
    ("N", HELP_FOR_A_KNIGHT),
    ("L", "PP PD DD"),
    ("R", "PP PN PR NR"),
    ("Q", HELP_FOR_A_QUEEN),
    ("NN", "P N L D"),
    ("NL", "P D NN NR NQ RR RQ QQ"),
    ("LL", "PP PN PD NN ND DD"),
    ("LD", "P L D NR NQ"),
    ("LR", "P N D R Q"),
    ("NLL", "P N L D R Q"),
];

pub(super) fn can_mate(board: &Board) -> bool {
    let has_light =
        board.pieces(Color::White, PieceKind::Bishop).intersects(Bitboard::LIGHT_SQUARES);
    let light = if has_light { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
    let [mut horde, defenders] = Color::ALL.map(|color| {
        let [pawns, knights, bishops, rooks, queens, _] =
            PieceKind::ALL.map(|kind| board.pieces(color, kind));
        [pawns, knights, bishops & light, bishops - light, rooks, queens].map(Bitboard::len)
    });
    // A third bishop of one colour adds nothing.
    horde[2] = horde[2].min(2);

    let count = |set: &str| LETTERS.map(|letter| set.matches(letter).count());
    let is_present =
        |set: &str| count(set).iter().zip(defenders).all(|(&needed, present)| needed <= present);
    let mut lines = WEAK_HORDES.iter().filter(|line| count(line.0) == horde).peekable();
    lines.peek().is_none() || lines.any(|line| line.1.split_whitespace().any(is_present))
}
