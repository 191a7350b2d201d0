//! The comments and glyphs on one move.

use super::EditError;
use crate::{Nag, Text};

/// The comments and glyphs on one move, with typed access to the commands inside the comments.
///
/// A comment is kept with `\n` for its line breaks, and with no white space at the ends of its
/// lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    leading: Vec<String>,
    pub(super) comments: Vec<String>,
    nags: Vec<Nag>,
}

impl Notes {
    pub(super) const NONE: &Notes =
        &Notes { leading: Vec::new(), comments: Vec::new(), nags: Vec::new() };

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
        self.comments.retain(|comment| keep(comment));
    }

    pub(crate) fn push_read_comment(&mut self, text: &str) {
        let text = text.trim();
        if text.contains(['\n', '\r']) {
            let text = text.replace("\r\n", "\n");
            self.comments
                .push(text.split(['\n', '\r']).map(str::trim).collect::<Vec<_>>().join("\n"));
        } else if !text.is_empty() {
            self.comments.push(text.to_owned());
        }
    }

    pub(crate) fn into_leading(self) -> Notes {
        Notes { leading: self.comments, comments: Vec::new(), nags: self.nags }
    }

    pub(super) fn take_leading(&mut self) -> Notes {
        Notes { comments: std::mem::take(&mut self.leading), ..Notes::default() }
    }

    pub(crate) fn absorb(&mut self, other: Notes) {
        self.leading.extend(other.leading);
        self.comments.extend(other.comments);
        other.nags.into_iter().for_each(|nag| self.add_nag(nag));
    }
}

/// The notes of one [`Token::Comment`](crate::Token::Comment), for reading clocks and evaluations
/// with no tree built.
impl From<Text<'_>> for Notes {
    fn from(comment: Text<'_>) -> Notes {
        let mut notes = Notes::default();
        notes.push_read_comment(&comment.decode());
        notes
    }
}
