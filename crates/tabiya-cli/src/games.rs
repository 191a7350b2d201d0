//! The games of PGN files: which are wanted, and working through them on all cores.

use std::{
    cmp::Ordering,
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tabiya::pgn::{Batch, PgnError, RawGame, Reader};

use crate::{input, output};

#[derive(clap::Args)]
pub(crate) struct GameFiles {
    /// PGN files, which may be .gz or .zst; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    pub(crate) paths: Vec<PathBuf>,
    /// Takes only games whose tag passes a test: White=Carlsen, Event~open (contains), WhiteElo>=2500,
    /// Date<2000; also !=, >, <=. All tests must pass
    #[arg(long = "where", value_name = "TEST")]
    filters: Vec<Filter>,
}

impl GameFiles {
    pub(crate) fn wanted<'a>(&self, batch: &'a Batch) -> impl Iterator<Item = RawGame<'a>> {
        batch.games().filter(|game| self.filters.iter().all(|filter| filter.accepts(game)))
    }

    /// Runs `work` on batches of games on all cores, and hands its results to `collect` in the
    /// order of the input.
    pub(crate) fn process<T: Send>(
        &self,
        work: impl Fn(&Path, &Batch) -> T + Sync,
        mut collect: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        for path in &self.paths {
            let (stream, bar) = input::open(path)?;
            let mut reader = Reader::new(stream);
            let mut read_some = || {
                let batches = std::iter::from_fn(|| reader.next_batch().transpose());
                let mut failure = None;
                let batches =
                    batches.map_while(|batch| batch.map_err(|error| failure = Some(error)).ok());
                (batches.take(4 * rayon::current_num_threads()).collect::<Vec<_>>(), failure)
            };

            let (mut batches, mut failure): (_, Option<PgnError>) = read_some();
            let has_games = !batches.is_empty();
            while !batches.is_empty() {
                // The next batches are read while these are worked on.
                let (results, next): (Vec<T>, _) = rayon::join(
                    || batches.par_iter().map(|batch| work(path, batch)).collect(),
                    || {
                        failure
                            .take()
                            .map_or_else(&mut read_some, |error| (Vec::new(), Some(error)))
                    },
                );
                bar.suspend(|| results.into_iter().try_for_each(&mut collect))?;
                (batches, failure) = next;
            }
            failure.map_or(Ok(()), Err).with_context(|| path.display().to_string())?;
            ensure!(
                has_games || reader.stray_bytes() == 0,
                "{}: there is no game in it; is this PGN?",
                path.display()
            );
            if reader.stray_bytes() > 0 {
                bar.finish_and_clear();
                output::warn(format_args!(
                    "{}: skipped {} bytes that belong to no game",
                    path.display(),
                    reader.stray_bytes()
                ));
            }
        }
        Ok(())
    }

    /// Refuses an output that is one of the inputs.
    pub(crate) fn protect_from(&self, out: &Path) -> Result<()> {
        let place = |path: &Path| path.canonicalize().ok().filter(|_| path != Path::new("-"));
        let is_input = place(out)
            .is_some_and(|out| self.paths.iter().any(|path| place(path).as_ref() == Some(&out)));
        ensure!(!is_input, "{} is also an input; write to another file", out.display());
        Ok(())
    }
}

/// Ends a command that has gone on past bad games.
pub(crate) fn verdict(faults: usize) -> Result<()> {
    ensure!(faults == 0, "{faults} of the games had errors");
    Ok(())
}

#[derive(Clone)]
struct Filter {
    tag: String,
    operator: &'static str,
    value: String,
}

impl FromStr for Filter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Filter, Self::Err> {
        let expected = "expected a tag, one of = != ~ < <= > >=, and a value";
        let (tag, rest) = text
            .split_at(text.find(['=', '!', '~', '<', '>']).filter(|&at| at > 0).ok_or(expected)?);
        let operator = ["!=", "<=", ">=", "=", "~", "<", ">"]
            .into_iter()
            .find(|&operator| rest.starts_with(operator));
        let operator = operator.ok_or(expected)?;
        Ok(Filter {
            tag: tag.trim().to_owned(),
            operator,
            value: rest[operator.len()..].trim().to_lowercase(),
        })
    }
}

impl Filter {
    /// Case is ignored. Numbers are compared as numbers, and anything else as text.
    fn accepts(&self, game: &RawGame<'_>) -> bool {
        let tag = game
            .tags()
            .rfind(|tag| tag.name().as_bytes().eq_ignore_ascii_case(self.tag.as_bytes()));
        let found = tag.map(|tag| tag.value().trim().to_lowercase()).unwrap_or_default();
        let order = match (found.parse::<i64>(), self.value.parse::<i64>()) {
            (Ok(found), Ok(wanted)) => Some(found.cmp(&wanted)),
            // An unknown value is neither above nor below anything.
            _ if found.is_empty() || found == "-" || found.starts_with('?') => None,
            _ => Some(found.cmp(&self.value)),
        };
        match self.operator {
            "=" => found == self.value,
            "!=" => found != self.value,
            "~" => found.contains(&self.value),
            "<" => order.is_some_and(Ordering::is_lt),
            "<=" => order.is_some_and(Ordering::is_le),
            ">" => order.is_some_and(Ordering::is_gt),
            _ => order.is_some_and(Ordering::is_ge),
        }
    }
}
