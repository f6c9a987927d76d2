//! Splits a formula into tokens, with one form for all the spellings of each.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum TokenKind<'a> {
    Number(f64),
    Name(&'a str),
    /// x (0) or y (1), or one of its features, counted from 1.
    Point(usize, Option<usize>),
    Superscript(usize),
    Subscript(usize),
    Symbol(char),
    End,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub text: &'a str,
    /// In UTF-16 code units, as a browser's text box counts.
    pub span: [usize; 2],
}

/// Where one name is a prefix of another, the longer comes first.
const NAMES: &[&str] = &[
    "gamma", "degree", "coef0", "pi", "dot", "norm", "exp", "log", "ln", "sqrt", "abs", "tanh", "sin", "cos",
    "min", "max", "e",
];

const SPELLINGS: &[(&str, TokenKind)] = &[
    ("**", TokenKind::Symbol('^')),
    ("||", TokenKind::Symbol('‖')),
    ("∥", TokenKind::Symbol('‖')),
    ("−", TokenKind::Symbol('-')),
    ("–", TokenKind::Symbol('-')),
    ("×", TokenKind::Symbol('*')),
    (".", TokenKind::Symbol('·')),
    ("@", TokenKind::Symbol('·')),
    ("⋅", TokenKind::Symbol('·')),
    ("ᵀ", TokenKind::Symbol('·')),
    ("^T", TokenKind::Symbol('·')),
    ("{", TokenKind::Symbol('(')),
    ("}", TokenKind::Symbol(')')),
    ("<", TokenKind::Symbol('⟨')),
    (">", TokenKind::Symbol('⟩')),
    ("γ", TokenKind::Name("gamma")),
    ("π", TokenKind::Name("pi")),
];

/// The tokens of `text`, ending with [`TokenKind::End`]. An unknown character is a symbol that no rule accepts.
pub(super) fn tokenize(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut remainder, mut position) = (Vec::new(), text, 0);
    while let Some(first) = remainder.chars().next() {
        let (kind, rest) = read_token(remainder, first);
        let text = &remainder[..remainder.len() - rest.len()];
        let end = position + text.encode_utf16().count();
        if !first.is_whitespace() {
            tokens.push(Token { kind, text, span: [position, end] });
        }
        (remainder, position) = (rest, end);
    }
    tokens.push(Token { kind: TokenKind::End, text: "", span: [position, position] });
    tokens
}

/// The token at the start of `text`, and the text after it.
fn read_token(text: &str, first: char) -> (TokenKind<'_>, &str) {
    let (number, rest) = text.split_at(measure_number(text.as_bytes()));
    if let Ok(number) = lexical_core::parse(number.as_bytes()) {
        return (TokenKind::Number(number), rest);
    }
    if let Some(token) =
        SPELLINGS.iter().find_map(|&(spelling, kind)| Some((kind, text.strip_prefix(spelling)?)))
    {
        return token;
    }
    if let Some((exponent, rest)) = read_digits(text, "⁰¹²³⁴⁵⁶⁷⁸⁹") {
        return (TokenKind::Superscript(exponent), rest);
    }
    if let Some((index, rest)) = read_subscript(text) {
        return (TokenKind::Subscript(index), rest);
    }
    match text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count()) {
        ("", _) => (TokenKind::Symbol(first), &text[first.len_utf8()..]),
        // "x1x2" is two names, but "maximum" is one unknown name.
        (word, rest) => {
            read_name(text).filter(|_| is_name_sequence(word)).unwrap_or((TokenKind::Name(word), rest))
        }
    }
}

fn is_name_sequence(word: &str) -> bool {
    std::iter::successors(Some(word), |rest| Some(read_name(rest)?.1)).last() == Some("")
}

fn read_name(text: &str) -> Option<(TokenKind<'_>, &str)> {
    if let Some(token) = NAMES.iter().find_map(|name| Some((TokenKind::Name(name), text.strip_prefix(name)?)))
    {
        return Some(token);
    }
    // The second point is y, z or x′, and the prime may precede or follow a feature index.
    let primes = ['\'', '′', '’'];
    let after_letter = text.strip_prefix(['x', 'y', 'z'])?;
    let after_prime = after_letter.strip_prefix(primes);
    let before_index = after_prime.unwrap_or(after_letter);
    let indexed = read_digits(before_index, "0123456789").or_else(|| read_subscript(before_index));
    let after_index = indexed.map_or(before_index, |(_, rest)| rest);
    let after_late_prime = after_index.strip_prefix(primes);
    let is_second = !text.starts_with('x') || after_prime.or(after_late_prime).is_some();
    Some((
        TokenKind::Point(usize::from(is_second), indexed.map(|(index, _)| index)),
        after_late_prime.unwrap_or(after_index),
    ))
}

/// `₁₂`, `_12` or `_{12}`.
fn read_subscript(text: &str) -> Option<(usize, &str)> {
    if let Some(rest) = text.strip_prefix("_{") {
        let (index, rest) = read_digits(rest, "0123456789")?;
        return Some((index, rest.strip_prefix('}')?));
    }
    read_digits(text, "₀₁₂₃₄₅₆₇₈₉").or_else(|| read_digits(text.strip_prefix('_')?, "0123456789"))
}

fn read_digits<'a>(text: &'a str, digits: &str) -> Option<(usize, &'a str)> {
    let values = text.chars().map_while(|character| digits.chars().position(|digit| digit == character));
    let number = values.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))?;
    Some((number, text.trim_start_matches(|character| digits.contains(character))))
}

fn measure_number(text: &[u8]) -> usize {
    let skip_digits = |start: usize| start + text[start..].iter().take_while(|c| c.is_ascii_digit()).count();
    let mut end = skip_digits(0);
    if text.get(end) == Some(&b'.') {
        end = skip_digits(end + 1);
    }
    // The e of 2exp(…) starts a name; that of 2e-3 does not.
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => skip_digits(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => skip_digits(end + 2),
        _ => end,
    }
}
