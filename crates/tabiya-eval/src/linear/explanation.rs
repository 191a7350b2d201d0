//! The linear evaluation, term by term.

use alloc::vec::Vec;
use core::fmt;

use tabiya_movegen::{Color, Position};
use tabiya_search::Score;

use super::{
    Blend, Linear, Sum, Weight,
    endgame::FULL_SCALE,
    side::Tally,
    survey::survey,
    terms::{Term, WEIGHT_COUNT},
};
use crate::Phase;

/// Why [`Linear`] scores a position as it does. It prints as a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    terms: Vec<TermScore>,
    phase: Phase,
    blend: Blend,
    white_score: Score,
}

/// What one term adds to an [`Explanation`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TermScore {
    term: Term,
    centipawns: [f32; 2],
}

struct ByTerm<'a> {
    weights: &'a [Weight; WEIGHT_COUNT],
    sums: [[Sum; 2]; Term::ALL.len()],
}

impl Tally for ByTerm<'_> {
    // Inlined at every term, this makes 100 KB of code.
    #[inline(never)]
    fn record(&mut self, color: Color, term: Term, index: usize, count: usize) {
        self.sums[term as usize][color.index()].add(self.weights[index], count as i32);
    }
}

impl Linear {
    /// The score of a position, term by term.
    ///
    /// ```
    /// use tabiya_eval::Linear;
    /// use tabiya_movegen::{Color, Position};
    ///
    /// let position = Position::from_fen("4k1n1/pppp4/8/8/8/8/PPPP4/2B1KB2 w - - 0 1")?;
    /// let explanation = Linear::new().explain(&position);
    /// let pair = explanation.terms().iter().find(|term| term.name() == "bishop_pair").unwrap();
    /// assert!(pair.centipawns(Color::White) > 0.0);
    /// # Ok::<(), tabiya_movegen::PositionError>(())
    /// ```
    // It is large, and `inline` leaves it uncompiled in a program that never calls it.
    #[inline]
    pub fn explain(&self, position: &Position) -> Explanation {
        let mut tally = ByTerm { weights: self.flat(), sums: [[Sum::ZERO; 2]; Term::ALL.len()] };
        survey(position, &mut tally);
        let total = self.sum(position);
        let blend = Blend::of(position, total);
        let terms = Term::ALL.iter().zip(tally.sums).map(|(&term, sums)| TermScore {
            term,
            centipawns: sums.map(|sum| blend.weigh(sum) as f32 / Blend::WHOLE as f32),
        });
        let white_score = Score::centipawns(blend.apply(total));
        Explanation { terms: terms.collect(), phase: Phase::of(position), blend, white_score }
    }
}

impl Explanation {
    /// Every term. Their balances add up to [`white_score`](Self::white_score), but for rounding.
    pub fn terms(&self) -> &[TermScore] {
        &self.terms
    }

    /// The evaluation from White's side.
    pub fn white_score(&self) -> Score {
        self.white_score
    }

    /// The stage of the game.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The share of the endgame weights that counts: 1, or less in a drawish ending. The terms
    /// have been scaled already.
    pub fn scale(&self) -> f32 {
        self.blend.scale as f32 / FULL_SCALE as f32
    }
}

impl TermScore {
    /// The term's key in [`Weights`](super::Weights), such as `knight_mobility`.
    pub fn name(&self) -> &'static str {
        self.term.name()
    }

    /// The heading that the term belongs under, such as `mobility`.
    pub fn group(&self) -> &'static str {
        self.term.group()
    }

    /// What the term is worth to one side.
    pub fn centipawns(&self, color: Color) -> f32 {
        self.centipawns[color.index()]
    }

    /// White's worth less Black's.
    pub fn balance(&self) -> f32 {
        self.centipawns(Color::White) - self.centipawns(Color::Black)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<16}{:<20}{:>8}{:>8}{:>9}", "", "Term", "White", "Black", "Balance")?;
        let mut heading = "";
        for term in self.terms.iter().filter(|term| term.centipawns != [0.0; 2]) {
            let group = if term.group() == heading { "" } else { term.group() };
            heading = term.group();
            let [white, black] = term.centipawns.map(|centipawns| centipawns / 100.0);
            let (name, balance) = (term.name(), white - black);
            writeln!(f, "{group:<16}{name:<20}{white:>8.2}{black:>8.2}{balance:>+9.2}")?;
        }
        writeln!(f, "\nPhase: {}", self.phase)?;
        if self.scale() < 1.0 {
            let percent = 100.0 * self.scale();
            writeln!(
                f,
                "This material is hard to win with, so endgame weights are cut to {percent:.0}%."
            )?;
        }
        writeln!(f, "Linear evaluation: {} for White", self.white_score)
    }
}
