//! What takes a shell to set up: redirections, limits and signals.

use std::{fs, os::unix::process::ExitStatusExt, process::Command, thread, time::Duration};

use tempfile::TempDir;

use crate::{Ran, program};

const GAME: &str = "[White \"Ann\"]\n\n1. e4 e5 1-0\n";

/// A folder with `a.pgn` and `old` in it.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), GAME).unwrap();
    fs::write(folder.path().join("old"), "old\n").unwrap();
    folder
}

/// Runs a script in which `$T` is the program.
fn shell(folder: &TempDir, script: &str) -> Ran {
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(folder).env("T", env!("CARGO_BIN_EXE_tabiya"));
    Ran::from(command.output().unwrap())
}

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn standard_input_is_not_replaced_and_an_input_is_not_appended_to() {
    let folder = folder();
    for script in [
        "$T pgn convert - --to epd -o a.pgn < a.pgn",
        "$T book build - -o a.pgn < a.pgn",
        "$T pgn convert a.pgn >> a.pgn",
    ] {
        shell(&folder, script).assert_refused("is also an input");
        assert_eq!(text(&folder, "a.pgn"), GAME);
    }
}

#[test]
fn an_old_output_stays_if_it_is_read_only_or_nothing_matches() {
    let folder = folder();
    let ran = shell(&folder, "$T pgn convert a.pgn --where White=Bob -o old");
    assert!(!ran.is_success && ran.errors.contains("old is left as it was"), "{}", ran.errors);
    shell(&folder, "chmod 444 old; $T pgn convert a.pgn -o old").assert_refused("read-only");
    assert_eq!(text(&folder, "old"), "old\n");
}

#[test]
fn a_descriptor_is_written_into_and_a_link_is_followed() {
    for script in ["-o /dev/stdout >> old", "-o /dev/stderr 2>> old", "-o /dev/fd/3 3>> old"] {
        let folder = folder();
        assert!(shell(&folder, &format!("$T pgn convert a.pgn {script}")).is_success);
        assert!(text(&folder, "old").starts_with("old\n[Event "), "{script}");
    }
    let folder = folder();
    assert!(
        shell(&folder, "ln -s old link; $T pgn convert a.pgn -o link; test -L link").is_success
    );
    assert!(text(&folder, "old").starts_with("[Event "));
}

#[test]
fn a_signal_leaves_no_partial_file() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = folder();
        let files = || fs::read_dir(&folder).unwrap().count();
        let mut child = program()
            .args(["pgn", "convert", "-", "-o", "old"])
            .current_dir(&folder)
            .spawn()
            .unwrap();
        let _input = child.stdin.take();
        while files() == 2 && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(5));
        }
        shell(&folder, &format!("kill -{name} {}", child.id()));
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!((files(), text(&folder, "old").as_str()), (2, "old\n"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_beyond_the_memory_are_refused_and_a_move_still_comes() {
    for threads in [256, 24] {
        let commands =
            format!("setoption name Threads value {threads}\\ngo depth 5\\ngo depth 5\\n");
        let ran = shell(&folder(), &format!("ulimit -v 409600; printf '{commands}' | $T"));
        assert!(ran.is_success && ran.out.matches("bestmove").count() == 2, "{}", ran.errors);
        assert!(threads < 256 || ran.out.contains("not enough memory for 256 threads"));
    }
}

#[test]
#[ignore = "needs the Syzygy tables in TABIYA_TEST_DATA"]
fn more_tables_are_probed_than_files_may_be_open() {
    let probe = "D=$TABIYA_TEST_DATA/syzygy; tail -n +2 $D/expected/probes.csv | cut -d, -f2 | sed -n '1~7p' |
        $T tb probe - --json --syzygy $D/3-4 --syzygy $D/5";
    let [free, limited] =
        ["", "ulimit -n 8;"].map(|limit| shell(&folder(), &format!("{limit} {probe}")).out);
    assert!(free.matches("\"outlook\"").count() > 900 && free == limited);
}
