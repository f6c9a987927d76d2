//! A parsed formula as a numpy expression. It is printed from the tree, so none of the typed text reaches it.
//!
//! A vector is an array whose last axis is the features, and a number has the shape of the other axes.

use super::expression::{Expression, Operator, Scalar, Vector};
use super::{FeatureMap, Formula};
use crate::numeric::Function;

/// Python's order of operations, from the loosest binding.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Power,
    Atom,
}

struct Code(String, Precedence);

impl Code {
    fn into_operand(self, min_precedence: Precedence) -> String {
        if self.1 >= min_precedence { self.0 } else { format!("({})", self.0) }
    }
}

struct Printer<'a> {
    /// The variable names of x and y.
    names: [&'a str; 2],
    feature_count: usize,
}

impl Formula {
    /// K for the arrays called `names`, which have `feature_count` entries along their last axis.
    pub fn to_numpy(&self, names: [&str; 2], feature_count: usize) -> String {
        Printer { names, feature_count }.print_scalar(&self.root).0
    }
}

impl FeatureMap {
    /// An expression for each entry of φ, where a vector is one entry, for the array called `name`.
    pub fn to_numpy(&self, name: &str, feature_count: usize) -> Vec<String> {
        let printer = Printer { names: [name; 2], feature_count };
        let print_entry = |entry: &Expression| match entry {
            Expression::Scalar(scalar) => printer.print_scalar(scalar).0,
            Expression::Vector(vector) => printer.print_vector(vector).0,
        };
        self.entries.iter().map(print_entry).collect()
    }
}

impl Printer<'_> {
    fn print_scalar(&self, scalar: &Scalar) -> Code {
        let sum_features = |terms: String| Code(format!("np.sum({terms}, axis=-1)"), Precedence::Atom);
        match scalar {
            Scalar::Number(number) => print_number(*number),
            Scalar::Component(_, axis) if *axis >= self.feature_count => print_number(0.0),
            Scalar::Component(point, axis) => {
                Code(format!("{}[..., {axis}]", self.names[*point]), Precedence::Atom)
            }
            Scalar::Dot(pair) => sum_features(
                combine(Operator::Multiply, self.print_vector(&pair[0]), self.print_vector(&pair[1])).0,
            ),
            Scalar::SquaredNorm(vector) => {
                sum_features(combine(Operator::Power, self.print_vector(vector), print_number(2.0)).0)
            }
            Scalar::ManhattanNorm(vector) => sum_features(format!("np.abs({})", self.print_vector(vector).0)),
            Scalar::Call(function, argument) => Code(
                format!("np.{}({})", get_numpy_name(*function), self.print_scalar(argument).0),
                Precedence::Atom,
            ),
            Scalar::IntegerPower(base, exponent) => {
                combine(Operator::Power, self.print_scalar(base), print_number(f64::from(*exponent)))
            }
            Scalar::Binary(operator, pair) => {
                combine(*operator, self.print_scalar(&pair[0]), self.print_scalar(&pair[1]))
            }
        }
    }

    fn print_vector(&self, vector: &Vector) -> Code {
        match vector {
            Vector::Point(point) => Code(self.names[*point].into(), Precedence::Atom),
            Vector::Binary(operator, pair) => {
                combine(*operator, self.print_vector(&pair[0]), self.print_vector(&pair[1]))
            }
            Vector::Scaled(operator, pair) => {
                let factor = match &pair.1 {
                    Scalar::Number(number) => print_number(*number),
                    scalar => {
                        Code(format!("np.expand_dims({}, -1)", self.print_scalar(scalar).0), Precedence::Atom)
                    }
                };
                combine(*operator, self.print_vector(&pair.0), factor)
            }
        }
    }
}

fn print_number(number: f64) -> Code {
    let text = if number.is_finite() { format!("{number:?}") } else { format!("float('{number}')") };
    Code(text, if number.is_sign_negative() { Precedence::Product } else { Precedence::Atom })
}

fn combine(operator: Operator, left: Code, right: Code) -> Code {
    use Precedence::{Atom, Power, Product, Sum};
    let (symbol, precedence, left_minimum, right_minimum) = match operator {
        Operator::Add => ("+", Sum, Sum, Product),
        Operator::Subtract => ("-", Sum, Sum, Product),
        Operator::Multiply => ("*", Product, Product, Power),
        Operator::Divide => ("/", Product, Product, Power),
        Operator::Power => ("**", Power, Atom, Power),
        Operator::Min => return Code(format!("np.minimum({}, {})", left.0, right.0), Atom),
        Operator::Max => return Code(format!("np.maximum({}, {})", left.0, right.0), Atom),
    };
    Code(
        format!("{} {symbol} {}", left.into_operand(left_minimum), right.into_operand(right_minimum)),
        precedence,
    )
}

fn get_numpy_name(function: Function) -> &'static str {
    match function {
        Function::Exp => "exp",
        Function::Log => "log",
        Function::Sqrt => "sqrt",
        Function::Abs => "abs",
        Function::Tanh => "tanh",
        Function::Sin => "sin",
        Function::Cos => "cos",
    }
}
