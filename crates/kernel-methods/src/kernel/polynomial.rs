//! The polynomial kernel and its explicit feature map.
//!
//! By the multinomial theorem, (γ x·y + c)^d = Σ weight · m(x) m(y) over all monomials m of degree at most d.
//! So φ(x) has one entry √weight · m(x) for each monomial.

use crate::Matrix;
use crate::numeric::{ErrorBounded, Real};

/// (γ x·y + coef0)^degree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Polynomial {
    /// γ, above 0.
    pub gamma: f64,
    /// The exponent.
    pub degree: u32,
    /// The offset. With a negative one the function is not positive semi-definite.
    pub coef0: f64,
}

/// coefficient · x₁^powers\[0\] · x₂^powers\[1\] ⋯
#[derive(Debug, Clone)]
pub struct Monomial<T = ErrorBounded> {
    /// The exponent of each feature.
    pub powers: Vec<u32>,
    /// The factor.
    pub coefficient: T,
}

impl<T: Real> Monomial<T> {
    /// The exponent of the feature `axis`; 0 beyond the feature count.
    pub fn power(&self, axis: usize) -> u32 {
        self.powers.get(axis).copied().unwrap_or(0)
    }

    /// The product of the powers at `point`, without the coefficient.
    pub fn evaluate_basis(&self, point: &[f64]) -> T {
        let factors = point.iter().zip(&self.powers).filter(|(_, power)| **power > 0);
        factors
            .map(|(&x, &power)| T::from_literal(x).powi(power))
            .reduce(T::mul)
            .unwrap_or(T::from_literal(1.0))
    }
}

impl Polynomial {
    /// The number of monomials of [`Self::list_monomials`]. It can exceed every integer type.
    pub fn count_monomials(&self, feature_count: usize) -> f64 {
        let variable_count = feature_count as u32 + u32::from(self.coef0 != 0.0);
        binomial(variable_count + self.degree - 1, self.degree)
    }

    /// The monomials with their nonzero weights, from the lowest degree up. Check [`Self::count_monomials`] first.
    pub fn list_monomials<T: Real>(&self, feature_count: usize) -> Vec<Monomial<T>> {
        let lowest_degree = if self.coef0 == 0.0 { self.degree } else { 0 };
        let mut monomials = Vec::new();
        for total in lowest_degree..=self.degree {
            let scale = T::from_literal(self.gamma).powi(total)
                * T::from_literal(self.coef0).powi(self.degree - total);
            let mut powers = vec![0; feature_count];
            powers[0] = total;
            loop {
                let coefficient = T::from_literal(multinomial(self.degree, &powers)) * scale;
                monomials.push(Monomial { powers: powers.clone(), coefficient });
                if !advance_powers(&mut powers) {
                    break;
                }
            }
        }
        monomials
    }

    /// Σ weightᵢ K(supportᵢ, x) + bias as a polynomial in x. The constant term comes first.
    pub fn expand<T: Real>(&self, support: &Matrix, weights: &[f64], bias: f64) -> Vec<Monomial<T>> {
        let zero = T::from_literal(0.0);
        let mut monomials = self.list_monomials::<T>(support.column_count());
        for monomial in &mut monomials {
            // Added in batches, a long sum has a far smaller bound on its rounding error.
            let (mut total, mut batch) = (zero, zero);
            for (index, (point, &weight)) in support.iter_rows().zip(weights).enumerate() {
                batch = batch + T::from_literal(weight) * monomial.evaluate_basis(point);
                if index % 64 == 63 {
                    (total, batch) = (total + batch, zero);
                }
            }
            monomial.coefficient = monomial.coefficient * (total + batch);
        }
        if monomials[0].powers.iter().any(|&power| power > 0) {
            monomials.insert(0, Monomial { powers: vec![0; support.column_count()], coefficient: zero });
        }
        monomials[0].coefficient = monomials[0].coefficient + T::from_literal(bias);
        monomials
    }
}

/// Steps to the next powers with the same sum, in descending lexicographic order. Returns false after the last.
fn advance_powers(powers: &mut [u32]) -> bool {
    let last = powers.len() - 1;
    let Some(axis) = powers[..last].iter().rposition(|&power| power > 0) else { return false };
    powers[axis] -= 1;
    powers[axis + 1] = std::mem::take(&mut powers[last]) + 1;
    true
}

fn multinomial(degree: u32, powers: &[u32]) -> f64 {
    let multiply = |(product, remaining): (f64, u32), &power: &u32| {
        (product * binomial(remaining, power), remaining - power)
    };
    powers.iter().fold((1.0, degree), multiply).0
}

fn binomial(n: u32, k: u32) -> f64 {
    (0..k).fold(1.0, |product, i| product * f64::from(n - i) / f64::from(i + 1))
}
