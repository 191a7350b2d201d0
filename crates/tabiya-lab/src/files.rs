//! Reads the lab's files, and writes them so that a killed run never leaves half of one.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use tabiya::{
    Engine, EngineBuilder,
    eval::{Linear, Weights},
};

pub(crate) fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let partial = path.with_extension(format!("partial-{}", std::process::id()));
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn read_weights(path: &Path) -> Result<Weights> {
    String::from_utf8_lossy(&read(path)?).parse().with_context(|| path.display().to_string())
}

/// An engine with the evaluator in this file, or else the default one.
pub(crate) fn engine_with(evaluator: Option<&Path>) -> Result<EngineBuilder> {
    Ok(match evaluator {
        Some(path) => Engine::builder().evaluator(Linear::with_weights(read_weights(path)?)),
        None => Engine::builder(),
    })
}
