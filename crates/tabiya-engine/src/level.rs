//! How well the engine tries to play.

use core::fmt;

use crate::search::Handicap;

/// A playing strength: one of twenty levels, or anything between them by its rating.
///
/// A weaker level looks at fewer positions, misjudges them, and overlooks moves: quiet and deep
/// ones first, as people do. It is limited by nodes, so a phone and a desktop play alike. Its
/// scores hold its errors too, so ask [`for_analysis`](crate::Request::for_analysis) for true ones.
///
/// ```
/// use tabiya_engine::{Engine, Level};
/// use tabiya_game::Game;
/// use tabiya_search::Limits;
///
/// let mut engine = Engine::builder().with_level(Level::new(5)).with_seed(42).build()?;
/// let report = engine.search(&Game::new(), Limits::nodes(1_000_000));
/// assert!(report.nodes() < 10_000);
/// # Ok::<(), tabiya_engine::EngineError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    elo: u32,
}

/// For each level: its rating, its nodes, its error of judgement in centipawns, and the chance in
/// 256 that it overlooks a quiet reply. The ratings are fitted to matches against Stockfish at
/// 1500, 2000 and 2500, which docs/levels.md gives.
#[rustfmt::skip]
const LADDER: [[u32; 4]; 20] = [
    [  500,       30, 420, 250],
    [  625,       40, 340, 220],
    [  750,       60, 280, 190],
    [  875,       90, 235, 160],
    [1_000,      130, 200, 135],
    [1_125,      190, 170, 112],
    [1_250,      270, 145,  92],
    [1_375,      380, 122,  74],
    [1_500,      540, 102,  58],
    [1_600,      760,  84,  44],
    [1_700,    1_100,  68,  32],
    [1_800,    1_600,  54,  22],
    [1_900,    2_400,  42,  14],
    [2_000,    3_800,  32,   8],
    [2_140,    6_500,  24,   4],
    [2_280,   12_000,  17,   1],
    [2_410,   26_000,  12,   0],
    [2_540,   65_000,   8,   0],
    [2_800,  200_000,   5,   0],
    [3_350, 1_000_000,  0,   0],
];

/// From this level on, a bare king is mated with care and with at least this many nodes.
const MATES_WITH_CARE: (Level, u64) = (Level::new(6), 8_000);

impl Level {
    /// Level 1: a first opponent for a child.
    pub const WEAKEST: Level = Level::new(1);
    /// Level 20: full strength, with no limit of its own.
    pub const STRONGEST: Level = Level::new(20);

    /// The level with this number, which is clamped to between 1 and 20.
    pub const fn new(number: u32) -> Level {
        let row = number.saturating_sub(1) as usize;
        Level { elo: LADDER[if row < 19 { row } else { 19 }][0] }
    }

    /// The strength of this rating, clamped to those of [`WEAKEST`](Self::WEAKEST) and
    /// [`STRONGEST`](Self::STRONGEST).
    ///
    /// Ratings are on the scale of Stockfish's `UCI_Elo`, which is one of engines and not of
    /// people. Those below 1350 and above 2500 are extrapolated.
    pub const fn from_elo(elo: u32) -> Level {
        match elo {
            _ if elo < Level::WEAKEST.elo => Level::WEAKEST,
            _ if elo > Level::STRONGEST.elo => Level::STRONGEST,
            _ => Level { elo },
        }
    }

    /// The nearest whole level, from 1 to 20.
    pub const fn number(self) -> u32 {
        let row = self.row();
        row as u32 + if 2 * self.elo < LADDER[row][0] + LADDER[row + 1][0] { 1 } else { 2 }
    }

    /// The rating, as [`from_elo`](Self::from_elo) means it.
    pub const fn elo(self) -> u32 {
        self.elo
    }

    /// The first of the two rows of the ladder that this level lies between.
    const fn row(self) -> usize {
        let mut row = 0;
        while LADDER[row + 1][0] < self.elo {
            row += 1;
        }
        row
    }

    fn setting(self, column: usize) -> u32 {
        let (below, above) = (LADDER[self.row()], LADDER[self.row() + 1]);
        (below[column] * (above[0] - self.elo) + above[column] * (self.elo - below[0]))
            / (above[0] - below[0])
    }

    /// The nodes after which no new depth is begun, and the faults to play with.
    pub(crate) fn restrictions(
        self,
        is_mating: bool,
        seed: u64,
    ) -> Option<(u64, Option<Handicap>)> {
        let nodes = self.setting(1).into();
        match self {
            Level::STRONGEST => None,
            _ if is_mating && self >= MATES_WITH_CARE.0 => {
                Some((MATES_WITH_CARE.1.max(nodes), None))
            }
            _ => Some((
                nodes,
                Some(Handicap { seed, error: self.setting(2), blindness: self.setting(3) }),
            )),
        }
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::STRONGEST
    }
}

/// The number.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
