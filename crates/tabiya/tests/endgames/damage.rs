//! Files that are cut off, changed or misnamed.

use std::{fs, ops::ControlFlow::Continue};

use tabiya::tablebase::{Generator, Tablebase, TablebaseErrorKind};
use tabiya_internal::Random;

use crate::{
    ending,
    fixtures::{data, position},
    random_positions, syzygy,
};

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn no_damage_to_a_syzygy_file_causes_a_panic() {
    let (whole, mut random, mut errors) = (syzygy(), Random::new(7), 0);
    for name in ["KRvK.rtbz", "KPvK.rtbw", "KPvK.rtbz", "KNNvK.rtbw", "KPvKP.rtbw", "KPPvK.rtbz"] {
        let bytes = fs::read(data(&format!("syzygy/3-4/{name}"))).unwrap();
        let positions: Vec<_> =
            random_positions(ending(&name[..name.len() - 5]), 8).take(30).collect();
        for _ in 0..1_500 {
            let (mut tables, mut bytes) = (whole.clone(), bytes.clone());
            // Most of the structure is at the start.
            let reach = bytes.len().min(16 << random.below(14));
            (0..1 + random.below(4)).for_each(|_| bytes[random.below(reach)] = random.bits() as u8);
            tables.add_bytes(name, bytes).unwrap();
            for error in positions.iter().filter_map(|position| tables.dtz(position).err()) {
                assert_eq!(error.kind(), TablebaseErrorKind::Damaged, "{error}");
                errors += 1;
            }
        }
    }
    assert!(errors > 1_000);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn a_syzygy_file_of_the_wrong_length_or_ending_is_an_error_that_names_it() {
    let read = |name: &str| fs::read(data(&format!("syzygy/3-4/{name}"))).unwrap();
    let (bytes, position) = (read("KQvKR.rtbw"), position("1q6/8/8/R7/3k4/8/8/3K4 b - -"));
    let cut = [0, 3, 16, 80, bytes.len() - 64, bytes.len() - 1].map(|len| bytes[..len].to_vec());
    let others = [
        [&bytes[..], &[0; 64]].concat(),
        read("KQvKR.rtbz"),
        read("KQvKB.rtbw"),
        read("KQvK.rtbw"),
    ];
    for bytes in cut.into_iter().chain(others) {
        let mut tables = syzygy();
        tables.add_bytes("KQvKR.rtbw", bytes).unwrap();
        let error = tables.probe(&position).unwrap_err().to_string();
        assert!(error.starts_with("KQvKR.rtbw: the table is damaged at byte "), "{error}");
    }
}

#[test]
fn every_changed_or_missing_byte_of_a_mate_table_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let path =
        Generator::new().write(&folder, &[ending("KRK")], |_| Continue(())).unwrap().remove(0);
    let whole = fs::read(&path).unwrap();
    let positions: Vec<_> = random_positions(ending("KRK"), 9).take(20).collect();
    for at in (0..60).chain((60..whole.len()).step_by(97)) {
        let mut changed = whole.clone();
        changed[at] ^= 0x10;
        for bytes in [changed, whole[..at].to_vec()] {
            let mut tables = Tablebase::new();
            tables.add_bytes("KRvK.dtm", bytes).unwrap();
            let error = positions.iter().find_map(|position| tables.dtm(position).err()).unwrap();
            assert!(matches!(
                error.kind(),
                TablebaseErrorKind::Damaged | TablebaseErrorKind::Unsupported
            ));
        }
    }
}

#[test]
fn a_folder_may_hold_other_things_and_a_file_may_vanish() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["KQvKR.RTBW", "._KQvKR.rtbz", "checksum.md5", "KQvKR.dtm.1.partial", "KvK.rtbw"] {
        fs::write(folder.path().join(name), "version https://git-lfs").unwrap();
    }
    let (mut tables, position) = (Tablebase::new(), position("1q6/8/8/R7/3k4/8/8/3K4 b - -"));
    assert_eq!((tables.add_folder(&folder), tables.max_pieces()), (Ok(1), 4));
    let misnamed = tables.add_file(folder.path().join("checksum.md5")).unwrap_err();
    assert_eq!(misnamed.kind(), TablebaseErrorKind::InvalidName);
    folder.close().unwrap();
    assert_eq!(tables.wdl(&position).unwrap_err().kind(), TablebaseErrorKind::Io);
}
