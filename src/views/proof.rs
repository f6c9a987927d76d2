//! The trick on two points: φ(x)·φ(y) from the explicit features, beside one call of K.

use super::Context;
use super::cost::count_explicit_features;
use crate::Result;
use crate::error::LiftError;
use crate::scene::Key;
use kernel_methods::Kernel;
use kernel_methods::kernel::{Monomial, Polynomial};
use serde::Serialize;

/// The degrees at which the RBF kernel's series is truncated.
const SERIES_DEGREES: [u32; 8] = [0, 1, 2, 4, 8, 16, 32, 64];
/// A longer φ is not written out.
const MAX_LISTED_FEATURE_COUNT: f64 = 300.0;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Proof {
    pub pick: [usize; 2],
    /// The two points, as the kernel receives them.
    pub points: [Vec<f64>; 2],
    pub kernel_value: f64,
    /// The length of φ(x), where it is known and finite.
    pub explicit_feature_count: Option<f64>,
    /// The entries of φ, if they are few enough to list.
    pub features: Vec<ExplicitFeature>,
    /// The dot product of `features`, or of the RBF kernel's features up to each degree.
    pub dot_products: Vec<DotProduct>,
    pub is_known_psd: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ExplicitFeature {
    /// None for an entry of a typed φ.
    pub monomial: Option<WeightedMonomial>,
    /// At x and at y.
    pub values: [f64; 2],
}

/// √weight · x₁^powers\[0\] · x₂^powers\[1\] ⋯
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WeightedMonomial {
    pub powers: Vec<u32>,
    pub weight: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DotProduct {
    /// Where the series is truncated.
    pub degree: Option<u32>,
    pub feature_count: f64,
    pub value: f64,
    /// Its distance from K(x, y).
    pub difference: f64,
}

pub async fn compute(context: Context<'_>) -> Result<Proof> {
    let (dataset, kernel) = (context.model.dataset(), context.model.kernel());
    let last_index = dataset.point_count().checked_sub(1).ok_or(LiftError::NoPoints)?;
    let pick = <[usize; 2]>::try_from(context.scene.get_indices(Key::Pick)).unwrap_or([0, last_index.min(1)]);
    let [x, y] = pick.map(|index| dataset.scaled_points().row(index));
    let kernel_value = kernel.evaluate_with_error(x, y)?.value;
    let explicit_feature_count = count_explicit_features(kernel, x.len());
    let is_listed = explicit_feature_count.is_some_and(|count| count <= MAX_LISTED_FEATURE_COUNT);

    let features: Vec<ExplicitFeature> = match kernel {
        Kernel::Polynomial(polynomial) if is_listed => polynomial
            .list_monomials(x.len())
            .into_iter()
            .map(|monomial| evaluate_monomial(monomial, [x, y]))
            .collect(),
        Kernel::FeatureMap(phi) if is_listed => {
            let values = phi.evaluate(x).into_iter().zip(phi.evaluate(y));
            values.map(|values| ExplicitFeature { monomial: None, values: values.into() }).collect()
        }
        _ => Vec::new(),
    };
    let build_dot_product = |degree, feature_count, value: f64| DotProduct {
        degree,
        feature_count,
        value,
        difference: (value - kernel_value).abs(),
    };
    let dot_products = match *kernel {
        Kernel::Rbf { gamma } => Vec::from(SERIES_DEGREES.map(|degree| {
            let feature_count = Polynomial { gamma, degree, coef0: 1.0 }.count_monomials(x.len()).round();
            build_dot_product(Some(degree), feature_count, sum_rbf_series(gamma, x, y, degree))
        })),
        _ if is_listed => {
            let value = features.iter().map(|feature| feature.values[0] * feature.values[1]).sum();
            vec![build_dot_product(None, features.len() as f64, value)]
        }
        _ => Vec::new(),
    };
    if !dot_products.iter().all(|dot_product| dot_product.value.is_finite()) {
        return Err(kernel_methods::Error::Overflow.into());
    }
    let points = [x.to_vec(), y.to_vec()];
    Ok(Proof {
        pick,
        points,
        kernel_value,
        explicit_feature_count,
        features,
        dot_products,
        is_known_psd: kernel.is_known_psd(),
    })
}

fn evaluate_monomial(monomial: Monomial<f64>, points: [&[f64]; 2]) -> ExplicitFeature {
    let values = points.map(|point| monomial.coefficient.sqrt() * monomial.evaluate_basis(point));
    ExplicitFeature {
        monomial: Some(WeightedMonomial { powers: monomial.powers, weight: monomial.coefficient }),
        values,
    }
}

/// exp(−γ‖x − y‖²) = exp(−γ‖x‖²) exp(−γ‖y‖²) Σₖ (2γ x·y)ᵏ / k!, where term k is the dot product of the monomials
/// of degree k.
fn sum_rbf_series(gamma: f64, x: &[f64], y: &[f64], max_degree: u32) -> f64 {
    let [xx, xy, yy] =
        [(x, x), (x, y), (y, y)].map(|(a, b)| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>());
    let mut term = libm::exp(-gamma * (xx + yy));
    (1..=max_degree).fold(term, |sum, degree| {
        term *= 2.0 * gamma * xy / f64::from(degree);
        sum + term
    })
}
