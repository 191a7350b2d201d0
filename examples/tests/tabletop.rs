//! The example games with dice, cards or three players keep their contract, and are played well.

#![allow(dead_code, reason = "each example has a main function")]

#[path = "../pig.rs"]
mod pig;
#[path = "../three_in_a_row.rs"]
mod three_in_a_row;
#[path = "../tricks.rs"]
mod tricks;

use std::cell::Cell;

use pig::{GOAL, Pig};
use tabiya::search::{Dice, Limits, Lookahead, Match, Sampler, Tabletop, check_tabletop};
use three_in_a_row::ThreeInARow;
use tricks::Tricks;

fn random_mover<G: Tabletop>() -> impl FnMut(&G, usize) -> Option<G::Move> {
    let mut dice = Dice::new(5);
    move |state, player| {
        let mut moves = Vec::new();
        state.moves(player, &mut moves);
        Some(moves[dice.below(moves.len())])
    }
}

fn assert_beats_a_random_mover<G: Tabletop>(
    start: G,
    least: f64,
    mut player: impl FnMut(&G) -> Option<G::Move>,
) {
    check_tabletop(&start).unwrap();
    let arena = Match::new(start).with_games(120).with_random_plies(0).with_max_plies(2_000);
    let score = arena.play_tabletop(|state, _| player(state), random_mover());
    assert!(score.share() > least, "{score}");
}

#[test]
fn each_game_is_sound_and_its_computer_beats_a_random_mover() {
    let limits = || Limits::nodes(2_000);
    let mut player = Lookahead::expectiminimax(pig::evaluate);
    assert_beats_a_random_mover(Pig::default(), 0.85, |it| player.search(it, limits()).best_move());
    for mut player in
        [Lookahead::max_n(three_in_a_row::evaluate), Lookahead::paranoid(three_in_a_row::evaluate)]
    {
        assert_beats_a_random_mover(ThreeInARow::default(), 0.85, |it| {
            player.search(it, limits()).best_move()
        });
    }
    let mut player = Sampler::new().with_seed(1);
    assert_beats_a_random_mover(ThreeInARow::default(), 0.85, |it| {
        player.search(it, Limits::nodes(10_000)).best_move()
    });
    let mut player = Sampler::new().with_seed(1);
    assert_beats_a_random_mover(Tricks::deal(&mut Dice::new(0)), 0.55, |it| {
        player.search(it, Limits::nodes(10_000)).best_move()
    });
}

#[test]
fn the_sampler_does_not_see_the_other_hands() {
    let state = Tricks::deal(&mut Dice::new(3));
    let mut other_deal = state.clone();
    other_deal.hands.swap(1, 2);
    let search = |state| Sampler::new().with_seed(1).search(state, Limits::nodes(20_000));
    assert_eq!(search(&state), search(&other_deal));
}

/// Neller and Presser, "Optimal Play of the Dice Game Pig" (2004), found it by value iteration. Here each step of
/// that is a search of one move and its roll.
#[test]
fn the_first_player_wins_53_06_percent_of_perfect_games_of_pig() {
    const SIZE: usize = GOAL as usize;
    let chances = vec![Cell::new(0.5); SIZE * SIZE * SIZE];
    let chance = |ours: u32, theirs: u32, stake: u32| {
        &chances[(ours as usize * SIZE + theirs as usize) * SIZE + stake as usize]
    };
    let mut search = Lookahead::expectiminimax(|state: &Pig, player| {
        let mover =
            chance(state.banked[state.player], state.banked[1 - state.player], state.at_stake)
                .get();
        if player == state.player { mover } else { 1.0 - mover }
    });
    // Banked points never fall, so each pair of scores needs only itself and those that are settled.
    for (high, low) in (0..GOAL).rev().flat_map(|high| (0..=high).rev().map(move |low| (high, low)))
    {
        let mut change = 1.0;
        while change > 1e-6 {
            let before = chance(high, low, 0).get();
            for banked in [[low, high], [high, low]] {
                for at_stake in (0..GOAL - banked[0]).rev() {
                    let state = Pig { banked, at_stake, ..Pig::default() };
                    chance(banked[0], banked[1], at_stake)
                        .set(search.search(&state, Limits::depth(1)).score());
                }
            }
            change = (chance(high, low, 0).get() - before).abs();
        }
    }
    assert_eq!(format!("{:.4}", chance(0, 0, 0).get()), "0.5306");
}
