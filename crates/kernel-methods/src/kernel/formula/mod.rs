//! Kernels and feature maps that are parsed from text.

mod error;
mod expression;
mod numpy;
mod parser;
mod tokens;

pub use error::{FormulaError, FormulaErrorKind};

use crate::numeric::Real;
use expression::{Expression, Scalar};
use parser::Parser;
use tokens::TokenKind;

/// The values of the names in a formula.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Symbols {
    /// `gamma`, or `γ`.
    pub gamma: f64,
    /// `degree`.
    pub degree: f64,
    /// `coef0`.
    pub coef0: f64,
    /// The length of x and y. With one feature, `x2` is 0.
    pub feature_count: usize,
}

impl Default for Symbols {
    fn default() -> Self {
        Self { gamma: 1.0, degree: 2.0, coef0: 1.0, feature_count: 2 }
    }
}

/// A number computed from the points x and y.
///
/// ```
/// use kernel_methods::kernel::{Formula, Symbols};
///
/// let formula = Formula::parse("(γ x·y + 1)²", &Symbols { gamma: 2.0, ..Symbols::default() })?;
/// assert_eq!(formula.evaluate(&[1.0, 2.0], &[3.0, 0.5]), 81.0);
/// # Ok::<(), kernel_methods::kernel::FormulaError>(())
/// ```
#[derive(Debug, PartialEq)]
pub struct Formula {
    root: Scalar,
    token_count: usize,
}

impl Formula {
    /// Parses `text`, and substitutes the hyperparameters.
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, FormulaError> {
        let mut parser = Parser::new(text, symbols, true)?;
        Ok(Self { root: parser.parse_scalar_expression()?, token_count: parser.token_count() })
    }

    /// Whether `text` uses `name`, such as `"gamma"`, in any spelling.
    pub fn mentions(text: &str, name: &str) -> bool {
        tokens::tokenize(text).iter().any(|token| token.kind == TokenKind::Name(name))
    }

    /// The value at x and y. Features beyond their length are 0.
    pub fn evaluate<T: Real>(&self, x: &[T], y: &[T]) -> T {
        self.root.evaluate_at(x, y)
    }

    /// False if it has a function with a kink or a pole, such as `abs` or `sqrt`.
    pub fn is_smooth(&self) -> bool {
        self.root.is_smooth()
    }

    pub(super) fn token_count(&self) -> usize {
        self.token_count
    }
}

/// φ: a list of numbers computed from the point x.
///
/// ```
/// use kernel_methods::kernel::{FeatureMap, Symbols};
///
/// let phi = FeatureMap::parse("(x, x₁² + x₂²)", &Symbols::default())?;
/// assert_eq!(phi.evaluate(&[3.0, 4.0]), [3.0, 4.0, 25.0]);
/// # Ok::<(), kernel_methods::kernel::FormulaError>(())
/// ```
#[derive(Debug, PartialEq)]
pub struct FeatureMap {
    entries: Vec<Expression>,
    /// The text of each entry of φ.
    labels: Vec<String>,
    token_count: usize,
}

impl FeatureMap {
    /// Parses entries with commas between them. A vector counts as its components.
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, FormulaError> {
        let mut parser = Parser::new(text, symbols, false)?;
        let (mut entries, mut labels) = (Vec::new(), Vec::new());
        for (entry, [start, end]) in parser.parse_list_expression()? {
            let label =
                String::from_utf16_lossy(&text.encode_utf16().take(end).skip(start).collect::<Vec<_>>());
            match entry {
                Expression::Scalar(_) => labels.push(label),
                Expression::Vector(_) => {
                    let vector = if label == "x" { label } else { format!("({label})") };
                    labels.extend((1..=symbols.feature_count).map(|index| format!("{vector}{index}")));
                }
            }
            entries.push(entry);
        }
        Ok(Self { entries, labels, token_count: parser.token_count() })
    }

    /// The text of each entry of φ. Their number is the dimension of the feature space.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// φ(x).
    pub fn evaluate<T: Real>(&self, x: &[T]) -> Vec<T> {
        let mut values = Vec::with_capacity(self.labels.len());
        for entry in &self.entries {
            match entry {
                Expression::Scalar(scalar) => values.push(scalar.evaluate_at(x, x)),
                Expression::Vector(vector) => values.extend(vector.evaluate(&[x.to_vec(), x.to_vec()])),
            }
        }
        values
    }

    /// φ(x)·φ(y).
    pub fn evaluate_kernel<T: Real>(&self, x: &[T], y: &[T]) -> T {
        super::inner_product(&self.evaluate(x), &self.evaluate(y))
    }

    /// See [`Formula::is_smooth`].
    pub fn is_smooth(&self) -> bool {
        self.entries.iter().all(|entry| match entry {
            Expression::Scalar(scalar) => scalar.is_smooth(),
            Expression::Vector(vector) => vector.is_smooth(),
        })
    }

    pub(super) fn token_count(&self) -> usize {
        self.token_count
    }
}
