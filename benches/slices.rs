//! The slowest step of 1,000 nodes that each player takes in the example games.
//!
//! A search is the same every time, so each step counts with the least of five runs. That leaves out the
//! machine's own interruptions.

#![allow(dead_code, reason = "each example has a main function")]

#[path = "../examples/connect_four.rs"]
mod connect_four;
#[path = "../examples/mancala.rs"]
mod mancala;
#[path = "../examples/othello.rs"]
mod othello;
#[path = "../examples/pig.rs"]
mod pig;
#[path = "../examples/three_in_a_row.rs"]
mod three_in_a_row;
#[path = "../examples/tricks.rs"]
mod tricks;

use std::time::{Duration, Instant};

use tabiya::search::*;

/// `idle` makes a new player. Beginning the search counts as a step.
fn measure<S: Strategy>(name: &str, state: &S::State, idle: impl Fn() -> Stepped<S>) {
    let mut steps: Vec<Duration> = Vec::new();
    for _ in 0..5 {
        let (mut search, mut start) = (idle(), Instant::now());
        search.restart(state, Limits::nodes(1_000_000));
        for step in 0.. {
            match steps.get_mut(step) {
                Some(least) => *least = start.elapsed().min(*least),
                None => steps.push(start.elapsed()),
            }
            if search.is_finished() {
                break;
            }
            start = Instant::now();
            search.step(1_000);
        }
    }
    println!("{name}: {:.2} ms", steps.iter().max().unwrap().as_secs_f64() * 1e3);
}

fn two_players<G: GameState>(name: &str, state: &G, evaluate: fn(&G) -> Score) {
    let none = || Limits::nodes(0);
    measure(&format!("{name}, AlphaBeta"), state, || AlphaBeta::new(evaluate).start(state, none()));
    measure(&format!("{name}, MonteCarlo"), state, || {
        MonteCarlo::new().with_seed(1).start(state, none())
    });
    measure(&format!("{name}, Solver"), state, || Solver::new().start(state, none()));
}

fn main() {
    two_players("Connect Four", &Default::default(), connect_four::evaluate);
    two_players("Mancala", &mancala::Mancala::START, mancala::evaluate);
    two_players("Othello", &othello::Othello::START, othello::evaluate);

    let none = || Limits::nodes(0);
    let state = pig::Pig::default();
    measure("Pig, Lookahead", &state, || {
        Lookahead::expectiminimax(pig::evaluate).start(&state, none())
    });
    let state = three_in_a_row::ThreeInARow::default();
    measure("Three in a row, Lookahead", &state, || {
        Lookahead::max_n(three_in_a_row::evaluate).start(&state, none())
    });
    let state = tricks::Tricks::deal(&mut Dice::new(1));
    measure("Tricks, Sampler", &state, || Sampler::new().with_seed(1).start(&state, none()));
}
