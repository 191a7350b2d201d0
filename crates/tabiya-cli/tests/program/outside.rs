//! `--engine`: the commands with another engine, which here is this program again.

use crate::{json, run};

const ENGINE: [&str; 2] = ["--engine", env!("CARGO_BIN_EXE_tabiya")];

#[test]
fn analysis_through_uci_equals_analysis_in_the_program() {
    let arguments =
        ["analyze", "startpos moves e4 c5", "--depth", "7", "--multipv", "3", "--hash", "8"];
    let (own, outside) = (json(&arguments), json(&[&arguments[..], &ENGINE].concat()));
    for field in ["best_move", "score", "pv", "depth", "nodes", "lines"] {
        assert_eq!(own[field], outside[field], "{field}");
    }
}

#[test]
fn suites_reviews_and_games_take_another_engine() {
    let with_engine = |arguments: &[&str], input| {
        let ran = run(&[arguments, &ENGINE, &["--option", "Use NNUE=false"]].concat(), input);
        assert!(ran.is_success, "{}", ran.errors);
        ran.out
    };
    assert!(
        with_engine(&["suite", "-", "--depth", "4"], "6k1/8/6K1/8/8/8/8/R7 w - - bm Ra8#;")
            .contains("Solved 1 of 1")
    );
    let game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
    assert!(with_engine(&["pgn", "annotate", "-", "--depth", "5"], game).contains("Nf6 $4"));
    let played = with_engine(&["play", "6k1/8/6K1/8/8/8/8/R7 w - -", "--color", "black"], "quit");
    assert!(
        played.contains(concat!("Tabiya ", env!("CARGO_PKG_VERSION"), " plays 1. Ra8#")),
        "{played}"
    );
}

#[test]
fn a_missing_engine_or_a_wrong_option_is_refused_by_name() {
    run(&["analyze", "--engine", "./absent"], "").assert_refused("cannot start ./absent");
    run(&["analyze", "--option", "Hash=1"], "").assert_refused("--engine");
    for (option, cause) in
        [("Hsah=1", "no option Hsah"), ("Hash=0", "Hash takes a number"), ("Hash", "NAME=VALUE")]
    {
        run(&[&["analyze", "--option", option][..], &ENGINE].concat(), "").assert_refused(cause);
    }
}
