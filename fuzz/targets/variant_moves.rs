//! In any position of any variant the moves are shakmaty's, each reads back, and text is read only as one of them.

#![no_main]

use shakmaty::{CastlingMode, Position as _, fen::Fen, variant::VariantPosition as Theirs};
use tabiya::{
    CastlingNotation, Color,
    variant::{Variant, VariantPosition},
};

fn compare(ours: &VariantPosition) {
    // With the horde gone the game is over, but shakmaty lets Black move on.
    if ours.board().by_color(Color::White).is_empty() {
        return;
    }
    let rules = shakmaty::variant::Variant::from_uci(ours.variant().as_str()).unwrap();
    let setup = ours.fen().parse::<Fen>().unwrap().into_setup();
    // It refuses positions that no game reaches.
    let Ok(theirs) = Theirs::from_setup(rules, setup, CastlingMode::Chess960) else { return };
    let mut expected: Vec<_> = theirs
        .legal_moves()
        .iter()
        .map(|mv| mv.to_uci(CastlingMode::Chess960).to_string())
        .collect();
    let mut moves: Vec<_> = ours
        .legal_moves()
        .iter()
        .map(|mv| mv.uci(CastlingNotation::Chess960).to_string())
        .collect();
    expected.sort();
    moves.sort();
    assert_eq!(moves, expected, "{ours:?}");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let Some((start, rest)) = tabiya_fuzz::split_position(bytes) else { return };
    let (variant, mut setup) =
        (Variant::ALL[usize::from(choice) % Variant::ALL.len()], start.to_setup());
    if variant == Variant::Horde {
        setup.board.set_piece(start.king(Color::White), None);
    }
    let start = VariantPosition::from_fen_lenient(variant, &setup.fen());
    let mut position = start.map_or_else(|_| VariantPosition::new(variant), |(start, _)| start);

    let (text, choices) = rest.split_at(rest.len().min(usize::from(choice) / 16));
    let text = String::from_utf8_lossy(text);
    for &choice in choices.iter().take(60) {
        compare(&position);
        let moves = position.legal_moves();
        assert!(
            [position.parse_san(&text), position.parse_uci(&text)]
                .iter()
                .flatten()
                .all(|mv| moves.contains(mv))
        );
        let Some(&mv) = moves.get(usize::from(choice) % moves.len().max(1)) else { break };
        assert_eq!(position.parse_san(&position.san(mv)), Ok(mv));
        assert_eq!(position.parse_uci(&mv.to_string()), Ok(mv));
        position.play_unchecked(mv);
    }
});
