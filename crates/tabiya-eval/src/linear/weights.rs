//! The weights of the linear evaluation, keyed by the names of its terms.

use alloc::boxed::Box;
use core::{fmt, str::FromStr};

use super::{
    Weight,
    terms::{Term, WEIGHT_COUNT},
    weights_text::{self, WeightsError},
};

/// Made by `tabiya-lab tune`.
pub(super) static TUNED: [Weight; WEIGHT_COUNT] = {
    let mut weights = [Weight::new(0, 0); WEIGHT_COUNT];
    assert!(weights_text::read(include_bytes!("weights.txt"), &mut weights).is_ok());
    weights
};

/// A full set of weights for [`Linear`](super::Linear).
///
/// The text form is each term's name followed by its weights, as `middlegame,endgame`; `#` starts a
/// comment. Print the tuned weights to see every term with its meaning. A text may leave terms out,
/// and they keep their tuned values. The set of terms may change between releases.
///
/// ```
/// use tabiya_eval::{Weight, Weights};
///
/// let mut weights: Weights = "bishop_pair 80,120".parse()?;
/// assert_eq!(weights.term("bishop_pair"), Some(&[Weight::new(80, 120)][..]));
///
/// weights.term_mut("tempo").unwrap().fill(Weight::new(0, 0));
/// assert_eq!(weights.to_string().parse(), Ok(weights));
/// # Ok::<(), tabiya_eval::WeightsError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Weights(pub(super) Box<[Weight; WEIGHT_COUNT]>);

impl Weights {
    /// The weights that Tabiya tuned on its own games.
    pub fn tuned() -> Weights {
        Weights(Box::new(TUNED))
    }

    /// The names of all terms.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'static str> + Clone + use<> {
        Term::ALL.iter().map(|term| term.name())
    }

    /// The weights of one term, row by row.
    pub fn term(&self, name: &str) -> Option<&[Weight]> {
        let term = Term::ALL.iter().find(|term| term.name().eq_ignore_ascii_case(name))?;
        Some(&self.0[term.at(0, 0)..][..term.len()])
    }

    /// The weights of one term, for changing.
    pub fn term_mut(&mut self, name: &str) -> Option<&mut [Weight]> {
        let term = Term::ALL.iter().find(|term| term.name().eq_ignore_ascii_case(name))?;
        Some(&mut self.0[term.at(0, 0)..][..term.len()])
    }

    /// All weights, in the order in which [`Features`](super::Features) numbers them.
    #[doc(hidden)]
    pub fn flat_mut(&mut self) -> &mut [Weight] {
        &mut self.0[..]
    }
}

impl Default for Weights {
    fn default() -> Weights {
        Weights::tuned()
    }
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Weights, WeightsError> {
        let mut weights = Weights::tuned();
        weights_text::read(text.trim_start_matches('\u{feff}').as_bytes(), &mut weights.0)?;
        Ok(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        weights_text::write(&self.0, f)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}
