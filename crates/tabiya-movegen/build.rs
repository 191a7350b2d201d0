//! Fills the table of slider attacks, so that the library needs no initialisation.

#[path = "src/attacks/arithmetic.rs"]
mod arithmetic;
#[path = "src/attacks/multipliers.rs"]
mod multipliers;

use std::{env, fmt::Write, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/attacks/arithmetic.rs");
    println!("cargo::rerun-if-changed=src/attacks/multipliers.rs");

    let mut table = Vec::new();
    let rooks = fill(&mut table, &multipliers::ROOK, arithmetic::rook)?;
    let bishops = fill(&mut table, &multipliers::BISHOP, arithmetic::bishop)?;
    let source = format!(
        "const TABLE_LEN: usize = {};\n\
         static ROOKS: [Magic; 64] = [{rooks}];\n\
         static BISHOPS: [Magic; 64] = [{bishops}];\n",
        table.len()
    );

    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    fs::write(folder.join("magics.rs"), source)?;
    let bytes: Vec<u8> = table.iter().flat_map(|attacks| attacks.to_le_bytes()).collect();
    Ok(fs::write(folder.join("attacks.bin"), bytes)?)
}

/// Appends one piece's attacks for every square and set of blockers, and returns the source text
/// of its 64 entries.
fn fill(
    table: &mut Vec<u64>,
    multipliers: &[u64; 64],
    attacks: fn(usize, u64) -> u64,
) -> Result<String, Box<dyn std::error::Error>> {
    let mut entries = String::new();
    for (square, &multiplier) in multipliers.iter().enumerate() {
        // A blocker matters only if it hides some square.
        let open = attacks(square, 0);
        let mask: u64 = (0..64).map(|n| 1 << n).filter(|&bit| attacks(square, bit) != open).sum();
        let (offset, shift) = (table.len(), 64 - mask.count_ones());
        table.resize(offset + (1 << mask.count_ones()), 0);

        let mut blockers = 0_u64;
        loop {
            let slot = &mut table[offset + (blockers.wrapping_mul(multiplier) >> shift) as usize];
            let attacked = attacks(square, blockers);
            if *slot != 0 && *slot != attacked {
                return Err(format!("the multiplier for square {square} is not magic").into());
            }
            *slot = attacked;
            blockers = blockers.wrapping_sub(mask) & mask;
            if blockers == 0 {
                break;
            }
        }
        write!(
            entries,
            "Magic {{ mask: {mask}, multiplier: {multiplier}, offset: {offset}, shift: {shift} }},"
        )?;
    }
    Ok(entries)
}
