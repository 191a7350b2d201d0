//! The book that comes with the library.

use tabiya_movegen::Position;

use crate::{Book, BookBuilder, Openings};

impl Book {
    /// A small book of main lines: those of [`Openings::built_in`]. A move's weight is the number
    /// of lines that go through it.
    pub fn built_in() -> Book {
        let mut builder = BookBuilder::new();
        for opening in Openings::built_in().iter() {
            builder.add_game(&Position::new(), opening.moves().iter().copied(), None);
        }
        builder.build()
    }
}
