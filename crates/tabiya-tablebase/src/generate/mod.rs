//! Makes distance-to-mate tables. This module plans the work and keeps its results;
//! [`retrograde`] solves one ending.

mod crew;
mod criticality;
mod judge;
mod retrograde;
mod survey;

use std::{
    fs,
    num::NonZero,
    ops::ControlFlow::{self, Continue},
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

pub use crew::Progress;
use crew::{Crew, Listener};
pub use criticality::Criticality;
use retrograde::Retrograde;
use tabiya_internal::files;

use crate::{
    Ending, Tablebase, TablebaseError,
    catalog::Catalog,
    error::Cause,
    kind::Kind,
    lazy::Origin,
    mate::{self, BLOCK_LEN, MateFile, Solution},
};

type Result<T> = std::result::Result<T, TablebaseError>;

/// Makes distance-to-mate tables for endings of up to five pieces, and first for the smaller
/// endings that they turn into.
///
/// An ending of four pieces takes seconds and a few dozen MiB; one of five takes minutes and up to
/// 2 GiB. Every method calls `on_progress` many times a second on the caller's thread, and is
/// cancelled if that breaks.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use tabiya_movegen::Position;
/// use tabiya_tablebase::{Dtm, Generator, Tablebase};
///
/// let mut tables = Tablebase::new();
/// Generator::new().add_to(&mut tables, &["KBBvK".parse()?], |_| Continue(()))?;
/// let position = Position::from_fen("8/8/8/8/7B/8/3k4/K2B4 w - - 0 1")?;
/// assert_eq!(tables.dtm(&position)?.to_string(), "mate in 19");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    threads: usize,
    memory_mib: usize,
}

impl Generator {
    /// The most pieces, kings included, of an ending that can be generated.
    pub const MAX_PIECES: usize = Kind::Dtm.max_pieces();
    /// The budget unless another is set. It is enough for every ending.
    pub const DEFAULT_MEMORY_MIB: usize = 2_048;

    /// A generator that uses every core.
    pub fn new() -> Generator {
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        Generator { threads, memory_mib: Generator::DEFAULT_MEMORY_MIB }
    }

    /// Uses this many threads, and at least one. The tables come out the same.
    pub fn with_threads(self, threads: usize) -> Generator {
        Generator { threads: threads.clamp(1, 1_024), ..self }
    }

    /// Refuses, before any work, an ending that needs more memory than this to solve.
    pub fn with_memory_mib(self, memory_mib: usize) -> Generator {
        Generator { memory_mib, ..self }
    }

    /// Adds the tables for `endings` to `tablebase`, compressed in memory, unless it has them.
    ///
    /// # Errors
    ///
    /// If an ending is too large for the format or the budget, or the work is cancelled. The tables
    /// that were finished stay.
    pub fn add_to(
        &self,
        tablebase: &mut Tablebase,
        endings: &[Ending],
        mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let keep = &mut |_, bytes: Vec<u8>| Ok(Origin::Bytes(Arc::new(bytes.into())));
        let plan = self.plan(&tablebase.catalog, endings)?;
        self.generate(&mut tablebase.catalog, &plan, keep, &mut on_progress)
    }

    /// Writes the tables for `endings` into `folder`, which is made if need be, and returns the new
    /// files. An intact table that is there already is kept, so a stopped run can be resumed. A
    /// file appears only when it is whole.
    ///
    /// # Errors
    ///
    /// As [`add_to`](Self::add_to), or if a file cannot be written.
    pub fn write(
        &self,
        folder: impl AsRef<Path>,
        endings: &[Ending],
        mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<PathBuf>> {
        let folder = folder.as_ref();
        let path = |ending| folder.join(format!("{ending}.{}", Kind::Dtm));
        let mut catalog = Catalog::new();
        for ending in with_successors(endings)?.into_iter().filter(|&it| path(it).exists()) {
            catalog.insert(ending, Kind::Dtm, Origin::File(path(ending)));
        }
        let plan = self.plan(&catalog, endings)?;
        fs::create_dir_all(folder).map_err(|error| TablebaseError::io(folder, error))?;
        let keep = &mut |ending, bytes: Vec<u8>| {
            let path = path(ending);
            files::write(&path, &bytes).map_err(|error| TablebaseError::io(&path, error))?;
            Ok(Origin::File(path))
        };
        self.generate(&mut catalog, &plan, keep, &mut on_progress)?;
        Ok(plan.into_iter().map(path).collect())
    }

    /// The endings that have no intact table yet, in an order in which they can be solved.
    fn plan(&self, catalog: &Catalog, endings: &[Ending]) -> Result<Vec<Ending>> {
        let mut plan = Vec::new();
        for ending in with_successors(endings)? {
            let table = catalog.tables(ending).and_then(|tables| tables.dtm.as_ref());
            match table.map(|table| table.read(MateFile::verify)) {
                Some(Ok(())) => {}
                Some(Err(error)) if error.kind() != crate::TablebaseErrorKind::Damaged => {
                    return Err(error);
                }
                _ => plan.push(ending),
            }
        }
        let largest = plan.iter().map(|&ending| (Retrograde::bytes_needed(ending), ending)).max();
        largest.map_or(Ok(()), |(bytes, ending)| self.afford(ending, bytes))?;
        Ok(plan)
    }

    fn afford(&self, ending: Ending, bytes: u64) -> Result<()> {
        if bytes.div_ceil(1 << 20) > self.memory_mib as u64 {
            return Err(Cause::OverBudget { ending, bytes, budget_mib: self.memory_mib }.into());
        }
        Ok(())
    }

    fn generate(
        &self,
        catalog: &mut Catalog,
        plan: &[Ending],
        keep: &mut dyn FnMut(Ending, Vec<u8>) -> Result<Origin>,
        listener: Listener<'_>,
    ) -> Result<()> {
        let crew = &mut Crew::new(self.threads, plan.len(), listener);
        for &ending in plan {
            let solution = {
                let (large, small) = Retrograde::successors_by_size(ending);
                let small =
                    small.into_iter().map(|it| catalog.solution(it)).collect::<Result<Vec<_>>>()?;
                let mut analysis = Retrograde::new(ending, &small, crew)?;
                for successor in large {
                    analysis.consider_promotions(catalog.solution(successor)?, crew)?;
                }
                analysis.survey(crew)?;
                analysis.run(crew)?;
                analysis.fill_gaps();
                analysis.into_solution()
            };
            let mut blocks = vec![Vec::new(); solution.codes.len().div_ceil(BLOCK_LEN)];
            let jobs = blocks.iter_mut().zip(solution.codes.chunks(BLOCK_LEN));
            crew.share(jobs, |(block, codes)| *block = mate::compress(codes))?;
            drop(solution);
            catalog.insert(ending, Kind::Dtm, keep(ending, mate::assemble(ending, blocks))?);
            crew.progress.endings_done += 1;
        }
        Ok(())
    }
}

impl Default for Generator {
    fn default() -> Generator {
        Generator::new()
    }
}

/// Solves a small ending on this thread.
pub(crate) fn solve_alone(ending: Ending, successors: &[Solution]) -> Result<Solution> {
    let listener = &mut |_| Continue(());
    let crew = &mut Crew::new(1, 1, listener);
    let mut analysis = Retrograde::new(ending, successors, crew)?;
    analysis.survey(crew)?;
    analysis.run(crew)?;
    Ok(analysis.into_solution())
}

/// These endings and all that they can turn into, in order.
fn with_successors(endings: &[Ending]) -> Result<Vec<Ending>> {
    let (mut all, mut waiting) = (Vec::new(), endings.to_vec());
    while let Some(ending) = waiting.pop() {
        let count = ending.piece_count();
        if count > Generator::MAX_PIECES {
            return Err(Cause::TooManyPieces { count, most: Generator::MAX_PIECES }.into());
        }
        if ending != Ending::BARE_KINGS && !all.contains(&ending) {
            all.push(ending);
            waiting.extend(ending.successors());
        }
    }
    all.sort();
    Ok(all)
}
