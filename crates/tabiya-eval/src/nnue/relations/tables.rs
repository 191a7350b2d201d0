//! How the relations are numbered.

/// A run of inputs, of which some numbers choose one, as digits do.
pub(super) struct Table<const N: usize> {
    start: usize,
    /// How many values each number has. A greater one counts as the last.
    sizes: [usize; N],
}

impl<const N: usize> Table<N> {
    const fn then<const M: usize>(&self, sizes: [usize; M]) -> Table<M> {
        Table { start: self.end(), sizes }
    }

    const fn end(&self) -> usize {
        let (mut len, mut digit) = (1, 0);
        while digit < N {
            (len, digit) = (len * self.sizes[digit], digit + 1);
        }
        self.start + len
    }
}

pub(super) const ATTACKED: Table<4> = Table { start: 0, sizes: [5, 6, 4, 4] };
pub(super) const CHECKS: Table<2> = ATTACKED.then([16, 4]);
pub(super) const BLOWS: Table<2> = CHECKS.then([16, 4]);
pub(super) const SIEGE: Table<2> = BLOWS.then([16, 4]);
pub(super) const COMING: Table<3> = SIEGE.then([8, 3, 2]);
pub(super) const PINNED: Table<4> = COMING.then([2, 6, 2, 2]);
pub(super) const MINOR_ROOM: Table<2> = PINNED.then([7, 7]);
pub(super) const MAJOR_ROOM: Table<2> = MINOR_ROOM.then([7, 7]);
pub(super) const MATERIAL: Table<5> = MAJOR_ROOM.then([2, 3, 4, 3, 6]);
pub(super) const PASSER_KINGS: Table<3> = MATERIAL.then([6, 6, 6]);
pub(super) const PASSER_PATH: Table<3> = PASSER_KINGS.then([6, 3, 16]);

/// How many such inputs there are: the mover's, and then as many for the opponent.
pub const RELATIONS: usize = 2 * PASSER_PATH.end();

/// So many weights cannot overflow a sum. Only a crowded, made-up board has more relations.
const MOST: usize = 63;

/// The inputs that are on. One may be listed twice, and then counts twice.
#[derive(Debug)]
pub struct List {
    inputs: [u16; MOST + 1],
    len: usize,
}

impl List {
    #[inline(always)]
    pub(super) fn new() -> List {
        List { inputs: [0; MOST + 1], len: 0 }
    }

    /// Turns on the input that `numbers` choose from a table, counting from `first_input`.
    #[inline(always)]
    pub(super) fn push<const N: usize>(
        &mut self,
        first_input: usize,
        table: Table<N>,
        numbers: [usize; N],
    ) {
        let mut index = 0;
        for (number, size) in numbers.into_iter().zip(table.sizes) {
            index = index * size + number.min(size - 1);
        }
        self.inputs[self.len % (MOST + 1)] = (first_input + table.start + index) as u16;
        self.len = MOST.min(self.len + 1);
    }

    /// The inputs, each below [`RELATIONS`].
    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.inputs[..self.len]
    }
}
