//! Slider attacks by magic multiplication: the blockers are hashed into one table of 841 KB, which
//! the build script fills.

#![allow(unsafe_code)]

struct Magic {
    mask: u64,
    multiplier: u64,
    offset: u32,
    shift: u32,
}

include!(concat!(env!("OUT_DIR"), "/magics.rs"));

#[repr(align(64))]
struct Table([u8; 8 * TABLE_LEN]);

static TABLE: Table = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/attacks.bin")));

const _: () = {
    let mut square = 0;
    while square < 64 {
        assert!(ROOKS[square].fits() && BISHOPS[square].fits());
        square += 1;
    }
};

impl Magic {
    const fn fits(&self) -> bool {
        self.offset as u64 + (u64::MAX >> self.shift) < TABLE_LEN as u64
    }

    #[inline(always)]
    fn attacks(&self, occupied: u64) -> u64 {
        let hash = (occupied & self.mask).wrapping_mul(self.multiplier) >> self.shift;
        let (entries, _) = TABLE.0.as_chunks::<8>();
        // SAFETY: every `Magic` is in `ROOKS` or `BISHOPS`, and the assertion above shows that its
        // largest hash lies inside the table.
        u64::from_le_bytes(*unsafe { entries.get_unchecked(self.offset as usize + hash as usize) })
    }
}

#[inline(always)]
pub(super) fn rook(square: usize, occupied: u64) -> u64 {
    ROOKS[square].attacks(occupied)
}

#[inline(always)]
pub(super) fn bishop(square: usize, occupied: u64) -> u64 {
    BISHOPS[square].attacks(occupied)
}
