//! The PGN file of a match, from which it goes on after a break.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use tabiya::pgn::{GameTree, Reader};

use super::standing::Standing;
use crate::files;

pub(super) struct Record {
    file: File,
    path: PathBuf,
}

impl Record {
    /// Counts the games that the file has, drops one that was cut off, and opens it for more.
    pub(super) fn open(path: &Path, event: &str, standing: &mut Standing) -> Result<Record> {
        let name = path.display();
        let is_packed = path.extension().is_some_and(|found| found == "gz" || found == "zst");
        let is_plain =
            !is_packed && !files::is_standard_output(path) && (path.is_file() || !path.exists());
        ensure!(
            is_plain,
            "--pgn needs a plain file that games can be added to, and {name} is not one"
        );
        let failed = || format!("cannot write {name}");
        let mut file = File::options().create(true).append(true).open(path).with_context(failed)?;
        ensure!(file.try_lock().is_ok(), "another match is writing {name}");

        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let kept = without_cut_off_game(&bytes, event);

        for game in Reader::new(kept).into_trees() {
            let game = game.with_context(|| name.to_string())?;
            let tags = game.tags();
            let players = ["White", "Black"].map(|side| tags.get(side));
            let is_ours = tags.get("Event") == Some(event)
                && tags.result().is_some()
                && standing.names.iter().all(|name| players.contains(&Some(name)));
            match tags.get("Round").and_then(|round| round.parse::<usize>().ok()?.checked_sub(1)) {
                Some(number) if is_ours => standing.add(number, &game),
                _ => bail!(
                    "{name} holds games that are not of this match, with these names and settings"
                ),
            }
        }
        ensure!(
            kept.trim_ascii().is_empty() || standing.games() > 0,
            "{name} holds something other than games"
        );
        file.set_len(kept.len() as u64).with_context(failed)?;
        if !kept.is_empty() && !kept.ends_with(b"\n\n") {
            file.write_all(b"\n\n").with_context(failed)?;
        }
        Ok(Record { file, path: path.to_owned() })
    }

    pub(super) fn add(&mut self, game: &GameTree) -> Result<()> {
        let text = format!("{}\n\n", game.to_string().trim_end());
        self.file
            .write_all(text.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// Leaves out the last game only if it begins as those of this match do, and its end is missing.
fn without_cut_off_game<'a>(bytes: &'a [u8], event: &str) -> &'a [u8] {
    let start = bytes.windows(3).rposition(|three| three == b"\n\n[").map_or(0, |at| at + 2);
    let (before, last) = bytes.split_at(start);
    let head = format!("[Event \"{event}\"]");
    let is_ours = last.iter().zip(head.as_bytes()).all(|(one, other)| one == other);
    let is_unfinished = match &Reader::new(last).into_trees().collect::<Vec<_>>()[..] {
        _ if last.ends_with(b"\n\n") => last.ends_with(b"]\n\n"),
        [] | [Err(_)] => true,
        [Ok(game)] => game.mainline().next().is_none(),
        _ => false,
    };
    if is_ours && is_unfinished { before } else { bytes }
}
