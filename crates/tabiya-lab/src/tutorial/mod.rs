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

/// Regenerates the tables and pictures of `docs/search.md`. Its matches have real clocks
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The Bratko-Kopec positions
    #[arg(long)]
    suite: PathBuf,
    /// The folder with the page
    #[arg(long, default_value = "docs")]
    docs: PathBuf,
    /// Games in each match; 0 leaves the table of matches as it is
    #[arg(long, default_value_t = 200)]
    games: u32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (page, pictures) = (options.docs.join("search.md"), options.docs.join("pictures"));
    let tree: TextbookTree = TREE.parse()?;
    for algorithm in [Algorithm::Minimax, Algorithm::AlphaBetaFailSoft] {
        let (mut searcher, mut recording) =
            (Searcher::plain(algorithm, TextbookTree::value), Recording::new());
        searcher.search_observed(&tree, Limits::depth(3), &mut recording);
        files::write_whole(&pictures.join(format!("{algorithm}.svg")), recording.to_svg())?;
    }

    let suite = openings::read(&options.suite, usize::MAX, 0)?;
    for (name, table) in nodes::tables(&suite) {
        page::replace(&page, name, &table)?;
    }
    files::write_whole(&pictures.join("nodes.svg"), nodes::plot(&suite))?;
    if options.games > 0 {
        page::replace(&page, "matches", &contests::table(options.games))?;
    }
    Ok(())
}
