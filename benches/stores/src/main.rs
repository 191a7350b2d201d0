//! Gives each store what a million games do: 16 transactions of 10,000 parts of 3 KB, and then random reads from a
//! store that has just been opened. It also tries to read from a second process while the first can write.

use std::{env, path::Path, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use redb::ReadableDatabase;

const PARTS: u64 = 10_000;
const TRANSACTIONS: u64 = 16;
const READS: u64 = 20_000;
const PART_LEN: usize = 3_000;
const TABLE: redb::TableDefinition<'_, u64, &[u8]> = redb::TableDefinition::new("parts");

enum Store {
    Sqlite(rusqlite::Connection),
    Redb(redb::Database),
    Fjall(fjall::Database, fjall::Keyspace),
}

impl Store {
    fn open(name: &str, path: &Path) -> Result<Store> {
        Ok(match name {
            "SQLite" => {
                let store = rusqlite::Connection::open(path)?;
                store.execute_batch(
                    "PRAGMA page_size = 32768; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL;
                     CREATE TABLE IF NOT EXISTS parts (id INTEGER PRIMARY KEY, bytes BLOB)",
                )?;
                Store::Sqlite(store)
            }
            "redb" => Store::Redb(redb::Database::create(path)?),
            _ => {
                let store = fjall::Database::builder(path).open()?;
                let parts = store.keyspace("parts", Default::default)?;
                Store::Fjall(store, parts)
            }
        })
    }

    /// One transaction, which is on the disk when this returns.
    fn write(&mut self, parts: &[(u64, Vec<u8>)]) -> Result<()> {
        match self {
            Store::Sqlite(store) => {
                let change = store.transaction()?;
                for (id, bytes) in parts {
                    change
                        .prepare_cached("INSERT INTO parts VALUES (?, ?)")?
                        .execute((*id as i64, bytes))?;
                }
                change.commit()?;
            }
            Store::Redb(store) => {
                let change = store.begin_write()?;
                let mut table = change.open_table(TABLE)?;
                parts.iter().try_for_each(|(id, bytes)| table.insert(id, &bytes[..]).map(drop))?;
                drop(table);
                change.commit()?;
            }
            Store::Fjall(store, keyspace) => {
                let mut change = store.batch();
                parts
                    .iter()
                    .for_each(|(id, bytes)| change.insert(keyspace, id.to_be_bytes(), &bytes[..]));
                change.commit()?;
                store.persist(fjall::PersistMode::SyncAll)?;
            }
        }
        Ok(())
    }

    fn read(&self, id: u64) -> Result<Vec<u8>> {
        Ok(match self {
            Store::Sqlite(store) => store
                .prepare_cached("SELECT bytes FROM parts WHERE id = ?")?
                .query_row([id as i64], |row| row.get(0))?,
            Store::Redb(store) => {
                store.begin_read()?.open_table(TABLE)?.get(id)?.context("no part")?.value().to_vec()
            }
            Store::Fjall(_, keyspace) => {
                keyspace.get(id.to_be_bytes())?.context("no part")?.to_vec()
            }
        })
    }
}

fn scramble(number: u64) -> u64 {
    let number = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (number ^ number >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 16
}

fn size(path: &Path) -> u64 {
    match path.read_dir() {
        Ok(entries) => entries.flatten().map(|entry| size(&entry.path())).sum(),
        Err(_) => path.metadata().map_or(0, |file| file.len()),
    }
}

fn main() -> Result<()> {
    if let [name, path] = &env::args().skip(1).collect::<Vec<_>>()[..] {
        return match name.as_str() {
            "redb" => Ok(redb::ReadOnlyDatabase::open(path).map(drop)?),
            _ => Store::open(name, path.as_ref())?.read(0).map(drop),
        };
    }
    println!(
        "| Store | Writing | A read | Size | A second process can read |\n|---|--:|--:|--:|---|"
    );
    for name in ["SQLite", "redb", "fjall"] {
        let folder = tempfile::tempdir()?;
        let (path, mut writing) = (folder.path().join("store"), 0.0);
        let mut store = Store::open(name, &path)?;
        for first in (0..TRANSACTIONS).map(|number| number * PARTS) {
            let part = |id: u64| {
                (id, (0..PART_LEN as u64).map(|at| scramble(id << 12 | at) as u8).collect())
            };
            let (parts, start): (Vec<_>, _) =
                ((first..first + PARTS).map(part).collect(), Instant::now());
            store.write(&parts)?;
            writing += start.elapsed().as_secs_f64();
        }
        let is_shared =
            Command::new(env::current_exe()?).arg(name).arg(&path).output()?.status.success();
        drop(store);

        let (store, start) = (Store::open(name, &path)?, Instant::now());
        for read in 0..READS {
            ensure!(store.read(scramble(read) % (PARTS * TRANSACTIONS))?.len() == PART_LEN);
        }
        let (reading, size) =
            (start.elapsed().as_secs_f64() * 1e6 / READS as f64, size(folder.path()) / 1_000_000);
        println!(
            "| {name} | {writing:.1} s | {reading:.0} µs | {size} MB | {} |",
            if is_shared { "yes" } else { "no" }
        );
    }
    Ok(())
}
