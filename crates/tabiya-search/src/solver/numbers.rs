//! Proof and disproof numbers.

/// More than any sum: what cannot be done at all.
pub(super) const NEVER: u32 = u32::MAX;

/// What is known about the attacker's win in one state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Numbers {
    pub(super) proof: u32,
    pub(super) disproof: u32,
    /// Of a proof: the plies to the win, against the longest defence.
    pub(super) plies: u16,
    /// Of a disproof: whether it needs a repetition, and so holds only after the present line.
    pub(super) is_by_repetition: bool,
}

impl Numbers {
    pub(super) const DISPROVEN: Numbers = Numbers::open(NEVER, 0);
    pub(super) const REPEATED: Numbers = Numbers { is_by_repetition: true, ..Numbers::DISPROVEN };

    pub(super) const fn open(proof: u32, disproof: u32) -> Numbers {
        Numbers { proof, disproof, plies: 0, is_by_repetition: false }
    }

    pub(super) const fn proven(plies: u16) -> Numbers {
        Numbers { plies, ..Numbers::open(0, NEVER) }
    }

    /// The number of the player to move, who needs one child to go well, and that of the other, who needs all.
    #[inline(always)]
    pub(super) fn by_mover(self, is_attacker: bool) -> (u32, u32) {
        if is_attacker { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }
}

/// A limit a little above `rival`, so that two close rivals do not take turns after every leaf.
pub(super) fn beyond(rival: u32) -> u32 {
    rival.saturating_add(rival / 2).saturating_add(1)
}
