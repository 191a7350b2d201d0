//! `tabiya-lab match`, between engines that are a few lines of shell.

#![cfg(unix)]

use std::{fs, os::unix::fs::PermissionsExt, process::Command, sync::Mutex};

use tempfile::TempDir;

/// A script cannot be run while another thread's child still has it open for writing.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// Has the engines, and one opening in which White mates with `a1a8`.
fn club() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mate.epd"), "6k1/8/6K1/8/8/8/8/R7 w - -\n").unwrap();
    for (name, on_go) in [
        ("sound", "echo bestmove a1a8"),
        ("crashing", "exit"),
        ("illegal", "echo bestmove a1b2"),
        ("silent", ":"),
    ] {
        let path = folder.path().join(name);
        let cases = format!("uci) echo uciok;; isready) echo readyok;; go*) {on_go};;");
        fs::write(&path, format!("#!/bin/sh\nwhile read -r it; do case $it in {cases} esac; done"))
            .unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

/// The standing, or the error.
fn play(club: &TempDir, arguments: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_tabiya-lab"))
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
    let (_turn, club) = (ONE_AT_A_TIME.lock(), club());
    for (opponent, faults) in [
        ("./crashing", "crashing: 2 crashes, 0 illegal moves, 0 losses on time"),
        ("./illegal", "illegal: 0 crashes, 2 illegal moves, 0 losses on time"),
        ("./silent,limit=0+0", "silent: 0 crashes, 0 illegal moves, 2 losses on time"),
    ] {
        let standing = play(&club, &format!("./sound {opponent} --games 4")).unwrap();
        let lines: Vec<_> = standing.lines().collect();
        assert!(lines[0].contains("+4 =0 -0"), "{standing}");
        assert_eq!(lines[1..], ["sound: 0 crashes, 0 illegal moves, 0 losses on time", faults]);
    }
}

#[test]
fn a_match_that_was_cut_off_goes_on_from_its_last_whole_round() {
    let (_turn, club) = (ONE_AT_A_TIME.lock(), club());
    let path = club.path().join("games.pgn");
    play(&club, "./sound,name=a ./sound,name=b --games 4 --pgn games.pgn").unwrap();
    let games = fs::read_to_string(&path).unwrap();
    fs::write(&path, &games[..games.rfind("[Termination").unwrap() + 5]).unwrap();

    // The first round stands at one game each, and `b` loses the two rounds that are left.
    let standing =
        play(&club, "./sound,name=a ./illegal,name=b --games 6 --pgn games.pgn").unwrap();
    assert!(standing.starts_with("a against b: +5 =0 -1"), "{standing}");
    assert_eq!(fs::read_to_string(&path).unwrap().matches("[Event ").count(), 6);
}

#[test]
fn a_file_that_is_not_this_match_is_left_as_it_is() {
    let (_turn, club) = (ONE_AT_A_TIME.lock(), club());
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
    let (_turn, club) = (ONE_AT_A_TIME.lock(), club());
    let standing =
        play(&club, "./sound ./illegal --games 1000 --sprt 0 10 --concurrency 1").unwrap();
    assert!(standing.contains("+40 =0 -0"), "{standing}");
    assert!(standing.ends_with("the higher bound is accepted\n"), "{standing}");
}
