use proptest::prelude::*;
use tabiya::{
    Evaluator, Score,
    eval::{NetworkErrorKind, Nnue},
};
use tabiya_eval::training::{
    INPUTS, MAX_INPUT_WEIGHT, MAX_OUTPUT_WEIGHT, RELATIONS, decode, encode,
};

use crate::fixtures::{any_game, position, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn following_a_search_gives_the_scores_of_starting_afresh(game in any_game(), choices in prop::collection::vec(0..8_u8, 121)) {
        let (mut following, fresh) = (Nnue::new(), Nnue::new());
        following.reset(game.start_position());
        for ((pair, &mv), choice) in game.positions().windows(2).zip(game.moves()).zip(choices) {
            following.push(&pair[0], Some(mv), &pair[1]);
            if let Some(passed) = pair[1].after_null_move().filter(|_| choice == 0) {
                following.push(&pair[1], None, &passed);
                prop_assert_eq!(following.evaluate(&passed), fresh.score(&passed));
                following.pop();
            }
            // Most positions are left unevaluated, so that updates pile up.
            let asked = match choice { 1 | 2 => &pair[1], 3 => game.start_position(), _ => continue };
            prop_assert_eq!(following.evaluate(asked), fresh.score(asked));
        }
        for position in game.positions().iter().rev() {
            prop_assert_eq!(following.evaluate(position), fresh.score(position));
            following.pop();
        }
    }
}

fn uniform_network(hidden: usize, input: i16, output: i16) -> Vec<u8> {
    let runs = [(input, (INPUTS + 1) * hidden), (output, 2 * hidden), (input, RELATIONS * 128)];
    encode(hidden, &runs.map(|(weight, count)| vec![weight; count]).concat(), &[0])
}

#[test]
fn a_full_board_does_not_overflow_the_largest_weights() {
    let full =
        position("knNNNNNN/nnnNNNNN/nnnNNNNN/nnnnnnnn/NNNNNNNN/NNNNNNNN/NNNNNNNN/NNNNNNNK b - -");
    let score = |hidden, output| {
        Nnue::from_bytes(&uniform_network(hidden, MAX_INPUT_WEIGHT, output)).unwrap().score(&full)
    };
    // 256 saturated units, each with a weight of 1/64, make an output of 4.
    assert_eq!(score(128, 1), Score::centipawns(1_200));
    assert_eq!(score(4_096, MAX_OUTPUT_WEIGHT), Score::centipawns(i32::MAX));
}

#[test]
fn every_weight_reads_back() {
    let inputs = (-MAX_INPUT_WEIGHT..=MAX_INPUT_WEIGHT).cycle().take((INPUTS + 1) * 128);
    // Blocks that are empty, coarse, or small but for one weight.
    let relations = (0..RELATIONS * 128).map(|n| match (n / 32 % 9, n % 32) {
        (7, _) | (8, 1..) => 0,
        (8, _) => 1 - MAX_INPUT_WEIGHT,
        (shift, lane) => (lane as i16 % 15 - 7) << shift,
    });
    let weights: Vec<_> = inputs.chain([-MAX_OUTPUT_WEIGHT; 256]).chain(relations).collect();
    assert!(decode(&encode(128, &weights, &[-7])) == Ok((128, weights, vec![-7])));
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    let good = uniform_network(128, 1, 1);
    let kind = |bytes: &[u8]| Nnue::from_bytes(bytes).unwrap_err().kind();
    let with = |at: usize, byte| [&good[..at], &[byte], &good[at + 1..]].concat();
    assert_eq!([kind(b""), kind(&with(0, b'X'))], [NetworkErrorKind::NotANetwork; 2]);
    assert_eq!(
        [kind(&with(7, 3)), kind(&with(8, 33)), kind(&with(9, 255))],
        [NetworkErrorKind::Unsupported; 3]
    );
    let too_heavy = uniform_network(128, MAX_INPUT_WEIGHT + 1, 1);
    assert_eq!(
        [kind(&good[..9]), kind(&good[..999]), kind(&with(999, 9)), kind(&too_heavy)],
        [NetworkErrorKind::Damaged; 4]
    );
    let count = (INPUTS + 3 + RELATIONS) * 128;
    for weights in [vec![1; count + 32], vec![200; count - 32]] {
        assert_eq!(kind(&encode(128, &weights, &[0])), NetworkErrorKind::Damaged);
    }
}
