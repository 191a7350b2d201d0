//! Runs the engine over a game, a position at a time.

use tabiya_engine::Engine;
use tabiya_game::Game;
use tabiya_search::Limits;

use crate::{
    Analyzer, MoveReview, Review,
    explain::explain,
    inquiry::{Answer, Asker, Inquiry, Question},
};

/// A [`Review`] in the making, one search at a time, for a progress bar. A [`Coach`](crate::Coach) has finer steps.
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
///         None => println!("{} moves to go", stepped.moves_left()),
///     }
/// };
/// assert_eq!(review.moves().len(), 1);
/// # Ok::<(), tabiya_game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SteppedReview {
    reviewing: Reviewing,
    answers: Vec<Answer>,
    has_begun: bool,
    limits: Limits,
}

/// The work of a review, apart from its searches.
#[derive(Clone, Debug)]
pub(crate) struct Reviewing {
    /// Taken back move by move. Going backwards, each search finds in the table what became of the game.
    game: Game,
    /// About the position of `game`, once it is known.
    reply: Option<Answer>,
    /// From the last move to the first.
    moves: Vec<MoveReview>,
    was_stopped: bool,
}

impl Review {
    /// Searches each position of the game within `limits`, at full strength whatever the engine's
    /// level, and a few more to confirm the reason for each mistake. The engine forgets its earlier searches. A [`SteppedReview`] does the same bit by bit.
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
            reviewing: Reviewing::new(game),
            answers: Vec::new(),
            has_begun: false,
            limits,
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
        if !self.has_begun {
            analyzer.forget()?;
            self.has_begun = true;
        }
        if let Err(Question { game, .. }) = self.reviewing.advance(&mut self.answers) {
            let (score, line) = analyzer.best_line(&game, self.limits.clone())?;
            self.answers.push(Answer::new(game.position(), score, line, &self.limits));
        }
        Ok(self.reviewing.advance(&mut self.answers).ok())
    }

    /// The moves that have yet to be looked at.
    pub fn moves_left(&self) -> usize {
        self.reviewing.moves_left()
    }
}

impl Reviewing {
    pub(crate) fn moves_left(&self) -> usize {
        self.game.moves().len()
    }
}

impl Inquiry for Reviewing {
    type Subject = Game;
    type Finding = Review;

    fn new(game: &Game) -> Reviewing {
        let mut game = game.clone();
        game.resume();
        Reviewing { game, reply: None, moves: Vec::new(), was_stopped: false }
    }

    fn advance(&mut self, answers: &mut Vec<Answer>) -> Result<Review, Question> {
        loop {
            let mut asker = Asker::new(answers);
            self.reply = Some(match (&self.reply, self.game.last_move()) {
                (None, _) => asker.after(&self.game, &[])?,
                (Some(_), None) => break,
                (Some(reply), Some(mv)) => {
                    let mut before = self.game.clone();
                    before.undo();
                    let best = asker.about(&before)?;
                    let mut review = MoveReview {
                        mv,
                        mover: before.turn(),
                        best_score: best.score,
                        score: -reply.score,
                        best_line: best.line.clone(),
                        refutation: reply.line.clone(),
                        why: None,
                    };
                    if review.judgement().is_some() {
                        review.why = Some(explain(&mut asker, &before, &review)?);
                    }
                    self.moves.push(review);
                    self.game = before;
                    best
                }
            });
            self.was_stopped |= answers.drain(..).any(|answer| answer.was_stopped);
        }
        Ok(Review {
            start: self.game.start_position().clone(),
            moves: self.moves.iter().rev().cloned().collect(),
            is_complete: !self.was_stopped,
        })
    }
}
