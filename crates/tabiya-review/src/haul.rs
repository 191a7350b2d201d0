//! Counts the material that a line wins.

use tabiya_motif::balance;
use tabiya_movegen::{Color, Move, Position};

/// A longer line is no explanation for a person: for one pawn, for two, and for more.
const LONGEST: [usize; 3] = [5, 9, 12];
/// What is won must stay won for so many more plies, as far as the line goes.
const HOLD: usize = 6;
/// A longer line is shown if it wins a pawn more for every so many plies.
const PLIES_A_PAWN: i32 = 4;
/// Beyond so many pawns the point is made, and a pawn more earns only one ply.
const PLENTY: i32 = 9;

/// The first `plies` of a line win `pawns` for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Haul {
    pub(crate) plies: usize,
    pub(crate) pawns: i32,
}

/// What `color` is ahead after each ply at which no exchange is under way, beyond its lead in `base`.
pub(crate) struct Ledger(Vec<Haul>);

impl Ledger {
    pub(crate) fn new(base: &Position, color: Color, start: &Position, line: &[Move]) -> Ledger {
        let (mut position, mut rests, mut last_change) = (start.clone(), Vec::new(), 0);
        for (plies, &mv) in (1..).zip(line) {
            if position.is_noisy(mv) {
                last_change = plies;
            }
            position.play_unchecked(mv);
            let goes_on = match line.get(plies) {
                Some(&next) => position.is_noisy(next),
                None => {
                    position.legal_moves().iter().any(|&next| position.exchange_at_least(next, 1))
                }
            };
            if !goes_on && !position.is_check() {
                let pawns = balance(position.board(), color) - balance(base.board(), color);
                rests.push(Haul { plies: last_change, pawns });
            }
        }
        Ledger(rests)
    }

    /// The best that the line wins and keeps, for its length.
    pub(crate) fn best(&self) -> Option<Haul> {
        let hauls = self.0.iter().copied().filter(|&haul| {
            self.keeps(haul) && haul.plies <= LONGEST[haul.pawns.min(3) as usize - 1]
        });
        hauls.min_by_key(|haul| {
            let beyond = (haul.pawns - PLENTY).max(0);
            haul.plies as i32 - PLIES_A_PAWN * (haul.pawns - beyond) - beyond
        })
    }

    /// Who wins a piece may give a pawn back.
    pub(crate) fn keeps(&self, haul: Haul) -> bool {
        let least = if haul.pawns >= 3 { haul.pawns - 1 } else { haul.pawns };
        let mut later =
            self.0.iter().filter(|rest| (haul.plies..=haul.plies + HOLD).contains(&rest.plies));
        haul.pawns > 0
            && haul.plies > 0
            && later.clone().next().is_some()
            && later.all(|rest| rest.pawns >= least)
    }

    /// The best haul's pawns, or 0.
    pub(crate) fn pawns(&self) -> i32 {
        self.best().map_or(0, |haul| haul.pawns)
    }
}
