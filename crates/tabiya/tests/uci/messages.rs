//! Lines as values.

use std::time::Duration;

use tabiya::{
    Bound, Color, Limits, Score,
    uci::{
        Command, Go, Info, MessageErrorKind, OptionKind, OptionSpec, OptionValue, PositionText,
        Reply,
    },
};

fn info(line: &str) -> Info {
    let Ok(Reply::Info(info)) = line.parse() else { panic!("{line}") };
    info
}

fn option(line: &str) -> OptionSpec {
    let Ok(Reply::Option(option)) = line.parse() else { panic!("{line}") };
    option
}

fn go(line: &str) -> Go {
    let Ok(Command::Go(go)) = line.parse() else { panic!("{line}") };
    go
}

#[test]
fn every_kind_of_message_prints_as_it_was_read() {
    for line in [
        "uci",
        "debug off",
        "isready",
        "setoption name Clear Hash",
        "setoption name SyzygyPath value C:\\my  tables;D:\\value",
        "register later",
        "ucinewgame",
        "position startpos",
        "position fen 8/8/8/8/8/8/8/8[Pn] w - - 0 1 moves P@e4 N@f6",
        "go ponder wtime 1 btime 2 winc 3 binc 4 movestogo 5 depth 6 nodes 18446744073709551615 mate 8 movetime 9",
        "go infinite searchmoves e2e4 d2d4",
        "stop",
        "ponderhit",
        "quit",
    ] {
        assert_eq!(line.parse::<Command>().unwrap().to_string(), line);
    }
    for line in [
        "id name Shredder X.Y",
        "id author Stefan MK",
        "option name Nullmove type check default true",
        "option name Selectivity type spin default -2 min -4 max 4",
        "option name Style type combo default Very Normal var Solid var Very Normal",
        "option name NalimovPath type string default <empty>",
        "option name Clear Hash type button",
        "uciok",
        "readyok",
        "info depth 2 seldepth 3 multipv 4 score cp -5 upperbound wdl 6 7 987 nodes 8 nps 9 hashfull 10 tbhits 11 time 12 pv e2e4 P@e5",
        "info score mate -3 currmove e2e4 currmovenumber 1",
        "info score cp -23990",
        "info depth 1 string depth 2 pv is text",
        "bestmove g1f3 ponder d8f6",
        "bestmove 0000",
    ] {
        assert_eq!(line.parse::<Reply>().unwrap().to_string(), line);
    }
}

#[test]
fn scores_are_read_for_the_side_to_move_in_plies() {
    for (text, score) in [
        ("cp +35", Some(Score::centipawns(35))),
        ("cp 2147483647", Some(Score::centipawns(Score::MAX_CENTIPAWNS))),
        ("mate 2", Some(Score::win_in(3))),
        ("mate -2", Some(Score::loss_in(4))),
        ("mate 0", Some(Score::loss_in(0))),
        ("mate -2147483648", Some(Score::loss_in(Score::MAX_PLIES))),
        ("cp 23996", Some(Score::tablebase_win_in(5))),
        ("cp many", None),
    ] {
        assert_eq!(info(&format!("info score {text} depth 1")).score, score, "{text}");
    }
}

#[test]
fn the_parts_of_an_info_come_in_any_order_among_unknown_ones() {
    let info =
        info("info  pv e2e4 e7e5\tnodes 7 ebf 1.8 score cp 1 lowerbound refutation d1h5 depth 3\r");
    assert_eq!(info.pv, ["e2e4", "e7e5"]);
    assert_eq!((info.nodes, info.depth, info.bound), (Some(7), Some(3), Bound::Lower));
}

#[test]
fn an_option_s_name_may_hold_the_protocol_s_words() {
    let spin = option("option name Time max share type name type spin default 5 min 1 max 9 ");
    assert_eq!(spin, OptionSpec::spin("Time max share type name", 5, 1..=9));
    let text = option("option name Log type string default");
    assert_eq!(text.kind, OptionKind::Text { default: String::new() });
    assert_eq!(
        "option name Odd type colour".parse::<Reply>().unwrap_err().kind(),
        MessageErrorKind::Malformed
    );
}

#[test]
fn a_value_is_checked_against_its_option() {
    let style = option("option name Style type combo default Solid var Solid var Very Risky");
    assert_eq!(style.read_value("very risky"), Ok(OptionValue::Text("Very Risky".into())));
    assert_eq!(
        style.read_value("Wild").unwrap_err().to_string(),
        "Style takes one of Solid, Very Risky"
    );
    assert!(OptionSpec::check("Ponder", false).read_value("1").is_err());
    assert!(option("option name Log type string default x").read_value("a\nquit").is_err());
}

#[test]
fn no_text_can_begin_a_second_message() {
    let sly = || "x\nquit\r".to_owned();
    let mut search = Go::default();
    search.search_moves.push(sly());
    let mut news = Info::default();
    (news.pv, news.text, news.current_move) = (vec![sly()], Some(sly()), Some(sly()));
    let lines = [
        Command::SetOption { name: sly(), value: Some(sly()) }.to_string(),
        Command::Register(sly()).to_string(),
        Command::Position(PositionText { fen: Some(sly()), moves: vec![sly()] }).to_string(),
        Command::Go(search).to_string(),
        Reply::Name(sly()).to_string(),
        Reply::Info(news).to_string(),
        Reply::Option(OptionSpec::check(&sly(), true)).to_string(),
        Reply::BestMove { best: Some(sly()), ponder: Some(sly()) }.to_string(),
    ];
    for line in lines {
        assert!(line.contains("quit") && !line.contains(['\n', '\r']), "{line:?}");
    }
}

#[test]
fn limits_take_a_share_of_the_mover_s_clock_and_never_most_of_it() {
    let millis = |line, side| go(line).limits(side).max_time().map(|time| time.as_millis());
    assert_eq!(millis("go wtime 25000 btime 50000 binc 1000", Color::Black), Some(2_500));
    assert_eq!(millis("go wtime 100 btime 100 winc 5000 movestogo 1", Color::White), Some(50));
    assert_eq!(millis("go infinite wtime 100", Color::White), None);
    assert_eq!(Go::from(Limits::infinite()).to_string(), "go infinite");
    assert_eq!(Go::from(Limits::time(Duration::ZERO)).to_string(), "go movetime 1");
}

#[test]
fn quotes_around_a_fen_are_not_part_of_it() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w K -";
    for text in [format!("\"{fen}\""), format!("fen \"{fen}\" moves"), format!("\"fen {fen} \"")] {
        assert_eq!(PositionText::new(&text).fen.as_deref(), Some(fen), "{text}");
    }
}
