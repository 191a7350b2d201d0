//! Drives a UCI engine for `client.py`, which compares the results with python-chess's.
//!
//! `client speed ENGINE COUNT` prints the seconds that so many one-node searches take.
//! `client lines ENGINE DEPTH` prints every line of a three-line analysis of each FEN on standard input.

use std::{error::Error, io, time::Instant};

use tabiya::{Game, Limits, Position, ScoreKind, uci::Client};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [job, engine, number] = &arguments[..] else {
        return Err("expected speed|lines ENGINE NUMBER".into());
    };
    let (mut engine, number) = (Client::new(engine)?, number.parse()?);
    if job == "speed" {
        let (game, start) = (Game::new(), Instant::now());
        for _ in 0..number {
            engine.search(&game, Limits::nodes(1))?.best_move().ok_or("no move")?;
        }
        println!("{}", start.elapsed().as_secs_f64());
        return Ok(());
    }
    engine.set_option("MultiPV", 3)?;
    for fen in io::stdin().lines() {
        engine.new_game()?;
        for line in engine
            .analyze(&Game::from_position(fen?.parse::<Position>()?), Limits::depth(number))?
        {
            let line = line?;
            let score = match line.score().kind() {
                ScoreKind::Centipawns(centipawns) => format!("cp {centipawns}"),
                _ => {
                    format!("mate {}", line.score().mate_in_moves().ok_or("no tables were given")?)
                }
            };
            let moves: Vec<_> = line.moves().iter().map(ToString::to_string).collect();
            println!("{} {} {score} {}", line.depth(), line.number(), moves.join(" "));
        }
    }
    Ok(())
}
