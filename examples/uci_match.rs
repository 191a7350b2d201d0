//! Two UCI engines play a game with each colour, under a clock. Name them as the arguments, or
//! Stockfish plays itself. The command `tabiya match` does this with openings and statistics.

use std::time::{Duration, Instant};

use tabiya::{Clock, Color, Game, Outcome, uci::Client};

fn play(mut players: [&mut Client; 2]) -> Result<Outcome, Box<dyn std::error::Error>> {
    players.iter_mut().try_for_each(|player| player.new_game())?;
    let (mut game, mut clock) =
        (Game::new(), Clock::new(Duration::from_secs(1), Duration::from_millis(10)));
    clock.start(Color::White);
    loop {
        if let Some(outcome) = game.outcome().or_else(|| game.claim_draw().ok()) {
            return Ok(outcome);
        }
        let start = Instant::now();
        let answer = players[game.turn().index()].search(&game, &clock)?;
        if let Some(late) = clock.tick(start.elapsed()) {
            return Ok(game.flag(late)?);
        }
        game.play(answer.best_move().ok_or("no move")?)?;
        clock.press();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start =
        |argument| Client::new(std::env::args().nth(argument).unwrap_or("stockfish".into()));
    let (mut white, mut black) = (start(1)?, start(2)?);
    for _ in 0..2 {
        let outcome = play([&mut white, &mut black])?;
        println!("{} against {}: {outcome}", white.name(), black.name());
        (white, black) = (black, white);
    }
    Ok(())
}
