//! Is a study's solution unique? A second winning move may be a real alternative, or may only waste
//! time: the defender can force play back to where it was, and the first move is needed after all.
//!
//! Give a FEN of up to five pieces as the argument. The tables are generated in memory.

use std::{error::Error, ops::ControlFlow::Continue};

use tabiya::{
    Diagram, Position,
    tablebase::{Criticality, Ending, Generator, Tablebase},
};

const DEFAULT: &str = "8/5k2/3K4/8/8/4P3/8/8 w - - 0 1";

fn main() -> Result<(), Box<dyn Error>> {
    let position = Position::from_fen(&std::env::args().nth(1).unwrap_or(DEFAULT.into()))?;
    let ending = Ending::of(&position).ok_or("there are too many pieces")?;
    let (generator, mut tables) = (Generator::new(), Tablebase::new());
    generator.add_to(&mut tables, &[ending], |_| Continue(()))?;

    println!(
        "{}\n\n{} to move: {}",
        Diagram::new(&position),
        position.turn(),
        tables.dtm(&position)?
    );
    let roles = generator.criticality(&tables, &position, &[], |_| Continue(()))?;
    for (mv, probe) in tables.rank_moves(&position, &[])? {
        let role = roles.iter().find(|role| role.0 == mv && role.1 != Criticality::NoWin);
        if let Some(((_, role), dtm)) = role.zip(probe.dtm()) {
            println!("{:<6}{dtm:<12}{role}", position.san(mv));
        }
    }
    Ok(())
}
