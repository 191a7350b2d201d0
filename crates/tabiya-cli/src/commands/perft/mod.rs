//! `tabiya perft`

mod counter;

use std::time::Instant;

use anyhow::Result;
pub(crate) use counter::Counter;
use serde_json::{Map, json};

use crate::{
    output::{self, Style, print},
    position::PositionArgument,
    rules::{AnyPosition, VariantFlag},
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
    #[command(flatten)]
    variant: VariantFlag,
    /// Also shows the count for each first move
    #[arg(long)]
    divide: bool,
    /// Threads that count
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: u16,
    /// The size in MiB of a table of counts. It trusts a 64-bit hash of each position
    #[arg(long, value_name = "MIB", default_value_t = 0)]
    hash: usize,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    let counter = Counter::new(options.threads.into(), options.hash)?;
    match options.variant.get() {
        None => options
            .position
            .for_each(style, |game| count(&counter, game.position(), options, style)),
        Some(variant) => options
            .position
            .for_each_in(variant, style, |game| count(&counter, game.position(), options, style)),
    }
}

fn count(
    counter: &Counter,
    position: &impl AnyPosition,
    options: &Options,
    style: Style,
) -> Result<()> {
    let start = Instant::now();
    let (nodes, parts) = counter.divide(position, options.depth);
    let parts = parts.iter().filter(|_| options.divide).map(|&(mv, nodes)| (style.uci(mv), nodes));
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
        output::note(format_args!("{seconds:.2} s, {:.0} M nodes/s", nodes as f64 / seconds / 1e6));
    }
    print(nodes)
}
