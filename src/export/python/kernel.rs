//! A kernel in Python: as numpy code, or as arguments for scikit-learn.

use crate::scene::Value;
use kernel_methods::Kernel;
use kernel_methods::kernel::Polynomial;

/// Defines `kernel(X, x)`: K(X[j], x) for each j.
pub(super) fn write_kernel_function(kernel: &Kernel, feature_count: usize) -> String {
    let mut helpers = String::new();
    let expression = match *kernel {
        Kernel::Polynomial(Polynomial { gamma: 1.0, degree: 1, coef0 }) => format!("X @ x + {coef0:?}"),
        Kernel::Polynomial(Polynomial { gamma, degree, coef0 }) => {
            format!("({gamma:?} * (X @ x) + {coef0:?}) ** {degree}")
        }
        Kernel::Rbf { gamma } => format!("np.exp(-{gamma:?} * ((X - x) ** 2).sum(axis=1))"),
        Kernel::Laplacian { gamma } => format!("np.exp(-{gamma:?} * abs(X - x).sum(axis=1))"),
        Kernel::Sigmoid { gamma, coef0 } => format!("np.tanh({gamma:?} * (X @ x) + {coef0:?})"),
        Kernel::Distance => "np.sqrt(((X - x) ** 2).sum(axis=1))".into(),
        Kernel::Formula(ref formula) => {
            format!("np.broadcast_to({}, len(X))", formula.to_numpy(["X", "x"], feature_count))
        }
        Kernel::FeatureMap(ref map) => {
            let entries = map.to_numpy("X", feature_count).join(", ");
            helpers = format!(
                "def phi(X):\n    entries = [{entries}]\n    \
                 return np.column_stack([np.full(len(X), e) if np.isscalar(e) else e for e in entries])\n\n\n"
            );
            "phi(X) @ phi(x[None])[0]".into()
        }
        Kernel::Custom(_) => unreachable!("a scene cannot describe a custom kernel"),
    };
    format!(
        "{helpers}def kernel(X, x):\n    \"\"\"K(X[j], x) for each j.\"\"\"\n    return {expression}\n\n\n"
    )
}

/// The size of the numbers that went into the values `k` of `kernel(X, x)`. Their rounding error is proportional to it.
pub(super) fn write_operand_size(kernel: &Kernel) -> String {
    let write_affine_size =
        |gamma: f64, coef0: f64| format!("({gamma:?} * abs(X) @ abs(x) + {:?})", coef0.abs());
    match *kernel {
        Kernel::Polynomial(Polynomial { gamma, degree, coef0 }) => {
            format!("{degree} * abs(k) ** (1 - 1 / {degree}) * {}", write_affine_size(gamma, coef0))
        }
        Kernel::Rbf { gamma } => {
            format!("k * (1 + {gamma:?} * (abs(X - x) * (abs(X) + abs(x))).sum(axis=1))")
        }
        Kernel::Laplacian { gamma } => format!("k * (1 + {gamma:?} * (abs(X) + abs(x)).sum(axis=1))"),
        Kernel::Sigmoid { gamma, coef0 } => {
            format!("abs(k) + (1 - k * k) * {}", write_affine_size(gamma, coef0))
        }
        Kernel::Distance => "(k > 0) * (abs(X) + abs(x)).sum(axis=1)".into(),
        Kernel::FeatureMap(_) => "abs(phi(X)) @ abs(phi(x[None])[0])".into(),
        Kernel::Formula(_) | Kernel::Custom(_) => "abs(k)".into(),
    }
}

/// The kernel's name in `sklearn.metrics.pairwise`, if it has one, with its gamma and its other arguments.
pub(super) fn find_pairwise_kernel(kernel: &Kernel) -> Option<(&'static str, Value, String)> {
    match *kernel {
        Kernel::Polynomial(Polynomial { gamma, degree, coef0 }) => {
            Some(("poly", gamma.into(), format!(", degree={degree}, coef0={}", Value::from(coef0))))
        }
        Kernel::Rbf { gamma } => Some(("rbf", gamma.into(), String::new())),
        Kernel::Laplacian { gamma } => Some(("laplacian", gamma.into(), String::new())),
        Kernel::Sigmoid { gamma, coef0 } => {
            Some(("sigmoid", gamma.into(), format!(", coef0={}", Value::from(coef0))))
        }
        Kernel::Distance | Kernel::Formula(_) | Kernel::FeatureMap(_) | Kernel::Custom(_) => None,
    }
}
