use std::{fs, io::Write};

use serde_json::json;

use crate::{json, run};

const GAMES: &str = "[White \"Ann\"]\n[WhiteElo \"2500\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n[White \"Bob\"]\n[WhiteElo \"900\"]\n\n1. d4 d5 1/2-1/2\n";

#[test]
fn check_lists_each_fault_in_the_order_of_the_input() {
    let ran = run(&["pgn", "check", "-"], format!("{GAMES}\n1. e4 e4 *\n\n").repeat(5_000));
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!(
        (lines.len(), lines[5_000], ran.is_success),
        (5_001, "15000 games, 5000 with errors", false)
    );
    for (index, line) in lines[..5_000].iter().enumerate() {
        assert!(
            line.starts_with(&format!(
                "-: game {}, line {}: \"e4\"",
                3 * index + 3,
                12 * index + 11
            )),
            "{line}"
        );
    }
    run(&["pgn", "check", "-"], "Dear diary").assert_refused("there is no game");
    run(&["pgn", "check", "absent.pgn"], "").assert_refused("cannot read absent.pgn");
}

#[test]
fn convert_writes_three_formats_and_filters_by_tag() {
    let convert = |flags: &[&str]| run(&[&["pgn", "convert", "-"], flags].concat(), GAMES);
    let objects = convert(&["--to", "json", "--where", "WhiteElo<1000"]).objects();
    assert_eq!(
        [&objects[0]["tags"]["White"], &objects[0]["moves"], &objects[0]["error"]],
        [&json!("Bob"), &json!(["d2d4", "d7d5"]), &json!(null)]
    );
    assert_eq!(objects.len(), 1);
    assert!(
        convert(&["--to", "epd", "--where", "white~AN"]).out.starts_with(
            "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - c9 \"1-0\";"
        )
    );
    let pgn = convert(&["--to", "pgn"]).out;
    assert_eq!(run(&["pgn", "convert", "-"], &pgn).out, pgn);
}

#[test]
fn compressed_input_reads_like_plain_and_a_cut_is_reported() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(GAMES.as_bytes()).unwrap();
    for packed in [gzip.finish().unwrap(), zstd::encode_all(GAMES.as_bytes(), 1).unwrap()] {
        assert_eq!(run(&["pgn", "check", "-"], packed.repeat(2)).out, "4 games, 0 with errors\n");
        run(&["pgn", "check", "-"], &packed[..packed.len() - 3]).assert_refused("cannot read");
    }
}

#[test]
fn an_output_never_replaces_the_input_or_is_left_half_written() {
    let folder = tempfile::tempdir().unwrap();
    let [input, out] =
        ["in.pgn", "out.pgn"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, GAMES).unwrap();
    fs::write(&out, "old").unwrap();
    let same = folder.path().join(".").join("in.pgn").display().to_string();
    for command in [["pgn", "convert"], ["pgn", "annotate"], ["book", "build"]] {
        run(&[&command[..], &[&input, "--out", &same]].concat(), "")
            .assert_refused("is also an input");
    }
    run(&["pgn", "convert", &input, "absent.pgn", "--out", &out], "").assert_refused("absent.pgn");
    assert_eq!([&input, &out].map(|path| fs::read_to_string(path).unwrap()), [GAMES, "old"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_built_book_is_probed() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.bin").display().to_string();
    assert_eq!(
        run(&["book", "build", "-", "--out", &book, "--depth", "2"], GAMES).out,
        "3 entries from 2 games\n"
    );
    let expected = json!([{ "uci": "e2e4", "san": "e4", "weight": 2 }, { "uci": "d2d4", "san": "d4", "weight": 1 }]);
    assert_eq!(json(&["book", "probe", &book])["moves"], expected);
    assert_eq!(
        json(&["book", "probe", "built-in", "startpos moves e4 c5 a3"])["opening"]["eco"],
        "B20"
    );
    run(&["book", "probe", "-"], GAMES).assert_refused("Polyglot book");
}

#[test]
fn annotate_marks_the_blunder_and_draws_each_game() {
    let folder = tempfile::tempdir().unwrap();
    let svg = folder.path().join("graph.svg").display().to_string();
    let out = run(&["pgn", "annotate", "-", "--nodes", "5000", "--svg", &svg], GAMES).out;
    assert!(out.replace('\n', " ").contains("Nf6 $4 { [%eval #1] } { Blunder."), "{out}");
    assert!(fs::read_to_string(folder.path().join("graph-2.svg")).unwrap().contains("Bob"));
    let objects = run(&["pgn", "annotate", "-", "--nodes", "5000", "--json"], GAMES).objects();
    assert_eq!(objects[0]["review"][5]["judgement"], "blunder");
}

#[test]
fn a_result_that_is_given_twice_and_differently_gets_a_warning() {
    let ran = run(&["pgn", "check", "-"], "[Result \"1-0\"]\n\n1. e4 e5 0-1\n");
    assert!(
        ran.is_success && ran.errors.contains("says 1-0 and the moves end in 0-1"),
        "{}",
        ran.errors
    );
}

#[test]
fn a_result_that_the_board_contradicts_gets_a_warning() {
    let warnings = |text: &str| run(&["pgn", "check", "-"], text).errors;
    assert!(warnings("1. f3 e5 2. g4 Qh4# 1-0").contains("is 1-0, but White is checkmated"));
    assert!(warnings("[FEN \"7k/5K2/8/6Q1/8/8/8/8 w - -\"] 1. Qg6 1-0").contains("stalemated"));
    assert_eq!(warnings("1. f3 e5 2. g4 Qh4# 0-1"), "");
}

#[test]
fn padded_gzip_and_zstandard_with_a_long_window_are_read() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(GAMES.as_bytes()).unwrap();
    let mut zstd = zstd::Encoder::new(Vec::new(), 1).unwrap();
    zstd.window_log(28).unwrap();
    zstd.write_all(GAMES.as_bytes()).and_then(|()| zstd.flush()).unwrap();
    for packed in [[gzip.finish().unwrap(), vec![0; 20_000]].concat(), zstd.finish().unwrap()] {
        assert_eq!(run(&["pgn", "check", "-"], packed.repeat(2)).out, "4 games, 0 with errors\n");
    }
}

#[test]
fn json_keeps_comments_variations_clocks_and_evaluations() {
    let game = "{Intro} 1. e4! {[%clk 0:02:59.5] [%eval 0.3]} ({Or} 1. d4 d5) *";
    let object = &run(&["pgn", "convert", "-", "--to", "json"], game).objects()[0];
    let variation = json!([{ "uci": "d2d4", "san": "d4", "leading_comments": ["Or"] }, { "uci": "d7d5", "san": "d5" }]);
    let ply = json!({
        "uci": "e2e4", "san": "e4", "comments": ["[%clk 0:02:59.5] [%eval 0.3]"], "nags": [1],
        "clock": 179.5, "eval": { "cp": 30 }, "variations": [variation],
    });
    assert_eq!([&object["comments"], &object["mainline"]], [&json!(["Intro"]), &json!([ply])]);

    let deepest = format!(
        "1. e4 {}{} *",
        "e5 (1... e6 2. Nf3 Nf6 3. Ng1 Ng8 4. Nf3 ".to_owned()
            + &"(Nh3 Nf6 Ng1 Ng8 Nf3 ".repeat(255),
        ")".repeat(256)
    );
    assert!(run(&["pgn", "convert", "-", "--to", "json"], deepest).is_success);
}

#[test]
fn reading_positions_goes_on_after_a_line_that_is_too_long() {
    let text = "x".repeat(17 << 20) + "\n6k1/8/6K1/8/8/8/8/R7 w - -";
    let inspected = run(&["inspect", "-", "--json"], &text).objects();
    assert!(inspected[0]["error"].is_string() && inspected[1]["fen"].is_string());
    let solved = run(&["suite", "-", "--json", "--depth", "2"], text + " bm Ra8;").objects();
    assert!(solved[0]["error"].is_string() && solved[1]["solved"] == true);
}
