//! Why a move is bad.

use tabiya_search::Score;

use crate::Tactic;

/// What is wrong with a move. It prints as an English sentence, such as
/// `It hangs the knight on f3: 9... Qxf3 wins a knight.` To translate it, match on it and on its [`Tactic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Why {
    /// The opponent now has this, from the position after the move.
    Allows(Tactic),
    /// The mover had this, from the position before the move.
    Misses(Tactic),
    /// No search confirmed a tactic. The mover's score falls all the same.
    #[non_exhaustive]
    Worsens {
        /// With the best move.
        from: Score,
        /// With this one.
        to: Score,
    },
}

impl Why {
    /// The tactic that is allowed or missed.
    pub fn tactic(&self) -> Option<&Tactic> {
        match self {
            Why::Allows(tactic) | Why::Misses(tactic) => Some(tactic),
            Why::Worsens { .. } => None,
        }
    }
}
