//! An efficiently updatable neural network (NNUE): 768 inputs from each side's view, one hidden
//! layer that both views share, and an output chosen by the number of pieces. Some of the mover's
//! hidden units also hear of attacks, pins and passed pawns.

mod accumulators;
mod aligned;
pub(crate) mod arithmetic;
pub(crate) mod inputs;
pub(crate) mod network;
pub(crate) mod relations;
mod rice;

use alloc::sync::Arc;
use core::fmt;

use accumulators::Accumulators;
use arithmetic::{BLOCK, CENTIPAWNS, OUTPUT_UNIT, RELATED_BLOCKS, UNIT, output, with_rows};
use network::{Network, NetworkError};
use relations::relations;
use tabiya_internal::cpu;
use tabiya_movegen::{Move, Position};
use tabiya_search::{Evaluator, Score};

use crate::{Linear, linear::mating_side};

/// Made by `tabiya-lab train`, as `docs/training.md` describes.
#[cfg(not(tabiya_network))]
static EMBEDDED: &[u8] = include_bytes!("tabiya.nnue");
/// For the `EVALFILE` of the program's Makefile.
#[cfg(tabiya_network)]
static EMBEDDED: &[u8] = include_bytes!(env!("TABIYA_NETWORK"));

/// The strongest evaluator: a small neural network, trained on Tabiya's own games.
///
/// It follows a search through the [`Evaluator`] hooks and updates itself move by move; without
/// them it gives the same scores, more slowly. Clones share the weights. Against a bare king it
/// leaves the mate to [`Linear`].
///
/// ```
/// use tabiya_eval::Nnue;
/// use tabiya_movegen::Position;
/// use tabiya_search::Score;
///
/// let queen_odds = Position::from_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq -")?;
/// assert!(Nnue::new().score(&queen_odds) < Score::centipawns(-400));
/// # Ok::<(), tabiya_movegen::PositionError>(())
/// ```
#[derive(Clone)]
pub struct Nnue {
    network: Arc<Network>,
    accumulators: Accumulators,
}

impl Nnue {
    /// The largest file that can hold a network, in bytes.
    pub const MAX_FILE_LEN: usize = 7 << 20;

    /// The network that comes with the library.
    #[allow(clippy::missing_panics_doc, reason = "every test reads the embedded file")]
    pub fn new() -> Nnue {
        let read = if cfg!(tabiya_network) { Network::read } else { Network::read_trusted };
        let decode = || Arc::new(read(EMBEDDED).expect("the embedded network is valid"));
        #[cfg(feature = "std")]
        {
            // Decoding takes some milliseconds.
            static DECODED: std::sync::OnceLock<Arc<Network>> = std::sync::OnceLock::new();
            Nnue::of(DECODED.get_or_init(decode).clone())
        }
        #[cfg(not(feature = "std"))]
        Nnue::of(decode())
    }

    /// Another network, from the bytes of its file.
    ///
    /// # Errors
    ///
    /// If the bytes are not a Tabiya network, or are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Nnue, NetworkError> {
        Network::read(bytes).map(Arc::new).map(Nnue::of)
    }

    fn of(network: Arc<Network>) -> Nnue {
        Nnue { network, accumulators: Accumulators::default() }
    }

    /// The worth of a position for the side to move, worked out afresh.
    pub fn score(&self, position: &Position) -> Score {
        Nnue::of(self.network.clone()).evaluate(position)
    }

    fn infer(&mut self, position: &Position) -> Score {
        let (network, accumulators) = (&*self.network, &mut self.accumulators);
        let sum = cpu::dispatch_wide(
            #[inline(always)]
            || {
                let (layers, us) = (accumulators.layers(network, position), position.turn());
                let bucket = inputs::bucket(position.board(), network.output_biases.len());
                let [ours, theirs] = network.output_rows(bucket);
                let sum = output(layers[(!us).index()], theirs)
                    + i64::from(network.output_biases[bucket]);
                match layers[us.index()].split_first_chunk() {
                    Some((related, others)) if !network.relations.is_empty() => {
                        let rows = network.relations.as_chunks().0;
                        let related = with_rows(related, rows, relations(position).as_slice());
                        let (first, last) = ours.split_at(RELATED_BLOCKS);
                        sum + output(&related, first) + output(others, last)
                    }
                    _ => sum + output(layers[us.index()], ours),
                }
            },
        );
        Score::centipawns(
            (sum * i64::from(CENTIPAWNS) / i64::from(UNIT * UNIT * OUTPUT_UNIT)) as i32,
        )
    }
}

impl Evaluator<Position> for Nnue {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> Score {
        if mating_side(position).is_some() {
            Linear::new().score(position)
        } else if self.accumulators.is_at(position) {
            self.infer(position)
        } else {
            self.accumulators.push_unrelated(position);
            let score = self.infer(position);
            self.accumulators.pop();
            score
        }
    }

    fn reset(&mut self, root: &Position) {
        self.accumulators.clear();
        self.accumulators.push_unrelated(root);
    }

    #[inline]
    fn push(&mut self, before: &Position, mv: Option<Move>, after: &Position) {
        self.accumulators.push(before, mv, after);
    }

    #[inline]
    fn pop(&mut self) {
        self.accumulators.pop();
    }
}

impl Default for Nnue {
    fn default() -> Nnue {
        Nnue::new()
    }
}

impl fmt::Debug for Nnue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nnue")
            .field("hidden_units", &(self.network.width * BLOCK))
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_network_is_intact_and_within_a_mebibyte() {
        assert!(Nnue::from_bytes(EMBEDDED).is_ok() && EMBEDDED.len() <= 1 << 20);
    }
}
