//! All that the tables say about a position, and what that comes to under the fifty-move rule.

use std::{fmt, ops::Neg, str::FromStr};

use tabiya_movegen::{ParseError, Position};

use crate::{Dtm, Dtz, Wdl, syzygy::FIFTY_MOVES};

/// The result for the side to move under the fifty-move rule, with the count as it stands. Greater
/// is better, and `-outlook` is the opponent's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outlook {
    /// Mate cannot be avoided.
    Loss,
    /// A loss, unless the fifty-move rule comes first; the tables at hand cannot tell.
    MaybeLoss,
    /// Only the fifty-move rule saves the game.
    BlessedLoss,
    /// Neither side can force mate.
    Draw,
    /// Mate can be forced, but not within the fifty-move rule.
    CursedWin,
    /// A win, unless the fifty-move rule comes first; the tables at hand cannot tell. Either the
    /// [`Dtz`] is rounded and right at the limit, or there is none.
    MaybeWin,
    /// Mate can be forced.
    Win,
}

const OUTLOOKS: [(Outlook, &str); 7] = [
    (Outlook::Loss, "loss"),
    (Outlook::MaybeLoss, "maybe loss"),
    (Outlook::BlessedLoss, "blessed loss"),
    (Outlook::Draw, "draw"),
    (Outlook::CursedWin, "cursed win"),
    (Outlook::MaybeWin, "maybe win"),
    (Outlook::Win, "win"),
];

impl Neg for Outlook {
    type Output = Outlook;

    fn neg(self) -> Outlook {
        OUTLOOKS[OUTLOOKS.len() - 1 - self as usize].0
    }
}

/// The name in small letters: `cursed win`.
impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(OUTLOOKS[*self as usize].1)
    }
}

/// What the tables say about a position, for the side to move; or about a move, for the side that
/// makes it. Each measure is there if its tables are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    pub(crate) outlook: Outlook,
    pub(crate) wdl: Option<Wdl>,
    pub(crate) dtz: Option<Dtz>,
    pub(crate) dtm: Option<Dtm>,
}

impl Probe {
    /// At least one of `wdl` and `dtm` is known.
    pub(crate) fn new(
        position: &Position,
        wdl: Option<Wdl>,
        dtz: Option<Dtz>,
        dtm: Option<Dtm>,
    ) -> Probe {
        let mut probe = Probe { outlook: Outlook::Draw, wdl, dtz, dtm };
        let clock = if position.is_checkmate() { 0 } else { position.halfmove_clock() };
        let if_winning = match (wdl.map(|wdl| wdl.max(-wdl)), dtz) {
            (Some(Wdl::CursedWin), _) => Outlook::CursedWin,
            (Some(_), _) if clock == 0 => Outlook::Win,
            _ if probe.mates_in_time(clock) => Outlook::Win,
            (_, None) if clock >= FIFTY_MOVES => Outlook::CursedWin,
            (_, None) => Outlook::MaybeWin,
            (_, Some(dtz)) => match dtz.ignoring_rounding().unsigned_abs().saturating_add(clock) {
                FIFTY_MOVES if dtz.is_rounded() => Outlook::MaybeWin,
                ..=FIFTY_MOVES => Outlook::Win,
                _ => Outlook::CursedWin,
            },
        };
        probe.outlook = match probe.sign() {
            0 => Outlook::Draw,
            1 => if_winning,
            _ => -if_winning,
        };
        probe
    }

    /// The result with the fifty-move count as it stands.
    pub fn outlook(&self) -> Outlook {
        self.outlook
    }

    /// The result with that count at zero. Only a mate of more than fifty moves has none, if it is
    /// known from a distance-to-mate table alone.
    pub fn wdl(&self) -> Option<Wdl> {
        self.wdl
    }

    /// The distance to the next capture, pawn move or mate. A move's own ply is counted.
    pub fn dtz(&self) -> Option<Dtz> {
        self.dtz
    }

    /// The distance to mate. A move's own ply is counted.
    pub fn dtm(&self) -> Option<Dtm> {
        self.dtm
    }

    /// 1, 0 or -1: who can force mate if there is no fifty-move rule.
    #[doc(hidden)]
    pub fn sign(&self) -> i32 {
        let by_mate = self.dtm.map_or(0, |dtm| dtm.cmp(&Dtm::Draw) as i32);
        self.wdl.map_or(by_mate, |wdl| wdl.to_i32().signum())
    }

    /// Whether the mate comes within the rule even if no move zeroes the count.
    #[doc(hidden)]
    pub fn mates_in_time(&self, clock: u32) -> bool {
        let plies = self.dtm.filter(|&dtm| dtm != Dtm::Draw).map(|dtm| dtm.code() - 1);
        plies.is_some_and(|plies| plies.saturating_add(clock) <= FIFTY_MOVES)
    }
}

/// Reads what it prints, in either case.
impl FromStr for Outlook {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Outlook, ParseError> {
        OUTLOOKS
            .map(|(outlook, _)| outlook)
            .into_iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseError::other(text, "an outlook such as win or maybe loss"))
    }
}
