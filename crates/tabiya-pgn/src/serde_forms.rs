//! A game tree is saved as its PGN, in every format.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tabiya_game::Rules;
use tabiya_internal::serde_forms::deserialize_text;

use crate::GameTree;

impl<P: Rules> Serialize for GameTree<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de, P: Rules> Deserialize<'de> for GameTree<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameTree<P>, D::Error> {
        deserialize_text(deserializer, "a game in PGN", str::parse)
    }
}

impl GameTree {
    /// Lets `GameTree::deserialize` mean standard chess where nothing else names the type.
    #[doc(hidden)]
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<GameTree, D::Error> {
        Deserialize::deserialize(deserializer)
    }
}
