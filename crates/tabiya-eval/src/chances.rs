//! What a score means in wins, draws and losses.

use tabiya_movegen::Position;
use tabiya_search::Score;

use crate::phase::{FULL_FORCE, force};

/// In centipawns, with no pieces on the board and with all: the score at which half the games are
/// won, and how widely results spread round it. Made by `tabiya-lab chances`.
const MODEL: [[f32; 2]; 2] = [[173.0, 69.0], [51.0, 145.0]];

/// The chances of a win, a draw and a loss, as Tabiya's fast games against itself turn out.
///
/// ```
/// use tabiya_eval::Chances;
/// use tabiya_movegen::Position;
/// use tabiya_search::Score;
///
/// let chances = Chances::new(Score::centipawns(150), &Position::new());
/// assert!(chances.win() > chances.loss());
/// assert_eq!(chances.permille().iter().sum::<u32>(), 1_000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    win: f32,
    loss: f32,
}

impl Chances {
    /// The chances of the side that has this score in this position.
    pub fn new(score: Score, position: &Position) -> Chances {
        if score == Score::ZERO && (position.is_insufficient_material() || position.is_stalemate())
        {
            return Chances { win: 0.0, loss: 0.0 };
        }
        Chances::by_model(MODEL, score.to_raw() as f32, Chances::fullness(position))
    }

    /// How much of a full set of pieces is on the board, from 0 to 1.
    #[doc(hidden)]
    pub fn fullness(position: &Position) -> f32 {
        force(position.board()) as f32 / FULL_FORCE as f32
    }

    #[doc(hidden)]
    pub fn by_model(model: [[f32; 2]; 2], centipawns: f32, fullness: f32) -> Chances {
        let [middle, spread] = model.map(|[empty, full]| empty + (full - empty) * fullness);
        let win = |centipawns: f32| 1.0 / (1.0 + libm::expf((middle - centipawns) / spread));
        Chances { win: win(centipawns), loss: win(-centipawns) }
    }

    /// The chance of a win, from 0 to 1.
    pub fn win(self) -> f32 {
        self.win
    }

    /// The chance of a draw.
    pub fn draw(self) -> f32 {
        (1.0 - self.win - self.loss).max(0.0)
    }

    /// The chance of a loss.
    pub fn loss(self) -> f32 {
        self.loss
    }

    /// The points to expect, from 0 to 1: how full to draw an evaluation bar.
    pub fn expected_points(self) -> f32 {
        0.5 + (self.win - self.loss) / 2.0
    }

    /// Win, draw and loss in thousandths that add up to 1,000, as UCI gives them.
    pub fn permille(self) -> [u32; 3] {
        let win = (self.win * 1_000.0 + 0.5) as u32;
        let loss = ((self.loss * 1_000.0 + 0.5) as u32).min(1_000 - win);
        [win, 1_000 - win - loss, loss]
    }
}
