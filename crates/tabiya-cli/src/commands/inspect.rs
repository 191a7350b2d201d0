//! `tabiya inspect`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tabiya::Game;

use crate::{
    files,
    output::{Style, print},
    position::PositionArgument,
    rules::{AnyPosition, VariantFlag},
};

/// Shows what the rules say about a position
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    position: PositionArgument,
    #[command(flatten)]
    variant: VariantFlag,
    /// Also draws the board into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    match options.variant.get() {
        None => options.position.for_each(style, |game| inspect(game, options, style)),
        Some(variant) => {
            options.position.for_each_in(variant, style, |game| inspect(game, options, style))
        }
    }
}

fn inspect<P: AnyPosition>(game: &Game<P>, options: &Options, style: Style) -> Result<()> {
    if let Some(path) = &options.svg {
        files::write(path, |file| Ok(file.write_all(game.diagram().to_svg().as_bytes())?))?;
        if files::is_standard_output(path) {
            return Ok(());
        }
    }
    let mut moves = game.legal_moves();
    moves.sort_by_key(|&mv| style.uci(mv));
    if style.json { print(to_json(game, &moves, style)) } else { describe(game, &moves) }
}

fn describe<P: AnyPosition>(game: &Game<P>, moves: &[P::Move]) -> Result<()> {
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
    let Some(position) = position.standard() else { return Ok(()) };
    print(format_args!("Packed        {}", position.to_packed()))?;
    print(format_args!("Polyglot key  {:016x}", position.polyglot_key()))
}

fn to_json<P: AnyPosition>(game: &Game<P>, moves: &[P::Move], style: Style) -> serde_json::Value {
    let position = game.position();
    let spell = |&mv: &P::Move| json!({ "uci": style.uci(mv), "san": position.san(mv).as_str() });
    json!({
        "fen": position.to_string(),
        "moves": moves.iter().map(spell).collect::<Vec<_>>(),
        "check": position.is_check(),
        "repetitions": game.repetitions(),
        "outcome": game.outcome().map(|outcome| {
            json!({ "result": outcome.result().as_str(), "reason": outcome.reason().as_str() })
        }),
        "claimable_draw": game.claimable_draw().map(|reason| reason.as_str()),
        "packed": position.standard().map(|position| position.to_packed().to_string()),
        "polyglot_key": position.standard().map(|position| format!("{:016x}", position.polyglot_key())),
    })
}
