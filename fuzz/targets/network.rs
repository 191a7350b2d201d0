//! No network file causes a panic or an overflow, even with the right checksum.

#![no_main]

use tabiya::{Evaluator, eval::Nnue};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(Nnue::from_bytes(bytes).map_err(|error| error.to_string()));

    // Version 2, whose bits the checksum would keep from being read.
    let mut file = b"TBYNNUE\x02\x80\0\x01\0".to_vec();
    file.extend(bytes);
    file.extend([0xff; 6_000]);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    drop(Nnue::from_bytes(&file).map(|network| network.score(&tabiya::Position::new())));

    // The smallest shape of version 1, with weights that reach just past their limits.
    let mut file = b"TBYNNUE\x01\x20\0\x01\0".to_vec();
    let mut source = bytes.iter().cycle().map(|&byte| i16::from(byte as i8));
    file.extend(source.by_ref().take(769 * 32).flat_map(|it| (4 * it).to_le_bytes()));
    file.extend(source.by_ref().take(2 * 32).flat_map(i16::to_le_bytes));
    file.extend(source.take(4).map(|it| it as u8));
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let (Ok(mut network), Some(game)) = (Nnue::from_bytes(&file), tabiya_fuzz::game(bytes)) else {
        return;
    };
    network.reset(game.start_position());
    for (pair, &mv) in game.positions().windows(2).zip(game.moves()).take(30) {
        network.push(&pair[0], Some(mv), &pair[1]);
        assert_eq!(network.evaluate(&pair[1]), network.score(&pair[1]));
    }
});
