//! `tabiya match`, between engines that are a few lines of shell.

use std::{collections::HashSet, fs, process::Command};

use tabiya::pgn::{GameTree, Reader};
use tempfile::TempDir;

/// Has the engines, and one opening in which White mates with `a1a8`.
fn club() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mate.epd"), "6k1/8/6K1/8/8/8/8/R7 w - -\n").unwrap();
    for (name, on_go) in [
        ("sound", "echo bestmove a1a8"),
        ("crashing", "exit"),
        ("illegal", "echo bestmove a1b2"),
        ("silent", ":"),
        (
            "noisy",
            "echo info depth 3 score cp 25; echo info multipv 2 score cp -900; echo info score cp 5000 lowerbound; echo bestmove a1a8",
        ),
    ] {
        let path = folder.path().join(name);
        let cases = format!("uci) echo uciok;; isready) echo readyok;; go*) {on_go};;");
        let script = format!("#!/bin/sh\nwhile read -r it; do case $it in {cases} esac; done");
        // Written by a child, since a file cannot be run while any process has it open for writing.
        let write = ["-c", "printf %s \"$1\" > \"$0\" && chmod +x \"$0\""];
        assert!(Command::new("sh").args(write).arg(path).arg(script).status().unwrap().success());
    }
    folder
}

/// The standing, or the error.
fn play(club: &TempDir, arguments: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_tabiya"))
        .current_dir(club)
        .args(["match", "--openings", "mate.epd", "--limit", "nodes:1"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn each_kind_of_fault_loses_the_game_and_is_counted_apart() {
    let club = club();
    for (opponent, faults) in [
        ("./crashing", "crashing: 2 crashes, 0 illegal moves, 0 flag falls"),
        ("./illegal", "illegal: 0 crashes, 2 illegal moves, 0 flag falls"),
        ("./silent,limit=0+0", "silent: 0 crashes, 0 illegal moves, 2 flag falls"),
    ] {
        let standing = play(&club, &format!("./sound {opponent} --games 4")).unwrap();
        let lines: Vec<_> = standing.lines().collect();
        // A bare king cannot win on time.
        let score = if opponent.contains("silent") { "+2 =2 -0" } else { "+4 =0 -0" };
        assert!(lines[0].contains(score), "{standing}");
        assert_eq!(lines[1..], ["sound: 0 crashes, 0 illegal moves, 0 flag falls", faults]);
    }
}

#[test]
fn a_match_that_was_cut_off_anywhere_goes_on_from_its_last_whole_game() {
    let club = club();
    let path = club.path().join("games.pgn");
    play(&club, "./sound,name=a ./sound,name=b --games 4 --pgn games.pgn").unwrap();
    let games = fs::read_to_string(&path).unwrap();
    let last = |text| games.rfind(text).unwrap();
    for cut in [
        last("[Event"),
        last("[Event") + 9,
        last("[Termination") + 5,
        last("1. Ra8"),
        last("1. Ra8") + 5,
        last("{") + 2,
    ] {
        fs::write(&path, &games[..cut]).unwrap();
        // The first three games stand at two to one, and `b` loses the three that are left.
        let standing =
            play(&club, "./sound,name=a ./illegal,name=b --games 6 --pgn games.pgn").unwrap();
        assert!(standing.starts_with("a against b: +5 =0 -1"), "{standing}");
        assert_eq!(fs::read_to_string(&path).unwrap().matches("[Event ").count(), 6);
    }
    let error = play(&club, "./sound,name=a ./sound,name=b --seed 2 --pgn games.pgn").unwrap_err();
    assert!(error.contains("not of this match"), "{error}");
}

#[test]
fn the_referee_heeds_only_the_exact_score_of_the_best_line() {
    let club = club();
    let rows = play(&club, "./noisy ./noisy --games 3 --pgn games.pgn --json").unwrap();
    let last: serde_json::Value = serde_json::from_str(rows.lines().last().unwrap()).unwrap();
    assert_eq!([&last["wins"], &last["draws"], &last["losses"]], [2, 0, 1]);
    assert_eq!(
        fs::read_to_string(club.path().join("games.pgn")).unwrap().matches("+0.25/3").count(),
        3
    );
}

#[test]
fn with_no_file_of_openings_the_games_differ() {
    let club = club();
    let path = club.path().join("games.pgn");
    let arguments = [
        "match",
        env!("CARGO_BIN_EXE_tabiya"),
        "random",
        "--games",
        "6",
        "--limit",
        "depth:3",
        "--concurrency",
        "2",
    ];
    let ran = crate::run(&[&arguments[..], &["--pgn", path.to_str().unwrap()]].concat(), "");
    assert!(ran.out.starts_with("tabiya against random: +6 =0 -0"), "{}{}", ran.out, ran.errors);
    let games = fs::read(path).unwrap();
    let opening = |tree: Result<GameTree, _>| tree.unwrap().to_game().moves()[..4].to_vec();
    assert!(Reader::new(&games[..]).into_trees().map(opening).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn a_file_that_is_not_this_match_is_left_as_it_is() {
    let club = club();
    let path = club.path().join("games.pgn");
    let ours = "[White \"sound\"]\n[Black \"random\"]\n[Round \"1\"]\n\n";
    for text in [
        "Notes, and no game.".to_owned(),
        "[White \"sound\"]\n[Black \"other\"]\n\n1. e4 1-0".to_owned(),
        format!("{ours}1. e5 1-0\n\n{ours}1. e4 1-0\n"),
    ] {
        fs::write(&path, &text).unwrap();
        let error = play(&club, "./sound random --pgn games.pgn").unwrap_err();
        assert!(error.contains("games.pgn"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn the_sequential_test_ends_a_clear_match_early() {
    let club = club();
    let standing =
        play(&club, "./sound ./illegal --games 1000 --sprt 0 10 --concurrency 1").unwrap();
    assert!(standing.contains("+40 =0 -0"), "{standing}");
    assert!(standing.ends_with("the higher bound is accepted\n"), "{standing}");
}
