//! The players for any game beside the `minimax` crate's, with the rules and evaluators of the examples.

mod games;

use std::{
    marker::PhantomData,
    time::{Duration, Instant},
};

use games::{Example, Rules, after, connect_four::ConnectFour, legal_moves, othello::Othello};
use minimax::{IterativeOptions, IterativeSearch, MCTSOptions, MonteCarloTreeSearch, Strategy};
use tabiya::search::{AlphaBeta, Limits, Match, MonteCarlo, Score, Searcher};

use crate::race::{Table, Times, Unit};

/// The size of `AlphaBeta`'s default table.
const TABLE_BYTES: usize = 8 << 20;
const PLAYOUTS: u32 = 20_000;
const MOVE_TIME: Duration = Duration::from_millis(10);

/// Eight states from the start to the middle of a game, each after two random moves and then good ones.
fn states<G: Example>() -> Vec<G> {
    let state = |number: usize| {
        let mut state = G::start();
        for ply in 0..number * G::MOVE_COUNT.ilog2() as usize / 2 {
            let moves = legal_moves(&state);
            let good = || Searcher::new(G::evaluate).search(&state, Limits::depth(4)).best_move();
            state.play(if ply < 2 {
                moves[(number * 5 + ply * 3) % moves.len()]
            } else {
                good().unwrap()
            });
        }
        state
    };
    (0..8).map(state).collect()
}

/// The value by the textbook search, and every move that has it.
fn answer<G: Example>(state: &G) -> (Score, Vec<G::Move>) {
    let score = |state: &G, depth: u8| {
        Searcher::new(G::evaluate).search(state, Limits::depth(depth.into())).score()
    };
    let (best, mut moves) = (score(state, G::DEPTH), legal_moves(state));
    assert!(!best.is_decisive(), "a search that ends early would not reach the depth");
    moves.retain(|&mv| -score(&after(state, mv), G::DEPTH - 1) == best);
    (best, moves)
}

fn settings() -> [(&'static str, IterativeOptions); 7] {
    let plain = IterativeOptions::new().with_table_byte_size(TABLE_BYTES);
    let double = plain.with_double_step_increment();
    [
        ("minimax by default", plain),
        ("minimax with double steps", double),
        ("minimax with MTD(f)", double.with_mtdf()),
        ("minimax with aspiration", double.with_aspiration_window(20)),
        ("minimax with countermoves", double.with_countermoves()),
        ("minimax with countermove history", double.with_countermoves().with_countermove_history()),
        (
            "minimax with those and MTD(f)",
            double.with_countermoves().with_countermove_history().with_mtdf(),
        ),
    ]
}

/// Each search has a new player, which is made before the clock starts.
fn race_to_depth<G: Example>(table: &Table) {
    let job = format!("{} to depth {}", G::NAME, G::DEPTH);
    if !table.wants(&job) {
        return;
    }
    let cases: Vec<_> = states::<G>().into_iter().map(|state| (answer(&state), state)).collect();
    let ours = || {
        let time = |((score, moves), state): &((Score, Vec<_>), G)| {
            let (mut player, start) = (AlphaBeta::new(G::evaluate), Instant::now());
            let report = player.search(state, Limits::depth(G::DEPTH.into()));
            assert!(report.score() == *score && moves.contains(&report.best_move().unwrap()));
            start.elapsed()
        };
        cases.iter().map(time).sum()
    };
    let theirs = |options: IterativeOptions| {
        let time = |((_, moves), state): &((Score, Vec<_>), G)| {
            let mut player = IterativeSearch::new(Rules(PhantomData), options);
            player.set_max_depth(G::DEPTH);
            let start = Instant::now();
            assert!(moves.contains(&player.choose_move(state).unwrap()));
            start.elapsed()
        };
        cases.iter().map(time).sum()
    };
    let mut contenders: Vec<(_, Box<dyn Fn() -> Duration>)> = vec![("tabiya", Box::new(ours))];
    for (name, options) in settings() {
        contenders.push((name, Box::new(move || theirs(options))));
    }
    Times::of_parts(&contenders).print(table, &job, Unit::Each(cases.len()));
}

/// Seconds for each random game from the start, on one thread.
fn race_playouts<G: Example>(table: &Table) {
    let job = format!("{}, a Monte Carlo playout", G::NAME);
    let ours = || {
        let (mut player, start) = (MonteCarlo::new(), Instant::now());
        let report = player.search(&G::start(), Limits::nodes(u64::from(PLAYOUTS) * G::GAME_PLIES));
        start.elapsed().mul_f64(f64::from(PLAYOUTS) / report.leaves() as f64)
    };
    let theirs = || {
        let mut player =
            MonteCarloTreeSearch::<Rules<G>>::new(MCTSOptions::default().with_num_threads(1));
        player.set_max_rollouts(PLAYOUTS);
        let start = Instant::now();
        assert!(player.choose_move(&G::start()).is_some());
        start.elapsed()
    };
    if table.wants(&job) {
        let contenders: [(_, &dyn Fn() -> Duration); 2] = [("tabiya", &ours), ("minimax", &theirs)];
        Times::of_parts(&contenders).print(table, &job, Unit::Each(PLAYOUTS as usize));
    }
}

/// Tabiya against itself, four plies deeper than the race above.
fn race_threads<G: Example>(table: &Table) {
    let (states, depth) = (states::<G>(), u32::from(G::DEPTH) + 4);
    let job = format!("{}, two threads against one", G::NAME);
    let time = |threads| {
        let time = |state: &G| {
            let report = AlphaBeta::new(G::evaluate)
                .with_threads(threads)
                .search(state, Limits::depth(depth));
            report.elapsed().unwrap()
        };
        states.iter().step_by(3).map(time).sum()
    };
    if table.is_named(&job) {
        let contenders: [(_, &dyn Fn() -> Duration); 2] =
            [("two", &|| time(2)), ("one thread", &|| time(1))];
        Times::of_parts(&contenders).print(table, &job, Unit::Each(states.len().div_ceil(3)));
    }
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), work());
    times.push(start.elapsed());
    result
}

/// 200 games at equal time, with and without Tabiya's gambles.
fn play_matches<G: Example>(table: &Table, setting: usize) {
    let (name, options) = settings()[setting];
    let new = || AlphaBeta::new(G::evaluate);
    for (kind, mut ours) in [
        ("by default", new()),
        ("with gambles", new().with_reductions().with_probcut(G::PROBCUT_MARGIN)),
    ] {
        let job = format!("{}, match {kind}", G::NAME);
        if table.is_named(&job) {
            let mut theirs = IterativeSearch::new(Rules::<G>(PhantomData), options);
            theirs.set_timeout(MOVE_TIME);
            let (mut own_times, mut other_times) = (Vec::new(), Vec::new());
            let score = Match::new(G::start()).with_games(200).play(
                |state| {
                    timed(&mut own_times, || {
                        ours.search(state, Limits::time(MOVE_TIME)).best_move()
                    })
                },
                |state| timed(&mut other_times, || theirs.choose_move(state)),
            );
            let [own, other] = [own_times, other_times].map(|mut times| {
                times.sort();
                times[times.len() * 3 / 4]
            });
            println!(
                "| {job} | {score} | {name} | | upper quartile of a move: {own:.1?} and {other:.1?} |"
            );
        }
    }
}

pub fn run(table: &Table) {
    race_to_depth::<ConnectFour>(table);
    race_to_depth::<Othello>(table);
    race_playouts::<ConnectFour>(table);
    race_playouts::<Othello>(table);
    race_threads::<ConnectFour>(table);
    race_threads::<Othello>(table);
    play_matches::<ConnectFour>(table, 3);
    play_matches::<Othello>(table, 6);
}
