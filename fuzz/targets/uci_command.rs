//! Any line, read as a command or as a reply, prints as one line that reads back and prints the same.

#![no_main]

use tabiya::{
    CastlingNotation, Color,
    uci::{Command, Reply},
};

fn check<Message: std::str::FromStr + ToString>(line: &str) -> Option<Message> {
    let message = line.parse::<Message>().ok()?;
    let printed = message.to_string();
    assert!(!printed.contains(['\n', '\r']));
    // A control character is printed as a space, which may split a word.
    if !line.contains(char::is_control) {
        let again = printed.parse::<Message>().ok().expect("a printed message reads").to_string();
        assert_eq!(again.trim_end(), printed.trim_end());
    }
    Some(message)
}

libfuzzer_sys::fuzz_target!(|line: &str| {
    match check(line) {
        Some(Command::Position(text)) => drop(text.to_game(CastlingNotation::Standard)),
        Some(Command::Go(go)) => drop(go.limits(Color::White)),
        _ => {}
    }
    if let Some(Reply::Option(option)) = check(line) {
        drop(option.read_value(line));
    }
});
