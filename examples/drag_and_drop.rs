//! What a board on a screen asks of a `Game`. Each pair of squares stands for one drag.

use tabiya::{Attempt, Game, PieceKind, PositionError, Square};

const DRAGS: [(Square, Square); 5] = [
    (Square::H1, Square::A1),
    (Square::E1, Square::H1),
    (Square::H7, Square::H4),
    (Square::H7, Square::H5),
    (Square::B7, Square::A8),
];

fn main() -> Result<(), PositionError> {
    let mut game = Game::from_position("n6k/1P4pp/8/8/8/8/8/4K2R w K - 0 1".parse()?);
    for (from, to) in DRAGS {
        let targets: Vec<_> = game.targets(from).iter().map(|square| square.to_string()).collect();
        println!("From {from}, which lights up {}, to {to}:", targets.join(" "));

        let mut attempt = game.try_move(from, to, None);
        if attempt == Attempt::NeedsPromotion {
            println!("  ask which piece");
            attempt = game.try_move(from, to, Some(PieceKind::Queen));
        }
        match attempt {
            Attempt::Played(effect) => {
                for slide in effect.slides() {
                    println!(
                        "  slide the {} from {} to {}",
                        slide.piece().kind(),
                        slide.from(),
                        slide.to()
                    );
                }
                if let Some((square, piece)) = effect.captured() {
                    println!("  fade out the {} on {square}", piece.kind());
                }
            }
            Attempt::Illegal(why) => println!("  put it back: {why}"),
            Attempt::NeedsPromotion => unreachable!("a piece was given"),
        }
    }
    println!("\n{}", game.diagram());
    Ok(())
}
