//! One thread's state: the line that it is on, and what it has learnt.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use arrayvec::ArrayVec;
use tabiya_internal::{Meter, cpu};
use tabiya_movegen::{Bitboard, Move, Position};
use tabiya_search::Evaluator;

use super::{
    Depth, Handicap, Task, Value, Window,
    correction::{Corrections, Slots},
    history::{Histories, Landing, QuietPlace, boxed_array},
    move_lists::MoveLists,
    root_move::RootMove,
    value::{MAX_EVAL, MAX_PLY, from_table, to_table},
};
use crate::{
    endgames::Endgames,
    evaluators::AnyEvaluator,
    table::{Entry, Table},
};

/// What the search keeps for each ply of the present line.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub(super) is_check: bool,
    pub(super) occupied: Bitboard,
    /// Where the corrections for the position are.
    pub(super) slots: Slots,
    /// The evaluator's own score, once it has been asked for.
    raw_eval: Option<Value>,
    /// The corrected evaluation; `None` in check.
    pub(super) eval: Option<Value>,
    /// Whether the side to move is in check, or known to be threatened with mate.
    pub(super) is_forced: bool,
    /// The move being searched from here.
    pub(super) played: Landing,
    /// Whether that move is quiet.
    pub(super) played_quiet: bool,
    /// Its place in the order, from 1.
    pub(super) played_number: u32,
    /// Its place in the quiet history.
    pub(super) played_place: QuietPlace,
    /// The plies by which it is being reduced.
    pub(super) reduction: Depth,
    /// The last quiet move that cut off at this ply.
    pub(super) killer: Option<Move>,
    /// Cut-offs at this ply since its grandparent was entered.
    pub(super) cutoffs: u32,
    /// Plies since the last null move, across which nothing repeats.
    pub(super) since_null: usize,
    pub(super) pv: ArrayVec<Move, MAX_PLY>,
    pub(super) lists: MoveLists,
}

pub(crate) struct Worker {
    pub(super) table: Arc<Table>,
    pub(super) evaluator: AnyEvaluator,
    pub(super) histories: Histories,
    pub(super) corrections: Corrections,

    endgames: Option<Arc<Endgames>>,
    pub(super) handicap: Option<Handicap>,
    /// Mixed into every key, so that a handicapped search shares no entry with any other.
    pub(super) salt: u64,

    pub(super) root: Position,
    pub(super) root_moves: Vec<RootMove>,
    pub(super) root_eval: Value,
    pub(super) root_depth: Depth,
    pub(super) line_count: usize,
    /// Whether no legal move is left out, so that the result holds for the position.
    pub(super) searches_all_moves: bool,

    pub(super) ply: usize,
    pub(super) frames: Box<[Frame; MAX_PLY + 2]>,
    /// The keys of the game and of the present line.
    pub(super) keys: Vec<u64>,
    pub(super) deepest_ply: usize,
    /// No null move is tried before this ply, while one is being verified.
    pub(super) null_move_from: usize,
    /// The node count at which the present quiescence search must wind up.
    pub(super) quiescence_end: u64,

    pub(super) meter: Arc<Meter>,
    pub(super) nodes: u64,
    pub(super) pause_at: u64,
    pub(super) node_limit: u64,
    pub(super) depth_limit: Depth,
    /// Once set, every value that the search returns is meaningless.
    pub(super) is_stopped: bool,
}

impl Worker {
    pub(crate) fn new(table: Arc<Table>, evaluator: AnyEvaluator) -> Box<Worker> {
        Box::new(Worker {
            table,
            evaluator,
            histories: Histories::new(),
            corrections: Corrections::new(),
            endgames: None,
            handicap: None,
            salt: 0,
            root: Position::new(),
            root_moves: Vec::new(),
            root_eval: 0,
            root_depth: 0,
            line_count: 0,
            searches_all_moves: false,
            ply: 0,
            frames: boxed_array(Frame::default()),
            keys: Vec::new(),
            deepest_ply: 0,
            null_move_from: 0,
            quiescence_end: 0,
            meter: Arc::default(),
            nodes: 0,
            pause_at: 0,
            node_limit: 0,
            depth_limit: 0,
            is_stopped: false,
        })
    }

    pub(crate) fn forget(&mut self) {
        self.histories.clear();
        self.corrections.clear();
    }

    pub(crate) fn begin(&mut self, task: &Task) {
        (self.handicap, self.salt) =
            (task.handicap, task.handicap.map_or(0, |handicap| handicap.seed));
        self.root = task.position.clone();
        self.root_moves.clone_from(&task.moves);
        self.endgames = task.endgames.clone().filter(|_| task.probes_in_tree);
        self.line_count = task.lines;
        self.searches_all_moves = self.rivals(0).len() == task.position.count_legal_moves();
        self.keys.clone_from(&task.keys);
        for frame in self.frames.iter_mut() {
            (frame.killer, frame.cutoffs, frame.reduction) = (None, 0, 0);
        }
        self.frames[0].is_check = self.root.is_check();
        self.frames[0].slots = Slots::of(&self.root, [Landing::NONE; 2]);
        self.frames[0].since_null = self.keys.len() - 1;
        self.evaluator.reset(&self.root);
        self.root_eval = self.evaluate(&task.position);
        self.frames[0].raw_eval = Some(self.root_eval);
        self.histories.fade();
        self.meter = Arc::default();
        (self.nodes, self.pause_at, self.null_move_from, self.is_stopped) = (0, 0, 0, false);
        (self.node_limit, self.depth_limit) = (task.node_limit, task.depth_limit);
    }

    /// Whether [`pause`](Self::pause) is due. A pause changes nothing in the search, so where the
    /// slices end cannot change its result.
    #[inline(always)]
    pub(super) fn must_pause(&self) -> bool {
        self.nodes >= self.pause_at
    }

    /// Waits for the next slice, or notes that the search has been stopped.
    pub(super) async fn pause(&mut self) {
        match self.meter.wait(self.nodes, self.node_limit).await {
            Some(pause_at) => self.pause_at = pause_at,
            None => self.is_stopped = true,
        }
    }

    pub(crate) fn hash_permille(&self) -> u32 {
        self.table.permille()
    }

    #[inline(always)]
    pub(super) fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.ply]
    }

    /// The frame `plies` before the present one, unless that is before the root.
    #[inline(always)]
    pub(super) fn earlier(&self, plies: usize) -> Option<&Frame> {
        self.frames.get(self.ply.wrapping_sub(plies))
    }

    /// The move made `plies` ago.
    #[inline(always)]
    pub(super) fn played(&self, plies: usize) -> Landing {
        self.earlier(plies).map_or(Landing::NONE, |frame| frame.played)
    }

    /// Asks memory for the table's entry after a move that may soon be searched.
    #[inline(always)]
    pub(super) fn prefetch_after(&self, position: &Position, mv: Option<Move>) {
        if let Some(mv) = mv {
            self.table.prefetch(position.likely_key_after(mv) ^ self.salt);
        }
    }

    /// Goes one ply down the tree, and returns the position there.
    #[inline(always)]
    pub(super) fn descend(&mut self, position: &Position, mv: Move) -> Position {
        cpu::dispatch(
            #[inline(always)]
            || {
                let next = position.after_unchecked(mv);
                let frame = self.frame();
                frame.played = Landing::of(position, mv);
                frame.played_quiet = !position.is_noisy(mv);
                let since_null = frame.since_null + 1;
                self.enter_frame(position, Some(mv), &next, since_null);
                next
            },
        )
    }

    /// Goes one ply down by passing.
    pub(super) fn descend_by_passing(&mut self, position: &Position) -> Option<Position> {
        let next = position.after_null_move()?;
        self.table.prefetch(next.key() ^ self.salt);
        let frame = self.frame();
        (frame.played, frame.played_quiet) = (Landing::NONE, false);
        self.enter_frame(position, None, &next, 0);
        Some(next)
    }

    #[inline(always)]
    fn enter_frame(&mut self, from: &Position, mv: Option<Move>, to: &Position, since_null: usize) {
        self.evaluator.push(from, mv, to);
        self.keys.push(to.key());
        self.nodes += 1;
        self.ply += 1;
        self.deepest_ply = self.deepest_ply.max(self.ply);
        let slots = Slots::of(to, [self.played(1), self.played(2)]);
        self.corrections.prefetch(slots);
        let frame = self.frame();
        (frame.slots, frame.raw_eval) = (slots, None);
        (frame.since_null, frame.reduction, frame.is_check) = (since_null, 0, to.is_check());
        frame.occupied = to.board().occupied();
        frame.pv.clear();
    }

    /// Goes back up one ply.
    #[inline(always)]
    pub(super) fn ascend(&mut self) {
        self.ply -= 1;
        self.keys.pop();
        self.evaluator.pop();
    }

    /// Makes the line here `mv`, followed by the line that its search found.
    pub(super) fn extend_pv(&mut self, mv: Move) {
        if let [here, below, ..] = &mut self.frames[self.ply..] {
            here.pv.clear();
            here.pv.push(mv);
            here.pv.extend(below.pv.iter().copied().take(MAX_PLY - 1));
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position) -> Value {
        let error = self.handicap.map_or(0, |handicap| handicap.misjudgement(position));
        (self.evaluator.evaluate(position).to_raw() + error).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// The evaluator's score here. It is worked out at most once, and not at all if the table has it.
    #[inline(always)]
    pub(super) fn raw_eval(&mut self, position: &Position, entry: Option<Entry>) -> Value {
        let known = entry.map(|entry| entry.eval).or(self.frame().raw_eval);
        let eval = known.unwrap_or_else(|| self.evaluate(position));
        *self.frame().raw_eval.insert(eval)
    }

    /// Whether a weaker level fails to think of `mv` here.
    #[inline(always)]
    pub(super) fn overlooks(&self, position: &Position, mv: Move) -> bool {
        self.handicap
            .is_some_and(|it| it.overlooks(position, mv, self.ply, self.played(1).square()))
    }

    /// The evaluator's score, faded as the fifty-move draw nears, and corrected by experience.
    #[inline(always)]
    pub(super) fn refine(&self, position: &Position, eval: Value) -> Value {
        let faded = eval * (220 - position.halfmove_clock().min(100) as Value) / 220;
        let correction = self.corrections.get(self.frames[self.ply].slots, position.turn());
        (faded + correction).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// The scores that endgame tables leave possible. They are exact only just after a capture or a
    /// pawn move, and every position that they have is first reached by one.
    #[inline(always)]
    pub(super) fn probe_endgames(&self, position: &Position) -> Window {
        let endgames = self.endgames.as_ref().filter(|_| position.halfmove_clock() == 0);
        endgames.and_then(|endgames| endgames.probe(position, self.ply)).unwrap_or(Window::FULL)
    }

    /// Stores an entry whose value is counted from the root.
    #[inline(always)]
    pub(super) fn store(&self, position: &Position, entry: Entry) {
        let value = to_table(entry.value, self.ply);
        self.table.store(position.key() ^ self.salt, Entry { value, ..entry });
    }

    /// The table's entry, with its value counted from the root.
    #[inline(always)]
    pub(super) fn probe(&self, position: &Position) -> Option<Entry> {
        let entry = self.table.probe(position.key() ^ self.salt)?;
        Some(Entry { value: from_table(entry.value, self.ply), ..entry })
    }
}
