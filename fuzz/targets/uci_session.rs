//! A whole UCI session, with its threads and searches, always ends and answers each `go` once.

#![no_main]

use tabiya::{
    Engine, Game, Move,
    uci::{Command, Go, Interface, Player, serve},
};

struct Served(Engine);

impl Player for Served {
    fn name(&self) -> String {
        "Fuzzed".into()
    }

    fn search(&mut self, game: &Game, go: &Go, _: &Interface) -> Option<Move> {
        self.0.search(game, go.limits(game.turn())).best_move()
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The reader drops these, and would then see other commands than are counted here.
    let text = text.replace(['\0', '\u{feff}'], "");
    let lines: Vec<_> = text.split(['\n', '\r']).take(20).collect();
    let commands =
        lines.iter().filter_map(|line| line.parse().ok()).take_while(|it| *it != Command::Quit);
    let searches =
        commands.filter(|it| matches!(it, Command::Go(go) if go.perft.is_none())).count();

    let mut output = Vec::new();
    serve(Served(Engine::new()), lines.join("\n").as_bytes(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert_eq!(output.lines().filter(|line| line.starts_with("bestmove ")).count(), searches);
});
