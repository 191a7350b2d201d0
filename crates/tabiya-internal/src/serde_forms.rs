//! What the serde forms of several crates have in common.

use core::{fmt, marker::PhantomData};

use serde::{
    Deserializer,
    de::{Error, Visitor},
};

/// Reads a string, borrowed or not, through `parse`.
///
/// # Errors
///
/// If the input is not a string, or `parse` refuses it.
pub fn deserialize_text<'de, D: Deserializer<'de>, T, E: fmt::Display>(
    deserializer: D,
    expected: &'static str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, D::Error> {
    struct Text<F, T>(&'static str, F, PhantomData<T>);

    impl<T, E: fmt::Display, F: FnOnce(&str) -> Result<T, E>> Visitor<'_> for Text<F, T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(self.0)
        }

        fn visit_str<Failure: Error>(self, text: &str) -> Result<T, Failure> {
            (self.1)(text).map_err(Failure::custom)
        }
    }

    deserializer.deserialize_str(Text(expected, parse, PhantomData))
}

/// Checks the version of a saved value, which runs from 1 to `newest`.
///
/// # Errors
///
/// If it is a version that this release does not know.
pub fn check_version<E: Error>(version: u8, newest: u8, what: &str) -> Result<(), E> {
    if (1..=newest).contains(&version) {
        return Ok(());
    }
    Err(E::custom(format_args!("unknown version {version} of a saved {what}")))
}
