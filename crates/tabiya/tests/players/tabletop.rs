use std::ops::RangeInclusive;

use proptest::prelude::*;
use tabiya::search::*;

use crate::{fixtures::seeded, roll};

/// A random tree with turns of chance.
#[derive(Clone)]
pub(crate) struct Dungeon {
    at: u64,
    players: usize,
    /// The plies left, and the plies at the start.
    plies: [u32; 2],
}

impl Dungeon {
    pub(crate) fn new(seed: u64, players: usize, plies: u32) -> Dungeon {
        Dungeon { at: seed, players, plies: [plies; 2] }
    }

    pub(crate) fn worth(&self, player: usize) -> f64 {
        roll(self.at, 100 + player as u64, 1 << 20) as f64 / 10_000.0 - 5.0
    }
}

impl Tabletop for Dungeon {
    type Move = u64;

    fn players(&self) -> usize {
        self.players
    }
    fn turn(&self) -> Turn {
        match roll(self.at, 1, 12) {
            _ if self.plies[0] == self.plies[1] => Turn::Player(roll(self.at, 2, self.players)),
            _ if self.plies[0] == 0 => Turn::Over,
            0 => Turn::Over,
            1..5 => Turn::Chance,
            _ => Turn::Player(roll(self.at, 2, self.players)),
        }
    }
    fn moves(&self, _: usize, moves: &mut Vec<u64>) {
        moves.extend(0..2 + roll(self.at, 3, 3) as u64);
    }
    fn chances(&self, chances: &mut Vec<(u64, f64)>) {
        chances.extend((0..3).map(|mv| (mv, (mv as usize + roll(self.at, 4 + mv, 4)) as f64)));
    }
    fn play(&mut self, mv: u64) {
        (self.at, self.plies[0]) = (roll(self.at, 16 + mv, usize::MAX) as u64, self.plies[0] - 1);
    }
    fn payoff(&self, player: usize) -> f64 {
        self.worth(player)
    }
    fn payoff_range(&self) -> RangeInclusive<f64> {
        -5.0..=100.0
    }
}

impl OpenTabletop for Dungeon {}

/// Every player's payoff by the definition, with nothing pruned. If there is a `victim`, all others play against it.
fn plain(state: &Dungeon, depth: u32, victim: Option<usize>) -> Vec<f64> {
    let after = |mv, depth| {
        let mut child = state.clone();
        child.play(mv);
        plain(&child, depth, victim)
    };
    let (mut moves, mut chances) = (Vec::new(), Vec::new());
    match state.turn() {
        Turn::Player(player) if depth > 0 => {
            state.moves(player, &mut moves);
            let gain = |payoffs: &Vec<f64>| {
                victim.filter(|&it| it != player).map_or(payoffs[player], |it| -payoffs[it])
            };
            moves
                .iter()
                .rev()
                .map(|&mv| after(mv, depth - 1))
                .max_by(|a, b| gain(a).total_cmp(&gain(b)))
                .unwrap()
        }
        Turn::Chance => {
            state.chances(&mut chances);
            let total: f64 = chances.iter().map(|it| it.1).sum();
            let parts: Vec<_> =
                chances.iter().map(|&(mv, weight)| (after(mv, depth), weight / total)).collect();
            (0..state.players)
                .map(|player| parts.iter().map(|it| it.0[player] * it.1).sum())
                .collect()
        }
        _ => (0..state.players).map(|player| state.worth(player)).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn lookahead_equals_plain_expectiminimax_and_max_n(seed: u64, players in 1..5_usize, depth in 1..6_u32, deepens: bool) {
        let start = Dungeon::new(seed, players, 8);
        let Turn::Player(us) = start.turn() else { unreachable!() };
        let limits = if deepens { Limits::depth(depth).with_nodes(u64::MAX) } else { Limits::depth(depth) };
        for (mut player, victim) in [(Lookahead::paranoid(Dungeon::worth), Some(us)), (Lookahead::max_n(Dungeon::worth), None)] {
            let report = player.search(&start, limits.clone());
            let mut child = start.clone();
            child.play(report.best_move().unwrap());
            for expected in [plain(&start, depth, victim)[us], plain(&child, depth - 1, victim)[us]] {
                prop_assert!((report.score() - expected).abs() < 1e-9, "{} for {expected}", report.score());
            }
        }
    }
}

#[test]
fn pruning_leaves_out_much_of_a_tree_with_chance() {
    let nodes = |mut player: Lookahead<Dungeon>| -> u64 {
        (0..20)
            .map(|seed| player.search(&Dungeon::new(seed, 2, 10), Limits::depth(10)).nodes())
            .sum()
    };
    assert!(
        3 * nodes(Lookahead::expectiminimax(Dungeon::worth))
            < 2 * nodes(Lookahead::max_n(Dungeon::worth))
    );
}

/// Rock, paper and scissors are 0, 1 and 2. A win with rock pays `rock`, and any other 1.
#[derive(Clone)]
struct Roshambo {
    throws: Vec<usize>,
    rock: f64,
}

impl Tabletop for Roshambo {
    type Move = usize;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        if self.throws.is_empty() { Turn::Everyone } else { Turn::Over }
    }
    fn moves(&self, _: usize, moves: &mut Vec<usize>) {
        moves.extend(0..3);
    }
    fn play(&mut self, throw: usize) {
        self.throws.push(throw);
    }
    fn payoff(&self, player: usize) -> f64 {
        [[0.0, -1.0, self.rock], [1.0, 0.0, -1.0], [-self.rock, 1.0, 0.0]][self.throws[player]]
            [self.throws[1 - player]]
    }
    fn payoff_range(&self) -> RangeInclusive<f64> {
        -2.0..=2.0
    }
}

#[test]
fn simultaneous_moves_are_mixed_as_game_theory_says() {
    for (rock, expected) in [(1.0, [1.0 / 3.0; 3]), (2.0, [0.25, 0.5, 0.25])] {
        let start = Roshambo { throws: Vec::new(), rock };
        check_tabletop(&start).unwrap();
        let mut drawn = [0; 3];
        for seed in 0..30 {
            let request = SearchRequest::new(Limits::nodes(200_000)).for_player(seed as usize % 2);
            let report = Sampler::new().with_seed(seed).search(&start, request);
            drawn[report.best_move().unwrap()] += 1;
            assert_eq!(report.lines().len(), 3);
            for line in report.lines() {
                let share = line.visits() as f64 / report.leaves() as f64;
                assert!((share - expected[line.moves()[0]]).abs() < 0.05, "{:?}", report.lines());
            }
        }
        assert!(drawn.iter().all(|&count| count > 2), "{drawn:?}");
    }
}

#[test]
fn equal_players_score_half_and_an_illegal_move_loses() {
    let arena = Match::new(Dungeon::new(1, 3, 12)).with_games(60).with_random_plies(0);
    let first_move = |_: &Dungeon, _| Some(0);
    let score = arena.play_tabletop(first_move, first_move);
    assert!(score.wins() > 0 && score.wins() == score.losses());
    let arena = Match::new(Roshambo { throws: Vec::new(), rock: 1.0 }).with_random_plies(0);
    assert_eq!(arena.play_tabletop(|_, _| Some(0), |_, _| Some(9)).wins(), 20);
}

#[test]
fn a_payoff_out_of_range_is_found() {
    let fault = check_tabletop(&Roshambo { throws: Vec::new(), rock: 3.0 }).unwrap_err();
    assert_eq!(fault.kind(), GameFaultKind::Payoff);
}
