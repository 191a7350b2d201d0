use serde_json::json;

use crate::{json, run};

const SMOTHERED: &str = "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1";

#[test]
fn inspect_perft_and_analyze_take_a_variant() {
    let end = json(&["inspect", "--variant", "atomic", "startpos moves Nf3 a6 Ne5 a5 Nxf7"]);
    assert_eq!(
        (&end["outcome"], &end["moves"]),
        (&json!({"result": "1-0", "reason": "explosion"}), &json!([]))
    );
    let moves = &json(&["inspect", "--variant", "crazyhouse", SMOTHERED])["moves"];
    assert!(moves.as_array().unwrap().contains(&json!({"uci": "N@f7", "san": "N@f7#"})));
    assert_eq!(
        json(&["perft", "5", "--variant", "racingkings", "--hash", "1", "--threads", "2"])["nodes"],
        9_472_927
    );

    let found = json(&["analyze", "--variant", "crazyhouse", SMOTHERED, "--depth", "3"]);
    assert_eq!((&found["best_move"], &found["score"]), (&json!("N@f7"), &json!({"mate": 1})));
    assert!(
        run(&["analyze", "--variant", "horde", "--depth", "3"], "").out.contains("Best move: ")
    );
    assert_eq!(json(&["inspect", "--variant", "chess"]), json(&["inspect"]));
}

#[test]
fn what_the_variants_lack_is_refused() {
    run(&["perft", "1", "--variant", "shogi"], "").assert_refused("racingkings");
    run(&["analyze", "--variant", "atomic", "--engine", "stockfish"], "")
        .assert_refused("only in standard chess");
    run(&["inspect", "--variant", "horde", SMOTHERED], "").assert_refused("White has none");
}

#[test]
fn a_game_of_crazyhouse_is_played_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let ran = run(
        &["play", "--variant", "crazyhouse", SMOTHERED, "--pgn", path.to_str().unwrap()],
        "hint\nN@f7\n",
    );
    assert!(
        ["   [N]", "Try N@f7#.", "White wins by checkmate."]
            .iter()
            .all(|text| ran.out.contains(text)),
        "{}",
        ran.out
    );
    assert_eq!(json(&["pgn", "check", path.to_str().unwrap()])["moves"], json!(["N@f7"]));
}

#[test]
fn the_pgn_commands_follow_each_games_tag() {
    let pgn = "[Variant \"Duck\"]\n\n1. e4 *\n\n[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *\n\n1. d4 *\n";
    let ran = run(&["pgn", "convert", "-", "--to", "json"], pgn);
    let games = ran.objects();
    assert!(!ran.is_success && games[0]["error"].as_str().unwrap().contains("Duck"));
    assert_eq!(
        (&games[1]["mainline"][4]["san"], &games[2]["moves"]),
        (&json!("@e4"), &json!(["d2d4"]))
    );
    assert!(run(&["pgn", "check", "-"], pgn).out.ends_with("3 games, 1 with errors\n"));
    assert!(
        run(&["pgn", "convert", "-", "--to", "epd"], pgn)
            .out
            .contains("RNBQKBNR[p] b KQkq - id \"game 2\"; variant crazyhouse;\n")
    );

    let annotated = run(&["pgn", "annotate", "-", "--nodes", "100"], pgn);
    assert!(
        annotated.out.contains("3. @e4 *")
            && annotated.errors.contains("game 2: only standard chess is reviewed")
    );
    let wrong = "[Variant \"Atomic\"]\n\n1. Nf3 a6 2. Ne5 a5 3. Nxf7# 0-1\n";
    assert!(run(&["pgn", "check", "-"], wrong).errors.contains("White wins by explosion"));
}

#[test]
fn the_engine_follows_uci_variant() {
    let answer =
        |commands: &str| run(&[], format!("setoption name UCI_Variant value {commands}\n")).out;
    assert!(
        answer(&format!("crazyhouse\nposition fen {SMOTHERED}\ngo wtime 9000 btime 9000"))
            .ends_with("bestmove N@f7\n")
    );
    assert!(
        answer("antichess\nposition startpos moves e2e4 d7d5\ngo depth 2")
            .contains("bestmove e4d5")
    );
    assert!(answer("horde\nucinewgame\ngo depth 2 searchmoves a4a5").contains("bestmove a4a5"));
    assert!(answer("horde\ngo perft 3").ends_with("Nodes searched: 1274\n"));
    assert!(
        answer("horde\nsetoption name UCI_Variant value chess\ngo perft 3")
            .ends_with("Nodes searched: 8902\n")
    );
    assert!(
        answer("atomic\nposition fen 8/8/8/8/8/8/2k5/K7 w - -\ngo depth 2").contains("bestmove a1")
    );
    assert!(answer("horde\nposition startpos moves e2e4\ngo depth 1").ends_with("bestmove 0000\n"));
    assert!(answer("duck").contains("one of chess, crazyhouse"));
}
