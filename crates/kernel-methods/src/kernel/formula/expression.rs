//! A parsed formula. Numbers and vectors are separate types, so evaluating one cannot fail.

use crate::kernel::inner_product;
use crate::numeric::{Function, Real};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Expression {
    Scalar(Scalar),
    Vector(Vector),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Scalar {
    Number(f64),
    /// The point, and the index of its feature from 0.
    Component(usize, usize),
    Dot(Box<[Vector; 2]>),
    SquaredNorm(Box<Vector>),
    ManhattanNorm(Box<Vector>),
    Call(Function, Box<Scalar>),
    IntegerPower(Box<Scalar>, u32),
    Binary(Operator, Box<[Scalar; 2]>),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Vector {
    /// 0 for x, 1 for y.
    Point(usize),
    /// A sum or a difference.
    Binary(Operator, Box<[Vector; 2]>),
    /// Multiplied or divided by a number.
    Scaled(Operator, Box<(Vector, Scalar)>),
}

impl From<Scalar> for Expression {
    fn from(scalar: Scalar) -> Self {
        Self::Scalar(scalar)
    }
}

impl From<Vector> for Expression {
    fn from(vector: Vector) -> Self {
        Self::Vector(vector)
    }
}

impl Operator {
    #[inline(never)]
    fn apply<T: Real>(self, a: T, b: T) -> T {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power => a.powf(b),
            Self::Min => -(-a).max_propagate_nan(-b),
            Self::Max => a.max_propagate_nan(b),
        }
    }
}

impl Scalar {
    pub(super) fn from_power(base: Self, exponent: Self) -> Self {
        match (base, exponent) {
            // ‖v‖² has no kink at 0, and needs no root.
            (Self::Call(Function::Sqrt, argument), Self::Number(n))
                if matches!(*argument, Self::SquaredNorm(_)) && n % 2.0 == 0.0 =>
            {
                Self::from_power(*argument, Self::Number(n / 2.0))
            }
            (Self::Number(std::f64::consts::E), exponent) => Self::Call(Function::Exp, exponent.into()),
            (base, Self::Number(n)) if n == f64::from(n as u8) => Self::IntegerPower(base.into(), n as u32),
            (base, exponent) => Self::Binary(Operator::Power, [base, exponent].into()),
        }
    }

    pub(super) fn evaluate_at<T: Real>(&self, x: &[T], y: &[T]) -> T {
        match (x, y) {
            (&[x1, x2], &[y1, y2]) => self.evaluate(&[[x1, x2], [y1, y2]]),
            (&[x1], &[y1]) => self.evaluate(&[[x1, T::from_literal(0.0)], [y1, T::from_literal(0.0)]]),
            _ => self.evaluate(&[x.to_vec(), y.to_vec()]),
        }
    }

    /// `V` is an array in the plane, where an allocation would cost more than the arithmetic, and else a `Vec`.
    fn evaluate<T: Real, V: Clone + AsRef<[T]> + AsMut<[T]>>(&self, points: &[V; 2]) -> T {
        match self {
            Self::Number(number) => T::from_literal(*number),
            Self::Component(point, axis) => {
                points[*point].as_ref().get(*axis).copied().unwrap_or(T::from_literal(0.0))
            }
            Self::Dot(pair) => {
                inner_product(pair[0].evaluate(points).as_ref(), pair[1].evaluate(points).as_ref())
            }
            Self::SquaredNorm(vector) => {
                let vector = vector.evaluate(points);
                inner_product(vector.as_ref(), vector.as_ref())
            }
            Self::ManhattanNorm(vector) => vector
                .evaluate(points)
                .as_ref()
                .iter()
                .fold(T::from_literal(0.0), |sum, v| sum + v.apply(Function::Abs)),
            Self::Call(function, argument) => argument.evaluate(points).apply(*function),
            Self::IntegerPower(base, exponent) => base.evaluate(points).powi(*exponent),
            Self::Binary(operator, pair) => {
                operator.apply(pair[0].evaluate(points), pair[1].evaluate(points))
            }
        }
    }

    pub(super) fn is_smooth(&self) -> bool {
        match self {
            Self::Number(_) | Self::Component(..) => true,
            Self::ManhattanNorm(_) => false,
            Self::SquaredNorm(vector) => vector.is_smooth(),
            Self::Dot(pair) => pair.iter().all(Vector::is_smooth),
            Self::Call(Function::Sqrt | Function::Log, argument) => {
                argument.is_positive() && argument.is_smooth()
            }
            Self::Call(function, argument) => *function != Function::Abs && argument.is_smooth(),
            Self::IntegerPower(base, _) => base.is_smooth(),
            Self::Binary(Operator::Min | Operator::Max, _) => false,
            Self::Binary(Operator::Power, pair) if !pair[0].is_positive() => false,
            Self::Binary(Operator::Divide, pair) if !pair[1].is_positive() => false,
            Self::Binary(_, pair) => pair.iter().all(Self::is_smooth),
        }
    }

    fn is_positive(&self) -> bool {
        self.compute_min_sign() > 0
    }

    /// 1 if the form alone shows that this is positive, 0 if that it is not negative, else −1.
    fn compute_min_sign(&self) -> i8 {
        match self {
            Self::Number(number) => i8::from(*number > 0.0) - i8::from(*number < 0.0),
            Self::SquaredNorm(_) => 0,
            Self::Call(Function::Exp, _) => 1,
            Self::Call(Function::Sqrt, argument) => argument.compute_min_sign(),
            Self::IntegerPower(base, exponent) => {
                base.compute_min_sign().max(if exponent % 2 == 0 { 0 } else { -1 })
            }
            Self::Binary(operator, pair) => {
                match (operator, pair[0].compute_min_sign(), pair[1].compute_min_sign()) {
                    (Operator::Power, base, _) => base,
                    (Operator::Add, a @ 0.., b @ 0..) => a.max(b),
                    (Operator::Multiply | Operator::Divide, a, b) => a.min(b),
                    _ => -1,
                }
            }
            _ => -1,
        }
    }
}

impl Vector {
    pub(super) fn evaluate<T: Real, V: Clone + AsRef<[T]> + AsMut<[T]>>(&self, points: &[V; 2]) -> V {
        match self {
            Self::Point(point) => points[*point].clone(),
            Self::Binary(operator, pair) => {
                let (mut left, right) = (pair[0].evaluate(points), pair[1].evaluate(points));
                left.as_mut().iter_mut().zip(right.as_ref()).for_each(|(a, &b)| *a = operator.apply(*a, b));
                left
            }
            Self::Scaled(operator, pair) => {
                let (mut vector, factor) = (pair.0.evaluate(points), pair.1.evaluate(points));
                vector.as_mut().iter_mut().for_each(|a| *a = operator.apply(*a, factor));
                vector
            }
        }
    }

    pub(super) fn is_smooth(&self) -> bool {
        match self {
            Self::Point(_) => true,
            Self::Binary(_, pair) => pair.iter().all(Self::is_smooth),
            Self::Scaled(Operator::Divide, pair) if !pair.1.is_positive() => false,
            Self::Scaled(_, pair) => pair.0.is_smooth() && pair.1.is_smooth(),
        }
    }
}
