//! The simplest way to put the engine in a game loop.

use core::fmt;

use tabiya_game::Game;
use tabiya_movegen::Move;

use crate::{Engine, Level, Report, Request, TimeLeft, run::Run};

/// An engine that thinks a little each frame about whatever position it is shown.
///
/// If the game has changed since the last step, it starts afresh. So its move always fits the game
/// as it is, whatever has been undone or loaded meanwhile. Under a limit of time the time between
/// steps counts too, so [`cancel`](Self::cancel) when the player pauses or takes a move back.
///
/// ```
/// use tabiya_engine::{Engine, Level, Opponent};
/// use tabiya_game::Game;
/// use tabiya_search::Limits;
///
/// let engine = Engine::builder().with_level(Level::new(8)).build()?;
/// let mut opponent = Opponent::new(engine, Limits::nodes(200_000));
/// let mut game = Game::new();
/// while game.moves().is_empty() {
///     // Once a frame, on the computer's turn:
///     if let Some(mv) = opponent.step(&game, 2_000) {
///         game.play(mv)?;
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Opponent {
    engine: Engine,
    request: Request,
    run: Option<Run>,
}

impl Opponent {
    /// An opponent that makes each move within the limits of `request`. On a clock, keep it up to
    /// date with [`set_time_left`](Self::set_time_left). A stop signal that is raised cuts every later
    /// move short.
    pub fn new(engine: Engine, request: impl Into<Request>) -> Opponent {
        Opponent { engine, request: request.into(), run: None }
    }

    /// Thinks for about `nodes` more nodes, and returns the move once it has decided. Until the
    /// game changes, further steps return the same move at once. A game that is over has none.
    pub fn step(&mut self, game: &Game, nodes: u64) -> Option<Move> {
        if game.outcome().is_some() || self.report().is_some_and(|report| !report.is_about(game)) {
            self.cancel();
        }
        if game.outcome().is_some() {
            return None;
        }
        let run =
            self.run.get_or_insert_with(|| Run::new(&mut self.engine, game, self.request.clone()));
        run.step(nodes);
        run.report().best_move().filter(|_| run.is_finished())
    }

    /// What it thinks so far, about the game of the last step, unless that game is over.
    pub fn report(&self) -> Option<&Report> {
        self.run.as_ref().map(Run::report)
    }

    /// Drops what it was thinking about.
    pub fn cancel(&mut self) {
        if let Some(run) = self.run.take() {
            run.finish(&mut self.engine);
        }
    }

    /// Sets the limits of later moves, in place of any clock too, and cancels the present search.
    pub fn set_request(&mut self, request: impl Into<Request>) {
        self.cancel();
        self.request = request.into();
    }

    /// Sets the clock that the next search begins with. It leaves the present search alone, so it
    /// can be called once a frame.
    pub fn set_time_left(&mut self, time_left: TimeLeft) {
        self.request.time_left = Some(time_left);
    }

    /// Sets the level. It cancels the present search only if that is a change, so it can be called
    /// once a frame.
    pub fn set_level(&mut self, level: Level) {
        if level != self.engine.level() {
            self.engine_mut().set_level(level);
        }
    }

    /// The engine.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The engine, for changing its settings or starting a new game. This cancels the present search.
    pub fn engine_mut(&mut self) -> &mut Engine {
        self.cancel();
        &mut self.engine
    }

    /// Gives back the engine.
    pub fn into_engine(mut self) -> Engine {
        self.cancel();
        self.engine
    }
}

impl fmt::Debug for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent")
            .field("engine", &self.engine)
            .field("report", &self.report())
            .finish()
    }
}
