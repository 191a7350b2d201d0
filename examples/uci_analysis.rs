//! Analyses a game with Stockfish, or with the UCI engine that is named as the argument.

use tabiya::{Limits, pgn::GameTree, review::Review, uci::Client};

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const GAME: &str =
    "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6
    9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7
    16. Qb8+ Nxb8 17. Rd8# 1-0";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Client::new(std::env::args().nth(1).unwrap_or("stockfish".into()))?;
    let mut tree: GameTree = GAME.parse()?;
    let mut game = tree.to_game();

    // The whole game, with its mistakes written in.
    Review::try_new(&game, &mut engine, Limits::depth(12))?.annotate(&mut tree);
    println!("{tree}");

    // One position more closely: the three best moves before the knight's sacrifice.
    while game.moves().len() > 18 {
        game.undo();
    }
    engine.set_option("MultiPV", 3)?;
    println!("{} on White's tenth move:", engine.name());
    for line in engine.analyze(&game, Limits::depth(14))? {
        let line = line?;
        if let (14, Some(&mv)) = (line.depth(), line.moves().first()) {
            println!("{}. {} ({})", line.number(), game.position().san(mv), line.score());
        }
    }
    Ok(())
}
