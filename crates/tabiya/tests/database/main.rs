//! The database of games.

mod damage;
#[path = "../fixtures/mod.rs"]
mod fixtures;
mod importing;
mod searching;

use tabiya::{
    Game, GameResult,
    database::{Database, Query},
    pgn::GameTree,
};
use tabiya_internal::Random;
use tempfile::TempDir;

/// The folder must outlive the database.
fn database(pgn: &str) -> (TempDir, Database) {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open_or_create(folder.path().join("games")).unwrap();
    database.import(pgn.as_bytes()).unwrap();
    (folder, database)
}

fn numbers(database: &Database, query: Query) -> Vec<u32> {
    database.find(&query).unwrap().iter().map(|id| id.number()).collect()
}

/// Different games, whose few choices of move make them share positions, transpose and repeat.
fn random_games(count: usize, plies: usize) -> Vec<GameTree> {
    let mut random = Random::new(1);
    let one = |number: usize| {
        let mut game = Game::new();
        for ply in 0..random.below(plies) {
            let mut moves = game.legal_moves();
            moves.sort_by_key(|mv| (mv.to().distance(tabiya::Square::B4), *mv));
            random
                .choose(&moves[..moves.len().min(2 + ply / 3)])
                .inspect(|&mv| game.play(mv).unwrap());
        }
        let mut tree = GameTree::from(&game);
        let results = [
            None,
            Some(GameResult::WhiteWins),
            Some(GameResult::Draw),
            Some(GameResult::BlackWins),
        ];
        tree.tags_mut().set_result(results[random.below(4)]);
        for (tag, value) in [
            ("White", number),
            ("Black", number % 7),
            ("WhiteElo", 500 * random.below(5)),
            ("BlackElo", 1_000 + random.below(999)),
        ] {
            tree.tags_mut()
                .set(tag, &format!("{}{value}", if tag.len() == 5 { "p" } else { "" }))
                .unwrap();
        }
        tree
    };
    (1..=count).map(one).collect()
}

fn text(games: &[GameTree]) -> String {
    games.iter().map(|tree| format!("{tree}\n")).collect()
}
