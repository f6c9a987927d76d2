//! Names of columns and classes: their length limit, and when two spellings are equal.

/// Maximum length of a name, in characters.
pub(crate) const MAX_NAME_LENGTH: usize = 200;
const MAX_QUOTED_LENGTH: usize = 40;
const MAX_LISTED_NAMES: usize = 12;

/// Headers that mark the label, in descending priority.
pub(crate) const LABEL_HEADERS: &[&str] =
    &["label", "labels", "class", "classes", "target", "species", "outcome", "diagnosis", "category"];

pub(crate) fn truncate_name(name: &str) -> String {
    name.chars().take(MAX_NAME_LENGTH).collect()
}

pub(crate) fn truncate_for_message(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The index of `word` in `keywords`, ignoring ASCII case.
pub(crate) fn find_keyword(keywords: &[&str], word: &str) -> Option<usize> {
    keywords.iter().position(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub(crate) fn is_keyword(keywords: &[&str], word: &str) -> bool {
    find_keyword(keywords, word).is_some()
}

/// Maps a typographic minus or a full-width character to ASCII.
pub(crate) fn to_ascii(character: char) -> char {
    match character {
        '−' | '–' => '-',
        '！'..='～' => char::from((character as u32 - 0xFEE0) as u8),
        _ => character,
    }
}

/// The form in which names are compared: lower case, NFD, single spaces for whitespace and underscores,
/// and no invisible characters or surrounding dots and quotes.
pub(crate) fn normalize_name(name: &str) -> String {
    let is_visible =
        |c: &char| c.is_whitespace() || !(c.is_control() || matches!(c, '\u{200B}' | '\u{FEFF}'));
    let visible: String = name.chars().filter(is_visible).map(to_ascii).collect();
    // Greek has two lower-case sigmas, so text in capitals matches only if they count as one.
    let lowercase = visible.trim_matches(['.', '"', ' ']).chars().flat_map(char::to_lowercase);
    let lowercase: String = lowercase.map(|c| if c == 'ς' { 'σ' } else { c }).collect();
    let words = lowercase.split(|c: char| c.is_whitespace() || c == '_').filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join(" ");
    #[cfg(feature = "unicode-normalization")]
    let name = unicode_normalization::UnicodeNormalization::nfd(name.as_str()).collect();
    name
}

/// The first few names, quoted, for a message that lists the valid values.
pub(crate) fn format_list(names: &[String]) -> String {
    let quote = |name: &String| format!("“{}”", truncate_for_message(name));
    let list = names.iter().take(MAX_LISTED_NAMES).map(quote).collect::<Vec<_>>().join(", ");
    if names.len() > MAX_LISTED_NAMES { list + ", …" } else { list }
}
