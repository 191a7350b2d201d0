//! Players' names, as different sources spell them.

/// How alike two transcriptions of a surname must be, by Jaro and Winkler's measure. `Korchnoi` and `Kortschnoj` have 0.88.
const LEAST_LIKENESS: f64 = 0.85;

/// The words of a text in plain lower-case letters. `Hübner`, `Huebner` and `Hubner` are one word.
pub(super) fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_ascii_lowercase().replace('\'', "");
    let words =
        plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.replace("ae", "a").replace("oe", "o").replace("ue", "u")).collect()
}

/// Words of which two spellings of a name share at least one.
pub(super) fn key_words(name: &str) -> Vec<String> {
    words(name).into_iter().filter(|word| word.len() > 1).take(3).collect()
}

pub(super) struct Name(Vec<String>);

impl Name {
    pub(super) fn new(text: &str) -> Name {
        Name(words(text))
    }

    pub(super) fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    /// Whether the two differ only in order, in initials for names, or in names that one leaves out.
    pub(super) fn fits(&self, other: &Name) -> bool {
        self.0 == other.0 || self.pairs_with(other, |a, b| a == b)
    }

    /// As [`fits`](Self::fits), with words that are merely alike.
    pub(super) fn resembles(&self, other: &Name) -> bool {
        self.pairs_with(other, |a, b| a == b || strsim::jaro_winkler(a, b) >= LEAST_LIKENESS)
    }

    /// Whether each word of the shorter name has a partner in the other, and one pair is more than initials.
    fn pairs_with(&self, other: &Name, are_alike: impl Fn(&str, &str) -> bool) -> bool {
        let digits =
            |name: &Name| name.0.concat().replace(|letter: char| !letter.is_ascii_digit(), "");
        let (short, long) =
            if self.0.len() <= other.0.len() { (&self.0, &other.0) } else { (&other.0, &self.0) };
        // No person has such a name, and comparing them word by word would be slow.
        if long.len() > 12
            || short.iter().chain(long).any(|word| word.len() > 60)
            || digits(self) != digits(other)
        {
            return false;
        }
        let (mut left, mut free) = (Vec::new(), long.iter().collect::<Vec<_>>());
        for word in short {
            match free.iter().position(|partner| word.len() > 1 && are_alike(word, partner)) {
                Some(place) => _ = free.remove(place),
                None => left.push(word),
            }
        }
        let abbreviates = |a: &str, b: &str| a.len() <= 2 && b.starts_with(a);
        left.len() < short.len()
            && left.iter().all(|word| {
                free.iter().any(|partner| abbreviates(word, partner) || abbreviates(partner, word))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_are_told_from_other_names() {
        for (a, b, fits, resembles) in [
            ("Carlsen, Magnus", "Magnus Carlsen", true, true),
            ("Carlsen,M", "CARLSEN Magnus", true, true),
            ("Wolff, Patrick G", "Wolff, P.", true, true),
            ("Hübner, Robert", "Huebner", true, true),
            ("Polgar,Ju", "Polgár, Judit", true, true),
            ("Каспаров", "Kasparov, Garry", true, true),
            ("Korchnoi, Viktor", "Kortschnoj, Victor", false, true),
            ("Polgar, Judit", "Polgar, Sofia", false, false),
            ("Karpov, A", "Kasparov, G", false, false),
            ("player1", "player2", false, false),
            ("A", "Anand", false, false),
            ("?", "Anand", false, false),
        ] {
            let (first, second) = (Name::new(a), Name::new(b));
            assert_eq!((first.fits(&second), second.resembles(&first)), (fits, resembles), "{a}");
        }
    }
}
