//! The engine: its settings, and its memory of earlier searches.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::fmt;

#[cfg(feature = "book")]
use tabiya_book::{Book, Choice};
use tabiya_eval::is_mating;
use tabiya_game::Game;
use tabiya_internal::{Random, memory};
use tabiya_movegen::{Move, Position};
use tabiya_search::{Evaluator, Score};

#[cfg(feature = "tablebase")]
use crate::Probing;
use crate::{
    EngineError, Level, Request,
    error::Cause,
    evaluators::AnyEvaluator,
    search::{Task, Worker},
    table::Table,
};

/// More than one thread takes for its histories, its stack and its evaluator.
pub(crate) const THREAD_BYTES: usize = 8 << 20;

/// A chess player. Keep one for a whole game: what it learns in one search speeds up the next.
///
/// With one thread and limits of depth or nodes, the same calls give the same answers on every
/// machine; a level or a book also needs the same [seed](Self::set_seed).
///
/// Moves, scores and node counts may change between releases.
///
/// ```
/// use tabiya_engine::Engine;
/// use tabiya_game::Game;
/// use tabiya_search::Limits;
///
/// let (mut game, mut engine) = (Game::new(), Engine::new());
/// while game.outcome().is_none() && game.moves().len() < 20 {
///     let report = engine.search(&game, Limits::nodes(2_000));
///     game.play(report.best_move().expect("the game is not over"))?;
/// }
/// # Ok::<(), tabiya_game::GameError>(())
/// ```
pub struct Engine {
    table: Arc<Table>,
    threads: usize,
    evaluator: AnyEvaluator,
    level: Level,
    /// Gives each search the seed of its book choice and its faults.
    random: Random,
    #[cfg(feature = "book")]
    book: Option<(Book, Choice)>,
    #[cfg(feature = "tablebase")]
    probing: Option<Probing>,
    /// Each thread's histories, while no search has them.
    #[allow(clippy::vec_box, reason = "a worker moves in and out of every iteration")]
    idle: Vec<Box<Worker>>,
}

impl Engine {
    /// The size of the hash table in MiB, unless another is set.
    pub const DEFAULT_HASH_MIB: usize = 16;
    /// The most threads that can search: 1 where the platform has none.
    pub const MAX_THREADS: usize =
        if cfg!(all(feature = "std", not(target_family = "wasm"))) { 256 } else { 1 };
    /// The greatest depth, in plies. A deeper limit counts as this one.
    pub const MAX_DEPTH: u32 = crate::search::MAX_DEPTH as u32;

    /// An engine at full strength, with one thread and the default hash table and evaluator.
    pub fn new() -> Engine {
        let mut engine = Engine::with_evaluator(AnyEvaluator::default());
        // A machine that cannot spare the memory still plays, with the smallest table.
        let _ = engine.set_hash_mib(Engine::DEFAULT_HASH_MIB);
        engine
    }

    pub(crate) fn with_evaluator(evaluator: AnyEvaluator) -> Engine {
        Engine {
            table: Arc::new(Table::smallest()),
            threads: 1,
            evaluator,
            level: Level::STRONGEST,
            random: Random::by_chance(),
            #[cfg(feature = "book")]
            book: None,
            #[cfg(feature = "tablebase")]
            probing: None,
            idle: Vec::new(),
        }
    }

    /// The evaluator's opinion of a position for the side to move, with no search.
    pub fn evaluate(&mut self, position: &Position) -> Score {
        self.evaluator.reset(position);
        Score::centipawns(self.evaluator.evaluate(position).to_raw())
    }

    /// Forgets all earlier searches, so that the engine plays as a new one would. Levels and the
    /// book still vary from game to game.
    pub fn new_game(&mut self) {
        self.table.clear();
        for worker in &mut self.idle {
            worker.forget();
        }
    }

    /// The size of the hash table in MiB.
    pub fn hash_mib(&self) -> usize {
        self.table.mib()
    }

    /// Replaces the hash table with an empty one of this many MiB.
    ///
    /// # Errors
    ///
    /// If the size is zero or cannot be allocated.
    pub fn set_hash_mib(&mut self, mib: usize) -> Result<(), EngineError> {
        self.table = Arc::new(Table::new(mib).ok_or(EngineError(Cause::HashSize(mib)))?);
        self.idle.clear();
        Ok(())
    }

    /// How many threads search.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Sets how many threads search. A stepped search, an [`Opponent`](crate::Opponent) and a weaker
    /// [`Level`] use one.
    ///
    /// # Errors
    ///
    /// If the number is not from 1 to [`MAX_THREADS`](Self::MAX_THREADS), or there is not enough memory
    /// for so many. If memory runs short later, a search uses fewer.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        if !(1..=Engine::MAX_THREADS).contains(&threads) {
            return Err(EngineError(Cause::Threads(threads, Engine::MAX_THREADS)));
        }
        let more = threads.saturating_sub(self.idle.len().max(1));
        if !memory::has_room(more * THREAD_BYTES) {
            return Err(EngineError(Cause::ThreadMemory(threads)));
        }
        self.threads = threads;
        self.idle.truncate(threads);
        Ok(())
    }

    /// Replaces the evaluator, and forgets all earlier searches.
    pub fn set_evaluator<E>(&mut self, evaluator: E)
    where
        E: Evaluator<Position> + Clone + Send + Sync + 'static,
    {
        self.evaluator = AnyEvaluator::new(evaluator);
        self.table.clear();
        self.idle.clear();
    }

    /// How well the engine tries to play.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Sets how well the engine tries to play.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Makes the choices of levels and of the book repeatable.
    ///
    /// A new engine takes its seed from the operating system. Where there is none, as on the web,
    /// set one, or every run will be the same.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }

    /// Plays from this book wherever it has a move.
    #[cfg(feature = "book")]
    pub fn set_book(&mut self, book: Book, choice: Choice) {
        self.book = Some((book, choice));
    }

    /// Plays without a book.
    #[cfg(feature = "book")]
    pub fn clear_book(&mut self) {
        self.book = None;
    }

    /// Plays perfectly wherever these endgame tables reach, and steers towards their wins. It takes
    /// a `Tablebase`, or a [`Probing`] with settings. The weaker levels do not use tables.
    #[cfg(feature = "tablebase")]
    pub fn set_tablebase(&mut self, tables: impl Into<Probing>) {
        self.probing = Some(tables.into());
        self.table.clear();
    }

    /// Plays without endgame tables.
    #[cfg(feature = "tablebase")]
    pub fn clear_tablebase(&mut self) {
        if self.probing.take().is_some() {
            self.table.clear();
        }
    }

    /// Turns a request into the task that every thread of the search gets, and says whether that is
    /// only to play the book's move.
    pub(crate) fn prepare(&mut self, game: &Game, request: &mut Request) -> (Task, bool) {
        self.table.next_age();
        let seed = self.random.bits();
        let book_move = self.book_move(game.position(), seed).filter(|mv| {
            let is_allowed = request.root_moves.is_empty() || request.root_moves.contains(mv);
            is_allowed && !request.is_analysis && request.lines == 1 && request.mate_in.is_none()
        });
        if let Some(mv) = book_move {
            request.root_moves = [mv].into();
        }

        let level = if request.is_analysis { Level::STRONGEST } else { self.level };
        let (nodes, handicap) = level.restrictions(is_mating(game.position()), seed).unzip();
        if let Some(nodes) = nodes {
            // The depth under way is finished, unless it runs away.
            let most = request.limits.max_nodes().unwrap_or(u64::MAX).min(2 * nodes + 1_000);
            request.limits = request.limits.clone().with_nodes(most);
            request.soft_nodes = Some(nodes);
        }
        let mut task = Task::new(game, request);
        task.handicap = handicap.flatten();
        #[cfg(feature = "tablebase")]
        if let Some(probing) = self.probing.as_ref().filter(|_| level == Level::STRONGEST) {
            probing.inform(&mut task, game);
        }
        (task, book_move.is_some())
    }

    fn book_move(&self, position: &Position, seed: u64) -> Option<Move> {
        #[cfg(feature = "book")]
        if let Some((book, choice)) = &self.book {
            return book.choose(position, *choice, seed);
        }
        let _ = (position, seed);
        None
    }

    pub(crate) fn hire(&mut self, task: &Task) -> Box<Worker> {
        let new = || Worker::new(self.table.clone(), self.evaluator.clone());
        let mut worker = self.idle.pop().unwrap_or_else(new);
        worker.begin(task);
        worker
    }

    pub(crate) fn release(&mut self, workers: impl IntoIterator<Item = Box<Worker>>) {
        self.idle.extend(workers);
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("hash_mib", &self.hash_mib())
            .field("threads", &self.threads)
            .field("level", &self.level)
            .finish_non_exhaustive()
    }
}
