//! One builder for each learner, for a single blocking fit. For repeated or suspendable fits, use [`Trainer`].

use super::{FitParams, Learner, PerceptronParams, RidgeParams, SvmParams, SvrParams, Trainer};
use crate::{Dataset, Kernel, Model, Multiclass, Result, Scheduler, TiePolicy};

macro_rules! define_estimator {
    ($(#[$documentation:meta])* $name:ident, $params:ty, $variant:path) => {
        $(#[$documentation])*
        #[derive(Debug, Clone)]
        #[must_use]
        pub struct $name {
            kernel: Kernel,
            params: $params,
            multiclass: Option<Multiclass>,
            tie: TiePolicy,
        }

        impl $name {
            /// The learner with its default parameters.
            pub fn new(kernel: Kernel) -> Self {
                Self { kernel, params: Default::default(), multiclass: None, tie: TiePolicy::default() }
            }

            /// Validates the parameters, and trains on the training points of `dataset`.
            pub fn fit(&self, dataset: &Dataset) -> Result<Model> {
                let defaults = FitParams::from($variant(self.params.clone()));
                let multiclass = self.multiclass.unwrap_or(defaults.multiclass);
                let params = FitParams { multiclass, tie: self.tie, ..defaults };
                let mut trainer = Trainer::new(dataset.clone().into(), self.kernel.clone())?;
                Scheduler::block_on(async |scheduler| trainer.fit(&params, scheduler).await)
            }
        }
    };
}

macro_rules! define_classifier_options {
    ($($name:ident),*) => {$(
        impl $name {
            /// Sets the reduction for more than two classes.
            pub fn with_multiclass(self, multiclass: Multiclass) -> Self {
                Self { multiclass: Some(multiclass), ..self }
            }

            /// Sets what a binary score of 0 predicts.
            pub fn with_tie_policy(self, tie: TiePolicy) -> Self {
                Self { tie, ..self }
            }
        }
    )*};
}

define_estimator! {
    /// The kernel perceptron. It accepts any function as its kernel.
    ///
    /// ```
    /// use kernel_methods::{Dataset, Kernel, Matrix, Perceptron, Targets, kernel::Polynomial};
    ///
    /// let points = Matrix::from_rows(&[[-1.0], [0.0], [1.0]])?;
    /// let dataset = Dataset::new(points, Targets::Binary(vec![1.0, -1.0, 1.0]))?;
    /// let kernel = Kernel::Polynomial(Polynomial { gamma: 1.0, degree: 2, coef0: 1.0 });
    /// let model = Perceptron::new(kernel).fit(&dataset)?;
    /// assert_eq!(model.submodels()[0].alpha, [1.0, -3.0, 1.0]); // f(x) = 2x² − 1
    /// # Ok::<(), kernel_methods::Error>(())
    /// ```
    Perceptron, PerceptronParams, Learner::Perceptron
}

define_estimator! {
    /// The soft-margin support vector classifier: see the [crate's example](crate).
    Svm, SvmParams, Learner::Svm
}

define_estimator! {
    /// ε-insensitive support vector regression.
    ///
    /// ```
    /// use kernel_methods::{Dataset, Kernel, Matrix, Svr, Targets};
    ///
    /// let dataset = Dataset::new(Matrix::new(1, vec![-1.0, 1.0]), Targets::Real(vec![-2.0, 2.0]))?;
    /// let model = Svr::new(Kernel::linear(0.0)).with_c(10.0).with_epsilon(0.5).fit(&dataset)?;
    /// assert!((model.predictions()[1] - 1.5).abs() < 1e-3); // The flattest line within 0.5 of both points.
    /// # Ok::<(), kernel_methods::Error>(())
    /// ```
    Svr, SvrParams, Learner::Svr
}

define_estimator! {
    /// Kernel ridge regression, on real targets or on labels ±1.
    KernelRidge, RidgeParams, Learner::Ridge
}

define_estimator! {
    /// Gaussian process regression: the mean of [`KernelRidge`], and [`Model::predict_variance`].
    ///
    /// ```
    /// use kernel_methods::{Dataset, GaussianProcess, Kernel, Matrix, Targets};
    ///
    /// let dataset = Dataset::new(Matrix::new(1, vec![0.0]), Targets::Real(vec![4.0]))?;
    /// let model = GaussianProcess::new(Kernel::Rbf { gamma: 1.0 }).with_ridge(3.0).fit(&dataset)?;
    /// let points = Matrix::new(1, vec![0.0, 100.0]);
    /// assert_eq!(model.predict(&points)?, [1.0, 0.0]);
    /// assert_eq!(model.predict_variance(&points)?, [0.75, 1.0]);
    /// # Ok::<(), kernel_methods::Error>(())
    /// ```
    GaussianProcess, RidgeParams, Learner::GaussianProcess
}

define_classifier_options!(Perceptron, Svm, KernelRidge, GaussianProcess);

impl Perceptron {
    /// Sets [`PerceptronParams::epochs`], by default 60.
    pub fn with_epochs(mut self, epochs: usize) -> Self {
        self.params.epochs = epochs;
        self
    }

    /// Averages the models after every visit.
    pub fn with_averaging(mut self) -> Self {
        self.params.is_averaged = true;
        self
    }

    /// Also learns a bias.
    pub fn with_bias(mut self) -> Self {
        self.params.rules.has_bias = true;
        self
    }

    /// Shuffles the points in each epoch.
    pub fn with_shuffle(mut self, seed: u32) -> Self {
        self.params.rules.shuffle_seed = Some(seed);
        self
    }
}

impl Svm {
    /// Sets [`SvmParams::c`], by default 1.
    pub fn with_c(self, c: f64) -> Self {
        Self { params: SvmParams { c }, ..self }
    }
}

impl Svr {
    /// Sets [`SvrParams::c`], by default 1.
    pub fn with_c(self, c: f64) -> Self {
        Self { params: SvrParams { c, ..self.params }, ..self }
    }

    /// Sets [`SvrParams::epsilon`], by default 0.1.
    pub fn with_epsilon(self, epsilon: f64) -> Self {
        Self { params: SvrParams { epsilon, ..self.params }, ..self }
    }
}

impl KernelRidge {
    /// Sets [`RidgeParams::ridge`], by default 0.1.
    pub fn with_ridge(self, ridge: f64) -> Self {
        Self { params: RidgeParams { ridge }, ..self }
    }
}

impl GaussianProcess {
    /// Sets the noise variance [`RidgeParams::ridge`], by default 0.1.
    pub fn with_ridge(self, ridge: f64) -> Self {
        Self { params: RidgeParams { ridge }, ..self }
    }
}
