use std::{fmt::Debug, time::Duration};

use proptest::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;
use tabiya::{Clock, Color, Game, Move, Outcome, PackedBoard, Piece, Position, Setup, Square};

use crate::fixtures::{any_game, game, position, seeded};

fn assert_reads_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_form_reads_back(mut game in any_game(), undone in 0..4_usize, resigns: bool) {
        for _ in 0..undone {
            game.undo();
        }
        if resigns {
            let _ = game.resign(game.turn());
        }
        let position = game.position();
        assert_reads_back(&game);
        assert_reads_back(&(game.outcome(), game.moves().to_vec(), position.to_setup(), position.to_packed()));
        assert_reads_back(&(*position.board(), position.castling_rooks(), position.board().iter().collect::<Vec<_>>()));
        let bytes = postcard::to_allocvec(position).unwrap();
        prop_assert!(bytes.len() <= 36);
        prop_assert_eq!(postcard::from_bytes::<Position>(&bytes).unwrap().fen(), position.fen());
    }
}

#[test]
fn the_readable_forms_are_the_documented_ones() {
    let mut saved = game("4k3/3p4/8/4P3/8/8/8/4K2R b K - 0 1", "d5 exd6 Kd7 O-O");
    saved.undo();
    saved.resign(Color::Black).unwrap();
    let expected = json!({
        "version": 1,
        "start": "4k3/3p4/8/4P3/8/8/8/4K2R b K - 0 1",
        "moves": ["d7d5", "e5d6 e.p.", "e8d7"],
        "undone": ["e1h1 castles"],
        "ending": { "result": "1-0", "reason": "resignation" },
    });
    assert_eq!(json!(saved), expected);
    assert_eq!(json!((Square::E4, Piece::BlackKnight, Color::White)), json!(["e4", "n", "white"]));
    assert_reads_back(&Clock::new(Duration::from_secs(60), Duration::from_millis(100)));
}

#[test]
fn invalid_values_are_refused_on_load() {
    let saved = |moves, ending| json!({ "version": 1, "start": Position::new(), "moves": moves, "undone": [], "ending": ending });
    let error =
        serde_json::from_value::<Game>(saved(json!(["e2e4", "e2e4"]), json!(null))).unwrap_err();
    assert!(error.to_string().starts_with("ply 2: "), "{error}");
    assert!(
        serde_json::from_value::<Game>(saved(
            json!([]),
            json!({ "result": "1/2-1/2", "reason": "fifty_moves" })
        ))
        .is_err()
    );
    assert!(
        serde_json::from_value::<Outcome>(json!({ "result": "1-0", "reason": "stalemate" }))
            .is_err()
    );
    assert!(serde_json::from_value::<Position>(json!("8/8/8/8/8/8/8/8 w - -")).is_err());
    assert!(serde_json::from_value::<Move>(json!("e7e8k")).is_err());
    assert!(postcard::from_bytes::<Square>(&[64]).is_err());
    assert!(postcard::from_bytes::<PackedBoard>(&[0xff; 32]).is_err());

    let mut kingless = postcard::to_allocvec(&position("k7/8/8/8/8/8/8/K7 w - -")).unwrap();
    kingless[0] = 0;
    assert!(postcard::from_bytes::<Position>(&kingless).is_err());
}

#[test]
fn a_setup_that_no_fen_spells_is_refused_as_text_and_kept_as_bytes() {
    let mut setups = [Setup::new(), Setup::new()];
    setups[0].fullmove_number = 0;
    setups[1].castling_rooks = Square::E4.into();
    for setup in setups {
        assert!(serde_json::to_string(&setup).is_err());
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&setup).unwrap()), Ok(setup));
    }
}

#[test]
fn every_move_that_loads_as_bytes_reads_back_as_text() {
    let load =
        |bits: u16| postcard::from_bytes::<Move>(&postcard::to_allocvec(&bits).unwrap()).ok();
    (0..=u16::MAX).filter_map(load).for_each(|mv| assert_reads_back(&mv));
}
