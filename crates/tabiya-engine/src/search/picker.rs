//! Hands out moves, most promising first, and generates each stage only when it is reached.

use tabiya_internal::cpu;
use tabiya_movegen::{Bitboard, Move, PieceKind, Position, attacks};

use super::{
    Value, Worker,
    history::{Context, Landing},
    margins,
};

/// What taking each kind of piece gains.
pub(super) const GAINS: [Value; PieceKind::COUNT] = [110, 340, 350, 540, 1_050, 0];
/// In units of history: for the killer, and for taking a piece out of a cheaper one's reach.
const KILLER_BONUS: i32 = 12_000;
const ESCAPE_BONUS: [i32; PieceKind::COUNT] = [0, 5_000, 5_000, 7_000, 10_000, 0];

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    TableMove,
    ListNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub(super) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    /// `None` once quiet moves are not wanted.
    context: Option<Context>,
    /// For noisy moves only: what each must win. Those that fail are dropped, not put off.
    threshold: Option<Value>,
}

impl Picker {
    /// Every legal move.
    #[inline]
    pub(super) fn all(table_move: Option<Move>, context: Context) -> Picker {
        let stage = Stage::TableMove;
        Picker { stage, table_move, context: Some(context), threshold: None }
    }

    /// The captures and queen promotions whose exchange wins at least `threshold`. Before them
    /// comes `table_move` if it wins as much, even if it is quiet.
    #[inline]
    pub(super) fn winning(table_move: Option<Move>, threshold: Value) -> Picker {
        let (stage, threshold) = (Stage::TableMove, Some(threshold));
        Picker { stage, table_move, context: None, threshold }
    }

    #[inline]
    pub(super) fn skip_quiet_moves(&mut self) {
        self.context = None;
    }

    /// Whether the last move picked came after the captures that seem to hold their own.
    #[inline]
    pub(super) fn is_past_good_noisy(&self) -> bool {
        matches!(self.stage, Stage::Quiet | Stage::BadNoisy)
    }

    /// The next move.
    #[inline]
    pub(super) fn pick(&mut self, worker: &mut Worker, position: &Position) -> Option<Move> {
        cpu::dispatch(
            #[inline(always)]
            || self.advance(worker, position),
        )
    }

    #[inline(always)]
    fn advance(&mut self, worker: &mut Worker, position: &Position) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::ListNoisy;
            worker.prefetch_after(position, self.table_move);
            let is_wanted =
                |mv| self.threshold.is_none_or(|least| position.exchange_at_least(mv, least));
            if let Some(mv) = self.table_move.filter(|&mv| position.is_legal(mv) && is_wanted(mv)) {
                return Some(mv);
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::GoodNoisy;
            list_noisy(worker, position);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, score)) = worker.frame().lists.take_best(self.table_move) {
                worker.prefetch_after(position, Some(mv));
                // The better a capture's record, the more it may seem to lose.
                let least = self.threshold.unwrap_or(-score / 12);
                let is_underpromotion = mv.promotion().is_some_and(|kind| kind != PieceKind::Queen);
                if !is_underpromotion && position.exchange_at_least(mv, least) {
                    return Some(mv);
                }
                worker.frame().lists.postponed.push(mv);
            }
            if self.threshold.is_some() {
                return None;
            }
            self.stage = Stage::Quiet;
            if let Some(context) = &self.context {
                list_quiet(worker, position, context);
                worker.prefetch_after(position, worker.frames[worker.ply].lists.peek());
            }
        }
        let lists = &mut worker.frames[worker.ply].lists;
        if self.stage == Stage::Quiet {
            if self.context.is_some()
                && let Some((mv, _)) = lists.take_best(self.table_move)
            {
                // Asking a whole move ahead makes the search 3% faster.
                let next = lists.peek();
                worker.prefetch_after(position, next);
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
            lists.postponed.reverse();
        }
        let mv = lists.postponed.pop();
        worker.prefetch_after(position, mv);
        mv
    }
}

#[inline(always)]
fn list_noisy(worker: &mut Worker, position: &Position) {
    let lists = &mut worker.frames[worker.ply].lists;
    lists.postponed.clear();
    lists.fill(
        &position.noisy_moves(),
        #[inline(always)]
        |mv| {
            let gain = |kind: Option<PieceKind>| kind.map_or(0, |kind| GAINS[kind.index()]);
            let material = gain(position.captured_kind(mv)) + gain(mv.promotion());
            2 * material + worker.histories.noisy(position, mv) / 8
        },
    );
}

#[inline(always)]
fn list_quiet(worker: &mut Worker, position: &Position, context: &Context) {
    let history = worker.histories.quiet(context);
    history.prefetch(position);
    let frame = &mut worker.frames[worker.ply];
    let (unsafe_squares, checks) = (unsafe_squares(position), checking_squares(position));
    frame.lists.fill(
        &position.quiet_moves(),
        #[inline(always)]
        |mv| {
            let kind = Landing::of(position, mv).kind();
            let in_danger = |square| i32::from(unsafe_squares[kind].contains(square));
            let score = history.of(position, mv)
                + margins::check_bonus()
                    * i32::from((checks[kind] - context.threats).contains(mv.to()))
                + KILLER_BONUS * i32::from(frame.killer == Some(mv))
                + ESCAPE_BONUS[kind] * (in_danger(mv.from()) - in_danger(mv.to()));
            score >> 1
        },
    );
}

/// For each kind of piece, the squares that a cheaper enemy piece attacks.
#[inline(always)]
fn unsafe_squares(position: &Position) -> [Bitboard; PieceKind::COUNT] {
    let (board, them) = (position.board(), !position.turn());
    let by_pawns = attacks::pawns(them, board.pieces(them, PieceKind::Pawn));
    let mut by_minors = by_pawns;
    for knight in board.pieces(them, PieceKind::Knight) {
        by_minors |= attacks::knight(knight);
    }
    for bishop in board.pieces(them, PieceKind::Bishop) {
        by_minors |= attacks::bishop(bishop, board.occupied());
    }
    let mut by_rooks = by_minors;
    for rook in board.pieces(them, PieceKind::Rook) {
        by_rooks |= attacks::rook(rook, board.occupied());
    }
    [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY]
}

/// For each kind of piece, the squares from which it would give check.
#[inline(always)]
pub(super) fn checking_squares(position: &Position) -> [Bitboard; PieceKind::COUNT] {
    let (them, occupied) = (!position.turn(), position.board().occupied());
    let king = position.king(them);
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [
        attacks::pawn(them, king),
        attacks::knight(king),
        diagonal,
        straight,
        diagonal | straight,
        Bitboard::EMPTY,
    ]
}
