//! Looks for the usual mistakes in a [`Tabletop`] game.

use alloc::vec::Vec;

use super::{Dice, Tabletop, Turn, mover::RandomMover};
use crate::{
    GameFault, GameFaultKind,
    check::{GAMES, MAX_PLIES, check_moves, have_same_moves},
};

/// As [`check_game`](crate::check_game), for a [`Tabletop`] game. Call it from a test.
///
/// # Errors
///
/// The first fault that is found.
pub fn check_tabletop<G: Tabletop>(start: &G) -> Result<(), GameFault> {
    let mut mover = RandomMover::new(Dice::new(0));
    for _ in 0..GAMES {
        let (mut state, mut played) = (start.clone(), Vec::new());
        for _ in 0..MAX_PLIES {
            check_state(&state, &mut mover.dice).map_err(|kind| GameFault::new(kind, &played))?;
            if mover.play_turn(&mut state).is_none() {
                break;
            }
            played.extend_from_slice(&mover.played);
        }
    }
    Ok(())
}

fn check_state<G: Tabletop>(state: &G, dice: &mut Dice) -> Result<(), GameFaultKind> {
    let require = |holds: bool, kind| if holds { Ok(()) } else { Err(kind) };
    let mut players = 0..state.players();
    match state.turn() {
        Turn::Over => require(
            players.all(|it| state.payoff_range().contains(&state.payoff(it))),
            GameFaultKind::Payoff,
        ),
        Turn::Chance => {
            let mut chances = Vec::new();
            state.chances(&mut chances);
            let is_weight = |&(_, weight): &(_, f64)| weight >= 0.0 && weight.is_finite();
            require(
                chances.iter().all(is_weight) && chances.iter().any(|it| it.1 > 0.0),
                GameFaultKind::Chances,
            )
        }
        Turn::Player(player) if !players.contains(&player) => Err(GameFaultKind::UnknownPlayer),
        Turn::Player(player) => check_choice(state, player, dice),
        Turn::Everyone => players.try_for_each(|player| check_choice(state, player, dice)),
    }
}

fn check_choice<G: Tabletop>(
    state: &G,
    player: usize,
    dice: &mut Dice,
) -> Result<(), GameFaultKind> {
    let (mut guess, mut moves, mut guessed_moves) = (state.clone(), Vec::new(), Vec::new());
    state.moves(player, &mut moves);
    check_moves(&moves)?;
    guess.redeal(player, dice);
    guess.moves(player, &mut guessed_moves);
    let looks_alike = guess.turn() == state.turn() && have_same_moves(&moves, &guessed_moves);
    if looks_alike { Ok(()) } else { Err(GameFaultKind::Redeal) }
}
