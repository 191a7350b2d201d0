//! Which moves have tended to cut off. The tables order moves, and steer pruning and reductions.

use alloc::{boxed::Box, vec};

use tabiya_internal::memory;
use tabiya_movegen::{Bitboard, Move, Piece, PieceKind, Position, Square};

/// No entry goes beyond this, either way.
const LIMIT: i32 = 8_192;
const QUIET_PLACES: usize = 8 * 64 * 64;
const PAWN_SLOTS: usize = 256;

/// A piece and the square that it moved to, or no move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Landing(u16);

impl Landing {
    pub(super) const COUNT: usize = Piece::COUNT * Square::COUNT + 1;
    pub(super) const NONE: Landing = Landing(Landing::COUNT as u16 - 1);

    #[inline(always)]
    pub(super) fn of(position: &Position, mv: Move) -> Landing {
        let piece = position.piece_at(mv.from()).map_or(0, Piece::index);
        Landing((piece * Square::COUNT + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The index of the kind of piece that moved.
    #[inline(always)]
    pub(super) fn kind(self) -> usize {
        self.index() / (2 * Square::COUNT)
    }

    pub(super) fn square(self) -> Option<Square> {
        (self != Landing::NONE).then(|| Square::from_index_wrapping(self.index()))
    }
}

impl Default for Landing {
    fn default() -> Landing {
        Landing::NONE
    }
}

/// What a quiet move is judged against.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The squares that the opponent attacks.
    pub(super) threats: Bitboard,
    /// The moves one, two and four plies ago.
    pub(super) earlier: [Landing; 3],
    /// A hash of the pawns.
    pub(super) pawns: usize,
}

/// A quiet move by its side, its squares, and whether each of them is attacked.
#[derive(Clone, Copy, Default)]
pub(super) struct QuietPlace(u16);

impl QuietPlace {
    #[inline(always)]
    pub(super) fn of(position: &Position, context: &Context, mv: Move) -> QuietPlace {
        let attacked = |square| usize::from(context.threats.contains(square));
        let situation = 4 * position.turn().index() + 2 * attacked(mv.from()) + attacked(mv.to());
        QuietPlace((mv.from().index() + 64 * mv.to().index() + 64 * 64 * situation) as u16)
    }
}

/// Builds a large array on the heap, not on the stack first.
pub(super) fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

/// Moves an entry towards ±`limit`: by all of `bonus` from zero, and by less the nearer it is.
#[inline(always)]
pub(super) fn nudge(entry: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / limit) as i16;
}

pub(super) struct Histories {
    quiet: Box<[i16; QUIET_PLACES]>,
    /// By the pawn structure and the move.
    with_pawns: Box<[[i16; Landing::COUNT]; PAWN_SLOTS]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; Landing::COUNT]; Landing::COUNT]>,
    /// By the move and its victim.
    noisy: Box<[[i16; 8]; Landing::COUNT]>,
}

impl Histories {
    pub(super) fn new() -> Histories {
        Histories {
            quiet: boxed_array(0),
            with_pawns: boxed_array([0; Landing::COUNT]),
            continuation: boxed_array([0; Landing::COUNT]),
            noisy: boxed_array([0; 8]),
        }
    }

    pub(super) fn clear(&mut self) {
        self.quiet.fill(0);
        self.with_pawns.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
    }

    /// Before a new search: what was a good move a turn ago is less sure to be one now.
    pub(super) fn fade(&mut self) {
        self.quiet.iter_mut().for_each(|entry| *entry -= *entry / 4);
    }

    /// The entries that count for the quiet moves of one node.
    #[inline(always)]
    pub(super) fn quiet(&self, context: &Context) -> QuietHistory<'_> {
        let after = |ply: usize| &self.continuation[context.earlier[ply].index()];
        QuietHistory {
            places: &self.quiet,
            rows: [after(0), after(1), after(2), &self.with_pawns[context.pawns % PAWN_SLOTS]],
            context: *context,
        }
    }

    #[inline(always)]
    pub(super) fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[Landing::of(position, mv).index()][victim(position, mv)].into()
    }

    pub(super) fn reward_quiet(
        &mut self,
        position: &Position,
        context: &Context,
        mv: Move,
        bonus: i32,
    ) {
        let landing = Landing::of(position, mv);
        self.reward_place(QuietPlace::of(position, context, mv), bonus);
        nudge(&mut self.with_pawns[context.pawns % PAWN_SLOTS][landing.index()], bonus, LIMIT);
        self.reward_continuations(&context.earlier, landing, bonus);
    }

    #[inline(always)]
    pub(super) fn reward_place(&mut self, QuietPlace(place): QuietPlace, bonus: i32) {
        nudge(&mut self.quiet[usize::from(place) % QUIET_PLACES], bonus, LIMIT);
    }

    pub(super) fn reward_continuations(&mut self, earlier: &[Landing], mv: Landing, bonus: i32) {
        for earlier in earlier.iter().filter(|&&earlier| earlier != Landing::NONE) {
            nudge(&mut self.continuation[earlier.index()][mv.index()], bonus, LIMIT);
        }
    }

    pub(super) fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(
            &mut self.noisy[Landing::of(position, mv).index()][victim(position, mv)],
            bonus,
            LIMIT,
        );
    }
}

pub(super) struct QuietHistory<'a> {
    places: &'a [i16; QUIET_PLACES],
    /// For the three earlier moves, and the pawns.
    rows: [&'a [i16; Landing::COUNT]; 4],
    context: Context,
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub(super) fn of(&self, position: &Position, mv: Move) -> i32 {
        let QuietPlace(place) = QuietPlace::of(position, &self.context, mv);
        let landing = Landing::of(position, mv).index();
        let row = |index: usize| i32::from(self.rows[index][landing]);
        i32::from(self.places[usize::from(place) % QUIET_PLACES])
            + row(0)
            + row(1)
            + (row(2) + row(3)) / 2
    }

    /// Asks for the entries that the quiet moves of `position` are about to need.
    #[inline(always)]
    pub(super) fn prefetch(&self, position: &Position) {
        for row in self.rows {
            for kind in PieceKind::ALL {
                // A piece's 64 entries fill two cache lines.
                let first = Piece::new(position.turn(), kind).index() * Square::COUNT;
                memory::prefetch(&row[first + 8]);
                memory::prefetch(&row[first + 40]);
            }
        }
    }
}

#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.board().kind_at(mv.to()).map_or(PieceKind::COUNT, PieceKind::index)
}
