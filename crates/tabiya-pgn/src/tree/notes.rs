//! The comments and glyphs on one move.

use std::{iter, mem, ops::RangeInclusive};

use super::EditError;
use crate::{Nag, Text, text::printable};

/// The comments and glyphs on one move, with typed access to the commands inside the comments.
///
/// A comment is kept with `\n` for its line breaks, and with no white space at the ends of its
/// lines. One that stood after the move's variations is written there again.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    leading: Vec<String>,
    pub(super) comments: Vec<String>,
    /// For each comment, how many variations come before it. Empty as long as that is 0 for all.
    places: Vec<usize>,
    nags: Vec<Nag>,
}

impl Notes {
    pub(super) const NONE: &Notes =
        &Notes { leading: Vec::new(), comments: Vec::new(), places: Vec::new(), nags: Vec::new() };

    /// Whether there is no comment and no glyph.
    pub fn is_empty(&self) -> bool {
        self == Notes::NONE
    }

    /// The comments after the move.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The comments before the move, which only the first move of a variation has.
    pub fn leading_comments(&self) -> &[String] {
        &self.leading
    }

    /// The glyphs.
    pub fn nags(&self) -> &[Nag] {
        &self.nags
    }

    /// Adds a comment after those that are there. An empty one is left out.
    ///
    /// # Errors
    ///
    /// If the text has both a `}` and a line break, which no form of PGN comment can hold.
    pub fn add_comment(&mut self, text: &str) -> Result<(), EditError> {
        if text.contains('}') && text.trim().contains(['\n', '\r']) {
            return Err(EditError::text("a comment cannot hold both a } and a line break"));
        }
        self.push_read_comment(text);
        Ok(())
    }

    /// Adds a glyph, unless it is there.
    pub fn add_nag(&mut self, nag: Nag) {
        if !self.nags.contains(&nag) {
            self.nags.push(nag);
        }
    }

    /// Keeps the glyphs for which `keep` is true.
    pub fn retain_nags(&mut self, mut keep: impl FnMut(Nag) -> bool) {
        self.nags.retain(|&nag| keep(nag));
    }

    /// Keeps the comments, before and after the move, for which `keep` is true.
    pub fn retain_comments(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.leading.retain(|comment| keep(comment));
        self.rewrite_comments(|comment| if keep(&comment) { comment } else { String::new() });
    }

    /// Changes each comment after the move. One that becomes empty is left out.
    pub(super) fn rewrite_comments(&mut self, mut rewrite: impl FnMut(String) -> String) {
        let places = mem::take(&mut self.places).into_iter().chain(iter::repeat(0));
        for (comment, place) in mem::take(&mut self.comments).into_iter().zip(places) {
            self.push_after_variations(place, &rewrite(comment));
        }
    }

    pub(super) fn insert_first_comment(&mut self, text: String) {
        self.comments.insert(0, text);
        if !self.places.is_empty() {
            self.places.insert(0, 0);
        }
    }

    /// The comments that come after a number of variations in this range.
    pub(super) fn comments_after(&self, variations: RangeInclusive<usize>) -> &[String] {
        if self.places.is_empty() {
            return if variations.contains(&0) { &self.comments } else { &[] };
        }
        let start = self.places.partition_point(|place| place < variations.start());
        &self.comments[start..self.places.partition_point(|place| place <= variations.end())]
    }

    pub(crate) fn push_read_comment(&mut self, text: &str) {
        self.push_after_variations(0, text);
    }

    /// Adds a comment that comes after so many variations, and after all earlier comments.
    pub(crate) fn push_after_variations(&mut self, variations: usize, text: &str) {
        let text = text.trim();
        if text.is_empty() {
            return;
        }
        let place = variations.max(self.places.last().copied().unwrap_or(0));
        if place > 0 {
            self.places.resize(self.comments.len(), 0);
            self.places.push(place);
        }
        self.comments.push(if text.contains(['\n', '\r']) {
            let text = text.replace("\r\n", "\n");
            text.split(['\n', '\r']).map(str::trim).collect::<Vec<_>>().join("\n")
        } else {
            text.to_owned()
        });
    }

    pub(crate) fn into_leading(self) -> Notes {
        Notes { leading: self.comments, nags: self.nags, ..Notes::default() }
    }

    pub(super) fn take_leading(&mut self) -> Notes {
        Notes { comments: mem::take(&mut self.leading), ..Notes::default() }
    }

    /// Adds the comments and glyphs of `other` that are not here yet.
    pub(super) fn add_missing(&mut self, other: &Notes) {
        let mut missing = other.clone();
        missing.retain_comments(|new| {
            !self.leading.iter().chain(&self.comments).any(|old| old == new)
        });
        self.absorb(missing);
    }

    pub(crate) fn absorb(&mut self, other: Notes) {
        self.leading.extend(other.leading);
        for comment in other.comments {
            self.push_read_comment(&comment);
        }
        for nag in other.nags {
            self.add_nag(nag);
        }
    }
}

/// Notes are equal if they have the same glyphs, and their comments print alike.
impl PartialEq for Notes {
    fn eq(&self, other: &Notes) -> bool {
        let alike = |ours: &[String], theirs: &[String]| {
            ours.iter().map(|it| printable(it)).eq(theirs.iter().map(|it| printable(it)))
        };
        self.nags == other.nags
            && alike(&self.leading, &other.leading)
            && alike(&self.comments, &other.comments)
    }
}

impl Eq for Notes {}

/// The notes of one [`Token::Comment`](crate::Token::Comment), for reading clocks and evaluations
/// with no tree built.
impl From<Text<'_>> for Notes {
    fn from(comment: Text<'_>) -> Notes {
        let mut notes = Notes::default();
        notes.push_read_comment(&comment.decode());
        notes
    }
}
