//! Recursive descent over the grammar, from the lowest precedence up:
//!
//! ```text
//! sum     = product { (+ | -) product }
//! product = signed { (* | / | ·) signed }      the * may be omitted, except before a number
//! signed  = { + | - } power
//! power   = atom { superscript } [ ^ signed ]
//! atom    = number | name | name ( sum {, sum} ) | ( sum ) | ‖ sum ‖ [subscript] | ⟨ sum, sum ⟩ | √ power
//! ```

use super::expression::{Expression, Operator, Scalar, Vector};
use super::tokens::{Token, TokenKind, tokenize};
use super::{FormulaError, FormulaErrorKind, Symbols};
use crate::numeric::Function;
use FormulaErrorKind::TypeMismatch;

/// These two limits bound the recursion, in parsing and in evaluation.
const MAX_DEPTH: usize = 64;
const MAX_TOKEN_COUNT: usize = 1000;

const FUNCTIONS: &[(&str, Function)] = &[
    ("exp", Function::Exp),
    ("log", Function::Log),
    ("ln", Function::Log),
    ("sqrt", Function::Sqrt),
    ("abs", Function::Abs),
    ("tanh", Function::Tanh),
    ("sin", Function::Sin),
    ("cos", Function::Cos),
];

type Result<T> = std::result::Result<T, FormulaError>;
/// List entries, each with its span in the text.
type Entries = Vec<(Expression, [usize; 2])>;

pub(super) struct Parser<'a> {
    symbols: &'a Symbols,
    has_second_point: bool,
    tokens: Vec<Token<'a>>,
    position: usize,
    /// The symbol that closes each open bracket.
    closing_stack: Vec<char>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, symbols: &'a Symbols, has_second_point: bool) -> Result<Self> {
        let parser = Self {
            symbols,
            has_second_point,
            tokens: tokenize(text),
            position: 0,
            closing_stack: Vec::new(),
        };
        if parser.token_count() > MAX_TOKEN_COUNT + 1 {
            return Err(parser.make_error(MAX_TOKEN_COUNT, FormulaErrorKind::TooLong(MAX_TOKEN_COUNT)));
        }
        Ok(parser)
    }

    pub(super) fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// The whole text, as one number.
    pub(super) fn parse_scalar_expression(&mut self) -> Result<Scalar> {
        let expression = self.parse_sum()?;
        self.expect_end()?;
        self.expect_scalar(expression, 0)
    }

    /// The whole text, as entries with commas between them and optional brackets around them.
    pub(super) fn parse_list_expression(&mut self) -> Result<Entries> {
        if let TokenKind::Symbol(bracket @ ('(' | '[')) = self.peek() {
            self.position += 1;
            let entries = self.parse_bracketed(if bracket == '(' { ')' } else { ']' })?;
            if self.peek() == TokenKind::End {
                return Ok(entries);
            }
            // The bracket was only the start of the first entry.
            self.position = 0;
        }
        let entries = self.parse_list()?;
        self.expect_end()?;
        Ok(entries)
    }

    fn parse_list(&mut self) -> Result<Entries> {
        let mut entries = Vec::new();
        while entries.is_empty() || self.consume(',') {
            let start = self.position;
            entries.push((self.parse_sum()?, self.get_span(start)));
        }
        Ok(entries)
    }

    fn parse_sum(&mut self) -> Result<Expression> {
        let (start, mut left) = (self.position, self.parse_product()?);
        while let TokenKind::Symbol(symbol @ ('+' | '-')) = self.peek() {
            self.position += 1;
            let operator = if symbol == '+' { Operator::Add } else { Operator::Subtract };
            left = match (left, self.parse_product()?) {
                (Expression::Scalar(a), Expression::Scalar(b)) => {
                    Scalar::Binary(operator, [a, b].into()).into()
                }
                (Expression::Vector(a), Expression::Vector(b)) => {
                    Vector::Binary(operator, [a, b].into()).into()
                }
                _ => {
                    return Err(
                        self.make_error(start, TypeMismatch("two numbers or two vectors, not one of each"))
                    );
                }
            };
        }
        Ok(left)
    }

    fn parse_product(&mut self) -> Result<Expression> {
        let (start, mut left) = (self.position, self.parse_signed()?);
        loop {
            let symbol = match self.peek() {
                TokenKind::Symbol(symbol @ ('*' | '/' | '·')) if self.consume(symbol) => symbol,
                TokenKind::Name(_) | TokenKind::Point(..) | TokenKind::Symbol('(' | '√' | '⟨') => '*',
                TokenKind::Symbol(bar @ ('‖' | '|')) if self.closing_stack.last() != Some(&bar) => '*',
                _ => return Ok(left),
            };
            let operator = if symbol == '/' { Operator::Divide } else { Operator::Multiply };
            left = match (left, symbol, self.parse_signed()?) {
                (Expression::Scalar(a), _, Expression::Scalar(b)) => {
                    Scalar::Binary(operator, [a, b].into()).into()
                }
                (_, '/', Expression::Vector(_)) => {
                    return Err(self.make_error(start, TypeMismatch("a number to divide by, not a vector")));
                }
                (Expression::Vector(v), _, Expression::Scalar(n))
                | (Expression::Scalar(n), _, Expression::Vector(v)) => {
                    Vector::Scaled(operator, (v, n).into()).into()
                }
                (Expression::Vector(a), '·', Expression::Vector(b)) => Scalar::Dot([a, b].into()).into(),
                _ => {
                    return Err(
                        self.make_error(start, TypeMismatch("x·y or dot(x, y) to multiply two vectors"))
                    );
                }
            };
        }
    }

    fn parse_signed(&mut self) -> Result<Expression> {
        let mut is_negative = false;
        while let TokenKind::Symbol(symbol @ ('+' | '-')) = self.peek() {
            self.position += 1;
            is_negative ^= symbol == '-';
        }
        Ok(match self.parse_power()? {
            value if !is_negative => value,
            Expression::Scalar(n) => {
                Scalar::Binary(Operator::Multiply, [Scalar::Number(-1.0), n].into()).into()
            }
            Expression::Vector(v) => {
                Vector::Scaled(Operator::Multiply, (v, Scalar::Number(-1.0)).into()).into()
            }
        })
    }

    fn parse_power(&mut self) -> Result<Expression> {
        let (start, mut expression) = (self.position, self.parse_atom()?);
        while let kind @ (TokenKind::Superscript(_) | TokenKind::Symbol('^')) = self.peek() {
            let base = self.expect_scalar(expression, start)?;
            self.position += 1;
            let exponent = match kind {
                TokenKind::Superscript(exponent) => Scalar::Number(exponent as f64),
                _ => self.parse_operand(Self::parse_signed)?,
            };
            expression = Scalar::from_power(base, exponent).into();
        }
        Ok(expression)
    }

    /// The scalar operand of ^ or √, which ends with whichever bracket it is in.
    fn parse_operand(&mut self, parse: fn(&mut Self) -> Result<Expression>) -> Result<Scalar> {
        self.push_bracket(self.closing_stack.last().copied().unwrap_or(')'))?;
        let (start, operand) = (self.position, parse(self)?);
        self.closing_stack.pop();
        self.expect_scalar(operand, start)
    }

    fn parse_atom(&mut self) -> Result<Expression> {
        let (start, kind) = (self.position, self.peek());
        self.position += 1;
        match kind {
            TokenKind::Number(number) if number.is_finite() => Ok(Scalar::Number(number).into()),
            TokenKind::Name("gamma") => Ok(Scalar::Number(self.symbols.gamma).into()),
            TokenKind::Name("degree") => Ok(Scalar::Number(self.symbols.degree).into()),
            TokenKind::Name("coef0") => Ok(Scalar::Number(self.symbols.coef0).into()),
            TokenKind::Name("pi") => Ok(Scalar::Number(std::f64::consts::PI).into()),
            TokenKind::Name("e") => Ok(Scalar::Number(std::f64::consts::E).into()),
            TokenKind::Name(name) => self.parse_call(name, start),
            TokenKind::Point(point, index) => {
                self.resolve_point(point, index).map_err(|kind| self.make_error(start, kind))
            }
            TokenKind::Symbol('√') => {
                Ok(Scalar::Call(Function::Sqrt, self.parse_operand(Self::parse_power)?.into()).into())
            }
            TokenKind::Symbol('⟨') => self.parse_arguments("dot", '⟩', start),
            TokenKind::Symbol(bracket @ ('(' | '‖' | '|')) => {
                let entries = self.parse_bracketed(if bracket == '(' { ')' } else { bracket })?;
                match <[_; 1]>::try_from(entries) {
                    Ok([(entry, _)]) => Ok(if bracket == '(' { entry } else { self.parse_norm_order(entry) }),
                    Err(_) => {
                        Err(self.make_error(start, TypeMismatch("one value in these brackets, not a list")))
                    }
                }
            }
            _ => {
                self.position = start;
                Err(self.make_unexpected_error("a number, a name or an opening bracket"))
            }
        }
    }

    fn resolve_point(
        &self,
        point: usize,
        index: Option<usize>,
    ) -> std::result::Result<Expression, FormulaErrorKind> {
        let feature_count = self.symbols.feature_count.max(2);
        match index {
            _ if point == 1 && !self.has_second_point => Err(FormulaErrorKind::SecondPointInFeatureMap),
            None => Ok(Vector::Point(point).into()),
            Some(index) if (1..=feature_count).contains(&index) => {
                Ok(Scalar::Component(point, index - 1).into())
            }
            Some(index) => Err(FormulaErrorKind::FeatureOutOfRange { index, feature_count }),
        }
    }

    /// The norm of `operand`: Euclidean, unless the subscript 1 follows.
    fn parse_norm_order(&mut self, operand: Expression) -> Expression {
        let order = self.peek();
        self.position += usize::from(matches!(order, TokenKind::Subscript(1 | 2)));
        match (operand, order) {
            (Expression::Vector(vector), TokenKind::Subscript(1)) => Scalar::ManhattanNorm(vector.into()),
            (operand, _) => make_norm(operand),
        }
        .into()
    }

    fn parse_call(&mut self, name: &str, start: usize) -> Result<Expression> {
        if describe_arguments(name).is_none() {
            return Err(self.make_error(start, FormulaErrorKind::UnknownName(truncate_text(name))));
        }
        if !self.consume('(') {
            return Err(self.make_unexpected_error(&format!("“(” after {name}")));
        }
        self.parse_arguments(name, ')', start)
    }

    fn parse_arguments(&mut self, name: &str, closing: char, start: usize) -> Result<Expression> {
        let mut arguments = self.parse_bracketed(closing)?.into_iter().map(|(argument, _)| argument);
        let scalar = match (name, find_function(name), arguments.next(), arguments.next(), arguments.next()) {
            ("norm", _, Some(argument), None, _) => make_norm(argument),
            ("dot", _, Some(Expression::Vector(a)), Some(Expression::Vector(b)), None) => {
                Scalar::Dot([a, b].into())
            }
            ("min" | "max", _, Some(Expression::Scalar(a)), Some(Expression::Scalar(b)), None) => {
                Scalar::Binary(if name == "min" { Operator::Min } else { Operator::Max }, [a, b].into())
            }
            (_, Some(function), Some(Expression::Scalar(argument)), None, _) => {
                Scalar::Call(function, argument.into())
            }
            _ => {
                let expected = describe_arguments(name).unwrap_or_default();
                return Err(self.make_error(
                    start,
                    FormulaErrorKind::InvalidArguments { function: name.into(), expected },
                ));
            }
        };
        Ok(scalar.into())
    }

    /// The entries after an opening bracket, up to and including `closing`.
    fn parse_bracketed(&mut self, closing: char) -> Result<Entries> {
        self.push_bracket(closing)?;
        let entries = self.parse_list()?;
        self.closing_stack.pop();
        if self.consume(closing) {
            Ok(entries)
        } else {
            Err(self.make_unexpected_error(&format!("“{closing}”")))
        }
    }

    fn push_bracket(&mut self, closing: char) -> Result<()> {
        self.closing_stack.push(closing);
        if self.closing_stack.len() > MAX_DEPTH {
            return Err(self.make_error(self.position - 1, FormulaErrorKind::TooDeep(MAX_DEPTH)));
        }
        Ok(())
    }

    fn expect_scalar(&self, expression: Expression, start: usize) -> Result<Scalar> {
        match expression {
            Expression::Scalar(scalar) => Ok(scalar),
            Expression::Vector(_) => {
                Err(self
                    .make_error(start, TypeMismatch("a number such as (x·y), norm(x) or x1, not a vector")))
            }
        }
    }

    fn expect_end(&self) -> Result<()> {
        if self.peek() == TokenKind::End {
            Ok(())
        } else {
            Err(self.make_unexpected_error("an operator such as + or *"))
        }
    }

    fn peek(&self) -> TokenKind<'a> {
        self.tokens[self.position].kind
    }

    fn consume(&mut self, symbol: char) -> bool {
        let is_match = self.peek() == TokenKind::Symbol(symbol);
        self.position += usize::from(is_match);
        is_match
    }

    /// The span from the token at `start` to the last one consumed.
    fn get_span(&self, start: usize) -> [usize; 2] {
        [self.tokens[start].span[0], self.tokens[start.max(self.position.saturating_sub(1))].span[1]]
    }

    fn make_error(&self, start: usize, kind: FormulaErrorKind) -> FormulaError {
        FormulaError { kind, span: self.get_span(start) }
    }

    fn make_unexpected_error(&self, expected: &str) -> FormulaError {
        let found = match self.peek() {
            TokenKind::Number(number) if number.is_infinite() => "a number too large for 64 bits".into(),
            TokenKind::Number(_) => "a number".into(),
            TokenKind::End => "the end".into(),
            _ => format!("“{}”", truncate_text(self.tokens[self.position].text)),
        };
        self.make_error(self.position, FormulaErrorKind::UnexpectedToken { expected: expected.into(), found })
    }
}

fn find_function(name: &str) -> Option<Function> {
    FUNCTIONS.iter().find(|(known, _)| *known == name).map(|(_, function)| *function)
}

fn describe_arguments(function_name: &str) -> Option<&'static str> {
    match function_name {
        "dot" => Some("two vectors"),
        "norm" => Some("one vector"),
        "min" | "max" => Some("two numbers"),
        _ => find_function(function_name).map(|_| "one number"),
    }
}

fn make_norm(operand: Expression) -> Scalar {
    match operand {
        Expression::Scalar(scalar) => Scalar::Call(Function::Abs, scalar.into()),
        Expression::Vector(vector) => Scalar::Call(Function::Sqrt, Scalar::SquaredNorm(vector.into()).into()),
    }
}

fn truncate_text(text: &str) -> String {
    text.char_indices().nth(40).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
