//! Reduces the ways in which people spell a move to the one that the SAN reader knows.

use arrayvec::ArrayVec;

/// No spelling of a move comes near this length.
const LONGEST: usize = 32;

/// Replaces figurines and drops what carries no meaning: spaces, capture and move signs, `e.p.`,
/// brackets round a promotion, and marks of check and quality.
pub fn simplify(text: &[u8]) -> Option<ArrayVec<u8, LONGEST>> {
    let is_mark = |letter: char| letter.is_whitespace() || "+#!?†‡‼⁇⁈⁉".contains(letter);
    let text = str::from_utf8(text).ok().filter(|text| text.len() <= LONGEST)?;
    let text = text.trim_end_matches(is_mark);
    let text = ["e.p.", "e.p", "ep"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);

    let mut simple = ArrayVec::new();
    for letter in text.trim_end_matches(is_mark).chars() {
        simple.push(match letter {
            'x' | 'X' | '×' | ':' | '=' | '/' | '(' | ')' => continue,
            '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe0e}' | '\u{fe0f}' => continue,
            _ if letter.is_whitespace() => continue,
            '♙' | '♟' | 'p' => b'P',
            '♘' | '♞' | 'n' => b'N',
            '♗' | '♝' => b'B',
            '♖' | '♜' | 'r' => b'R',
            '♕' | '♛' | 'q' => b'Q',
            '♔' | '♚' | 'k' => b'K',
            '0' | 'o' => b'O',
            _ => u8::try_from(letter).ok()?,
        });
    }
    // At the end, `b` can only be a promotion.
    if let Some(last @ b'b') = simple.last_mut() {
        *last = b'B';
    }
    Some(simple)
}
