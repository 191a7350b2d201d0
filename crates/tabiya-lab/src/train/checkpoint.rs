//! The state of a training run after a whole pass, from which it can go on.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::model::Model;
use crate::{adam::Adam, files};

const HEADER: &[u8; 8] = b"TBYTRAN\x04";

pub(super) struct Checkpoint {
    /// A checksum of all that the run depends on: its settings, first weights and data.
    pub(super) recipe: u32,
    pub(super) epoch: usize,
    pub(super) model: Model,
    /// One for each of the model's parts.
    pub(super) adams: Vec<Adam>,
}

impl Checkpoint {
    pub(super) fn new(recipe: u32, model: Model) -> Checkpoint {
        let adams = model.parts().iter().map(|part| Adam::new(part.len())).collect();
        Checkpoint { recipe, epoch: 0, model, adams }
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        let mut words = vec![self.recipe, self.epoch as u32, self.adams[0].steps];
        for (part, adam) in self.model.parts().into_iter().zip(&self.adams) {
            words
                .extend(part.iter().chain(&adam.means).chain(&adam.squares).map(|it| it.to_bits()));
        }
        let bytes: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        files::write_sealed(path, HEADER, &bytes)
    }

    /// The checkpoint in this file, which must be of a run with this recipe.
    pub(super) fn read(path: &Path, recipe: u32, hidden: usize) -> Result<Checkpoint> {
        let bytes = files::read_sealed(path, HEADER, "a checkpoint")?;
        let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let (&[found, epoch, steps], floats) =
            words.split_first_chunk().context("an empty checkpoint")?;
        let Checkpoint { mut model, mut adams, .. } = Checkpoint::new(recipe, Model::zero(hidden));
        ensure!(
            found == recipe && floats.len() == 3 * model.parts().concat().len(),
            "{} is from a run with other data or settings; delete it, or choose another --out",
            path.display()
        );
        let mut floats = floats.iter().copied().map(f32::from_bits);
        for (part, adam) in model.parts_mut().into_iter().zip(&mut adams) {
            adam.steps = steps;
            let values = part.iter_mut().chain(&mut adam.means).chain(&mut adam.squares);
            values.zip(&mut floats).for_each(|(value, float)| *value = float);
        }
        Ok(Checkpoint { recipe, epoch: epoch as usize, model, adams })
    }
}
