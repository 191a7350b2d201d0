//! The window of an alpha-beta search.

use crate::{Bound, Score};

/// The scores that still matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) const FULL: Window =
        Window { alpha: Score::from_raw(i32::MIN), beta: Score::INFINITY };

    /// The null window that asks only whether the score is above `alpha`.
    #[inline]
    pub(crate) fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha.offset(1) }
    }

    /// The window from the other side, unless `is_same_side`.
    #[inline(always)]
    pub(crate) fn for_side(self, is_same_side: bool) -> Window {
        if is_same_side { self } else { Window { alpha: -self.beta, beta: -self.alpha } }
    }

    #[inline(always)]
    pub(crate) fn is_null(self) -> bool {
        self.beta <= self.alpha.offset(1)
    }

    #[inline]
    pub(crate) fn bound(self, score: Score) -> Bound {
        match (score <= self.alpha, score >= self.beta) {
            (true, _) => Bound::Upper,
            (_, true) => Bound::Lower,
            _ => Bound::Exact,
        }
    }
}
