//! How one side of a match is described.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use anyhow::{Context, Result};

use crate::thinker::parse_option;

/// What limits a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Limit {
    Clock { base: Duration, increment: Duration },
    Nodes(u64),
    Depth(u32),
    MoveTime(Duration),
}

impl FromStr for Limit {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Limit> {
        // Times go to engines as 32-bit counts of milliseconds.
        let seconds = |text: &str| {
            Duration::try_from_secs_f64(text.parse().ok()?)
                .ok()
                .filter(|time| time.as_secs() <= 1_000_000)
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let limit = match text.split_once([':', '=']) {
            Some(("nodes", count)) => count.parse().ok().map(Limit::Nodes),
            Some(("depth", plies)) => plies.parse().ok().map(Limit::Depth),
            Some(("ms", millis)) => {
                millis.parse().ok().map(Duration::from_millis).map(Limit::MoveTime)
            }
            _ => seconds(base)
                .zip(seconds(increment))
                .map(|(base, increment)| Limit::Clock { base, increment }),
        };
        limit.context("expected a limit such as 10+0.1, nodes:5000, depth:8 or ms:100")
    }
}

impl std::fmt::Display for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Limit::Clock { base, increment } => {
                write!(f, "{}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }
            Limit::Nodes(nodes) => write!(f, "nodes:{nodes}"),
            Limit::Depth(depth) => write!(f, "depth:{depth}"),
            Limit::MoveTime(time) => write!(f, "ms:{}", time.as_millis()),
        }
    }
}

/// A program, and then `name=`, `limit=` and UCI options, all separated by commas.
#[derive(Clone, Debug)]
pub(super) struct Player {
    pub(super) program: PathBuf,
    pub(super) name: String,
    pub(super) limit: Option<Limit>,
    pub(super) options: Vec<(String, String)>,
}

impl FromStr for Player {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Player> {
        // A path may have commas of its own.
        let ends = text.match_indices(',').map(|(at, _)| at).chain([text.len()]);
        let end = ends.clone().find(|&end| Path::new(&text[..end]).is_file()).or(ends.min());
        let (program, rest) = text.split_at(end.unwrap_or_default());
        let name =
            Path::new(program).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut player = Player { program: program.into(), name, limit: None, options: Vec::new() };
        for part in rest.split(',').skip(1) {
            let (key, value) = parse_option(part)?;
            match key.as_str() {
                "name" => player.name = value,
                "limit" => player.limit = Some(value.parse()?),
                _ => player.options.push((key, value)),
            }
        }
        player.name = player.name.replace(char::is_control, " ").trim().to_owned();
        Ok(player)
    }
}
