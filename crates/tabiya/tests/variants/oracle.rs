//! Published counts and tables, and python-chess.

use std::{env, path::Path};

use tabiya::{
    CastlingNotation, Color,
    variant::{Variant, VariantGame, VariantPosition, perft},
};

use crate::{
    fixtures::{data_files, data_text, python},
    game, position,
};

fn who_can_win(position: &VariantPosition) -> String {
    Color::ALL.map(|color| if position.has_mating_material(color) { "1" } else { "0" }).concat()
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn every_published_perft_count_is_right() {
    let mut counts = 0;
    for path in data_files("variants", "perft") {
        let variant: Variant = path.file_stem().unwrap().to_str().unwrap().parse().unwrap();
        let mut start = VariantPosition::new(variant);
        for line in std::fs::read_to_string(path).unwrap().lines() {
            if let Some(fen) = line.strip_prefix("epd ") {
                start = position(variant, fen);
            } else if let Some((depth, count)) =
                line.strip_prefix("perft ").and_then(|rest| rest.split_once(' '))
            {
                assert_eq!(
                    perft(&start, depth.parse().unwrap()).to_string(),
                    count,
                    "{start:?}, depth {depth}"
                );
                counts += 1;
            }
        }
    }
    assert!(counts > 100);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn the_horde_can_mate_where_the_published_table_says_so() {
    let table = data_text("variants/horde-insufficient-material.csv");
    for row in table.lines().skip(1) {
        let [fen, is_insufficient, _] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let can_mate = position(Variant::Horde, fen).has_mating_material(Color::White);
        assert_eq!((!can_mate).to_string(), is_insufficient, "{fen}");
    }
    assert!(table.lines().count() > 2_000);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn the_rules_that_other_programs_got_wrong_are_right() {
    let mut seen = 0;
    for line in data_text("../cases/cases.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let (input, expected) = (&case["input"], &case["expect"]);
        let Some(variant) = input["variant"].as_str() else { continue };
        let words = |list: &serde_json::Value| {
            list.as_array()
                .into_iter()
                .flatten()
                .map(|word| word.as_str().unwrap().to_owned())
                .collect::<Vec<_>>()
        };
        let game = game(
            variant.parse().unwrap(),
            input["fen"].as_str().unwrap(),
            &words(&input["moves"]).join(" "),
        );
        assert_eq!(game.legal_moves().len(), expected["count"], "{line}");
        assert!(
            words(&expected["legal"]).iter().all(|mv| game.position().parse_uci(mv).is_ok()),
            "{line}"
        );
        assert!(
            words(&expected["illegal"]).iter().all(|mv| game.position().parse_uci(mv).is_err()),
            "{line}"
        );
        seen += 1;
    }
    assert!(seen >= 4);
}

#[test]
#[ignore = "needs python-chess"]
fn small_material_is_judged_as_by_python_chess() {
    let lines = python("variant_material.py", &[]);
    for line in lines.lines() {
        let [variant, fen, expected] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        assert_eq!(who_can_win(&position(variant.parse().unwrap(), fen)), expected, "{line}");
    }
    assert!(lines.lines().count() > 20_000);
}

/// `TABIYA_VARIANT_GAMES` sets the number of games of each variant.
#[test]
#[ignore = "needs python-chess"]
fn random_games_go_as_in_python_chess() {
    let games = env::var("TABIYA_VARIANT_GAMES").unwrap_or("20".to_owned());
    for &variant in Variant::ALL {
        let (mut game, mut ended) = (VariantGame::from(variant), 0);
        let lines = python("variant_games.py", &[Path::new(variant.as_str()), Path::new(&games)]);
        for line in lines.lines() {
            if let Some(fen) = line.strip_prefix("start ") {
                game = position(variant, fen).into();
                continue;
            }
            let (facts, spelt) = line.rsplit_once('|').unwrap();
            assert_eq!(describe(&game), facts, "{variant}");
            let now = game.position();
            assert_eq!(position(variant, &now.fen()), *now);

            let spelt: Vec<_> = spelt.split_whitespace().collect();
            for pair in spelt.chunks(2) {
                let mv = now.parse_uci(pair[0]).unwrap();
                assert_eq!(
                    (now.san(mv).as_str(), now.parse_san(pair[1])),
                    (pair[1], Ok(mv)),
                    "{now:?}"
                );
            }
            match spelt.first() {
                Some(mv) => _ = game.play_uci(mv).unwrap(),
                None => ended += 1,
            }
        }
        println!("{variant}: {ended} games, {} positions", lines.lines().count() - ended);
        assert_eq!(ended.to_string(), games);
    }
}

/// The fields that `variant_games.py` prints.
fn describe(game: &VariantGame) -> String {
    let now = game.position();
    let mut moves: Vec<_> =
        now.legal_moves().iter().map(|mv| mv.uci(CastlingNotation::Chess960).to_string()).collect();
    moves.sort();
    assert_eq!(now.count_legal_moves(), moves.len());
    let result = game.outcome().map_or("*", |outcome| outcome.result().as_str());
    let (is_check, is_repeated) = (u8::from(now.is_check()), u8::from(game.repetitions() >= 3));
    format!("{now}|{}|{is_check}|{}|{result}|{is_repeated}", moves.join(" "), who_can_win(now))
}
