//! Sorting for short lists, such as the moves of one position.

use alloc::vec::Vec;

/// A stable insertion sort that works out each key once. Its time grows with the square of the length.
///
/// The standard sort is compiled anew for each use, and adds up to 15 KB to a program each time.
pub fn sort_few_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let mut keys: Vec<K> = items.iter().map(key).collect();
    for next in 1..items.len() {
        let mut place = next;
        while place > 0 && keys[place] < keys[place - 1] {
            keys.swap(place, place - 1);
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_with_equal_keys_keep_their_order() {
        let mut words = ["rook", "queen", "pawn", "bishop", "king"];
        sort_few_by_key(&mut words, |word| word.len());
        assert_eq!(words, ["rook", "pawn", "king", "queen", "bishop"]);
    }
}
