//! `tabiya eval`

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use tabiya::{
    Color, Position, Score,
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
    /// Uses the network in this file
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Takes the linear terms for the evaluator in use, as the commands that search do
    #[arg(long)]
    linear: bool,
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
    let network = options.network.as_deref().map_or(Ok(Nnue::new()), input::network)?;
    let evaluators = Evaluators {
        linear: Linear::with_weights(weights),
        network,
        uses_network: !options.linear,
    };
    options.position.for_each(style, |game| {
        if !style.json {
            return print(format_args!(
                "{}\n\n{}",
                game.diagram(),
                evaluators.describe(game.position())
            ));
        }
        let explanation = evaluators.linear.explain(game.position());
        let term = |term: &TermScore| {
            let [white, black] =
                Color::ALL.map(|color| (f64::from(term.centipawns(color)) * 10.0).round() / 10.0);
            json!({ "name": term.name(), "group": term.group(), "white": white, "black": black })
        };
        print(json!({
            "fen": game.position().to_string(),
            "white_cp": explanation.white_score().to_centipawns(),
            "network_white_cp": evaluators.by_network(game.position()).to_centipawns(),
            "evaluator": evaluators.name_in_use(),
            "phase": explanation.phase().to_string(),
            "terms": explanation.terms().iter().map(term).collect::<Vec<_>>(),
        }))
    })
}

/// The two evaluators that the program can search with.
pub(crate) struct Evaluators {
    pub(crate) linear: Linear,
    pub(crate) network: Nnue,
    pub(crate) uses_network: bool,
}

impl Evaluators {
    /// The linear terms, both scores, and last the score that a search would start from.
    pub(crate) fn describe(&self, position: &Position) -> String {
        let (explanation, by_network) = (self.linear.explain(position), self.by_network(position));
        let score = if self.uses_network { by_network } else { explanation.white_score() };
        format!(
            "{explanation}Network evaluation: {by_network} for White\n\nEvaluator in use: {}, {score} for White",
            self.name_in_use()
        )
    }

    fn name_in_use(&self) -> &'static str {
        if self.uses_network { "network" } else { "linear" }
    }

    /// From White's side.
    fn by_network(&self, position: &Position) -> Score {
        let score = self.network.score(position);
        if position.turn() == Color::White { score } else { -score }
    }
}
