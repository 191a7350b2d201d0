//! `tabiya db import`

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use tabiya::database::{Database, DatabaseErrorKind, ImportEvent, ImportReport};

use crate::{
    games::{GameFiles, verdict},
    input,
    output::{self, Style, print},
};

/// Adds games to a database, and makes it if there is none. Duplicates and bad games are left out
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The database's file
    #[arg(value_name = "DB")]
    database: PathBuf,
    #[command(flatten)]
    files: GameFiles,
}

pub(super) fn run(options: &Options, style: Style) -> Result<()> {
    // A mistyped name should not leave an empty database behind.
    for path in options.files.paths.iter().filter(|path| path.as_os_str() != "-") {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let (mut database, mut reports) = (Database::open_or_create(&options.database)?, Vec::new());
    let result = options.files.paths.iter().try_for_each(|path| {
        let ((stream, bar), mut saved) = (input::open(path)?, ImportReport::default());
        let result = database.import_with(stream, &options.files.filters, |event| match event {
            ImportEvent::BadGame(error) => {
                bar.suspend(|| output::warn(format_args!("{}: {error}", path.display())))
            }
            ImportEvent::Saved(report) => saved = report,
            _ => {}
        });
        reports.push(saved);
        match result {
            Err(error) if error.kind() == DatabaseErrorKind::Input => {
                Err(error).context(path.display().to_string())
            }
            other => Ok(other.map(drop)?),
        }
    });

    // What was saved before a failure is told too.
    let counts = [ImportReport::imported, ImportReport::duplicates, ImportReport::errors];
    let [imported, duplicates, errors] = counts.map(|count| reports.iter().map(count).sum::<u64>());
    if style.json {
        print(json!({ "imported": imported, "duplicates": duplicates, "errors": errors }))?;
    } else {
        print(format_args!(
            "{imported} games imported, {duplicates} duplicates, {errors} with errors"
        ))?;
    }
    result.and_then(|()| verdict(errors as usize))
}
