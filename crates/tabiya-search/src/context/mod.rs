//! What every algorithm needs around it, so that each can read as it does in a textbook: counting
//! and limits here, the steps of a node in [`node`], and the report in [`answer`].

mod answer;
mod node;

use alloc::vec::Vec;

use tabiya_internal::{Pace, Random, Stopwatch};

pub(crate) use crate::window::Window;
use crate::{
    Algorithm, Evaluator, GameState, Limits, MoveOrdering, Observer, Score, SearchReport,
    Technique, TranspositionTable,
    heuristics::{Chains, History, Killers},
    technique::Settings,
};

const MAX_DEPTH: u32 = 256;
/// The most nodes between two looks at the clock and the stop signal.
const CHECK_EVERY: u64 = 256;

/// The four types that a search is compiled for.
pub(crate) trait Parts {
    type Game: GameState;
    type Evaluator: Evaluator<Self::Game>;
    type Ordering: MoveOrdering<Self::Game>;
    type Observer: Observer<Move<Self>>;
}

impl<G: GameState, E: Evaluator<G>, O: MoveOrdering<G>, W: Observer<G::Move>> Parts
    for (G, E, O, W)
{
    type Game = G;
    type Evaluator = E;
    type Ordering = O;
    type Observer = W;
}

type Move<P> = <<P as Parts>::Game as GameState>::Move;

pub(crate) struct Tools<'a, P: Parts> {
    pub(crate) evaluator: &'a mut P::Evaluator,
    pub(crate) ordering: &'a mut P::Ordering,
    pub(crate) observer: &'a mut P::Observer,
}

/// A limit was reached. `?` carries it up to the root.
pub(crate) struct Stopped;

/// What is kept for each ply of the present line.
struct Frame<Move> {
    moves: Vec<Move>,
    next: usize,
    /// The best line found from here.
    line: Vec<Move>,
    killers: Killers<Move>,
    table_move: Option<Move>,
    guesses_before: u64,
}

pub(crate) struct Context<'a, P: Parts> {
    tools: Tools<'a, P>,
    settings: Settings,
    limits: Limits,
    stopwatch: Stopwatch,
    pace: Pace,
    next_look: u64,
    node_limit: u64,
    report: SearchReport<Move<P>>,

    frames: Vec<Frame<Move<P>>>,
    ply: usize,
    table: Option<TranspositionTable<Move<P>>>,
    history: History,
    /// Room for sorting moves.
    priorities: Vec<i64>,
    /// The line of the last pass that found a move above alpha.
    proven_line: Vec<Move<P>>,

    pub(crate) root_player: <P::Game as GameState>::Player,
    pub(crate) chains: Chains<Move<P>>,
    pub(crate) random: Random,
    pub(crate) memory: usize,
    /// How often the depth ran out before the game did.
    pub(crate) guesses: u64,
}

impl<'a, P: Parts> Context<'a, P> {
    pub(crate) fn new(
        tools: Tools<'a, P>,
        settings: Settings,
        root: &P::Game,
        limits: Limits,
        seed: u64,
    ) -> Self {
        let is_random =
            matches!(settings.algorithm, Algorithm::FlatMonteCarlo | Algorithm::MonteCarloTree);
        let is_depth_first = !is_random && settings.algorithm != Algorithm::BestFirst;
        let has_table =
            is_depth_first && settings.uses(Technique::TranspositionTable) && root.key().is_some();
        let node_limit = if is_random { limits.sampling_nodes() } else { limits.max_nodes() };
        let node_limit = node_limit.unwrap_or(u64::MAX);
        tools.evaluator.reset(root);
        let mut context = Context {
            tools,
            settings,
            stopwatch: limits.start_stopwatch(),
            pace: Pace::new(CHECK_EVERY),
            next_look: 1,
            node_limit,
            limits,
            report: SearchReport::new(Vec::new(), Score::ZERO),
            frames: Vec::new(),
            ply: 0,
            table: has_table.then(|| TranspositionTable::new(settings.memory)),
            history: History::new(settings.uses(Technique::History)),
            priorities: Vec::new(),
            proven_line: Vec::new(),
            root_player: root.player(),
            chains: Chains::new(settings.algorithm == Algorithm::MoveChains),
            random: Random::new(seed),
            memory: settings.memory,
            guesses: 0,
        };
        context.add_frame();
        context.add_frame();
        context.answer_without_search(root);
        context
    }

    #[inline(always)]
    pub(crate) fn uses(&self, technique: Technique) -> bool {
        self.settings.uses(technique)
    }

    pub(crate) fn max_depth(&self) -> u32 {
        self.limits.max_depth().map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH))
    }

    #[inline(always)]
    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    #[inline(always)]
    pub(crate) fn is_root_player(&self, state: &P::Game) -> bool {
        state.player() == self.root_player
    }

    #[inline(always)]
    pub(crate) fn count_node(&mut self) -> Result<(), Stopped> {
        let nodes = self.report.nodes;
        if nodes >= self.node_limit || nodes >= self.next_look && self.is_interrupted() {
            return Err(Stopped);
        }
        self.report.nodes += 1;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn count_leaf(&mut self) {
        self.report.leaves += 1;
    }

    #[cold]
    fn is_interrupted(&mut self) -> bool {
        let elapsed = self.limits.max_time().and_then(|_| self.stopwatch.elapsed());
        self.next_look = self.report.nodes + self.pace.next(elapsed);
        let is_late =
            |time| elapsed.unwrap_or_else(|| self.stopwatch.spent(self.report.nodes)) >= time;
        self.limits.is_stopped() || self.limits.max_time().is_some_and(is_late)
    }

    #[cold]
    fn add_frame(&mut self) {
        let (moves, line) = (Vec::new(), Vec::new());
        self.frames.push(Frame {
            moves,
            next: 0,
            line,
            killers: Killers::NONE,
            table_move: None,
            guesses_before: 0,
        });
    }
}
