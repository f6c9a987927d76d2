//! A learner in Python. Each defines `fit(rows, targets)`, which trains on those rows and returns f at every point
//! and the indices of the support vectors.

use super::fill_template;
use super::kernel::{find_pairwise_kernel, write_kernel_function, write_operand_size};
use crate::Model;
use crate::scene::Value;
use kernel_methods::learner::{PerceptronParams, RidgeParams, SvmParams, SvrParams};
use kernel_methods::{Kernel, Learner};

const GRAM_FUNCTION: &str = "def gram(A, B):\n    return np.column_stack([kernel(A, x) for x in B])\n\n\n";

pub(super) struct LearnerCode {
    pub imports: String,
    pub definitions: String,
}

pub(super) fn write_learner(model: &Model) -> LearnerCode {
    let learner = &model.scene.config().fit.learner;
    let is_libsvm = matches!(learner, Learner::Svm(_) | Learner::Svr(_));
    let pairwise = find_pairwise_kernel(model.kernel());
    let pairwise = pairwise.filter(|_| !(is_libsvm && matches!(model.kernel(), Kernel::Laplacian { .. })));
    let mut helpers = match pairwise {
        Some(_) => String::new(),
        None => write_kernel_function(model.kernel(), model.dataset().feature_count()),
    };
    let arguments =
        pairwise.as_ref().map(|(name, gamma, others)| format!("kernel=\"{name}\", gamma={gamma}{others}"));
    if is_libsvm && arguments.is_none() {
        helpers += GRAM_FUNCTION;
    }
    let libsvm_arguments = arguments.as_deref().unwrap_or("kernel=gram");

    let (imports, estimator) = match learner {
        Learner::Perceptron(params) => {
            return LearnerCode { imports: String::new(), definitions: write_perceptron(model, params) };
        }
        Learner::Svm(SvmParams { c }) => {
            ("from sklearn.svm import SVC\n", format!("SVC({libsvm_arguments}, C={c:?})"))
        }
        Learner::Svr(SvrParams { c, epsilon }) => (
            "from sklearn.svm import SVR\n",
            format!("SVR({libsvm_arguments}, C={c:?}, epsilon={epsilon:?})"),
        ),
        Learner::Ridge(RidgeParams { ridge }) => {
            let arguments = arguments.as_deref().unwrap_or("kernel=lambda a, b: kernel(a[None], b)[0]");
            (
                "from sklearn.kernel_ridge import KernelRidge\n",
                format!("KernelRidge({arguments}, alpha={ridge:?})"),
            )
        }
        Learner::GaussianProcess(RidgeParams { ridge }) => {
            let arguments = pairwise.map_or(
                "metric=lambda a, b, gamma: kernel(a[None], b)[0]".into(),
                |(name, gamma, others)| {
                    let others = others.trim_start_matches(", ");
                    format!("gamma={gamma}, metric=\"{name}\", pairwise_kernels_kwargs=dict({others})")
                },
            );
            (
                "from sklearn.gaussian_process import GaussianProcessRegressor\n\
                 from sklearn.gaussian_process.kernels import PairwiseKernel\n",
                format!(
                    "GaussianProcessRegressor(PairwiseKernel({arguments}), alpha={ridge:?}, optimizer=None)"
                ),
            )
        }
    };
    let fields = [
        ("estimator", estimator.as_str()),
        ("method", if matches!(learner, Learner::Svm(_)) { "decision_function" } else { "predict" }),
        ("support", if is_libsvm { "rows[model.support_]" } else { "rows" }),
    ];
    LearnerCode {
        imports: imports.into(),
        definitions: helpers + &fill_template(include_str!("estimator.py.txt"), &fields),
    }
}

/// scikit-learn has no kernel perceptron, so the script has the textbook's loop.
fn write_perceptron(model: &Model, params: &PerceptronParams) -> String {
    let mut code = write_kernel_function(model.kernel(), model.dataset().feature_count());
    let order = match &params.rules.order {
        Some(order) => format!("[i for i in {} if i in rows]", Value::list(order.iter().copied())),
        None => "rows".into(),
    };
    if let Some(seed) = params.rules.shuffle_seed {
        code += &fill_template(include_str!("shuffle.py.txt"), &[("seed", &seed.to_string())]);
    }
    let fields = [
        ("size", &*write_operand_size(model.kernel())),
        ("order", &order),
        ("epochs", &params.epochs.to_string()),
        ("visited", if params.rules.shuffle_seed.is_some() { "shuffle(order, epoch)" } else { "order" }),
        ("step", &params.max_visits.map_or("None".into(), |count| count.to_string())),
        ("tie", &model.scene.config().fit.tie.predict_label(0).to_string()),
        ("bias", if params.rules.has_bias { "True" } else { "False" }),
        ("counts", if params.is_averaged { "mean_counts" } else { "counts" }),
    ];
    code + &fill_template(include_str!("perceptron.py.txt"), &fields)
}
