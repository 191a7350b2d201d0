//! Two levels of the variants' opponent play crazyhouse, and the game is printed as PGN. Any other variant
//! needs only another name in the first line.

use tabiya::{
    Limits,
    variant::{Variant, VariantGame, VariantTree, opponent, request},
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = VariantGame::from(Variant::Crazyhouse);
    let mut players = [opponent().with_level(14), opponent().with_level(8)];

    while game.outcome().is_none() {
        let player = &mut players[game.turn().index()];
        let report = player.search(game.position(), request(&game, Limits::nodes(100_000)));
        game.play(report.best_move().ok_or("a running game has a move")?)?;
    }
    println!("{}\n\n{}", game.diagram(), VariantTree::from(&game));
    Ok(())
}
