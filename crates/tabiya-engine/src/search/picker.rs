//! Hands out moves, most promising first, and generates each stage only when it is reached.

use arrayvec::ArrayVec;
use tabiya_movegen::{Bitboard, Move, MoveList, PieceKind, Position, attacks};

use super::{Value, Worker, history::Context};

/// Moves with a score in the high 16 bits, so that comparing the integers compares the scores.
pub(super) type ScoredMoves = ArrayVec<i32, { MoveList::CAPACITY }>;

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
    /// The list holds the moves that were put off, up to `postponed`, and those still to be
    /// picked, from `next`.
    postponed: usize,
    next: usize,
}

impl Picker {
    /// Every legal move.
    #[inline]
    pub(super) fn all(table_move: Option<Move>, context: Context) -> Picker {
        let stage = Stage::TableMove;
        Picker { stage, table_move, context: Some(context), threshold: None, postponed: 0, next: 0 }
    }

    /// The captures and queen promotions whose exchange wins at least `threshold`.
    #[inline]
    pub(super) fn winning(table_move: Option<Move>, threshold: Value) -> Picker {
        let (stage, threshold) = (Stage::TableMove, Some(threshold));
        Picker { stage, table_move, context: None, threshold, postponed: 0, next: 0 }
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

    pub(super) fn pick(&mut self, worker: &mut Worker, position: &Position) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::ListNoisy;
            let is_wanted = |mv| {
                self.threshold.is_none_or(|least| {
                    position.is_noisy(mv) && position.exchange_at_least(mv, least)
                })
            };
            if let Some(mv) = self.table_move.filter(|&mv| position.is_legal(mv) && is_wanted(mv)) {
                return Some(mv);
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::GoodNoisy;
            list_noisy(worker, position);
        }
        if self.stage == Stage::GoodNoisy {
            let moves = &mut worker.frame().moves;
            while let Some((mv, score)) = self.take_best(moves) {
                // The better a capture's record, the more it may seem to lose.
                let least = self.threshold.unwrap_or(-score / 12);
                let is_underpromotion = mv.promotion().is_some_and(|kind| kind != PieceKind::Queen);
                if !is_underpromotion && position.exchange_at_least(mv, least) {
                    return Some(mv);
                }
                moves[self.postponed] = scored(mv, score);
                self.postponed += 1;
            }
            if self.threshold.is_some() {
                return None;
            }
            self.stage = Stage::Quiet;
            if let Some(context) = &self.context {
                list_quiet(worker, position, context);
            }
        }
        let moves = &mut worker.frame().moves;
        if self.stage == Stage::Quiet {
            if let Some((mv, _)) = self.context.and_then(|_| self.take_best(moves)) {
                return Some(mv);
            }
            (self.stage, self.next) = (Stage::BadNoisy, 0);
            moves.truncate(self.postponed);
        }
        self.take_best(moves).map(|(mv, _)| mv)
    }

    /// One step of a selection sort: most nodes cut off long before a full sort would pay.
    #[inline(always)]
    fn take_best(&mut self, moves: &mut ScoredMoves) -> Option<(Move, i32)> {
        loop {
            let rest = &mut moves[self.next..];
            let (mut place, mut best) = (0, *rest.first()?);
            for (index, &entry) in rest.iter().enumerate().skip(1) {
                (place, best) =
                    core::hint::select_unpredictable(entry > best, (index, entry), (place, best));
            }
            rest[place] = rest[0];
            self.next += 1;
            let mv = Move::from_bits(best as u16);
            if mv != self.table_move {
                return Some((mv?, best >> 16));
            }
        }
    }
}

#[inline(always)]
fn scored(mv: Move, score: i32) -> i32 {
    score << 16 | i32::from(mv.to_bits())
}

fn list_noisy(worker: &mut Worker, position: &Position) {
    let moves = &mut worker.frames[worker.ply].moves;
    moves.clear();
    for &mv in &position.noisy_moves() {
        let gain = |kind: Option<PieceKind>| kind.map_or(0, |kind| GAINS[kind.index()]);
        let material = gain(position.captured_kind(mv)) + gain(mv.promotion());
        moves.push(scored(mv, 2 * material + worker.histories.noisy(position, mv) / 8));
    }
}

fn list_quiet(worker: &mut Worker, position: &Position, context: &Context) {
    let frame = &mut worker.frames[worker.ply];
    let unsafe_squares = unsafe_squares(position);
    for &mv in &position.quiet_moves() {
        let kind = position.board().kind_at(mv.from()).map_or(0, PieceKind::index);
        let in_danger = |square| i32::from(unsafe_squares[kind].contains(square));
        let score = worker.histories.quiet(position, context, mv)
            + KILLER_BONUS * i32::from(frame.killer == Some(mv))
            + ESCAPE_BONUS[kind] * (in_danger(mv.from()) - in_danger(mv.to()));
        frame.moves.push(scored(mv, score / 2));
    }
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
