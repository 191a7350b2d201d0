//! `tabiya eval`

use std::{fs, io::Read, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use tabiya::{
    Color,
    eval::{Linear, TermScore, Weights},
};

use crate::{
    input,
    output::{Style, print},
    position::PositionArgument,
};

/// Far more than a full set of weights takes.
const LONGEST_WEIGHTS: u64 = 1 << 20;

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
        Some(path) => {
            read_weights(path).with_context(|| format!("cannot read {}", path.display()))?
        }
        None => Weights::tuned(),
    };
    if options.print_weights {
        return print(weights);
    }
    let linear = Linear::with_weights(weights);
    options.position.for_each(style, |game| {
        let explanation = linear.explain(game.position());
        if !style.json {
            return print(format_args!(
                "{}\n\n{}",
                game.diagram(),
                explanation.to_string().trim_end()
            ));
        }
        let term = |term: &TermScore| {
            let [white, black] =
                Color::ALL.map(|color| (f64::from(term.centipawns(color)) * 10.0).round() / 10.0);
            json!({ "name": term.name(), "group": term.group(), "white": white, "black": black })
        };
        print(json!({
            "fen": game.position().to_string(),
            "white_cp": explanation.white_score().to_centipawns(),
            "phase": explanation.phase().to_string(),
            "terms": explanation.terms().iter().map(term).collect::<Vec<_>>(),
        }))
    })
}

fn read_weights(path: &PathBuf) -> Result<Weights> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(LONGEST_WEIGHTS + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(bytes.len() as u64 <= LONGEST_WEIGHTS, "the file is larger than 1 MiB");
    Ok(input::lines(&bytes[..]).collect::<Result<Vec<_>, _>>()?.join("\n").parse()?)
}
