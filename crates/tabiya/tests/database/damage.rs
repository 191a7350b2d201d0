//! Files that are damaged, or are something else.

use std::fs;

use tabiya::{
    Position,
    database::{Database, DatabaseError, DatabaseErrorKind, Query},
};
use tabiya_internal::Random;

use crate::{database, random_games, text};

#[test]
fn another_file_is_refused_and_left_as_it_is() {
    let (folder, database) = database("1. e4 *");
    drop(database);
    let (path, ours) =
        (folder.path().join("other"), fs::read(folder.path().join("games")).unwrap());
    let with_byte = |at: usize| [&ours[..at], &[9], &ours[at + 1..]].concat();
    // SQLite's header has the version at byte 60 and the application at 68, in four bytes each.
    for (bytes, kind) in [
        (text(&random_games(9, 9)).into_bytes(), DatabaseErrorKind::NotADatabase),
        (with_byte(71), DatabaseErrorKind::NotADatabase),
        (with_byte(63), DatabaseErrorKind::Version),
    ] {
        fs::write(&path, &bytes).unwrap();
        let error = Database::open_or_create(&path).unwrap_err();
        assert_eq!((error.kind(), fs::read(&path).unwrap()), (kind, bytes));
        assert!(error.to_string().starts_with(path.to_str().unwrap()));
    }
    assert_eq!(Database::open(folder.path()).unwrap_err().kind(), DatabaseErrorKind::NotADatabase);
    assert_eq!(
        Database::open(folder.path().join("missing")).unwrap_err().kind(),
        DatabaseErrorKind::Io
    );
    assert!(!folder.path().join("missing").exists());
}

/// Answers that together need every kind of part. Each fails on its own.
fn answers(
    database: &mut Database,
    positions: &[Position],
    pgn: &str,
) -> Vec<Result<String, DatabaseError>> {
    let mut answers = vec![database.count().map(|count| count.to_string())];
    for position in positions {
        answers.push(database.explore(position).map(|found| format!("{found:?}")));
        answers.push(
            database
                .find(&Query::new().with_position(position).with_player("p3"))
                .map(|ids| format!("{ids:?}")),
        );
    }
    let games =
        |ids: Vec<_>| database.games(ids).map(|game| Ok(game?.to_tree()?.to_string())).collect();
    answers.push(database.find(&Query::new()).and_then(games));
    answers.push(database.import(pgn.as_bytes()).map(|report| format!("{report:?}")));
    answers
}

#[test]
fn damage_gives_an_error_or_the_right_answer() {
    let trees = random_games(400, 50);
    let ((folder, mut database), some) = (database(&text(&trees)), text(&trees[..20]));
    let positions: Vec<_> = trees
        .iter()
        .take(4)
        .flat_map(|tree| tree.to_game().positions().to_vec())
        .step_by(3)
        .collect();
    let expected = answers(&mut database, &positions, &some);
    drop(database);

    let (whole, mut random, mut noticed) =
        (fs::read(folder.path().join("games")).unwrap(), Random::new(1), 0);
    for round in 0..300 {
        // SQLite's own structure is at the start of each page.
        let page = random.below(whole.len() >> 15) << 15;
        let (mut bytes, at) =
            (whole.clone(), page + random.below(if round % 2 == 0 { 120 } else { 1 << 15 }));
        match round % 5 {
            0 => bytes.truncate(at),
            1 => bytes[at..].iter_mut().take(4_096).for_each(|byte| *byte = 0),
            2 => bytes.copy_within(whole.len() - (1 << 15).., page),
            _ => bytes[at] ^= 1 << random.below(8),
        }
        let path = folder.path().join(round.to_string());
        fs::write(&path, bytes).unwrap();
        let found = Database::open(&path)
            .map(|mut database| answers(&mut database, &positions, &some))
            .unwrap_or_default();
        assert!(
            found
                .iter()
                .zip(&expected)
                .all(|(found, expected)| found.is_err() || found == expected),
            "round {round}"
        );
        noticed += u32::from(found != expected);
    }
    assert!(noticed > 100, "{noticed}");
}
