//! What Syzygy tables say.

use std::{fmt, ops::Neg, str::FromStr};

use tabiya_movegen::ParseError;

/// The plies without a capture or a pawn move after which a draw can be claimed.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// Win, draw or loss for the side to move, if the fifty-move count stood at zero. Greater is
/// better, and `-wdl` is the opponent's view.
///
/// [`Probe::outlook`](crate::Probe::outlook) takes the real count into account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// Mate cannot be avoided.
    Loss = -2,
    /// Only the fifty-move rule saves the game.
    BlessedLoss = -1,
    /// Neither side can force mate.
    Draw = 0,
    /// Mate can be forced, but not within the fifty-move rule.
    CursedWin = 1,
    /// Mate can be forced.
    Win = 2,
}

impl Wdl {
    pub(super) const ALL: [Wdl; 5] =
        [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];

    /// From -2 for a loss to 2 for a win.
    pub const fn to_i32(self) -> i32 {
        self as i32
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    #[inline]
    fn neg(self) -> Wdl {
        Wdl::ALL[(2 - self.to_i32()) as usize]
    }
}

/// `win`, `cursed win`, `draw`, `blessed loss` or `loss`.
impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "blessed loss", "draw", "cursed win", "win"][(self.to_i32() + 2) as usize])
    }
}

/// The distance to zeroing: the plies until the next capture, pawn move or mate, with the winner
/// hurrying and the loser delaying.
///
/// It is positive if the side to move wins, negative if it loses, and 0 in a draw; a side that is
/// mated has -1. Beyond 100 either way, the win is cursed or the loss blessed.
///
/// Most tables store whole moves to save space, so a distance may be a ply short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dtz {
    /// The distance is this.
    Exact(i32),
    /// The distance is this, or one ply further from zero.
    Rounded(i32),
}

impl Dtz {
    /// The number, which may be a ply short.
    pub const fn ignoring_rounding(self) -> i32 {
        let (Dtz::Exact(plies) | Dtz::Rounded(plies)) = self;
        plies
    }

    /// The distance of a position whose best move captures or moves a pawn.
    pub(crate) const fn at_once(wdl: Wdl) -> Dtz {
        let sign = wdl.to_i32().signum();
        let is_spoilt = matches!(wdl, Wdl::CursedWin | Wdl::BlessedLoss);
        Dtz::Exact(if is_spoilt { sign * (FIFTY_MOVES as i32 + 1) } else { sign })
    }

    /// The distance before a move that did not zero the count, for the side that made it.
    pub(crate) const fn before_move(self) -> Dtz {
        match self {
            Dtz::Exact(plies) => Dtz::Exact(-plies - plies.signum()),
            Dtz::Rounded(plies) => Dtz::Rounded(-plies - plies.signum()),
        }
    }

    pub(crate) const fn is_rounded(self) -> bool {
        matches!(self, Dtz::Rounded(_))
    }
}

/// `7`, or `7 or 8` if it is rounded.
impl fmt::Display for Dtz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Dtz::Exact(plies) => plies.to_string(),
            Dtz::Rounded(plies) => format!("{plies} or {}", plies.saturating_add(plies.signum())),
        })
    }
}

/// Reads what it prints, in either case.
impl FromStr for Wdl {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Wdl, ParseError> {
        Wdl::ALL
            .into_iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseError::other(text, "a result such as win or blessed loss"))
    }
}

/// Reads `7`, or `7 or 8`.
impl FromStr for Dtz {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Dtz, ParseError> {
        let dtz = match text.trim().split_once(" or ") {
            Some((plies, _)) => plies.parse().map(Dtz::Rounded),
            None => text.trim().parse().map(Dtz::Exact),
        };
        dtz.ok()
            .filter(|dtz| !dtz.is_rounded() || dtz.to_string() == text.trim())
            .ok_or_else(|| ParseError::other(text, "a distance such as 7, or 7 or 8"))
    }
}
