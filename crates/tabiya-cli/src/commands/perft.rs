//! `tabiya perft`

use std::time::Instant;

use anyhow::Result;
use serde_json::{Map, json};
use tabiya::{Move, Position, perft};

use crate::{
    output::{self, Style, print},
    position::PositionArgument,
};

/// Deep enough for a blocked position with one move a ply, and shallow enough for the stack.
pub(crate) const MAX_DEPTH: u32 = 255;

/// Counts the lines of play of a given length
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The length in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgument,
    /// Also shows the count for each first move
    #[arg(long)]
    divide: bool,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    options.position.for_each(style, |game| {
        let start = Instant::now();
        let (nodes, parts) = divide(game.position(), options.depth);
        let parts =
            parts.iter().filter(|_| options.divide).map(|&(mv, nodes)| (style.uci(mv), nodes));
        if style.json {
            let mut object = json!({ "nodes": nodes, "depth": options.depth });
            if options.divide {
                object["moves"] =
                    parts.map(|(mv, nodes)| (mv, nodes.into())).collect::<Map<_, _>>().into();
            }
            return print(object);
        }
        for (mv, nodes) in parts {
            print(format_args!("{mv}: {nodes}"))?;
        }
        let seconds = start.elapsed().as_secs_f64();
        if seconds > 0.1 {
            output::note(format_args!(
                "{seconds:.2} s, {:.0} M nodes/s",
                nodes as f64 / seconds / 1e6
            ));
        }
        print(nodes)
    })
}

/// The whole count, and the part that begins with each move.
pub(crate) fn divide(position: &Position, depth: u32) -> (u64, Vec<(Move, u64)>) {
    let Some(rest) = depth.checked_sub(1) else { return (1, Vec::new()) };
    let count = |mv| (mv, perft(&position.after_unchecked(mv), rest));
    let mut parts: Vec<_> = position.legal_moves().into_iter().map(count).collect();
    parts.sort_by_cached_key(|(mv, _)| mv.to_string());
    (parts.iter().fold(0, |sum, part| sum.wrapping_add(part.1)), parts)
}
