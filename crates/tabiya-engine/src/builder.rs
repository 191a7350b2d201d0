//! Sets up an engine.

use core::fmt;

use tabiya_movegen::Position;
use tabiya_search::Evaluator;

use crate::{Engine, EngineError, evaluators::AnyEvaluator};

/// The settings of an [`Engine`] that is yet to be made.
///
/// ```
/// use tabiya_engine::Engine;
/// use tabiya_eval::Shannon;
///
/// let engine = Engine::builder().hash_mib(64).evaluator(Shannon::new()).build()?;
/// # Ok::<(), tabiya_engine::EngineError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct EngineBuilder {
    hash_mib: usize,
    threads: usize,
    evaluator: AnyEvaluator,
}

impl EngineBuilder {
    /// The size of the hash table in MiB. The default is 16.
    pub fn hash_mib(self, hash_mib: usize) -> EngineBuilder {
        EngineBuilder { hash_mib, ..self }
    }

    /// How many threads search. The default is 1, with which every search can be repeated exactly.
    pub fn threads(self, threads: usize) -> EngineBuilder {
        EngineBuilder { threads, ..self }
    }

    /// The evaluator, of which each thread gets a clone.
    pub fn evaluator<E>(self, evaluator: E) -> EngineBuilder
    where
        E: Evaluator<Position> + Clone + Send + Sync + 'static,
    {
        EngineBuilder { evaluator: AnyEvaluator::new(evaluator), ..self }
    }

    /// Makes the engine.
    ///
    /// # Errors
    ///
    /// If the hash table cannot be allocated, or the number of threads is out of range.
    pub fn build(self) -> Result<Engine, EngineError> {
        let mut engine = Engine::with_evaluator(self.evaluator);
        engine.set_hash_mib(self.hash_mib)?;
        engine.set_threads(self.threads)?;
        Ok(engine)
    }
}

impl Default for EngineBuilder {
    fn default() -> EngineBuilder {
        EngineBuilder {
            hash_mib: Engine::DEFAULT_HASH_MIB,
            threads: 1,
            evaluator: AnyEvaluator::default(),
        }
    }
}

impl fmt::Debug for EngineBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EngineBuilder")
            .field("hash_mib", &self.hash_mib)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
