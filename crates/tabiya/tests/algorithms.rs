//! The classic algorithms.

#[path = "fixtures/exactness.rs"]
mod exactness;
mod fixtures;

use exactness::assert_all_equal_minimax;
use fixtures::{any_game, position, seeded};
use proptest::prelude::*;
use tabiya::{
    Limits, Position, Score, Signal,
    eval::Material,
    search::{
        Algorithm, CapturesFirst, Evaluator, GameFaultKind, GameState, Match, Observer, Recording,
        Searcher, Technique, TextbookTree, Verdict, check_game,
    },
};

/// A random game on few states, so that it has transpositions, cycles, extra turns and early ends.
#[derive(Clone, Debug)]
struct Maze {
    seed: u64,
    at: u64,
}

impl Maze {
    fn roll(&self, salt: u64, sides: u64) -> u64 {
        let mixed = (self.seed ^ self.at << 8 ^ salt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) % sides
    }

    fn value(&self) -> Score {
        Score::centipawns(self.roll(20, 21) as i32 * 7 - 70)
    }
}

impl GameState for Maze {
    type Move = u64;
    type Player = u64;

    fn player(&self) -> u64 {
        self.at % 2
    }

    fn moves(&self, moves: &mut Vec<u64>) {
        moves.extend(0..=self.roll(21, 4));
    }

    fn play(&mut self, mv: u64) {
        self.at = self.roll(mv, 60);
    }

    fn outcome(&self) -> Option<Verdict<u64>> {
        [Verdict::Win(0), Verdict::Win(1), Verdict::Draw, Verdict::Lead(0, 33)]
            .get(self.roll(22, 30) as usize)
            .copied()
    }

    fn key(&self) -> Option<u64> {
        Some(self.at)
    }

    fn is_noisy(&self, mv: u64) -> bool {
        mv == 2
    }
}

fn any_tree() -> impl Strategy<Value = TextbookTree> {
    let leaf = (-40..40).prop_map(|value: i32| value.to_string());
    let list = |inner| {
        prop::collection::vec(inner, 1..5)
            .prop_map(|items: Vec<String>| format!("[{}]", items.join(", ")))
    };
    leaf.prop_recursive(5, 200, 4, list).prop_map(|text| text.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn exact_algorithms_equal_minimax_on_random_trees(tree in any_tree()) {
        assert_all_equal_minimax(&tree, TextbookTree::value, 5);
    }

    #[test]
    fn exact_algorithms_equal_minimax_with_transpositions_and_extra_turns(seed: u64, depth in 1..7_u32) {
        assert_all_equal_minimax(&Maze { seed, at: 0 }, Maze::value, depth);
    }

    #[test]
    fn every_algorithm_keeps_its_node_limit_and_gives_a_legal_line(seed: u64, nodes in 0..2_000_u64) {
        for &algorithm in Algorithm::ALL {
            let mut maze = Maze { seed, at: 0 };
            let report = Searcher::new(Maze::value).with_algorithm(algorithm).with_max_states(100).search(&maze, Limits::nodes(nodes));
            prop_assert!(report.nodes() <= nodes + 1);
            prop_assert_eq!(report.best_move().is_some(), maze.outcome().is_none());
            for &mv in report.pv() {
                prop_assert!(maze.outcome().is_none() && mv <= maze.roll(21, 4), "{}", algorithm);
                maze.play(mv);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn exact_algorithms_equal_minimax_on_chess(game in any_game()) {
        assert_all_equal_minimax(game.position(), Material::new(), 3);
    }
}

#[test]
fn alpha_beta_never_looks_at_the_nine() {
    struct Leaves(Vec<Score>, Vec<usize>);
    impl Observer<usize> for Leaves {
        fn leave(&mut self, score: Score) {
            self.0.push(score);
        }
        fn skip(&mut self, branch: usize) {
            self.1.push(branch);
        }
    }
    let (tree, mut seen) = ("[[2, 8], [1, 9]]".parse().unwrap(), Leaves(Vec::new(), Vec::new()));
    let mut searcher = Searcher::plain(Algorithm::AlphaBetaFailSoft, TextbookTree::value);
    assert_eq!(
        searcher.search_observed(&tree, Limits::depth(2), &mut seen).score(),
        Score::centipawns(2)
    );
    assert_eq!((seen.0, seen.1), ([2, 8, -2, 1, -1, 2].map(Score::centipawns).to_vec(), vec![1]));
}

/// A uniform tree in which each branch is worse for its mover than the one before, or better.
fn ordered_tree(width: i32, depth: u32, base: i32, direction: i32) -> String {
    if depth == 0 {
        return base.to_string();
    }
    let branch = |index| {
        ordered_tree(width, depth - 1, base + direction * index * width.pow(depth - 1), -direction)
    };
    format!("[{}]", (0..width).map(branch).collect::<Vec<_>>().join(" "))
}

#[test]
fn alpha_beta_meets_the_bounds_of_knuth_and_moore() {
    for (width, depth) in [(2, 1), (2, 8), (3, 5), (4, 4), (5, 5), (7, 4)] {
        for algorithm in [Algorithm::AlphaBetaFailHard, Algorithm::AlphaBetaFailSoft] {
            let leaves = |direction| {
                let tree = ordered_tree(width, depth, 0, direction).parse().unwrap();
                Searcher::plain(algorithm, TextbookTree::value)
                    .search(&tree, Limits::depth(depth))
                    .leaves() as i32
            };
            assert_eq!(leaves(-1), width.pow(depth.div_ceil(2)) + width.pow(depth / 2) - 1);
            assert_eq!(leaves(1), width.pow(depth));
        }
    }
}

#[test]
fn every_algorithm_takes_a_mate_in_one() {
    let position = position("6k1/8/6K1/8/8/8/8/R7 w - - 0 1");
    for &algorithm in Algorithm::ALL {
        let report = Searcher::new(Material::new())
            .with_algorithm(algorithm)
            .search(&position, Limits::depth(3));
        assert_eq!(
            (report.best_move(), report.score()),
            (position.parse_san("Ra8").ok(), Score::win_in(1)),
            "{algorithm}"
        );
    }
}

#[test]
fn quiescence_sees_the_recapture_past_the_horizon() {
    let position = position("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1");
    let searcher =
        Searcher::plain(Algorithm::AlphaBetaFailSoft, Material::new()).with_ordering(CapturesFirst);
    let score = |mut searcher: Searcher<Position, _, _>| {
        searcher.search(&position, Limits::depth(1)).score()
    };
    assert_eq!(
        [score(searcher.clone()), score(searcher.with(Technique::Quiescence))],
        [800, 700].map(Score::centipawns)
    );
}

#[test]
fn a_raised_signal_stops_every_algorithm() {
    let stop = Signal::new();
    stop.raise();
    for &algorithm in Algorithm::ALL {
        let mut searcher = Searcher::plain(algorithm, Material::new());
        let report = searcher.search(&Position::new(), Limits::infinite().with_stop(stop.clone()));
        assert!(report.best_move().is_some() && report.nodes() < 1_000, "{algorithm}");
    }
}

#[test]
fn a_bad_tree_is_refused_with_its_place() {
    for (text, column) in [
        ("", 1),
        ("[]", 2),
        ("[1, [2]", 8),
        ("[1] 2", 5),
        ("[1, x]", 5),
        ("[99999]", 2),
        (&"[".repeat(999), 257),
    ] {
        assert_eq!(text.parse::<TextbookTree>().unwrap_err().column(), column, "{text}");
    }
}

#[test]
fn a_recording_draws_the_cut_and_keeps_labels_as_text() {
    let mut recording = Recording::new();
    let tree = "[[2, 8], [1, 9]]".parse().unwrap();
    Searcher::plain(Algorithm::AlphaBetaFailHard, TextbookTree::value).search_observed(
        &tree,
        Limits::depth(2),
        &mut recording,
    );
    assert_eq!(
        (recording.to_dot().matches("dashed").count(), recording.to_svg().matches("<rect").count()),
        (1, 6)
    );

    struct Hostile<'a>(&'a mut Recording);
    impl Observer<usize> for Hostile<'_> {
        fn begin(&mut self, root: tabiya::search::Arrival) {
            Observer::<&str>::begin(self.0, root);
            self.0.skip("<b>\"];");
        }
    }
    Searcher::new(TextbookTree::value).search_observed(
        &tree,
        Limits::depth(1),
        &mut Hostile(&mut recording),
    );
    assert!(
        recording.to_svg().contains("&lt;b&gt;")
            && recording.to_dot().contains(r#"label="\"<b>\\\"];\"","#)
    );

    Searcher::plain(Algorithm::Minimax, Material::new()).search_observed(
        &Position::new(),
        Limits::depth(4),
        &mut recording,
    );
    assert_eq!(recording.left_out(), 1 + 20 + 400 + 8_902 + 197_281 - 10_000);
}

#[test]
fn the_checker_passes_sound_games_and_names_the_faults_of_others() {
    assert_eq!(check_game(&Maze { seed: 3, at: 0 }, Maze::value), Ok(()));
    let leaves: TextbookTree = "[1, 2]".parse().unwrap();
    assert_eq!(
        check_game(&leaves, TextbookTree::value).unwrap_err().kind(),
        GameFaultKind::NoMoves
    );
    let counts_moves = |position: &Position| Score::centipawns(position.fullmove_number() as i32);
    let fault = check_game(&position("k7/8/8/8/8/8/8/KR6 w - -"), counts_moves).unwrap_err();
    assert!(matches!(fault.kind(), GameFaultKind::Key | GameFaultKind::Search), "{fault}");
}

#[test]
fn a_match_changes_sides_and_a_missing_move_loses() {
    let mut searcher = Searcher::new(Material::new());
    let mut search = |position: &Position| searcher.search(position, Limits::depth(1)).best_move();
    let won = Match::new(position("6k1/8/6K1/8/8/8/8/R7 w - -")).with_random_plies(0).with_games(4);
    assert_eq!(
        won.play(&mut search, |position| position.parse_san("Ra8").ok()).to_string(),
        "+2 =0 -2, 50% ± 49"
    );
    assert_eq!(Match::new(Position::new()).play(&mut search, |_| None).wins(), 20);
}

#[test]
fn a_plain_search_with_no_depth_deepens_until_its_limit() {
    let mut searcher = Searcher::plain(Algorithm::AlphaBetaFailSoft, tabiya::eval::Material::new());
    assert!(searcher.search(&tabiya::Position::new(), Limits::nodes(5_000)).depth() >= 2);
}

/// The players take coins from either end of a row, and keep them.
#[derive(Clone)]
struct Coins {
    row: &'static [i32],
    is_first: bool,
    lead: i32,
}

impl GameState for Coins {
    type Move = usize;
    type Player = bool;

    fn player(&self) -> bool {
        self.is_first
    }

    fn moves(&self, moves: &mut Vec<usize>) {
        moves.extend([0, self.row.len() - 1].iter().take(self.row.len()));
    }

    fn play(&mut self, end: usize) {
        self.lead += if self.is_first { self.row[end] } else { -self.row[end] };
        self.row = if end == 0 { &self.row[1..] } else { &self.row[..end] };
        self.is_first = !self.is_first;
    }

    fn outcome(&self) -> Option<Verdict<bool>> {
        self.row.is_empty().then_some(Verdict::Lead(true, self.lead))
    }
}

#[test]
fn a_game_for_points_is_played_for_the_best_margin() {
    // Taking the 7 makes 22 to 11, and taking the 8 only 15 to 18.
    for lead in [-50, 0, 50] {
        let start = Coins { row: &[8, 15, 3, 7], is_first: true, lead };
        for &algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.is_exact()) {
            let mut searcher = Searcher::new(|_: &Coins| Score::ZERO).with_algorithm(algorithm);
            let report = searcher.search(&start, Limits::infinite());
            assert_eq!(
                (report.best_move(), report.score()),
                (Some(3), Score::centipawns(lead + 11))
            );
        }
    }
    let mut searcher = Searcher::plain(Algorithm::MonteCarloTree, |_: &Coins| Score::ZERO);
    let start = Coins { row: &[8, 15, 3, 7], is_first: true, lead: 0 };
    assert_eq!(searcher.search(&start, Limits::nodes(2_000)).best_move(), Some(3));
}

#[test]
fn a_depth_that_the_nodes_cannot_reach_still_gives_a_searched_move() {
    let mut searcher = Searcher::plain(Algorithm::AlphaBetaFailSoft, Material::default());
    assert!(searcher.search(&Position::new(), Limits::depth(20).with_nodes(5_000)).depth() >= 2);
}

#[test]
fn a_way_to_cancel_does_not_make_monte_carlo_endless() {
    let start = Coins { row: &[8, 15, 3, 7], is_first: true, lead: 0 };
    let mut searcher = Searcher::plain(Algorithm::FlatMonteCarlo, |_: &Coins| Score::ZERO);
    assert_eq!(searcher.search(&start, Limits::depth(6).with_stop(Signal::new())).nodes(), 200_000);
}

#[test]
fn move_chains_claim_no_win_that_is_not_one() {
    for seed in 0..300 {
        let maze = Maze { seed: seed << 20, at: 0 };
        let score = |algorithm| {
            Searcher::new(Maze::value)
                .with_algorithm(algorithm)
                .without(Technique::Quiescence)
                .search(&maze, Limits::depth(7))
                .score()
        };
        let claimed = score(Algorithm::MoveChains);
        assert!(!claimed.is_decisive() || claimed == score(Algorithm::PrincipalVariation));
    }
}

#[test]
fn an_evaluator_may_be_a_bare_closure_a_function_pointer_or_a_box() {
    let mate_in_one: Position = "6k1/8/6K1/8/8/8/8/R7 w - -".parse().unwrap();
    let report = Searcher::new(|_| Score::ZERO).search(&mate_in_one, Limits::depth(2));
    assert_eq!(report.score(), Score::win_in(1));

    let tree: TextbookTree = "[[2, 8], [1, 9]]".parse().unwrap();
    let mut by_pointer: Searcher<_, fn(&TextbookTree) -> Score> =
        Searcher::new(TextbookTree::value);
    let boxed: Box<dyn Evaluator<TextbookTree>> = Box::new(TextbookTree::value);
    let mut observer: Box<dyn Observer<usize>> = Box::new(Recording::new());
    let report = Searcher::new(boxed).search_observed(&tree, Limits::depth(2), &mut observer);
    assert_eq!(report.score(), Score::centipawns(2));
    assert_eq!(by_pointer.search(&tree, Limits::depth(2)), report);
}
