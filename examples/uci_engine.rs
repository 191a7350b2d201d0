//! A whole UCI engine from an evaluator of your own. Build it, and add it to any chess interface.

use std::io;

use tabiya::{
    Game, Move, Position, Score,
    eval::Material,
    search::AlphaBeta,
    uci::{Go, Interface, Player, serve},
};

/// Material, and a little for each move that the side to move has.
fn evaluate(position: &Position) -> Score {
    let material = |color| Material::new().total(position, color);
    let lead = material(position.turn()) - material(!position.turn());
    Score::centipawns(lead + position.legal_moves().len() as i32)
}

struct Sprout(AlphaBeta<Position, fn(&Position) -> Score>);

impl Player for Sprout {
    fn name(&self) -> String {
        "Sprout 1".into()
    }

    fn search(&mut self, game: &Game, go: &Go, interface: &Interface) -> Option<Move> {
        let report = self.0.search(game.position(), go.limits(game.turn()));
        interface.send_line(report.depth(), report.score(), report.pv());
        report.best_move()
    }
}

fn main() -> io::Result<()> {
    serve(Sprout(AlphaBeta::new(evaluate)), io::stdin().lock(), io::stdout())
}
