//! A database with a changed part whose checksum is right makes no call panic or hang.

#![no_main]

use tabiya::{
    Position,
    database::{Database, GameId, Pattern, Query},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, changes)) = bytes.split_first() else { return };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    std::fs::write(&path, include_bytes!("../../crates/tabiya/tests/stored/games.tabiya")).unwrap();

    let store = rusqlite::Connection::open(&path).unwrap();
    let pick = "SELECT id, bytes FROM parts LIMIT 1 OFFSET ? % (SELECT count(*) FROM parts)";
    let (id, mut part): (i64, Vec<u8>) =
        store.query_row(pick, [choice], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
    part.truncate(part.len() - 4);
    for &[at, inserts, byte] in changes.as_chunks().0 {
        let at = usize::from(at) % part.len();
        if inserts % 4 == 0 { part.insert(at, byte) } else { part[at] = byte }
    }
    part.extend(crc32fast::hash(&[&id.to_le_bytes()[..], &part].concat()).to_le_bytes());
    store.execute_batch("PRAGMA synchronous = OFF").unwrap();
    store.execute("REPLACE INTO parts VALUES (?, ?)", (id, part)).unwrap();

    let mut database = Database::open(&path).unwrap();
    let query = Query::new().with_player("Greco").with_pattern(Pattern::pieces("Pe4").unwrap());
    drop((
        database.explore(&Position::new()),
        database.explore_among(&Position::new(), &query),
        database.find(&query),
    ));
    database.games((0..20).map(GameId::new)).flatten().for_each(|game| drop(game.to_tree()));
    drop((database.import(&b"1. h4 *"[..]), database.delete([GameId::new(3)])));
});
