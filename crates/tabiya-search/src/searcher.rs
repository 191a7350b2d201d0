//! The one way of calling every algorithm.

use core::{fmt, marker::PhantomData};

use tabiya_internal::Random;

use crate::{
    Algorithm, GameState, Limits, MoveOrdering, NoisyFirst, Observer, SearchReport, Technique,
    context::{Context, Tools},
    evaluator::{AsEvaluator, Borrowing},
    technique::Settings,
};

/// Finds moves in any game, with an algorithm, techniques and an evaluator of your choice.
///
/// Each search starts afresh, so its result depends only on the state and the limits, and for Monte
/// Carlo on the seed and the number of searches before it.
///
/// ```
/// use tabiya_search::{Algorithm, Limits, Score, Searcher, TextbookTree};
///
/// let tree: TextbookTree = "[[2, 8], [1, 9]]".parse()?;
/// let mut searcher = Searcher::plain(Algorithm::AlphaBetaFailSoft, TextbookTree::value);
/// let report = searcher.search(&tree, Limits::depth(2));
/// assert_eq!((report.score(), report.leaves()), (Score::centipawns(2), 3));
/// # Ok::<(), tabiya_search::TextbookTreeError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Searcher<G, E, O = NoisyFirst, Kind = Borrowing> {
    evaluator: E,
    ordering: O,
    settings: Settings,
    random: Random,
    game: PhantomData<fn(&G, Kind)>,
}

impl<G: GameState, E: AsEvaluator<G, Kind>, Kind> Searcher<G, E, NoisyFirst, Kind> {
    /// A good player: principal variation search with iterative deepening, a table, instant wins,
    /// killers, history and quiescence.
    ///
    /// It takes any [`Evaluator`](crate::Evaluator). A closure that looks at its argument must name the type,
    /// as in `|state: &MyGame| ...`.
    pub fn new(evaluator: E) -> Self {
        use Technique::{
            History, InstantWins, IterativeDeepening, Killers, Quiescence, TranspositionTable,
        };
        Searcher::plain(Algorithm::PrincipalVariation, evaluator)
            .with(IterativeDeepening)
            .with(TranspositionTable)
            .with(InstantWins)
            .with(Killers)
            .with(History)
            .with(Quiescence)
    }

    /// An algorithm as the textbook has it, with no technique added.
    pub fn plain(algorithm: Algorithm, evaluator: E) -> Self {
        let settings = Settings { algorithm, techniques: 0, memory: 1 << 18 };
        Searcher {
            evaluator,
            ordering: NoisyFirst,
            settings,
            random: Random::new(0),
            game: PhantomData,
        }
    }
}

impl<G: GameState, E: AsEvaluator<G, Kind>, O: MoveOrdering<G>, Kind> Searcher<G, E, O, Kind> {
    /// Uses another algorithm.
    pub fn with_algorithm(mut self, algorithm: Algorithm) -> Self {
        self.settings.algorithm = algorithm;
        self
    }

    /// Switches a technique on.
    pub fn with(mut self, technique: Technique) -> Self {
        self.settings.techniques |= 1 << technique as u32;
        self
    }

    /// Switches a technique off.
    pub fn without(mut self, technique: Technique) -> Self {
        self.settings.techniques &= !(1 << technique as u32);
        self
    }

    /// Orders moves in another way.
    pub fn with_ordering<New: MoveOrdering<G>>(self, ordering: New) -> Searcher<G, E, New, Kind> {
        let Searcher { evaluator, settings, random, game, .. } = self;
        Searcher { evaluator, ordering, settings, random, game }
    }

    /// Seeds the random games of the Monte Carlo methods.
    pub fn with_seed(self, seed: u64) -> Self {
        Searcher { random: Random::new(seed), ..self }
    }

    /// How many states the table, or the tree of a best-first or Monte Carlo search, may hold. Each
    /// takes 16 to 48 bytes. The default is 262,144, and the most is 2³⁰. A best-first search ends when
    /// its tree is full.
    pub fn with_max_states(mut self, states: usize) -> Self {
        self.settings.memory = states.clamp(2, 1 << 30);
        self
    }

    /// The evaluator.
    pub fn evaluator(&self) -> &E {
        &self.evaluator
    }

    /// The evaluator, for changing.
    pub fn evaluator_mut(&mut self) -> &mut E {
        &mut self.evaluator
    }

    /// Searches `state` until a limit is reached or nothing is left to find.
    ///
    /// No line is followed beyond 256 plies. The Monte Carlo methods ignore a limit of depth, and
    /// never run out of things to find: with no limit of nodes or time they visit 200,000 states, or,
    /// given a stop signal and nothing else, go on until it is raised.
    pub fn search(&mut self, state: &G, limits: Limits) -> SearchReport<G::Move> {
        self.search_observed(state, limits, &mut ())
    }

    /// As [`search`](Self::search), telling `observer` of each step.
    pub fn search_observed(
        &mut self,
        state: &G,
        limits: Limits,
        observer: &mut impl Observer<G::Move>,
    ) -> SearchReport<G::Move> {
        let mut settings = self.settings;
        if !limits.is_depth_alone() {
            settings.techniques |= 1 << Technique::IterativeDeepening as u32;
        }
        let tools = Tools::<(G, _, O, _)> {
            evaluator: &mut self.evaluator.as_evaluator(),
            ordering: &mut self.ordering,
            observer,
        };
        let mut context = Context::new(tools, settings, state, limits, self.random.bits());
        if context.has_choice() {
            self.settings.algorithm.run(&mut context, state);
        }
        context.finish()
    }
}

impl<G, E, O, Kind> fmt::Debug for Searcher<G, E, O, Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let techniques = Technique::ALL.iter().filter(|&&technique| self.settings.uses(technique));
        write!(f, "Searcher({:?}, ", self.settings.algorithm)?;
        f.debug_list().entries(techniques).finish()?;
        f.write_str(")")
    }
}
