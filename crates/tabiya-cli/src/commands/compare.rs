//! `tabiya compare`

use anyhow::Result;
use serde_json::json;
use tabiya::{
    Limits,
    eval::Material,
    search::{Algorithm, CapturesFirst, Searcher, Technique},
};

use crate::{
    output::{Style, print, score_json},
    position::PositionArgument,
};

/// What the algorithms that have no depth to finish may spend.
const OPEN_ENDED_NODES: u64 = 200_000;

/// Runs each classic algorithm on the material evaluator, without quiescence
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    position: PositionArgument,
    /// The depth in plies. Minimax takes about thirty times longer with each
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=256))]
    depth: u32,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    options.position.for_each(style, |game| {
        if !style.json {
            print("Algorithm             Exact    Score  Move          Nodes       Leaves")?;
        }
        for &algorithm in Algorithm::ALL {
            let mut searcher =
                Searcher::plain(algorithm, Material::new()).with_ordering(CapturesFirst);
            let mut limits = Limits::depth(options.depth);
            match algorithm {
                Algorithm::Mtdf => searcher = searcher.with(Technique::TranspositionTable),
                Algorithm::MoveChains => {}
                _ if !algorithm.is_exact() => limits = limits.with_nodes(OPEN_ENDED_NODES),
                _ => {}
            }
            let report = searcher.search(game.position(), limits);
            let (score, nodes, leaves) = (report.score(), report.nodes(), report.leaves());
            if style.json {
                print(json!({
                    "algorithm": algorithm.as_str(),
                    "exact": algorithm.is_exact(),
                    "score": score_json(score),
                    "best_move": report.best_move().map(|mv| style.uci(mv)),
                    "nodes": nodes,
                    "leaves": leaves,
                }))?;
            } else {
                let san = report
                    .best_move()
                    .map(|mv| game.position().san(mv).to_string())
                    .unwrap_or_default();
                let exact = if algorithm.is_exact() { "yes" } else { "no" };
                print(format_args!(
                    "{algorithm:<22}{exact:<6}{score:>8}  {san:<7}{nodes:>12} {leaves:>12}"
                ))?;
            }
        }
        Ok(())
    })
}
