//! The set of tables, and the questions that it answers about one position.

use std::{borrow::Cow, fmt, fs, io, path::Path, sync::Arc};

use tabiya_movegen::Position;

use crate::{
    Dtm, Dtz, Ending, Probe, TablebaseError, Wdl,
    catalog::Catalog,
    error::{Cause, if_present},
    kind::Kind,
    lazy::Origin,
    source::FilesStayUnchanged,
    syzygy::FIFTY_MOVES,
};

type Result<T> = std::result::Result<T, TablebaseError>;

/// Endgame tables of both kinds: Syzygy, and distance to mate.
///
/// A table is opened when it is first needed, so a damaged one is reported then, and from then on
/// until it is added again. Threads can probe at once and do not wait for each other, but for that
/// opening. Clones share the open tables.
///
/// ```no_run
/// use tabiya_movegen::Position;
/// use tabiya_tablebase::{Outlook, Tablebase};
///
/// let mut tables = Tablebase::new();
/// tables.add_folder("syzygy")?;
///
/// let position = Position::from_fen("1q6/8/8/R7/3k4/8/8/3K4 b - - 0 1")?;
/// assert_eq!(tables.probe(&position)?.outlook(), Outlook::Win);
/// let best = tables.best_move(&position, &[])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tablebase {
    pub(crate) catalog: Catalog,
    maps: Option<FilesStayUnchanged>,
}

impl Tablebase {
    /// A tablebase that reads its files with plain reads, and keeps the first MiB of a Syzygy file
    /// in memory. A file that is changed meanwhile gives errors or wrong results, and nothing worse.
    /// At most 100 files are open at once, and fewer if the system allows fewer.
    ///
    /// It starts with the endings of three pieces, which it solves in memory when they are first
    /// needed.
    pub fn new() -> Tablebase {
        Tablebase { catalog: Catalog::new(), maps: None }
    }

    /// A tablebase that maps its files into memory. Probes of large tables are faster, and no file
    /// stays open.
    ///
    /// # Safety
    ///
    /// No file that is added may be changed or cut short while this tablebase or a clone exists.
    /// That is undefined behaviour, and in practice kills the process with `SIGBUS`; so does a
    /// failing disk or a lost network drive. Renaming another file over one is safe.
    #[allow(unsafe_code)]
    pub unsafe fn with_memory_maps() -> Tablebase {
        // SAFETY: the caller gives this promise for every file of this tablebase.
        Tablebase { catalog: Catalog::new(), maps: Some(unsafe { FilesStayUnchanged::promise() }) }
    }

    /// Adds the `.rtbw`, `.rtbz` and `.dtm` files in a folder, and returns how many there are. Other
    /// files and folders inside it are passed over. A table replaces one of the same name.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) -> Result<usize> {
        let folder = folder.as_ref();
        let list =
            || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
        let mut paths = list().map_err(|error| TablebaseError::io(folder, error))?;
        paths.sort();
        Ok(paths.iter().filter(|path| self.add_path(path).is_ok()).count())
    }

    /// Adds one table, which must have its usual name, such as `KQvKR.rtbw`.
    ///
    /// # Errors
    ///
    /// If the name is not that of a table, or there is no such file.
    pub fn add_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        fs::metadata(path).map_err(|error| TablebaseError::io(path, error))?;
        self.add_path(path)
    }

    /// Adds one table from its bytes, as `include_bytes!` or a download gives them.
    ///
    /// # Errors
    ///
    /// If `file_name` is not that of a table, such as `KQvKR.rtbw`.
    pub fn add_bytes(
        &mut self,
        file_name: &str,
        bytes: impl Into<Cow<'static, [u8]>>,
    ) -> Result<()> {
        self.add(file_name, Origin::Bytes(Arc::new(bytes.into())))
    }

    fn add_path(&mut self, path: &Path) -> Result<()> {
        let origin = match self.maps {
            Some(promise) => Origin::Map(path.to_owned(), promise),
            None => Origin::File(path.to_owned()),
        };
        self.add(&path.file_name().unwrap_or_default().to_string_lossy(), origin)
    }

    fn add(&mut self, name: &str, origin: Origin) -> Result<()> {
        let misnamed = || Cause::FileName(name.chars().take(60).collect());
        let (ending, kind) = Kind::of_file(name).ok_or_else(misnamed)?;
        self.catalog.insert(ending, kind, origin);
        Ok(())
    }

    /// The most pieces that any table has. Not every ending of that size need be there.
    pub fn max_pieces(&self) -> usize {
        self.catalog.max_pieces
    }

    /// Solves the built-in endings now, so that no later probe waits for them.
    pub fn prepare(&self) {
        for ending in Ending::all(3) {
            let _ = self.catalog.built_in(ending);
        }
    }

    /// Win, draw or loss with the fifty-move count at zero. This is the fastest probe.
    ///
    /// It needs the ending's `.rtbw` file and those of the endings that captures lead to. Failing
    /// that, the `.dtm` table serves if its mate takes at most fifty moves.
    ///
    /// # Errors
    ///
    /// If a table is missing or damaged, or a side may castle.
    #[inline]
    pub fn wdl(&self, position: &Position) -> Result<Wdl> {
        admit(position, Kind::Wdl)?;
        match self.catalog.syzygy_wdl(position) {
            Err(error) if error.is_absence() => self.wdl_by_mate(position)?.ok_or(error),
            result => result,
        }
    }

    fn wdl_by_mate(&self, position: &Position) -> Result<Option<Wdl>> {
        Ok(if_present(self.dtm(position))?.and_then(|dtm| match dtm {
            Dtm::Draw => Some(Wdl::Draw),
            Dtm::Win { plies } => (plies <= FIFTY_MOVES).then_some(Wdl::Win),
            Dtm::Loss { plies } => (plies <= FIFTY_MOVES).then_some(Wdl::Loss),
        }))
    }

    /// The distance to the next capture, pawn move or mate.
    ///
    /// It needs the ending's `.rtbz` file, and the `.rtbw` files of the ending and of those that
    /// captures and promotions lead to.
    ///
    /// # Errors
    ///
    /// If a table is missing or damaged, or a side may castle.
    pub fn dtz(&self, position: &Position) -> Result<Dtz> {
        admit(position, Kind::Dtz)?;
        self.catalog.syzygy_dtz(position)
    }

    /// The distance to mate, from the ending's `.dtm` table.
    ///
    /// # Errors
    ///
    /// If the table is missing or damaged, or a side may castle.
    pub fn dtm(&self, position: &Position) -> Result<Dtm> {
        admit(position, Kind::Dtm)?;
        self.catalog.dtm(position)
    }

    /// All that the tables say, and what it comes to with the position's fifty-move count.
    ///
    /// # Errors
    ///
    /// If no kind of table has the position, a table is damaged, or a side may castle.
    pub fn probe(&self, position: &Position) -> Result<Probe> {
        let Probe { wdl, dtm, .. } = self.probe_without_dtz(position)?;
        Ok(Probe::new(position, wdl, if_present(self.dtz(position))?, dtm))
    }

    pub(crate) fn probe_without_dtz(&self, position: &Position) -> Result<Probe> {
        let dtm = if_present(self.dtm(position))?;
        let wdl = match dtm {
            Some(_) => if_present(self.wdl(position))?,
            None => Some(self.wdl(position)?),
        };
        Ok(Probe::new(position, wdl, None, dtm))
    }
}

/// Refuses a position that no table of this kind can have.
#[inline(always)]
pub(crate) fn admit(position: &Position, kind: Kind) -> Result<()> {
    let (count, most) = (position.board().occupied().len(), kind.max_pieces());
    if count > most {
        Err(Cause::TooManyPieces { count, most }.into())
    } else if !position.castling_rooks().is_empty() {
        Err(Cause::Castling.into())
    } else {
        Ok(())
    }
}

impl Default for Tablebase {
    fn default() -> Tablebase {
        Tablebase::new()
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase").field("max_pieces", &self.max_pieces()).finish_non_exhaustive()
    }
}
