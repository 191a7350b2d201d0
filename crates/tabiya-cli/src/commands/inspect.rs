//! `tabiya inspect`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tabiya::{Game, Move};

use crate::{
    files,
    output::{Style, print},
    position::PositionArgument,
};

/// Shows what the rules say about a position
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    position: PositionArgument,
    /// Also draws the board into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    options.position.for_each(style, |game| {
        if let Some(path) = &options.svg {
            files::write(path, |file| Ok(file.write_all(game.diagram().to_svg().as_bytes())?))?;
            if files::is_standard_output(path) {
                return Ok(());
            }
        }
        let mut moves = game.legal_moves();
        moves.sort_by_key(|&mv| style.uci(mv));
        if style.json { print(to_json(game, &moves, style)) } else { describe(game, &moves) }
    })
}

fn describe(game: &Game, moves: &[Move]) -> Result<()> {
    let position = game.position();
    let check = if position.is_check() { ", in check" } else { "" };
    let state = match (game.outcome(), game.claimable_draw()) {
        (Some(outcome), _) => format!("{outcome} ({})", outcome.result()),
        (None, Some(draw)) => {
            format!("{} to move{check}; a draw by {draw} can be claimed", game.turn())
        }
        (None, None) => format!("{} to move{check}", game.turn()),
    };
    let sans: Vec<_> = moves.iter().map(|&mv| position.san(mv).to_string()).collect();
    print(format_args!("{}\n", game.diagram()))?;
    print(format_args!("FEN           {position}"))?;
    print(format_args!("State         {state}"))?;
    print(format_args!("Repetitions   {}", game.repetitions()))?;
    print(format_args!("Legal moves   {}: {}", sans.len(), sans.join(" ")))?;
    print(format_args!("Packed        {}", position.to_packed()))?;
    print(format_args!("Polyglot key  {:016x}", position.polyglot_key()))
}

fn to_json(game: &Game, moves: &[Move], style: Style) -> serde_json::Value {
    let position = game.position();
    let spell = |&mv: &Move| json!({ "uci": style.uci(mv), "san": position.san(mv).as_str() });
    json!({
        "fen": position.to_string(),
        "moves": moves.iter().map(spell).collect::<Vec<_>>(),
        "check": position.is_check(),
        "repetitions": game.repetitions(),
        "outcome": game.outcome().map(|outcome| {
            json!({ "result": outcome.result().as_str(), "reason": outcome.reason().as_str() })
        }),
        "claimable_draw": game.claimable_draw().map(|reason| reason.as_str()),
        "packed": position.to_packed().to_string(),
        "polyglot_key": format!("{:016x}", position.polyglot_key()),
    })
}
