//! The perceptron's parameters.

/// The conventions that determine each visit and its update.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct UpdateRules {
    /// Whether each update also adds its label to the bias.
    pub has_bias: bool,
    /// The visiting order, as a permutation of the point indices; `None` for ascending order.
    pub order: Option<Vec<usize>>,
    /// With a seed, each epoch shuffles that order.
    pub shuffle_seed: Option<u32>,
}

/// The parameters of the kernel perceptron.
#[derive(Debug, Clone, PartialEq)]
pub struct PerceptronParams {
    /// The maximum number of passes through the training points.
    pub epochs: usize,
    /// Stops after this many visits, even within an epoch.
    pub max_visits: Option<usize>,
    /// Whether the model is the mean of the models after every visit, instead of the last.
    pub is_averaged: bool,
    /// The order of the visits, and the form of an update.
    pub rules: UpdateRules,
}

impl Default for PerceptronParams {
    fn default() -> Self {
        Self { epochs: 60, max_visits: None, is_averaged: false, rules: UpdateRules::default() }
    }
}

impl PerceptronParams {
    /// The number of visits after which training stops, if it has not converged.
    pub fn compute_visit_limit(&self, training_point_count: usize) -> usize {
        self.epochs.saturating_mul(training_point_count).min(self.max_visits.unwrap_or(usize::MAX))
    }
}
