//! Any PGN that is read is written in a form that reads back the same, however it arrives.

#![no_main]

use std::io::{Read, Result};

use tabiya::{
    pgn::{GameTree, Reader},
    variant::{VariantPosition, VariantTree},
};

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.0.by_ref().take(7).read(buffer)
    }
}

fn texts(stream: impl Read) -> Vec<String> {
    let text = |tree: std::result::Result<GameTree, _>| match tree {
        Ok(tree) => tree.to_string(),
        Err(error) => format!("{error}"),
    };
    Reader::new(stream).into_trees().map(text).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert_eq!(texts(bytes), texts(Trickle(bytes)));
    let mut reader = Reader::new(bytes);
    while let Ok(Some(game)) = reader.next_game() {
        assert_eq!(game.check().is_ok(), game.to_tree().is_ok());
        if let Ok(tree) = game.to_tree_as::<VariantPosition>() {
            assert_eq!(tree.to_string().parse::<VariantTree>().unwrap(), tree);
        }
        let _ = (game.result(), game.mainline().count());
        let Some(tree) = game.to_tree().map_or_else(|it| it.into_partial_game(), Some) else {
            continue;
        };
        drop((tree.tags().date(), tree.tags().time_control()));
        for notes in tree.nodes().map(|node| node.notes()) {
            let _ = (notes.clock(), notes.eval(), notes.marks().count());
        }
        assert_eq!(tree.to_string().parse::<GameTree>().unwrap(), tree);
    }
});
