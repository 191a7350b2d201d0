//! An engine's options, and the values that they take.

use alloc::{borrow::ToOwned, format, string::String, vec::Vec};
use core::{fmt, ops::RangeInclusive};

use super::{
    MessageError, MessageErrorKind,
    words::{OneLine, first_word, is_same_name, split_at_word, write_field},
};

const TYPES: [&str; 5] = ["check", "spin", "combo", "button", "string"];
/// How the protocol writes a text with nothing in it.
const EMPTY: &str = "<empty>";

/// An option that an engine offers.
///
/// ```
/// use tabiya_uci::{OptionSpec, OptionValue};
///
/// let hash = OptionSpec::spin("Hash", 16, 1..=1024);
/// assert_eq!(hash.to_string(), "option name Hash type spin default 16 min 1 max 1024");
/// assert_eq!(hash.read_value("64"), Ok(OptionValue::Spin(64)));
/// assert!(hash.read_value("0").is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    /// Its name. Case does not matter.
    pub name: String,
    /// What it takes.
    pub kind: OptionKind,
}

/// The type of an option, with its default and its range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// On or off.
    Check {
        /// The value at the start.
        default: bool,
    },
    /// A whole number.
    Spin {
        /// The value at the start.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// One of a list.
    Combo {
        /// The value at the start.
        default: String,
        /// The list.
        choices: Vec<String>,
    },
    /// An action, with no value.
    Button,
    /// Any text on one line.
    Text {
        /// The value at the start.
        default: String,
    },
}

/// A value that suits its option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionValue {
    /// For a check.
    Check(bool),
    /// For a spin.
    Spin(i64),
    /// For a text, or for a combo as its list spells it.
    Text(String),
    /// A button was pressed.
    Button,
}

impl OptionSpec {
    /// An option that is on or off.
    pub fn check(name: &str, default: bool) -> OptionSpec {
        OptionSpec { name: name.to_owned(), kind: OptionKind::Check { default } }
    }

    /// An option that is a whole number.
    pub fn spin(name: &str, default: i64, range: RangeInclusive<i64>) -> OptionSpec {
        let (min, max) = range.into_inner();
        OptionSpec { name: name.to_owned(), kind: OptionKind::Spin { default, min, max } }
    }

    /// Checks a value against the option's type and range.
    ///
    /// # Errors
    /// If the option does not take it. The error says what it takes.
    pub fn read_value(&self, text: &str) -> Result<OptionValue, MessageError> {
        let text = text.trim();
        let (value, wanted) = match &self.kind {
            OptionKind::Check { .. } => (
                text.to_lowercase().parse().ok().map(OptionValue::Check),
                "true or false".to_owned(),
            ),
            OptionKind::Spin { min, max, .. } => (
                text.parse().ok().filter(|it| (*min..=*max).contains(it)).map(OptionValue::Spin),
                format!("a number from {min} to {max}"),
            ),
            OptionKind::Combo { choices, .. } => (
                choices.iter().find(|it| is_same_name(it, text)).cloned().map(OptionValue::Text),
                format!("one of {}", choices.join(", ")),
            ),
            OptionKind::Button => return Ok(OptionValue::Button),
            OptionKind::Text { .. } => (
                (!text.contains(['\n', '\r', '\0'])).then(|| OptionValue::Text(read_text(text))),
                "one line of text".to_owned(),
            ),
        };
        value.ok_or_else(|| {
            MessageError::new(
                MessageErrorKind::BadOption,
                format_args!("{} takes {wanted}", self.name),
            )
        })
    }

    /// The option of this name.
    #[cfg(all(feature = "std", not(target_family = "wasm")))]
    pub(crate) fn find<'a>(
        options: &'a [OptionSpec],
        name: &str,
    ) -> Result<&'a OptionSpec, MessageError> {
        options.iter().find(|option| is_same_name(&option.name, name)).ok_or_else(|| {
            MessageError::new(
                MessageErrorKind::BadOption,
                format_args!("there is no option {name:.60}"),
            )
        })
    }

    /// Takes what follows `option`. A name may hold any of the protocol's words, so it ends only at a
    /// `type` that a type follows.
    pub(crate) fn parse(text: &str) -> Option<OptionSpec> {
        let ("name", text) = first_word(text) else { return None };
        let is_type =
            |word: &str, after: &str| word == "type" && TYPES.contains(&first_word(after).0);
        let (name, _, rest) = split_at_word(text, is_type)?;
        let (kind, rest) = first_word(rest);
        let after =
            |key: &str| split_at_word(rest, |word, _| word == key).map(|(_, _, after)| after);
        let number = |key: &str| first_word(after(key)?).0.parse().ok();
        let default = after("default").unwrap_or_default();
        let kind = match kind {
            "check" => OptionKind::Check { default: default.eq_ignore_ascii_case("true") },
            "spin" => OptionKind::Spin {
                default: number("default").unwrap_or(0),
                min: number("min").unwrap_or(i64::MIN),
                max: number("max").unwrap_or(i64::MAX),
            },
            "combo" => {
                let words: Vec<_> = rest.split_whitespace().collect();
                let mut parts = words.split(|&word| word == "var").map(|part| part.join(" "));
                let default = first_word(&parts.next()?).1.to_owned();
                OptionKind::Combo { default, choices: parts.collect() }
            }
            "button" => OptionKind::Button,
            _ => OptionKind::Text { default: read_text(default) },
        };
        Some(OptionSpec { name: name.to_owned(), kind })
    }
}

fn read_text(text: &str) -> String {
    if text == EMPTY { String::new() } else { text.to_owned() }
}

impl fmt::Display for OptionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", OneLine(&self.name))?;
        match &self.kind {
            OptionKind::Check { default } => write!(f, "check default {default}"),
            OptionKind::Spin { default, min, max } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            OptionKind::Combo { default, choices } => {
                write!(f, "combo default {}", OneLine(default))?;
                choices.iter().try_for_each(|choice| write_field(f, "var", Some(choice)))
            }
            OptionKind::Button => f.write_str("button"),
            OptionKind::Text { default } if default.is_empty() => {
                write!(f, "string default {EMPTY}")
            }
            OptionKind::Text { default } => write!(f, "string default {}", OneLine(default)),
        }
    }
}
