//! A FEN that some variant reads can be played from, and reads back as it is written.

#![no_main]

use tabiya::variant::{Variant, VariantPosition, perft};

libfuzzer_sys::fuzz_target!(|text: &str| {
    drop(text.parse::<Variant>());
    for &variant in Variant::ALL {
        match VariantPosition::from_fen_lenient(variant, text) {
            Ok((position, _)) => {
                assert_eq!(
                    VariantPosition::from_fen(variant, &position.fen()).as_ref(),
                    Ok(&position)
                );
                let _ = (perft(&position, 2), position.ending(), position.diagram().to_svg());
            }
            Err(error) => {
                assert!(error.fen_error().is_none_or(|error| error.column() <= text.len() + 1))
            }
        }
    }
});
