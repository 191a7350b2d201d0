use proptest::prelude::*;
use tabiya::{Game, Position, Request, eval::Material, search::*};

use crate::{
    fixtures::{game, position, seeded},
    roll,
};

/// A random game with transpositions, extra turns, noisy moves and every kind of end. A state comes only at one
/// ply, so that no deeper entry of the table can know better than minimax.
#[derive(Clone, Debug)]
pub(crate) struct Layers {
    seed: u64,
    ply: u64,
    at: u64,
}

impl Layers {
    pub(crate) fn new(seed: u64) -> Layers {
        Layers { seed, ply: 0, at: 0 }
    }

    fn roll(&self, salt: u64, sides: usize) -> usize {
        roll(self.seed, self.ply << 32 | self.at << 8 | salt, sides)
    }

    pub(crate) fn evaluate(&self) -> Score {
        Score::centipawns(self.roll(1, 201) as i32 - 100)
    }
}

impl GameState for Layers {
    type Move = u64;
    type Player = bool;

    fn player(&self) -> bool {
        (self.ply % 2 == 1) != (self.roll(2, 5) == 0)
    }
    fn moves(&self, moves: &mut Vec<u64>) {
        moves.extend(0..=self.roll(3, 5) as u64);
    }
    fn play(&mut self, mv: u64) {
        (self.at, self.ply) = (self.roll(16 + mv, 60) as u64, self.ply + 1);
    }
    fn outcome(&self) -> Option<Verdict<bool>> {
        match self.roll(4, if self.ply < 10 { 60 } else { 4 }) {
            _ if self.ply == 0 => None,
            0 | 1 => Some(Verdict::Win(self.roll(5, 2) == 0)),
            2 => Some(Verdict::Draw),
            3 => Some(Verdict::Lead(true, self.roll(5, 101) as i32 - 50)),
            _ => None,
        }
    }
    fn key(&self) -> Option<u64> {
        Some(self.ply << 32 | self.at)
    }
    /// Only some games have them, and those from their first move on.
    fn is_noisy(&self, mv: u64) -> bool {
        self.seed % 2 == 1 && (self.ply == 0 || self.roll(32 + mv, 4) == 0)
    }
}

fn minimax(state: &Layers, depth: u32) -> Score {
    let mut plain =
        Searcher::plain(Algorithm::Minimax, Layers::evaluate).with(Technique::Quiescence);
    plain.search(state, Limits::depth(depth)).score()
}

fn play_line<G: GameState>(state: &G, line: &[G::Move]) -> G {
    let mut state = state.clone();
    for mv in line {
        let mut moves = Vec::new();
        state.moves(&mut moves);
        assert!(state.outcome().is_none() && moves.contains(mv));
        state.play(*mv);
    }
    state
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn alpha_beta_gives_each_line_the_score_of_minimax(seed: u64, depth in 2..8_u32, threads in 1..3_usize) {
        let start = Layers::new(seed);
        // A helper could run ahead of any smaller depth.
        let depth = if threads > 1 { 10 } else { depth };
        let mut player = AlphaBeta::new(Layers::evaluate).with_memory_mib(1).with_threads(threads);
        let report = player.search(&start, SearchRequest::new(Limits::depth(depth)).with_lines(3));
        prop_assert_eq!(report.score(), minimax(&start, depth));
        prop_assert_eq!(report.lines().len(), (start.roll(3, 5) + 1).min(3));
        for line in report.lines() {
            play_line(&start, line.moves());
            let child = play_line(&start, &line.moves()[..1]);
            if child.outcome().is_none() && !line.score().is_decisive() && report.depth() == depth {
                let score = minimax(&child, depth - 1);
                prop_assert_eq!(line.score(), if child.player() == start.player() { score } else { -score });
            }
        }
    }

    #[test]
    fn the_solver_and_monte_carlo_prove_what_minimax_finds(seed: u64) {
        let start = Layers::new(seed);
        let truth = minimax(&start, 10);
        let report = Solver::new().with_memory_mib(1).search(&start, Limits::infinite());
        prop_assert_eq!(report.score().cmp(&Score::ZERO), truth.cmp(&Score::ZERO));
        prop_assert!(report.depth() > 0);
        prop_assert!(report.score() == Score::ZERO || play_line(&start, report.pv()).outcome().is_some());

        let report = MonteCarlo::new().with_seed(seed).search(&start, Limits::nodes(20_000));
        let is_sound = |score: Score| truth.is_decisive() && (score > Score::ZERO) == (truth > Score::ZERO);
        prop_assert!(!report.score().is_decisive() || is_sound(report.score()));
        play_line(&start, report.pv());
    }
}

/// One move, which is the lead to end with.
#[derive(Clone)]
struct Offer(Option<i32>);

impl GameState for Offer {
    type Move = i32;
    type Player = bool;

    fn player(&self) -> bool {
        self.0.is_none()
    }
    fn moves(&self, moves: &mut Vec<i32>) {
        moves.extend([1, 100, -5]);
    }
    fn play(&mut self, lead: i32) {
        self.0 = Some(lead);
    }
    fn outcome(&self) -> Option<Verdict<bool>> {
        self.0.map(|lead| Verdict::Lead(true, lead))
    }
}

#[test]
fn every_monte_carlo_search_takes_the_greater_lead() {
    for seed in 0..10 {
        let (start, limits) = (Offer(None), || Limits::nodes(2_000));
        for algorithm in [Algorithm::FlatMonteCarlo, Algorithm::MonteCarloTree] {
            let mut classic = Searcher::plain(algorithm, |_| Score::ZERO).with_seed(seed);
            assert_eq!(classic.search(&start, limits()).best_move(), Some(100));
        }
        assert_eq!(
            MonteCarlo::new().with_seed(seed).search(&start, limits()).best_move(),
            Some(100)
        );
    }
}

#[test]
fn a_guide_steers_the_search_by_its_priors_and_its_values() {
    let (start, limits) = (Position::new(), || Limits::nodes(3_000));
    let likes = |uci: &'static str| {
        move |_: &Position, moves: &[tabiya::Move], priors: &mut [f32]| {
            moves
                .iter()
                .zip(priors)
                .for_each(|(mv, prior)| *prior = if mv.to_string() == uci { 50.0 } else { 1.0 });
            Some(0.0)
        }
    };
    let by_prior = MonteCarlo::new().with_guide(likes("b1a3")).search(&start, limits());
    assert_eq!(by_prior.best_move().unwrap().to_string(), "b1a3");

    let wants_h4 = |state: &Position, _: &[tabiya::Move], _: &mut [f32]| {
        let worth = if state.piece_at(tabiya::Square::H4).is_some() { 0.8 } else { 0.0 };
        Some(if state.turn() == tabiya::Color::White { worth } else { -worth })
    };
    let by_value = MonteCarlo::new().with_guide(wants_h4).search(&start, limits());
    assert_eq!(by_value.best_move().unwrap().to_string(), "h2h4");
}

#[test]
fn a_side_that_is_behind_returns_to_an_earlier_state() {
    let played = game("k7/8/8/8/8/8/q7/6NK w - -", "Nf3 Qa1+ Ng1 Qa2");
    let earlier = played.positions().iter().map(Position::key);
    let request = SearchRequest::new(Limits::depth(4)).with_history(earlier);
    let report = AlphaBeta::new(Material::new()).search(played.position(), request);
    assert_eq!(
        (report.best_move().unwrap().to_string().as_str(), report.score()),
        ("g1f3", Score::ZERO)
    );
}

#[test]
fn each_gamble_saves_nodes_and_still_wins_the_queen() {
    let start = position("r1b1kbnr/pppp1ppp/2n5/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq -");
    let new = || AlphaBeta::new(tabiya::eval::Shannon::new()).with_ordering(CapturesFirst);
    let exact = new().search(&start, Limits::depth(7)).nodes();
    for mut player in [new().with_reductions(), new().with_null_move(), new().with_probcut(100)] {
        let report = player.search(&start, Limits::depth(7));
        assert!(report.nodes() < exact && report.best_move().unwrap().to_string() == "f3h4");
    }
}

#[test]
fn the_engine_finds_a_mate_behind_sacrifices_with_the_solver() {
    // Edward Lasker against Thomas, London 1912.
    let game =
        Game::from_position(position("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -"));
    let request = || Request::new(Limits::nodes(400_000)).with_mate_in(8);
    let report = tabiya::Engine::new().search(&game, request());
    assert!(matches!(report.score().mate_in_moves(), Some(7 | 8)));
    assert!(play_line(game.position(), report.pv()).is_checkmate());

    let mut stepped = tabiya::Engine::new().start(&game, request());
    while !stepped.is_finished() {
        stepped.step(77);
    }
    assert_eq!(stepped.report(), &report);
}

/// The player to move at the start can only choose which of the other two wins.
#[derive(Clone)]
struct Kingmaker(u8);

impl GameState for Kingmaker {
    type Move = u8;
    type Player = u8;

    fn player(&self) -> u8 {
        self.0.min(1)
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend([1, 2]);
    }
    fn play(&mut self, winner: u8) {
        self.0 = winner;
    }
    fn outcome(&self) -> Option<Verdict<u8>> {
        (self.0 > 0).then_some(Verdict::Win(self.0))
    }
}

#[test]
fn a_third_players_win_is_not_taken_for_our_own() {
    let (no_opinion, limits) = (|_: &Kingmaker| Score::ZERO, || Limits::depth(2));
    assert_eq!(
        Searcher::new(no_opinion).search(&Kingmaker(0), limits()).score(),
        Score::loss_in(1)
    );
    assert_eq!(
        AlphaBeta::new(no_opinion).search(&Kingmaker(0), limits()).score(),
        Score::loss_in(1)
    );
}
