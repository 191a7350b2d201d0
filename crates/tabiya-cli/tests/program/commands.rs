use std::io::Write;

use serde_json::json;

use crate::{json, program, run};

const MATE_IN_ONE: &str = "6k1/8/6K1/8/8/8/8/R7 w - - 0 1";

#[test]
fn analyze_shows_the_board_the_lines_and_the_best_move() {
    let out = run(&["analyze", MATE_IN_ONE, "--depth", "3"], "").out;
    assert!(
        out.starts_with("8  . . . . . . k .") && out.ends_with("Best move: Ra8# (#1)\n"),
        "{out}"
    );
    assert_eq!(out.matches("1. Ra8#").count(), 3);

    let object = json(&["analyze", MATE_IN_ONE, "--nodes", "5000", "--multipv", "2"]);
    assert_eq!(
        [&object["best_move"], &object["score"], &object["pv"]],
        [&json!("a1a8"), &json!({ "mate": 1 }), &json!(["a1a8"])]
    );
    assert_eq!(object["lines"].as_array().unwrap().len(), 2);
    assert_eq!(json(&["analyze", MATE_IN_ONE, "moves", "Ra8"])["best_move"], json!(null));
}

#[test]
fn inspect_says_what_the_rules_say() {
    let object = json(&["inspect", "startpos moves 1. f3 e7e5 2.g4 Qh4"]);
    assert_eq!((&object["check"], &object["moves"]), (&json!(true), &json!([])));
    assert_eq!(object["outcome"], json!({ "result": "0-1", "reason": "checkmate" }));
    assert_eq!(json(&["inspect"])["polyglot_key"], "463b96181691fc9c");

    let castles = |flags: &[&str]| {
        json(&[&["inspect", "4k3/8/8/8/8/8/8/4K2R w K -"], flags].concat())["moves"]
            .as_array()
            .unwrap()
            .clone()
    };
    assert!(castles(&[]).contains(&json!({ "uci": "e1g1", "san": "O-O" })));
    assert!(castles(&["--chess960"]).contains(&json!({ "uci": "e1h1", "san": "O-O" })));
}

#[test]
fn a_bad_line_on_standard_input_is_reported_and_reading_goes_on() {
    let ran = run(
        &["perft", "2", "-", "--json"],
        "\u{feff}startpos\r\n\r\nstartpos moves e5\r\n4k3/8/8/8/8/8/8/4K3 w K -",
    );
    let objects = ran.objects();
    assert_eq!([&objects[0]["nodes"], &objects[1]["line"], &objects[2]["nodes"]], [400, 3, 25]);
    assert!(
        !ran.is_success && ran.errors.contains("warning: ignoring what the board does not allow")
    );
}

#[test]
fn bad_arguments_get_one_line() {
    run(&["analyze", "8/8/8"], "").assert_refused("the board has 3 of its 8 ranks");
    run(&["inspect", "startpos", "moves", "e4", "e4"], "").assert_refused("move 2");
    run(&["analyze", "--time", "soon"], "").assert_refused("--time");
    run(&["analyze", "--hash", "999999999999"], "").assert_refused("cannot allocate");
    run(&["perft", "9999"], "").assert_refused("9999");
    run(&["fly"], "").assert_refused("fly");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = program().args(["inspect", "-"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"startpos\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn bench_gives_one_count_on_every_code_path() {
    for flags in [&[][..], &["--linear"]] {
        let counts = ["best", "avx2", "portable"].map(|path| {
            let output = program()
                .args(["bench", "--depth", "8"])
                .args(flags)
                .env("TABIYA_CPU", path)
                .output();
            let text = String::from_utf8(output.unwrap().stdout).unwrap();
            assert!(text.ends_with(" nps\n"));
            text.split_once(" nodes ").unwrap().0.to_owned()
        });
        assert_eq!(counts[1..], [counts[0].as_str(); 2]);
    }
}

#[test]
fn eval_explains_with_the_weights_it_is_given() {
    let ran = run(&["eval", "--json", "--weights", "-"], "tempo 500,500");
    let object = &ran.objects()[0];
    assert_eq!((&object["white_cp"], &object["phase"]), (&json!(500), &json!("opening")));
    assert!(run(&["eval"], "").out.contains("knight_mobility"));
}

#[test]
fn suite_counts_what_is_solved() {
    let suite = format!(
        "{MATE_IN_ONE} bm Ra8; c0 \"Ra8=10, Ra7=2\";\n{MATE_IN_ONE} am Ra8;\n{MATE_IN_ONE} bm #1;\n"
    );
    let ran = run(&["suite", "-", "--depth", "3"], suite);
    assert!(ran.out.ends_with("Solved 2 of 3, with 10 of 10 points\n"), "{}", ran.out);
    run(&["suite", "-"], "hello").assert_refused("holds no positions");
}

#[test]
fn a_game_is_played_taken_back_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let typed =
        format!("a1a9\na1b2\nhint\nRa2\nundo\nRa8\nKh6\nsave {0}\nsave {0}\n", path.display());
    let out = run(&["play", MATE_IN_ONE, "--level", "1", "--seed", "1"], typed).out;
    for said in [
        "is not a move",
        "a rook does not move like that",
        "Try Ra8#.",
        "Tabiya plays 1... K",
        "White wins by checkmate",
        "the game is over",
        "exists already",
    ] {
        assert!(out.contains(said), "{said}: {out}");
    }
    assert!(std::fs::read_to_string(path).unwrap().contains("1. Ra8# 1-0"));
}

#[test]
fn compare_shows_the_exact_algorithms_agreeing() {
    let objects = run(&["compare", "startpos moves e4 d5", "--depth", "3", "--json"], "").objects();
    let exact: Vec<_> = objects.iter().filter(|object| object["exact"] == true).collect();
    assert_eq!(
        (objects.len(), exact.len(), &exact[0]["leaves"]),
        (9, 5, &json(&["perft", "3", "startpos moves e4 d5"])["nodes"])
    );
    assert!(exact.iter().all(|object| object["score"] == exact[0]["score"]));
}

#[test]
fn threads_and_a_table_change_no_count() {
    for flags in [["--threads", "3"], ["--hash", "1"], ["--hash=1", "--threads=2"]] {
        assert_eq!(json(&[&["perft", "6"][..], &flags].concat())["nodes"], 119_060_324);
    }
    run(&["perft", "1", "--hash", "99999999999999"], "").assert_refused("cannot allocate");
}

#[test]
fn mate_proves_the_quickest_mate_for_either_side_and_no_other() {
    let mate = |position| json(&["mate", position, "--nodes", "200000"]);
    let morphy = mate("kbK5/pp6/1P6/8/8/8/8/R7 w - -");
    assert_eq!((morphy["mate"].as_i64(), morphy["pv"][0].as_str()), (Some(2), Some("a1a6")));
    assert_eq!(mate("kbK5/pp6/1P6/8/8/8/8/R7 w - - moves Ra6")["mate"], -1);
    // The fifty-move rule comes first.
    assert!(mate("kbK5/pp6/1P6/8/8/8/8/R7 w - - 99 90")["mate"].is_null());
    assert!(mate("startpos")["mate"].is_null());
}
