use std::{
    io::{BufRead, BufReader, Write},
    process::Child,
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use crate::{program, run};

const MATE_IN_ONE: &str = "position fen 6k1/8/6K1/8/8/8/8/R7 w - - 0 1";

struct Client(Child, Receiver<String>);

impl Client {
    fn new() -> Client {
        let (mut child, (sender, lines)) = (program().spawn().unwrap(), channel());
        let out = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Client(child, lines)
    }

    /// Sends commands, and returns the lines up to the first that begins with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        writeln!(self.0.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut text = String::new();
        loop {
            let line = self
                .1
                .recv_timeout(Duration::from_secs(60))
                .unwrap_or_else(|_| panic!("no {last} after {text}"));
            text += &line;
            if line.starts_with(last) {
                return text;
            }
            text.push('\n');
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn every_option_takes_its_own_default() {
    let mut client = Client::new();
    let answer = client.ask("uci", "uciok");
    assert!(answer.starts_with("id name Tabiya"));
    for option in answer.lines().filter_map(|line| line.strip_prefix("option name ")) {
        let (name, rest) = option.split_once(" type ").unwrap();
        let default = rest.split(' ').nth(2).unwrap_or_default();
        assert_eq!(
            client.ask(
                &format!("setoption name {} value {default}\nisready", name.to_uppercase()),
                "readyok"
            ),
            "readyok"
        );
    }
}

#[test]
fn an_infinite_search_ends_only_on_stop_and_answers_isready_meanwhile() {
    let mut client = Client::new();
    client.ask(&format!("{MATE_IN_ONE}\ngo infinite"), "info depth 120");
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(client.ask("isready", "readyok"), "readyok");
    assert!(client.ask("stop", "bestmove").ends_with("bestmove a1a8"));
    assert_eq!(client.ask("stop\nisready", "readyok"), "readyok");
}

#[test]
fn a_pondering_search_waits_for_the_hit() {
    let mut client = Client::new();
    assert!(
        !client
            .ask("position startpos\ngo ponder wtime 30 btime 30", "info depth 14")
            .contains("bestmove")
    );
    assert!(client.ask("ponderhit", "bestmove").contains(" ponder "));
}

#[test]
fn a_finished_game_gets_a_null_move_and_a_score() {
    let answer =
        Client::new().ask("position fen 7k/5K2/6Q1/8/8/8/8/8 b - - 0 1\ngo depth 3", "bestmove");
    assert!(answer.contains("score cp 0") && answer.ends_with("bestmove 0000"), "{answer}");
}

#[test]
fn a_bad_command_is_reported_and_the_next_is_obeyed() {
    let mut client = Client::new();
    for bad in [
        "position fen 7k/8/8/8/8/8/P7/K7 w - - 0 1 moves a2a5",
        "position fen nonsense",
        "setoption name Hash value 0",
        "setoption name Hash value 1048576",
        "setoption name Nothing value 1",
        "setoption name EvalFile value absent.nnue",
        "setoption name BookFile value absent.bin",
        "hello \0\u{7f}",
    ] {
        assert!(
            client.ask(&format!("{bad}\nisready"), "readyok").starts_with("info string "),
            "{bad}"
        );
    }
    assert!(
        client.ask("go depth 1", "bestmove").ends_with("bestmove 0000"),
        "there is no position to answer for"
    );
    assert!(
        client
            .ask(&format!("joho {MATE_IN_ONE}\r\n\t go  depth\t3 fast"), "bestmove")
            .ends_with("bestmove a1a8")
    );
}

#[test]
fn each_limit_of_go_ends_the_search_with_a_score() {
    let mut client = Client::new();
    for limit in [
        "wtime 100",
        "btime 100",
        "wtime -5 btime -5 winc 0",
        "wtime 300 movestogo 1",
        "movetime 0",
        "nodes 1",
        "depth 0",
    ] {
        let answer = client.ask(&format!("go {limit}"), "bestmove");
        assert!(
            answer.contains(" score cp ") && !answer.contains("bestmove 0000"),
            "{limit}: {answer}"
        );
    }
    assert!(client.ask("go searchmoves a2a3 h2h9 depth 4", "bestmove").contains("bestmove a2a3"));
    assert!(
        client
            .ask("position fen kbK5/pp6/1P6/8/8/8/8/R7 w - -\ngo mate 2", "bestmove")
            .contains("score mate 2")
    );
    assert!(
        client.ask("position startpos\ngo perft 3", "Nodes").ends_with("\n\nNodes searched: 8902")
    );
}

#[test]
fn options_shape_the_reports() {
    let mut client = Client::new();
    let go = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 2 searchmoves e1g1";
    assert!(client.ask(go, "bestmove").contains("bestmove e1g1"));
    assert!(
        client
            .ask(&format!("setoption name UCI_Chess960 value true\n{go}"), "bestmove")
            .contains("bestmove e1h1")
    );
    let answer = client.ask(
        "setoption name MultiPV value 3\nsetoption name UCI_ShowWDL value true\ngo depth 2",
        "bestmove",
    );
    assert!(answer.contains("multipv 3") && answer.contains(" wdl "));
    let answer = client.ask("setoption name MultiPV value 1\nsetoption name OwnBook value true\nposition startpos\ngo depth 30", "bestmove");
    assert!(answer.contains(" nodes 0 "), "{answer}");
}

#[test]
fn the_end_of_input_acts_like_quit() {
    let ran = run(&[], "position startpos\ngo infinite\ngo infinite\n");
    assert!(ran.is_success && ran.out.matches("bestmove").count() == 2);
}

#[test]
fn genfens_prints_playable_openings_from_its_seed() {
    let fens = |seed| run(&[&format!("genfens 5 seed {seed} book None"), "quit"], "").out;
    let first = fens(u64::MAX);
    assert_eq!((first.lines().count(), &first), (5, &fens(u64::MAX)));
    assert_ne!(first, fens(2));
    for line in first.lines() {
        assert!(
            tabiya::Position::from_fen(line.strip_prefix("info string genfens ").unwrap())
                .unwrap()
                .has_legal_moves()
        );
    }
}

#[test]
fn an_empty_path_means_no_file() {
    let mut client = Client::new();
    for name in ["BookFile", "EvalFile", "SyzygyPath"] {
        let set = format!("setoption name {name} value");
        let answer = client.ask(&format!("{set}\n{set} <empty>\nisready"), "readyok");
        assert!(!answer.contains("cannot read"), "{answer}");
    }
}

#[test]
fn readyok_after_a_stop_waits_for_the_move() {
    let answer =
        Client::new().ask("go infinite\nstop\nsetoption name Hash value 64\nisready", "readyok");
    assert!(answer.contains("bestmove"), "{answer}");
}

#[test]
fn stale_castling_rights_are_chess960s_only_if_that_is_on() {
    let perft = "position fen 4k3/pppppppp/8/8/8/8/PPPPPPPP/R2K3R w KQ - 0 1\ngo perft 1";
    let mut client = Client::new();
    let answer = client.ask(perft, "Nodes");
    assert!(answer.starts_with("info string ignoring") && answer.ends_with(" 23"), "{answer}");
    assert!(
        client
            .ask(&format!("setoption name UCI_Chess960 value true\n{perft}"), "Nodes")
            .ends_with(" 25")
    );
}

#[test]
fn stop_and_quit_end_a_long_count_and_a_script_still_gets_a_short_one() {
    for long in ["go perft 20", "bench 60", "genfens 1000000000"] {
        assert!(
            Client::new().ask(&format!("{long}\nstop\nisready"), "readyok").contains("stopped")
        );
    }
    assert!(run(&[], "go perft 20\nbench 60\nquit\n").out.matches("stopped").count() == 2);
    assert!(run(&[], "go perft 3\nquit\n").out.ends_with("Nodes searched: 8902\n"));
}

#[test]
fn eval_ends_with_the_evaluator_in_use_and_skill_level_0_is_taken() {
    let mut client = Client::new();
    assert_eq!(client.ask("setoption name Skill Level value 0\nisready", "readyok"), "readyok");
    assert!(client.ask("eval", "Evaluator").contains("in use: network"));
    let answer = client.ask("setoption name Use NNUE value false\neval", "Evaluator");
    assert!(answer.contains("in use: linear") && !answer.contains("100%"), "{answer}");
}

#[test]
fn openbench_may_set_options_first_and_give_genfens_a_book() {
    let nodes = |ran: crate::Ran| ran.out.split(' ').next().unwrap().parse::<u64>().unwrap();
    let linear = nodes(run(&["setoption name Use NNUE value false", "bench 4", "quit"], ""));
    assert_eq!(linear, nodes(run(&["bench", "--depth", "4", "--linear"], "")));
    run(&["setoption name EvalFile value absent.nnue", "bench"], "").assert_refused("absent.nnue");

    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.epd");
    let genfens = || run(&[&format!("genfens 3 seed 1 book {}", book.display()), "quit"], "");
    genfens().assert_refused("book.epd");
    std::fs::write(&book, "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -").unwrap();
    let out = genfens().out;
    assert!(out.lines().count() == 3 && !out.contains(['R', 'Q']), "{out}");
}

/// A line without what depends on the search, the machine or the version.
fn outline(line: &str) -> String {
    if line.starts_with("id name Tabiya") {
        "id name Tabiya".to_owned()
    } else if line.starts_with("info depth")
        || line.starts_with("bestmove")
        || line.ends_with(" nps")
    {
        let is_key =
            |word: &&str| word.chars().all(char::is_alphabetic) && !word.ends_with("bound");
        line.split(' ').filter(is_key).collect::<Vec<_>>().join(" ")
    } else {
        line.to_owned()
    }
}

/// Interfaces depend on these answers, which were recorded from the first release. Only the least
/// `Skill Level` has changed, from 1 to 0.
#[test]
fn a_recorded_conversation_is_answered_as_it_was() {
    const END: &str = "info string unknown command: end";
    let mut client = Client::new();
    for exchange in
        format!("\n{}", include_str!("conversation.txt").trim_end()).split("\n> ").skip(1)
    {
        let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let mut answer: Vec<_> =
            client.ask(&format!("{command}\nend"), END).lines().map(outline).collect();
        answer.dedup_by(|line, last| line == last && line.starts_with("info depth"));
        answer.pop();
        assert_eq!(answer.join("\n"), expected, "{command}");
    }
}
