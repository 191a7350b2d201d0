//! A position as the tuner sees it.

use alloc::vec::Vec;

use tabiya_movegen::{Color, Position};

use super::{
    endgame::{self, FULL_SCALE},
    side::Tally,
    survey::survey,
    terms::Term,
};
use crate::phase::{FULL_FORCE, force};

/// What multiplies each weight in one position's score for White.
#[derive(Clone, Debug, Default)]
pub struct Features {
    /// A weight's index, and White's count less Black's.
    pub counts: Vec<(u16, i16)>,
    /// The share of the middlegame weights.
    pub middlegame: f32,
    /// The scale of the endgame weights if they favour White, and if they favour Black.
    pub scales: [f32; 2],
}

impl Tally for Features {
    fn record(&mut self, color: Color, _: Term, index: usize, count: usize) {
        if count != 0 {
            let count = if color == Color::White { count as i16 } else { -(count as i16) };
            self.counts.push((index as u16, count));
        }
    }
}

impl Features {
    /// The features of a position.
    // It is large, and `inline` leaves it uncompiled in a program that never calls it.
    #[inline]
    pub fn of(position: &Position) -> Features {
        let mut features = Features {
            counts: Vec::with_capacity(256),
            middlegame: force(position.board()) as f32 / FULL_FORCE as f32,
            scales: Color::ALL
                .map(|side| endgame::scale(position, side) as f32 / FULL_SCALE as f32),
        };
        survey(position, &mut features);
        features
    }
}
