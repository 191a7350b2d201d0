//! The tags of a game tree.

use std::{borrow::Cow, collections::BTreeMap};

use tabiya_game::{GameResult, Rules, is_chess_name};

use super::EditError;
use crate::{read::result_of, text::printable};

/// The seven tags that every exported game has, in their order, with their values for "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A game's tags. Each name has one value.
///
/// The standard allows only letters, digits and `_` in a name, so any other sign is written as `_`.
///
/// ```
/// use tabiya_movegen::Color;
/// use tabiya_pgn::GameTree;
///
/// let mut tree = GameTree::new();
/// tree.tags_mut().set("WhiteElo", "2851")?;
/// assert_eq!(tree.tags().rating(Color::White), Some(2851));
/// assert!(tree.tags_mut().set("Event", "two\nlines").is_err());
/// # Ok::<(), tabiya_pgn::EditError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tags(BTreeMap<String, String>);

impl Tags {
    /// Makes the tags that decide what the moves mean agree with the start position and result.
    pub(crate) fn from_file<P: Rules>(
        tags: impl Iterator<Item = (String, String)>,
        start: &P,
        result: Option<GameResult>,
    ) -> Tags {
        let mut tags = Tags(tags.collect());
        let had_fen = tags.0.contains_key("FEN");
        tags.0.retain(|name, _| !name.eq_ignore_ascii_case("FEN"));
        if had_fen || !start.is_usual_start() {
            tags.put("FEN", &start.to_string());
            tags.put("SetUp", "1");
        }
        if let Some(variant) = start.variant_tag().filter(|_| tags.get("Variant").is_none()) {
            tags.put("Variant", variant);
        }
        if result.is_some() || matches!(tags.get("Result"), Some("" | "?")) {
            tags.set_result(result);
        }
        tags
    }

    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The tags that the game has, in export order: the standard's seven, then the others by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        let roster = ROSTER.iter().filter_map(|&(name, _)| Some((name, self.get(name)?)));
        roster.chain(self.others())
    }

    /// Sets a tag.
    ///
    /// # Errors
    ///
    /// If the name is not a PGN symbol, the value has a line break, or the tag would change what
    /// the moves mean: `FEN`, `SetUp`, a `Variant` with other rules, or a `Result` that is not valid.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), EditError> {
        let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(&byte);
        let rule = if name.is_empty() || !name.bytes().all(is_symbol) {
            "a tag's name is made of letters, digits and the signs _+#=:-"
        } else if value.contains(['\n', '\r']) {
            "a tag's value cannot hold a line break"
        } else if is_fixed(name) || name == "Variant" && !self.has_variant(value) {
            "the start position and the rules are fixed when a game is made"
        } else if name == "Result" {
            let rule = "a result is 1-0, 0-1, 1/2-1/2 or *";
            self.set_result(result_of(value.trim().as_bytes()).ok_or(EditError::text(rule))?);
            return Ok(());
        } else {
            self.put(name, value);
            return Ok(());
        };
        Err(EditError::text(rule))
    }

    fn has_variant(&self, name: &str) -> bool {
        let now = self.get("Variant").unwrap_or_default();
        name == now || is_chess_name(name) && is_chess_name(now)
    }

    /// Removes a tag and returns its value. `FEN`, `SetUp` and `Variant` stay.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        if is_fixed(name) || name == "Variant" { None } else { self.0.remove(name) }
    }

    /// Who won; `None` for a game that is unfinished or whose result is unknown.
    pub fn result(&self) -> Option<GameResult> {
        result_of(self.get("Result")?.as_bytes())?
    }

    /// Sets who won.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.put("Result", result.map_or("*", GameResult::as_str));
    }

    /// The tags beyond the standard's seven.
    fn others(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        let tags = self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        tags.filter(|(name, _)| ROSTER.iter().all(|known| known.0 != *name))
    }

    /// The tags as they are written: with all of the standard's seven, and nothing that it forbids.
    pub(super) fn exported(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        let mut others = BTreeMap::<Cow<'_, str>, _>::new();
        for (name, value) in self.others().filter(|(name, _)| is_standard(name)) {
            others.insert(name.into(), value);
        }
        let mut clashes = 1;
        for (name, value) in self.others().filter(|(name, _)| !is_standard(name)) {
            let stem = standard_name(name);
            let mut name = stem.clone();
            while others.contains_key(name.as_str()) {
                clashes += 1;
                name = format!("{stem}_{clashes}");
            }
            others.insert(name.into(), value);
        }
        let roster =
            ROSTER.iter().map(|&(name, unknown)| (name.into(), self.get(name).unwrap_or(unknown)));
        roster.chain(others).map(|(name, value)| (name, printable(value)))
    }

    pub(super) fn put(&mut self, name: &str, value: &str) {
        self.0.insert(name.to_owned(), value.to_owned());
    }
}

/// The standard allows letters, digits and underscores, but no underscore at the start.
fn is_standard(name: &str) -> bool {
    !name.starts_with('_') && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn standard_name(name: &str) -> String {
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if name.starts_with('_') { format!("X{name}") } else { name }
}

fn is_fixed(name: &str) -> bool {
    name.eq_ignore_ascii_case("FEN") || name == "SetUp"
}

/// One of the standard's seven tags is the same whether it is missing or says "unknown".
impl PartialEq for Tags {
    fn eq(&self, other: &Tags) -> bool {
        self.exported().eq(other.exported())
    }
}

impl Eq for Tags {}
