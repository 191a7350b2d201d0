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
        let head = format!("[Event \"{event}\"]");
        let last_start =
            bytes.windows(3).rposition(|three| three == b"\n\n[").map_or(0, |at| at + 2);
        let last = &bytes[last_start..];
        let is_whole =
            |text: &[u8]| Reader::new(text).into_trees().next().is_some_and(|game| game.is_ok());
        let is_cut_off = last.iter().zip(head.as_bytes()).all(|(one, other)| one == other)
            && !last.ends_with(b"\n\n")
            && !is_whole(last)
            || last.starts_with(head.as_bytes()) && last.ends_with(b"]\n\n");
        let kept = if is_cut_off { &bytes[..last_start] } else { &bytes[..] };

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
