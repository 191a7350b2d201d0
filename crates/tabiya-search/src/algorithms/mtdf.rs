//! MTD(f), by Plaat and others. Each null-window search answers "is the score at least this?" and
//! gives a bound; the next asks about that bound, until the two bounds meet. The table keeps the
//! passes from repeating each other's work.

use crate::{
    Algorithm, Score,
    context::{Context, Parts, Stopped, Window},
};

pub(super) fn search<P: Parts>(
    cx: &mut Context<'_, P>,
    root: &P::Game,
    depth: u32,
    mut guess: Score,
) -> Result<Score, Stopped> {
    let (mut lower, mut upper) = (-Score::INFINITY, Score::INFINITY);
    while lower < upper {
        let window = Window::above(if guess == lower { guess } else { guess.offset(-1) });
        guess = Algorithm::AlphaBetaFailSoft.pass(cx, root, depth, window)?;
        if guess >= window.beta {
            lower = guess;
        } else {
            upper = guess;
        }
    }
    Ok(guess)
}
