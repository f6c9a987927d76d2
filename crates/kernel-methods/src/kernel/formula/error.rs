//! Syntax and type errors in a formula.

/// Why a formula was rejected, and where.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("at character {}: {kind}", span[0] + 1)]
pub struct FormulaError {
    /// The cause.
    pub kind: FormulaErrorKind,
    /// The start and end of the text at fault, in UTF-16 code units.
    pub span: [usize; 2],
}

/// The cause of a [`FormulaError`]. Quoted text is at most 40 characters long.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum FormulaErrorKind {
    #[error("expected {expected}, but found {found}")]
    UnexpectedToken { expected: String, found: String },
    #[error(
        "“{0}” is unknown; expected x, y, x1, x2, y1, y2, pi, e, gamma, degree, coef0, dot, norm, exp, log, sqrt, abs, \
         tanh, sin, cos, min or max"
    )]
    UnknownName(String),
    #[error("expected {0}")]
    TypeMismatch(&'static str),
    #[error("expected {expected} in {function}(…)")]
    InvalidArguments { function: String, expected: &'static str },
    #[error("there is no feature {index}; expected an index from 1 to {feature_count}")]
    FeatureOutOfRange { index: usize, feature_count: usize },
    #[error("expected x, x1 or x2: a feature map takes one point")]
    SecondPointInFeatureMap,
    #[error("it may be nested at most {0} deep")]
    TooDeep(usize),
    #[error("it may have at most {0} tokens")]
    TooLong(usize),
}
