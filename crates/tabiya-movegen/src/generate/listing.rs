//! Turns sets of targets into a list, with few branches: how many targets a piece has cannot be
//! predicted. So more slots are written than are needed, and only the length is exact.

#![allow(unsafe_code)]

use core::{
    mem::MaybeUninit,
    ops::ControlFlow::{self, Continue},
};

use tabiya_internal::cpu;

use super::{
    generator::{Stage, generate},
    sinks::{Never, Sink},
};
use crate::{Bitboard, Move, MoveList, Position, Square, move_list::OVERRUN};

/// The moves of the stage with this index.
///
/// If nothing but one call writes the list, the compiler builds it where the caller wants it.
/// Otherwise it is copied there, all 700 bytes of it.
#[inline(always)]
pub(super) fn list<const STAGE: usize>(position: &Position) -> MoveList {
    let mut list = MaybeUninit::uninit();
    write_list::<STAGE>(position, &mut list);
    // SAFETY: `write_list` has initialised it.
    unsafe { list.assume_init() }
}

#[inline(never)]
fn write_list<const STAGE: usize>(position: &Position, list: &mut MaybeUninit<MoveList>) {
    let list = list.write(MoveList::new());
    #[cfg(target_arch = "x86_64")]
    if cpu::has_avx512() {
        // SAFETY: the processor has the features that `cpu::with_avx512` and `Compress` need.
        return unsafe {
            cpu::with_avx512(
                #[inline(always)]
                || list_by::<Compress>(position, Stage::ALL[STAGE], list),
            )
        };
    }
    cpu::dispatch(
        #[inline(always)]
        // SAFETY: `Unrolled` needs no feature.
        || unsafe { list_by::<Unrolled>(position, Stage::ALL[STAGE], list) },
    );
}

/// # Safety
///
/// The processor must have what `S` needs.
#[inline(always)]
unsafe fn list_by<S: Spread>(position: &Position, stage: Stage, list: &mut MoveList) {
    let slots = list.0.as_mut_ptr().cast::<[MaybeUninit<u16>; MoveList::CAPACITY + OVERRUN]>();
    // SAFETY: that is the list's own array, and a move is a `u16`.
    let mut filler = Filler { slots: unsafe { &mut *slots }, len: 0, spread: S::SPREAD };
    let _ = generate(position, stage, &mut filler);
    let len = filler.len;
    // SAFETY: the filler has written so many moves, and the flag bits of each are not zero.
    unsafe { list.0.set_len(len) };
}

struct Filler<'a, S> {
    slots: &'a mut [MaybeUninit<u16>; MoveList::CAPACITY + OVERRUN],
    len: usize,
    spread: S,
}

impl<S: Spread> Filler<'_, S> {
    /// Appends `base + factor × square` for each target.
    #[inline(always)]
    fn append(&mut self, targets: Bitboard, factor: u16, base: u16) -> ControlFlow<Never> {
        if let Some(slots) = self.slots.get_mut(self.len..).and_then(<[_]>::first_chunk_mut) {
            self.spread.write(slots, targets.bits(), factor, base);
            self.len += targets.len().min(OVERRUN);
        }
        Continue(())
    }
}

impl<S: Spread> Sink for Filler<'_, S> {
    type Break = Never;

    #[inline(always)]
    fn single(&mut self, mv: Move) -> ControlFlow<Never> {
        if let Some(slot) = self.slots.get_mut(self.len) {
            slot.write(mv.to_bits());
            self.len += 1;
        }
        Continue(())
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) -> ControlFlow<Never> {
        self.append(targets, 64, Move::plain(from, Square::A1).to_bits())
    }

    /// The origin is the target less the step, so the target counts once more.
    #[inline(always)]
    fn pawns(&mut self, step: isize, targets: Bitboard) -> ControlFlow<Never> {
        let base = Move::plain(Square::A1, Square::A1).to_bits();
        self.append(targets, 65, base.wrapping_sub(step as u16))
    }
}

/// Writes `base + factor × square` for each target in order, as far as there are slots, and anything
/// at all after that.
trait Spread {
    const SPREAD: Self;

    fn write(&self, slots: &mut [MaybeUninit<u16>; OVERRUN], targets: u64, factor: u16, base: u16);
}

/// Four at a time.
struct Unrolled;

impl Spread for Unrolled {
    const SPREAD: Unrolled = Unrolled;

    #[inline(always)]
    fn write(
        &self,
        slots: &mut [MaybeUninit<u16>; OVERRUN],
        mut targets: u64,
        factor: u16,
        base: u16,
    ) {
        // The remainder keeps the compiler from unrolling this loop too, which would triple the code.
        for group in 0_usize.. {
            for slot in &mut slots[4 * group % OVERRUN..][..4] {
                slot.write(base.wrapping_add(factor * targets.trailing_zeros() as u16));
                targets &= targets.wrapping_sub(1);
            }
            if targets == 0 {
                break;
            }
        }
    }
}

/// All at once: one AVX-512 instruction picks the targets' numbers out of 0 to 63. A list then
/// takes half the time.
#[cfg(target_arch = "x86_64")]
struct Compress;

#[cfg(target_arch = "x86_64")]
impl Spread for Compress {
    const SPREAD: Compress = Compress;

    #[inline(always)]
    fn write(&self, slots: &mut [MaybeUninit<u16>; OVERRUN], targets: u64, factor: u16, base: u16) {
        use core::arch::x86_64::{
            _mm512_add_epi16, _mm512_castsi512_si256, _mm512_cvtepu8_epi16, _mm512_loadu_si512,
            _mm512_maskz_compress_epi8, _mm512_mullo_epi16, _mm512_set1_epi16, _mm512_storeu_si512,
        };
        // SAFETY: `list_by` is given this type only with AVX-512. The load and the store are of 64
        // bytes, which is the size of each array.
        unsafe {
            let all = _mm512_loadu_si512(const { &Square::ALL }.as_ptr().cast());
            let squares = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(_mm512_maskz_compress_epi8(
                targets, all,
            )));
            let scaled = _mm512_mullo_epi16(squares, _mm512_set1_epi16(factor as i16));
            _mm512_storeu_si512(
                slots.as_mut_ptr().cast(),
                _mm512_add_epi16(scaled, _mm512_set1_epi16(base as i16)),
            );
        }
    }
}
