//! Opening books and names, through the facade.

mod fixtures;

use std::{collections::HashSet, path::Path};

use fixtures::{data, data_files, data_text, game, position, python};
use tabiya::{
    Color, Engine, Game, Limits, Position, Request, Score,
    book::{Book, BookBuilder, BookErrorKind, Choice, Openings},
    pgn::Reader,
};

fn listed(book: &Book, position: &Position) -> String {
    let entries =
        book.moves(position).map(|found| format!("{}:{}", found.chess_move(), found.weight()));
    entries.collect::<Vec<_>>().join(" ")
}

fn build(builder: BookBuilder, games: &[(&str, Option<Color>)]) -> Book {
    let add = |mut builder: BookBuilder, &(moves, winner)| {
        builder.add_game(&Position::new(), game("startpos", moves).moves().iter().copied(), winner);
        builder
    };
    games.iter().fold(builder, add).build()
}

#[test]
fn a_stored_move_is_castling_only_if_a_king_makes_it() {
    let entries =
        [0xe33a_322b_b977_73cf_0107_0001_0000_0000_u128, 0xf8b5_d74f_867a_5458_0107_0001_0000_0000];
    let book = Book::from_bytes(entries.map(u128::to_be_bytes).concat()).unwrap();
    assert_eq!(listed(&book, &position("6k1/8/8/8/8/8/8/4K2R w K - 0 1")), "e1g1:1");
    assert_eq!(listed(&book, &position("6k1/8/8/8/8/8/K7/4R3 w - - 0 1")), "e1h1:1");
}

#[test]
fn illegal_entries_are_skipped_and_a_damaged_file_is_an_error() {
    let entry = |mv: u128| (0x463b96181691fc9c << 64 | mv << 48 | 1 << 32).to_be_bytes();
    let bytes = [entry(0), entry(0o1444), entry(0o1434), entry(0o71434)].concat();
    assert_eq!(listed(&Book::from_bytes(&bytes[..]).unwrap(), &Position::new()), "e2e4:1");

    let kind = |bytes: &[u8]| Book::from_bytes(bytes).unwrap_err().kind();
    assert_eq!(
        [kind(&bytes[1..]), kind(&[&bytes[..], &[0; 16]].concat())],
        [BookErrorKind::Damaged; 2]
    );
    assert_eq!(Book::open("no such file").unwrap_err().kind(), BookErrorKind::Io);
}

#[test]
fn moves_are_weighed_by_their_points() {
    let games = [("e4 e5 Nf3", Some(Color::White)), ("e4 c5", None), ("d4 d5", Some(Color::Black))];
    let (start, e4) = (Position::new(), game("startpos", "e4").position().clone());
    let book = build(BookBuilder::new(), &games);
    assert_eq!((listed(&book, &start), listed(&book, &e4)), ("e2e4:3".into(), "c7c5:1".into()));
    assert_eq!(
        listed(&build(BookBuilder::new().with_points(1, 1, 1), &games), &start),
        "e2e4:2 d2d4:1"
    );
    assert_eq!(build(BookBuilder::new().with_min_count(2), &games).len(), 1);
    assert_eq!(build(BookBuilder::new().with_depth(2), &games).len(), 3);
    let heavy = BookBuilder::new().with_points(60_000, 30_000, 1);
    assert_eq!(listed(&build(heavy, &games), &start), "e2e4:45000 d2d4:1");
}

#[test]
fn a_merge_keeps_the_first_book_where_it_has_moves() {
    let merged = build(BookBuilder::new(), &[("e4", None)])
        .merge(&build(BookBuilder::new(), &[("d4 d5", None)]));
    assert_eq!(listed(&merged, &Position::new()), "e2e4:1");
    assert_eq!(listed(&merged, game("startpos", "d4").position()), "d7d5:1");
    assert_eq!(Book::from_bytes(merged.as_bytes()).unwrap(), merged);
}

#[test]
fn choices_follow_the_weights() {
    let book =
        build(BookBuilder::new().with_points(3, 1, 0), &[("e4", Some(Color::White)), ("d4", None)]);
    let e4 = Position::new().parse_san("e4").ok();
    let count = |choice| {
        (0..4_000).filter(|&seed| book.choose(&Position::new(), choice, seed) == e4).count()
    };
    assert_eq!(count(Choice::Best), 4_000);
    assert!(
        (2_880..3_120).contains(&count(Choice::Weighted))
            && (1_880..2_120).contains(&count(Choice::Uniform))
    );
}

#[test]
fn the_engine_varies_its_book_moves_and_repeats_them_from_a_seed() {
    let opening = |seed| {
        let mut engine = Engine::builder()
            .with_hash_mib(1)
            .with_book(Book::built_in(), Choice::Weighted)
            .with_seed(seed)
            .build()
            .unwrap();
        let mut game = Game::new();
        assert!(
            !engine.search(&game, Request::new(Limits::depth(1)).for_analysis()).is_from_book()
        );
        while let report = engine.search(&game, Limits::depth(1))
            && report.is_from_book()
        {
            game.play(report.best_move().unwrap()).unwrap();
        }
        Openings::built_in().find(game.position()).unwrap().to_string()
    };
    assert_eq!(opening(1), opening(1));
    assert!((0..20).map(opening).collect::<HashSet<_>>().len() > 10);
}

#[test]
fn the_engine_finds_every_built_in_line_playable() {
    let (openings, mut engine) = (Openings::built_in(), Engine::new());
    assert!(openings.len() >= 150);
    for opening in openings.iter() {
        let mut game = Game::new();
        opening.moves().iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(openings.find(game.position()), Some(opening));
        // A short search can miss a defence, so a doubtful line gets a longer one.
        let is_playable = [30_000, 1_000_000].into_iter().any(|nodes| {
            let score = engine.search(&game, Limits::nodes(nodes)).score();
            score.max(-score) < Score::centipawns(150)
        });
        assert!(is_playable, "{opening}");
    }
}

#[test]
fn a_list_of_names_reads_as_people_save_it() {
    let clean = Openings::from_tsv("eco\tname\tpgn\nB20\tSicilian, The\t1. e4 c5\n").unwrap();
    for text in [
        "\u{feff}Mine\r\n\r\nB20\t\"Sicilian, The\"\t1.e4 c5\te2e4 c7c5\r\n",
        "PGN\tName\tECO\re4 1... c5\tSicilian, The \tB20",
    ] {
        assert_eq!(Openings::from_tsv(text).unwrap(), clean);
    }
    let error = Openings::from_tsv("A00\tOne\t1. e4\nA00\tTwo\t1. e5").unwrap_err();
    assert!(error.to_string().starts_with("line 2: \"e5\""));
    assert!(Openings::from_tsv("A00,One,1. e4").is_err());
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn the_built_in_codes_agree_with_the_lichess_list() {
    let text = ["a", "b", "c", "d", "e"]
        .map(|letter| data_text(&format!("openings/lichess/{letter}.tsv")))
        .concat();
    let lichess = Openings::from_tsv(&text).unwrap();
    assert_eq!(lichess.len(), 3_807);
    let mut differences = Vec::new();
    for opening in Openings::built_in().iter() {
        let mut position = Position::new();
        opening.moves().iter().for_each(|&mv| position.play(mv).unwrap());
        differences.extend(
            lichess
                .find(&position)
                .filter(|theirs| theirs.eco() != opening.eco())
                .map(|theirs| format!("{opening} is {theirs}")),
        );
    }
    assert_eq!(differences, [""; 0]);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA and python-chess"]
fn entries_equal_those_of_python_chess() {
    let mut builder = BookBuilder::new();
    for tree in
        Reader::new(std::fs::File::open(data("pgn/games/Capablanca.pgn")).unwrap()).into_trees()
    {
        builder.add_game(&Position::new(), tree.unwrap().to_game().moves().iter().copied(), None);
    }
    let ours = Path::new(env!("CARGO_TARGET_TMPDIR")).join("built.bin");
    std::fs::write(&ours, builder.build().as_bytes()).unwrap();

    let trap = game("startpos", "d4").position().to_string();
    for path in data_files("polyglot", "bin").into_iter().chain([ours]) {
        let (book, mut entries) = (Book::open(&path).unwrap(), 0);
        for line in python("book_entries.py", &[&path, trap.as_ref()]).lines() {
            let (fen, expected) = line.split_once(" | ").unwrap();
            assert_eq!(listed(&book, &position(fen)), expected, "{fen}");
            entries += expected.split_whitespace().count();
        }
        assert!(
            entries > book.len() / 2 || book.len() < 10 && entries > 0,
            "{}: {entries} of {}",
            path.display(),
            book.len()
        );
    }
}
