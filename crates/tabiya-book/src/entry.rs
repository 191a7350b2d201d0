//! One 16-byte entry of a Polyglot book. All its numbers are big-endian.

use tabiya_movegen::{Move, PieceKind, Position, Square};

pub(crate) const LEN: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) key: u64,
    pub(crate) mv: u16,
    pub(crate) weight: u16,
    pub(crate) learn: u32,
}

impl Entry {
    pub(crate) fn read(bytes: &[u8; LEN]) -> Entry {
        let bits = u128::from_be_bytes(*bytes);
        Entry {
            key: (bits >> 64) as u64,
            mv: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
            learn: bits as u32,
        }
    }

    pub(crate) fn to_bytes(self) -> [u8; LEN] {
        let low = u64::from(self.mv) << 48 | u64::from(self.weight) << 32 | u64::from(self.learn);
        (u128::from(self.key) << 64 | u128::from(low)).to_be_bytes()
    }

    /// The entry's move, if it is legal in `position`.
    pub(crate) fn decode(self, position: &Position) -> Option<Move> {
        let bits = usize::from(self.mv);
        let promotion = match bits >> 12 & 7 {
            0 => None,
            code => Some(PieceKind::from_index(code)?),
        };
        position.find_move(
            Square::from_index_wrapping(bits >> 6),
            Square::from_index_wrapping(bits),
            promotion,
        )
    }
}

/// The format writes castling as the king taking its rook.
pub(crate) fn encode(mv: Move) -> u16 {
    let to = mv.castling_rook().unwrap_or(mv.to());
    (mv.promotion().map_or(0, PieceKind::index) << 12 | mv.from().index() << 6 | to.index()) as u16
}
