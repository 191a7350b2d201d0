//! Runs the engine over a game, a position at a time.

use tabiya_engine::Engine;
use tabiya_game::Game;
use tabiya_search::{Limits, Score};

use crate::{Analyzer, MoveReview, Review};

/// A [`Review`] in the making, for a frame loop or a progress bar.
///
/// ```
/// use tabiya_engine::Engine;
/// use tabiya_game::Game;
/// use tabiya_review::SteppedReview;
/// use tabiya_search::Limits;
///
/// let (mut game, mut engine) = (Game::new(), Engine::new());
/// game.play_san("f3")?;
/// let mut stepped = SteppedReview::new(&game, Limits::nodes(10_000));
/// let review = loop {
///     match stepped.step(&mut engine) {
///         Some(review) => break review,
///         None => println!("{} moves to go", stepped.moves_left()), // Draw a frame.
///     }
/// };
/// assert_eq!(review.moves().len(), 1);
/// # Ok::<(), tabiya_game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SteppedReview {
    /// Taken back move by move. Going backwards, each search finds in the table what became of the game.
    game: Game,
    limits: Limits,
    /// The score of the side to move in `game`, once it is known.
    reply: Option<Score>,
    /// From the last move to the first.
    moves: Vec<MoveReview>,
    was_stopped: bool,
}

impl Review {
    /// Searches each position of the game within `limits`, at full strength whatever the engine's
    /// level. The engine forgets its earlier searches. A [`SteppedReview`] does the same bit by bit.
    pub fn new(game: &Game, engine: &mut Engine, limits: Limits) -> Review {
        let Ok(review) = Review::try_new(game, engine, limits);
        review
    }

    /// The same with any [`Analyzer`], such as an outside engine.
    ///
    /// # Errors
    /// If the analyzer fails.
    pub fn try_new<A: Analyzer>(
        game: &Game,
        analyzer: &mut A,
        limits: Limits,
    ) -> Result<Review, A::Error> {
        let mut stepped = SteppedReview::new(game, limits);
        loop {
            if let Some(review) = stepped.try_step(analyzer)? {
                return Ok(review);
            }
        }
    }
}

impl SteppedReview {
    /// Prepares what [`Review::new`] does.
    pub fn new(game: &Game, limits: Limits) -> SteppedReview {
        SteppedReview {
            game: game.clone(),
            limits,
            reply: None,
            moves: Vec::new(),
            was_stopped: false,
        }
    }

    /// Searches one position, and returns the review once that was the last.
    pub fn step(&mut self, engine: &mut Engine) -> Option<Review> {
        let Ok(review) = self.try_step(engine);
        review
    }

    /// The same with any [`Analyzer`].
    ///
    /// # Errors
    /// If the analyzer fails. The step can then be tried again.
    pub fn try_step<A: Analyzer>(&mut self, analyzer: &mut A) -> Result<Option<Review>, A::Error> {
        let limits = self.limits.clone();
        if let Some(reply) = self.reply {
            let Some(mv) = self.game.undo() else { return Ok(Some(self.review())) };
            let found = analyzer.best_line(&self.game, limits);
            let (best_score, line) = found.inspect_err(|_| _ = self.game.redo())?;
            let mut position = self.game.position().clone();
            let best_line = line.into_iter().take_while(|&mv| position.play(mv).is_ok()).collect();
            self.reply = Some(best_score);
            self.moves.push(MoveReview {
                mv,
                mover: self.game.turn(),
                best_score,
                score: -reply,
                best_line,
            });
        } else {
            analyzer.forget()?;
            let is_drawn = is_drawn_by_rule(&self.game);
            self.reply = Some(if is_drawn {
                Score::ZERO
            } else {
                analyzer.best_line(&self.game, limits)?.0
            });
        }
        self.was_stopped |= self.limits.is_stopped();
        Ok((self.moves_left() == 0).then(|| self.review()))
    }

    /// The moves that have yet to be looked at.
    pub fn moves_left(&self) -> usize {
        self.game.moves().len()
    }

    fn review(&self) -> Review {
        Review {
            start: self.game.start_position().clone(),
            moves: self.moves.iter().rev().cloned().collect(),
            is_complete: !self.was_stopped,
        }
    }
}

fn is_drawn_by_rule(game: &Game) -> bool {
    let position = game.position();
    game.repetitions() >= 3
        || position.is_insufficient_material()
        || position.halfmove_clock() >= 100 && !position.is_checkmate()
}
