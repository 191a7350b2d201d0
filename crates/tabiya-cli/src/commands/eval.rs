//! `tabiya eval`

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use tabiya::{
    Color,
    eval::{Linear, Nnue, TermScore, Weights},
};

use crate::{
    input,
    output::{Style, print},
    position::PositionArgument,
};

/// Far more than a full set of weights takes.
const LONGEST_WEIGHTS: usize = 1 << 20;

/// Shows the evaluation of a position, term by term
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    position: PositionArgument,
    /// Uses the weights in this file; terms that it leaves out keep their tuned values
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Prints the weights, in the form that --weights reads
    #[arg(long)]
    print_weights: bool,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    let weights = match &options.weights {
        Some(path) => input::read_text(path, LONGEST_WEIGHTS)?
            .parse()
            .with_context(|| path.display().to_string())?,
        None => Weights::tuned(),
    };
    if options.print_weights {
        return print(weights);
    }
    let (linear, network) = (Linear::with_weights(weights), Nnue::new());
    options.position.for_each(style, |game| {
        let explanation = linear.explain(game.position());
        let by_network = network.score(game.position());
        let by_network = if game.turn() == Color::White { by_network } else { -by_network };
        if !style.json {
            print(format_args!("{}\n", game.diagram()))?;
            return print(format_args!("{explanation}Network evaluation: {by_network} for White"));
        }
        let term = |term: &TermScore| {
            let [white, black] =
                Color::ALL.map(|color| (f64::from(term.centipawns(color)) * 10.0).round() / 10.0);
            json!({ "name": term.name(), "group": term.group(), "white": white, "black": black })
        };
        print(json!({
            "fen": game.position().to_string(),
            "white_cp": explanation.white_score().to_centipawns(),
            "network_white_cp": by_network.to_centipawns(),
            "phase": explanation.phase().to_string(),
            "terms": explanation.terms().iter().map(term).collect::<Vec<_>>(),
        }))
    })
}
