//! Sets up an engine.

use core::fmt;

#[cfg(feature = "book")]
use tabiya_book::{Book, Choice};
use tabiya_movegen::Position;
use tabiya_search::Evaluator;

#[cfg(feature = "tablebase")]
use crate::Probing;
use crate::{Engine, EngineError, Level, evaluators::AnyEvaluator};

/// The settings of an [`Engine`] that is yet to be made.
///
/// ```
/// use tabiya_engine::Engine;
/// use tabiya_eval::Shannon;
///
/// let engine = Engine::builder().with_hash_mib(64).with_evaluator(Shannon::new()).build()?;
/// # Ok::<(), tabiya_engine::EngineError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct EngineBuilder {
    hash_mib: usize,
    threads: usize,
    evaluator: AnyEvaluator,
    level: Level,
    seed: Option<u64>,
    #[cfg(feature = "book")]
    book: Option<(Book, Choice)>,
    #[cfg(feature = "tablebase")]
    probing: Option<Probing>,
}

impl Engine {
    /// Starts setting up an engine.
    pub fn builder() -> EngineBuilder {
        EngineBuilder::default()
    }
}

impl EngineBuilder {
    /// The size of the hash table in MiB. The default is 16.
    pub fn with_hash_mib(self, hash_mib: usize) -> EngineBuilder {
        EngineBuilder { hash_mib, ..self }
    }

    /// How many threads search. The default is 1, with which every search can be repeated exactly.
    pub fn with_threads(self, threads: usize) -> EngineBuilder {
        EngineBuilder { threads, ..self }
    }

    /// The evaluator, of which each thread gets a clone.
    pub fn with_evaluator<E>(self, evaluator: E) -> EngineBuilder
    where
        E: Evaluator<Position> + Clone + Send + Sync + 'static,
    {
        EngineBuilder { evaluator: AnyEvaluator::new(evaluator), ..self }
    }

    /// How well the engine tries to play. The default is full strength.
    pub fn with_level(self, level: Level) -> EngineBuilder {
        EngineBuilder { level, ..self }
    }

    /// As [`Engine::set_seed`].
    pub fn with_seed(self, seed: u64) -> EngineBuilder {
        EngineBuilder { seed: Some(seed), ..self }
    }

    /// An opening book to play from.
    #[cfg(feature = "book")]
    pub fn with_book(self, book: Book, choice: Choice) -> EngineBuilder {
        EngineBuilder { book: Some((book, choice)), ..self }
    }

    /// As [`Engine::set_tablebase`].
    #[cfg(feature = "tablebase")]
    pub fn with_tablebase(self, tables: impl Into<Probing>) -> EngineBuilder {
        EngineBuilder { probing: Some(tables.into()), ..self }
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
        engine.set_level(self.level);
        if let Some(seed) = self.seed {
            engine.set_seed(seed);
        }
        #[cfg(feature = "book")]
        if let Some((book, choice)) = self.book {
            engine.set_book(book, choice);
        }
        #[cfg(feature = "tablebase")]
        if let Some(probing) = self.probing {
            engine.set_tablebase(probing);
        }
        Ok(engine)
    }
}

impl Default for EngineBuilder {
    fn default() -> EngineBuilder {
        EngineBuilder {
            hash_mib: Engine::DEFAULT_HASH_MIB,
            threads: 1,
            evaluator: AnyEvaluator::default(),
            level: Level::STRONGEST,
            seed: None,
            #[cfg(feature = "book")]
            book: None,
            #[cfg(feature = "tablebase")]
            probing: None,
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
