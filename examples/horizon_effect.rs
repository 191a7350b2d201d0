//! The horizon effect. A search that stops in the middle of an exchange believes that it has won a
//! pawn, because the recapture lies one ply too far. Quiescence search plays the captures out.

use tabiya::{
    Limits, Position,
    eval::Material,
    search::{Algorithm, Searcher, Technique},
};

fn main() -> Result<(), tabiya::PositionError> {
    let position = Position::from_fen("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1")?;
    let plain = Searcher::plain(Algorithm::AlphaBetaFailSoft, Material::new());
    for (name, mut searcher) in
        [("Without", plain.clone()), ("With", plain.with(Technique::Quiescence))]
    {
        let report = searcher.search(&position, Limits::depth(1));
        if let Some(mv) = report.best_move() {
            println!("{name} quiescence: {} scores {}", position.san(mv), report.score());
        }
    }
    Ok(())
}
