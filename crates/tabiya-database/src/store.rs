//! The file: numbered parts with checksums, in one table of SQLite. This is the only module that speaks SQL.
//! `docs/database-format.md` specifies it.

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use rusqlite::{Connection, OpenFlags, OptionalExtension, TransactionBehavior};
use serde::{Deserialize, Serialize};

use crate::{DatabaseError, DatabaseErrorKind, error::Result};

/// `TBYD`
const APPLICATION_ID: i32 = 0x5442_5944;
const VERSION: i32 = 1;
const SCHEMA: &str = "CREATE TABLE parts (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL)";
/// Most parts have a few KiB, and smaller pages would be half empty.
const PAGE_SIZE: u32 = 32 << 10;
/// How long a writer waits for another.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(crate) struct Store(Connection);

/// The parts as they are at one moment. Changes count only after [`commit`](Self::commit).
pub(crate) struct Transaction<'a>(rusqlite::Transaction<'a>);

impl Store {
    pub(crate) fn open(path: &Path) -> Result<Store> {
        fs::metadata(path).map_err(|error| DatabaseError::new(DatabaseErrorKind::Io, error))?;
        Store::connect(path, OpenFlags::empty())?.checked()
    }

    /// A new file gets `first` as its part 0.
    pub(crate) fn open_or_create(path: &Path, first: &[u8]) -> Result<Store> {
        let store = Store::connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
        if store.schema()?.is_empty() {
            // With a write-ahead log, readers and the writer do not wait for each other.
            let settings = format!(
                "PRAGMA page_size = {PAGE_SIZE}; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL"
            );
            // If two programs make this change at once, SQLite refuses one of them without waiting.
            let start = Instant::now();
            while let Err(error) = sql(store.0.execute_batch(&settings)) {
                if error.kind() != DatabaseErrorKind::Busy || start.elapsed() > PATIENCE {
                    return Err(error);
                }
                thread::sleep(Duration::from_millis(10));
            }
            let change = store.write()?;
            if store.schema()?.is_empty() {
                let marks = format!(
                    "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}"
                );
                sql(change.0.execute_batch(&format!("{SCHEMA}; {marks}")))?;
                change.put(0, first)?;
            }
            change.commit()?;
        }
        store.checked()
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Store> {
        if path.exists() && !path.is_file() {
            return Err(DatabaseError::new(DatabaseErrorKind::NotADatabase, "this is not a file"));
        }
        // SQLite gives a special meaning to some relative names.
        let path = std::path::absolute(path)
            .map_err(|error| DatabaseError::new(DatabaseErrorKind::Io, error))?;
        let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = sql(Connection::open_with_flags(path, flags))?;
        sql(connection.busy_timeout(PATIENCE))?;
        // Each finished step goes from the log into the file at once, unless a reader still needs the old one.
        sql(connection.pragma_update(None, "wal_autocheckpoint", 1))?;
        Ok(Store(connection))
    }

    fn schema(&self) -> Result<Vec<Option<String>>> {
        // SQLite's own `ANALYZE` adds tables, which do no harm.
        let query = "SELECT sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_stat%'";
        let mut statement = sql(self.0.prepare(query))?;
        sql(statement.query_map([], |row| row.get(0)).and_then(Iterator::collect))
    }

    fn checked(self) -> Result<Store> {
        let number = |name| sql(self.0.pragma_query_value(None, name, |row| row.get::<_, i32>(0)));
        let version = number("user_version")?;
        if number("application_id")? != APPLICATION_ID {
            Err(DatabaseError::new(
                DatabaseErrorKind::NotADatabase,
                "this is not a database of games",
            ))
        } else if version != VERSION {
            let message = format!(
                "the database has version {version}, and this release reads version {VERSION}"
            );
            Err(DatabaseError::new(DatabaseErrorKind::Version, message))
        } else if self.schema()? != [Some(SCHEMA.to_owned())] {
            Err(DatabaseError::damaged("its tables have been changed"))
        } else {
            Ok(self)
        }
    }

    pub(crate) fn read(&self) -> Result<Transaction<'_>> {
        sql(rusqlite::Transaction::new_unchecked(&self.0, TransactionBehavior::Deferred))
            .map(Transaction)
    }

    /// It waits until no one else writes.
    pub(crate) fn write(&self) -> Result<Transaction<'_>> {
        sql(rusqlite::Transaction::new_unchecked(&self.0, TransactionBehavior::Immediate))
            .map(Transaction)
    }
}

impl Transaction<'_> {
    /// Every part that is asked for must be there. So damage shows as an error, and never as a wrong answer.
    pub(crate) fn get(&self, id: i64) -> Result<Vec<u8>> {
        let mut statement = sql(self.0.prepare_cached("SELECT bytes FROM parts WHERE id = ?"))?;
        let found = sql(statement.query_row([id], |row| row.get::<_, Vec<u8>>(0)).optional())?;
        let mut bytes =
            found.ok_or_else(|| DatabaseError::damaged(format_args!("part {id:x} is missing")))?;
        match bytes.split_last_chunk() {
            Some((content, &sum)) if sum == checksum(id, content) => bytes.truncate(content.len()),
            _ => {
                return Err(DatabaseError::damaged(format_args!("part {id:x} fails its checksum")));
            }
        }
        Ok(bytes)
    }

    pub(crate) fn put(&self, id: i64, content: &[u8]) -> Result<()> {
        let mut statement = sql(self.0.prepare_cached("REPLACE INTO parts VALUES (?, ?)"))?;
        sql(statement.execute((id, [content, &checksum(id, content)].concat()))).map(drop)
    }

    pub(crate) fn remove(&self, first: i64, last: i64) -> Result<()> {
        sql(self.0.execute("DELETE FROM parts WHERE id BETWEEN ? AND ?", [first, last])).map(drop)
    }

    pub(crate) fn commit(self) -> Result<()> {
        sql(self.0.commit())
    }
}

fn sql<T>(result: rusqlite::Result<T>) -> Result<T> {
    result.map_err(DatabaseError::of_store)
}

/// It covers the id too, so that one part cannot pass for another.
fn checksum(id: i64, content: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&id.to_le_bytes());
    hasher.update(content);
    hasher.finalize().to_le_bytes()
}

/// The bytes of a value in a part.
pub(crate) fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    // It fails only for sequences of unknown length, and there are none.
    postcard::to_allocvec(value).unwrap_or_default()
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(DatabaseError::damaged)
}
