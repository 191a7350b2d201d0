//! Whatever a database takes in comes back the same, and is found by its last position.

#![no_main]

use tabiya::{
    database::{Database, Pattern, Query},
    pgn::{Reader, TagTest},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let line = String::from_utf8_lossy(&bytes[..bytes.len().min(30)]);
    drop((Pattern::material(&line), Pattern::pieces(&line)));
    let trees: Vec<_> = Reader::new(bytes).into_trees().flatten().collect();
    if trees.is_empty() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open_or_create(folder.path().join("games")).unwrap();
    let Ok(report) = database.import(bytes) else { return };
    assert_eq!(report.imported() + report.duplicates(), trees.len() as u64);
    assert_eq!(database.import(bytes).unwrap().imported(), 0);
    database
        .find(&line.parse::<TagTest>().into_iter().fold(Query::new(), Query::with_test))
        .unwrap();

    for game in database.games(database.find(&Query::new()).unwrap()).map(Result::unwrap) {
        let tree = game.to_tree().unwrap();
        assert!(trees.contains(&tree), "{tree}");
        assert!(
            database
                .find(&Query::new().with_position(&tree.end().position()))
                .unwrap()
                .contains(&game.id())
        );
    }
});
