//! Measures the tables of `docs/search.md`, and draws its pictures.

mod contests;
mod nodes;

use std::path::PathBuf;

use anyhow::Result;
use tabiya::{
    Limits,
    search::{Algorithm, Recording, Searcher, TextbookTree},
};

use crate::{files, openings, page};

const TREE: &str = "[[[3, 5], [6, 9]], [[1, 2], [0, 7]], [[8, 4], [6, 2]]]";

/// The same tree with the best move first everywhere.
const BEST_FIRST: &str = "[[[6, 2], [8, 4]], [[5, 3], [9, 6]], [[2, 1], [7, 0]]]";

/// Regenerates the tables and pictures of `docs/search.md`. Its matches have real clocks
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The Bratko-Kopec positions; without them only the trees are drawn
    #[arg(long)]
    suite: Option<PathBuf>,
    /// The folder with the page
    #[arg(long, default_value = "docs")]
    docs: PathBuf,
    /// Games in each match; 0 leaves the table of matches as it is
    #[arg(long, default_value_t = 200)]
    games: u32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (page, pictures) = (options.docs.join("search.md"), options.docs.join("pictures"));
    for (name, algorithm, tree, depth) in [
        ("minimax", Algorithm::Minimax, TREE, 3),
        ("alpha-beta-fail-soft", Algorithm::AlphaBetaFailSoft, TREE, 3),
        ("well-ordered", Algorithm::AlphaBetaFailSoft, BEST_FIRST, 3),
        ("principal-variation", Algorithm::PrincipalVariation, "[[2, 8], [1, 9], [5, 4]]", 2),
    ] {
        let (mut searcher, mut recording) =
            (Searcher::plain(algorithm, TextbookTree::value), Recording::negamax());
        searcher.search_observed(&tree.parse()?, Limits::depth(depth), &mut recording);
        files::write_whole(&pictures.join(format!("{name}.svg")), recording.to_svg())?;
    }

    let Some(suite) = &options.suite else { return Ok(()) };
    let suite = openings::read(suite, usize::MAX, 0)?;
    for (name, table) in nodes::tables(&suite) {
        page::replace(&page, name, &table)?;
    }
    files::write_whole(&pictures.join("nodes.svg"), nodes::plot(&suite))?;
    if options.games > 0 {
        page::replace(&page, "matches", &contests::table(options.games))?;
    }
    Ok(())
}
