//! `tabiya analyze`

use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use tabiya::{Color, Engine, Game, Limits, Line, Report, Request, Signal};

use crate::{
    output::{Style, print, san_line, score_json, warn},
    position::PositionArgument,
    search_options::SearchOptions,
};

/// Finds the best move in a position. With no limit it thinks for two seconds
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    position: PositionArgument,
    #[command(flatten)]
    search: SearchOptions,
    /// Shows this many moves, each with its own line
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    multipv: u16,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    let mut engine = options.search.engine()?;
    options.position.for_each(style, |game| {
        let stop = Signal::new();
        let limits = options.search.limits(Limits::time(Duration::from_secs(2)));
        let request =
            Request::new(limits.with_stop(stop.clone())).with_lines(options.multipv.into());
        engine.new_game();
        if style.json {
            let report = engine.search(game, request);
            if let Some(error) = report.tablebase_error() {
                warn(error);
            }
            print(to_json(&report, style))
        } else {
            narrate(&mut engine, game, request, &stop)
        }
    })
}

fn narrate(engine: &mut Engine, game: &Game, request: Request, stop: &Signal) -> Result<()> {
    print(format_args!("{}\n\n{}\n{} to move\n", game.diagram(), game.position(), game.turn()))?;
    if let Some(outcome) = game.outcome() {
        print(outcome)?;
        if game.legal_moves().is_empty() {
            return Ok(());
        }
    }

    print("Depth   Score        Nodes     Time  Line (scores are for White)")?;
    let mut shown = Vec::new();
    let mut show = |report: &Report| {
        if shown != report.lines() {
            shown = report.lines().to_vec();
            shown.iter().try_for_each(|line| print(row(report, line)))?;
        }
        Ok(())
    };
    let report = engine.search_with(game, request, |report| {
        if show(report).is_err() {
            stop.raise();
        }
    });
    if let Some(error) = report.tablebase_error() {
        warn(error);
    }
    show(&report).and_then(|()| {
        let best = report.best_move().map(|mv| game.position().san(mv).to_string());
        print(format_args!("\nBest move: {} ({})", best.unwrap_or_default(), report.white_score()))
    })
}

fn row(report: &Report, line: &Line) -> String {
    let position = report.position();
    let score = if position.turn() == Color::White { line.score() } else { -line.score() };
    let (depth, nodes) = (line.depth(), report.nodes());
    let seconds = report.elapsed().unwrap_or_default().as_secs_f64();
    format!(
        "{depth:>5} {score:>7} {nodes:>12} {seconds:>7.2}s  {}",
        san_line(position, line.moves())
    )
}

fn to_json(report: &Report, style: Style) -> serde_json::Value {
    let line = |line: &Line| json!({ "score": score_json(line.score()), "pv": style.uci_list(line.moves()), "depth": line.depth() });
    json!({
        "fen": report.position().to_string(),
        "best_move": report.best_move().map(|mv| style.uci(mv)),
        "score": score_json(report.score()),
        "pv": style.uci_list(report.pv()),
        "depth": report.depth(),
        "nodes": report.nodes(),
        "time_ms": report.elapsed().unwrap_or_default().as_millis() as u64,
        "lines": report.lines().iter().map(line).collect::<Vec<_>>(),
    })
}
