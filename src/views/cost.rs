//! Why the trick pays: the length of φ(x) as the dimension and the degree grow.

use super::Context;
use crate::Result;
use kernel_methods::Kernel;
use kernel_methods::kernel::Polynomial;
use serde::Serialize;

const SAMPLED_FEATURE_COUNTS: [usize; 16] =
    [1, 2, 3, 4, 6, 10, 16, 25, 40, 64, 100, 160, 250, 400, 640, 1000];
/// Drawn beside the kernel's own degree.
const REFERENCE_DEGREES: [u32; 3] = [2, 4, 6];

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Cost {
    /// The data's. One call of a built-in kernel takes about as many multiplications.
    pub feature_count: usize,
    /// For a valid polynomial kernel, its degree and the length of φ(x).
    pub degree: Option<u32>,
    pub explicit_feature_count: Option<f64>,
    /// Whether φ(x) has infinitely many entries.
    pub is_infinite: bool,
    pub sampled_feature_counts: Vec<usize>,
    pub curves: Vec<CostCurve>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CostCurve {
    pub degree: u32,
    /// The length of φ(x) at each of `sampled_feature_counts`.
    pub counts: Vec<f64>,
}

/// The length of φ(x), where it is known and finite.
pub fn count_explicit_features(kernel: &Kernel, feature_count: usize) -> Option<f64> {
    match kernel {
        Kernel::Polynomial(polynomial) if kernel.is_known_psd() => {
            Some(polynomial.count_monomials(feature_count).round())
        }
        Kernel::FeatureMap(phi) => Some(phi.labels().len() as f64),
        _ => None,
    }
}

pub async fn compute(context: Context<'_>) -> Result<Cost> {
    let (kernel, feature_count) = (context.model.kernel(), context.model.dataset().feature_count());
    let polynomial = match *kernel {
        Kernel::Polynomial(polynomial) if kernel.is_known_psd() => Some(polynomial),
        _ => None,
    };
    let degree = polynomial.map(|polynomial| polynomial.degree);
    // At a high degree the scale is so compressed that the lower curves would coincide.
    let reference_degrees =
        REFERENCE_DEGREES.map(|reference| reference * degree.map_or(1, |degree| degree.div_ceil(7)));
    let degrees = reference_degrees
        .into_iter()
        .filter(|&reference| degree.is_none_or(|degree| degree.abs_diff(reference) > degree / 8));
    let build_curve = |degree: u32| {
        let polynomial =
            Polynomial { degree, gamma: 1.0, coef0: polynomial.map_or(1.0, |polynomial| polynomial.coef0) };
        CostCurve {
            degree,
            counts: SAMPLED_FEATURE_COUNTS.map(|count| polynomial.count_monomials(count)).into(),
        }
    };
    Ok(Cost {
        feature_count,
        degree,
        explicit_feature_count: polynomial.and(count_explicit_features(kernel, feature_count)),
        is_infinite: matches!(kernel, Kernel::Rbf { .. } | Kernel::Laplacian { .. }),
        sampled_feature_counts: SAMPLED_FEATURE_COUNTS.into(),
        curves: degrees.chain(degree).map(build_curve).collect(),
    })
}
