//! A game tree is saved as its PGN, in every format.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tabiya_internal::serde_forms::deserialize_text;

use crate::GameTree;

impl Serialize for GameTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for GameTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameTree, D::Error> {
        deserialize_text(deserializer, "a game in PGN", str::parse)
    }
}
