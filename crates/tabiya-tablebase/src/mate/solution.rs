//! An ending's distances, uncompressed in memory.

use super::{Dtm, Layout, Placement};
use crate::{Ending, TablebaseError, ending::Orientation, error::Cause};

#[derive(Clone)]
pub(crate) struct Solution {
    pub(crate) layout: Layout,
    /// A [code](Dtm::code) for each stored index.
    pub(crate) codes: Vec<u8>,
}

impl Solution {
    #[inline(always)]
    pub(crate) fn get(&self, placement: &Placement, orientation: Orientation) -> Dtm {
        Dtm::from_code(self.codes[self.layout.stored_index(placement, orientation)])
    }
}

/// A large array for `ending`, or an error where the usual way would abort.
pub(crate) fn zeroed<T: Default>(len: usize, ending: Ending) -> Result<Vec<T>, TablebaseError> {
    let mut array = Vec::new();
    array.try_reserve_exact(len).map_err(|_| Cause::Allocation(ending))?;
    tabiya_internal::memory::prefer_huge_pages(array.spare_capacity_mut());
    array.resize_with(len, T::default);
    Ok(array)
}
