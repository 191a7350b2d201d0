//! Runs the engine over a game, a position at a time.

use tabiya_engine::{Engine, Request};
use tabiya_game::Game;
use tabiya_search::{Limits, Score};

use crate::{MoveReview, Review};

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
        let mut stepped = SteppedReview::new(game, limits);
        loop {
            if let Some(review) = stepped.step(engine) {
                return review;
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
        let request = Request::new(self.limits.clone()).for_analysis();
        if let Some(reply) = self.reply {
            let Some(mv) = self.game.undo() else { return Some(self.review()) };
            let report = engine.search(&self.game, request);
            self.reply = Some(report.score());
            self.moves.push(MoveReview {
                mv,
                mover: self.game.turn(),
                best_score: report.score(),
                score: -reply,
                best_line: report.pv().to_vec(),
            });
        } else {
            engine.new_game();
            let is_drawn = is_drawn_by_rule(&self.game);
            self.reply = Some(if is_drawn {
                Score::ZERO
            } else {
                engine.search(&self.game, request).score()
            });
        }
        self.was_stopped |= self.limits.is_stopped();
        (self.moves_left() == 0).then(|| self.review())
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
