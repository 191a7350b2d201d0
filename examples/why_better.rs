//! What does a move change? The linear evaluation explains the position before it and after.
//!
//! Give a FEN and a move in SAN as the arguments.

use std::error::Error;

use tabiya::{Diagram, Position, eval::Linear};

const DEFAULT: &str = "r2q1rk1/pp2bppp/2n1pn2/3p4/3P4/2N1PN2/PP2BPPP/R2Q1RK1 w - - 0 11";

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let position = Position::from_fen(&arguments.next().unwrap_or(DEFAULT.into()))?;
    let mv = position.parse_san(&arguments.next().unwrap_or("g4".into()))?;
    let [before, after] =
        [&position, &position.after_unchecked(mv)].map(|position| Linear::new().explain(position));

    println!("{}\n\nFor White, {} changes:", Diagram::new(&position), position.san(mv));
    for (old, new) in before.terms().iter().zip(after.terms()) {
        let change = new.balance() - old.balance();
        if change.abs() >= 1.0 {
            println!("{change:>+6.0}  {}", old.name());
        }
    }
    println!("The score goes from {} to {}.", before.white_score(), after.white_score());
    Ok(())
}
