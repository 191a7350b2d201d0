//! The sparse side of the network: which inputs are on in which views, and sums over such lists.

use tabiya_eval::training::BLOCK;

/// Units are summed this many at a time, which fits the registers.
pub(super) type Lanes = [f32; BLOCK];

/// Lists of numbers, one after another.
#[derive(Default)]
pub(super) struct Lists {
    items: Vec<u16>,
    ends: Vec<usize>,
}

impl Lists {
    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.ends.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, list: impl Iterator<Item = u16>) {
        list.for_each(|item| self.items.push(item));
        self.ends.push(self.items.len());
    }

    /// Becomes, for each number below `len`, the list of the `others` that have it.
    #[inline(always)]
    pub(super) fn invert(&mut self, others: &Lists, len: usize) {
        self.ends.clear();
        self.ends.resize(len, 0);
        others.items.iter().for_each(|&item| self.ends[usize::from(item)] += 1);
        // Each end begins at its list's start, and moves on as the list is filled.
        self.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        self.items.resize(others.items.len(), 0);
        for (other, items) in others.iter().enumerate() {
            for &item in items {
                let end = &mut self.ends[usize::from(item)];
                self.items[*end] = other as u16;
                *end += 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = &[u16]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.items[std::mem::replace(start, end)..end]))
    }
}

/// `sum` plus the rows that are listed.
#[inline(always)]
pub(super) fn add_rows(mut sum: Lanes, rows: &[Lanes], list: &[u16]) -> Lanes {
    for &row in list {
        let row = &rows[usize::from(row)];
        for lane in 0..BLOCK {
            sum[lane] += row[lane];
        }
    }
    sum
}
