//! How well the engine tries to play.

use core::{fmt, str::FromStr};

use tabiya_movegen::ParseError;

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

/// How one level plays.
#[derive(Clone, Copy)]
struct Rung {
    elo: u32,
    /// No new depth is begun after so many.
    nodes: u32,
    /// The typical error of its judgement, in centipawns.
    error: u32,
    /// The chance, in 256, that it overlooks a quiet reply.
    blindness: u32,
}

/// The ratings are fitted to matches against Stockfish at 1500, 2000 and 2500, which docs/levels.md
/// gives.
#[rustfmt::skip]
const LADDER: [Rung; 20] = [
    Rung { elo:   500, nodes:        30, error: 420, blindness: 250 },
    Rung { elo:   625, nodes:        40, error: 340, blindness: 220 },
    Rung { elo:   750, nodes:        60, error: 280, blindness: 190 },
    Rung { elo:   875, nodes:        90, error: 235, blindness: 160 },
    Rung { elo: 1_000, nodes:       130, error: 200, blindness: 135 },
    Rung { elo: 1_125, nodes:       190, error: 170, blindness: 112 },
    Rung { elo: 1_250, nodes:       270, error: 145, blindness:  92 },
    Rung { elo: 1_375, nodes:       380, error: 122, blindness:  74 },
    Rung { elo: 1_500, nodes:       540, error: 102, blindness:  58 },
    Rung { elo: 1_600, nodes:       760, error:  84, blindness:  44 },
    Rung { elo: 1_700, nodes:     1_100, error:  68, blindness:  32 },
    Rung { elo: 1_800, nodes:     1_600, error:  54, blindness:  22 },
    Rung { elo: 1_900, nodes:     2_400, error:  42, blindness:  14 },
    Rung { elo: 2_000, nodes:     3_800, error:  32, blindness:   8 },
    Rung { elo: 2_140, nodes:     6_500, error:  24, blindness:   4 },
    Rung { elo: 2_280, nodes:    12_000, error:  17, blindness:   1 },
    Rung { elo: 2_410, nodes:    26_000, error:  12, blindness:   0 },
    Rung { elo: 2_540, nodes:    65_000, error:   8, blindness:   0 },
    Rung { elo: 2_800, nodes:   200_000, error:   5, blindness:   0 },
    Rung { elo: 3_350, nodes: 1_000_000, error:   0, blindness:   0 },
];

/// From this level on, a bare king is mated with no faults and at least `MATING_NODES`.
const MATES_WITH_CARE: Level = Level::new(6);
const MATING_NODES: u64 = 8_000;

impl Level {
    /// Level 1: a first opponent for a child.
    pub const WEAKEST: Level = Level::new(1);
    /// Level 20: full strength, with no limit of its own.
    pub const STRONGEST: Level = Level::new(20);

    /// The level with this number, which is clamped to between 1 and 20.
    pub const fn new(number: u32) -> Level {
        let row = number.saturating_sub(1) as usize;
        Level { elo: LADDER[if row < 19 { row } else { 19 }].elo }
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
        row as u32 + if 2 * self.elo < LADDER[row].elo + LADDER[row + 1].elo { 1 } else { 2 }
    }

    /// The rating, as [`from_elo`](Self::from_elo) means it.
    pub const fn elo(self) -> u32 {
        self.elo
    }

    /// The first of the two rows of the ladder that this level lies between.
    const fn row(self) -> usize {
        let mut row = 0;
        while LADDER[row + 1].elo < self.elo {
            row += 1;
        }
        row
    }

    /// The settings on a straight line between the two whole levels that this one lies between.
    fn rung(self) -> Rung {
        let (below, above) = (LADDER[self.row()], LADDER[self.row() + 1]);
        let between = |low: u32, high: u32| {
            (low * (above.elo - self.elo) + high * (self.elo - below.elo)) / (above.elo - below.elo)
        };
        Rung {
            elo: self.elo,
            nodes: between(below.nodes, above.nodes),
            error: between(below.error, above.error),
            blindness: between(below.blindness, above.blindness),
        }
    }

    /// The nodes after which no new depth is begun, and the faults to play with.
    pub(crate) fn restrictions(
        self,
        is_mating: bool,
        seed: u64,
    ) -> Option<(u64, Option<Handicap>)> {
        let Rung { nodes, error, blindness, .. } = self.rung();
        if self == Level::STRONGEST {
            None
        } else if is_mating && self >= MATES_WITH_CARE {
            Some((MATING_NODES.max(nodes.into()), None))
        } else {
            Some((nodes.into(), Some(Handicap { seed, error, blindness })))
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

/// Reads a number from 1 to 20.
impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Level, ParseError> {
        text.trim()
            .parse()
            .ok()
            .filter(|number| (1..=20).contains(number))
            .map(Level::new)
            .ok_or_else(|| ParseError::other(text, "a level (1 to 20)"))
    }
}
