//! Slow textbook implementations that share no code with the crate, for the crate to agree with.

use kernel_trick::Model;
use kernel_trick::scene::{Key, Scene};

/// K(x, y) from gamma, degree and coef0.
pub type KernelFunction = fn(&[f64], &[f64], [f64; 3]) -> f64;

fn sum_pairs(x: &[f64], y: &[f64], term: fn(f64, f64) -> f64) -> f64 {
    x.iter().zip(y).map(|(&a, &b)| term(a, b)).sum()
}

fn dot(x: &[f64], y: &[f64]) -> f64 {
    sum_pairs(x, y, |a, b| a * b)
}

pub fn squared_distance(x: &[f64], y: &[f64]) -> f64 {
    sum_pairs(x, y, |a, b| (a - b).powi(2))
}

/// The second coordinate, which is 0 for a 1-D point.
fn get_second(x: &[f64]) -> f64 {
    x.get(1).copied().unwrap_or(0.0)
}

/// The built-in kernels, in the order of their formulas in [`FORMULAS`].
pub const BUILT_IN: &[&str] = &["linear", "polynomial", "rbf", "laplacian", "sigmoid", "distance"];

pub const FORMULAS: &[(&str, KernelFunction)] = &[
    ("coef0 + x·y", |x, y, [_, _, c]| c + dot(x, y)),
    ("(gamma*x·y + coef0)^degree", |x, y, [g, d, c]| (g * dot(x, y) + c).powf(d)),
    ("exp(-gamma*norm(x-y)^2)", |x, y, [g, ..]| (-g * squared_distance(x, y)).exp()),
    ("exp(-gamma*(abs(x1-y1) + abs(x2-y2)))", |x, y, [g, ..]| {
        (-g * ((x[0] - y[0]).abs() + (get_second(x) - get_second(y)).abs())).exp()
    }),
    ("tanh(gamma*x·y + coef0)", |x, y, [g, _, c]| (g * dot(x, y) + c).tanh()),
    ("norm(x-y)", |x, y, _| squared_distance(x, y).sqrt()),
    ("1/(1 + gamma*norm(x-y)^2)", |x, y, [g, ..]| 1.0 / (1.0 + g * squared_distance(x, y))),
    ("sqrt(1 + gamma*norm(x-y)^2)", |x, y, [g, ..]| (1.0 + g * squared_distance(x, y)).sqrt()),
    ("cos(gamma*(x1-y1))", |x, y, [g, ..]| (g * (x[0] - y[0])).cos()),
    ("exp(-2sin(gamma*(x1-y1))^2)", |x, y, [g, ..]| (-2.0 * (g * (x[0] - y[0])).sin().powi(2)).exp()),
    ("exp(gamma*x·y)", |x, y, [g, ..]| (g * dot(x, y)).exp()),
    ("exp(-gamma*norm(x+y)^2)", |x, y, [g, ..]| (-g * sum_pairs(x, y, |a, b| (a + b).powi(2))).exp()),
    ("x·y + exp(-gamma*norm(x-y)^2)", |x, y, [g, ..]| dot(x, y) + (-g * squared_distance(x, y)).exp()),
    ("exp(-gamma*(x·x - y·y)^2)", |x, y, [g, ..]| (-g * (dot(x, x) - dot(y, y)).powi(2)).exp()),
    ("max(0, 1 - gamma*norm(x-y))", |x, y, [g, ..]| (1.0 - g * squared_distance(x, y).sqrt()).max(0.0)),
    ("min(x1, y1)", |x, y, _| x[0].min(y[0])),
    ("x1*y2", |x, y, _| x[0] * get_second(y)),
];

const LAPLACIAN: KernelFunction = |x, y, [g, ..]| (-g * sum_pairs(x, y, |a, b| (a - b).abs())).exp();
/// For φ = (x1, x2, x1² + x2²), the feature map that the strategies use.
const PARABOLOID: KernelFunction = |x, y, _| {
    let [x, y] = [x, y].map(|point| &point[..point.len().min(2)]);
    dot(x, y) + dot(x, x) * dot(y, y)
};

pub struct Kernel {
    function: KernelFunction,
    hyperparameters: [f64; 3],
}

impl Kernel {
    pub fn from_scene(scene: &Scene) -> Self {
        let function = match scene.get_text(Key::Kernel) {
            "laplacian" => LAPLACIAN,
            "phi" => PARABOLOID,
            "formula" => FORMULAS.iter().find(|(text, _)| *text == scene.get_text(Key::Formula)).unwrap().1,
            name => FORMULAS[BUILT_IN.iter().position(|&other| other == name).unwrap()].1,
        };
        Self {
            function,
            hyperparameters: [Key::Gamma, Key::Degree, Key::Coef0].map(|key| scene.get_number(key)),
        }
    }

    pub fn evaluate(&self, x: &[f64], y: &[f64]) -> f64 {
        (self.function)(x, y, self.hyperparameters)
    }

    /// The rounding error of K(x, y): its own last digit, and the effect of the last digit of each input.
    pub fn estimate_error(&self, x: &[f64], y: &[f64]) -> f64 {
        let (k, factor, [gamma, degree, coef0]) =
            (self.evaluate(x, y), 1.0 + 4.0 * f64::EPSILON, self.hyperparameters);
        let perturb_coordinate = |axis: usize| {
            let mut y = y.to_vec();
            y[axis] *= factor;
            self.evaluate(x, &y)
        };
        let perturbed = [[gamma * factor, degree, coef0], [gamma, degree, coef0 * factor]]
            .map(|hyperparameters| (self.function)(x, y, hyperparameters));
        let changes = (0..y.len()).map(perturb_coordinate).chain(perturbed).map(|other| (other - k).abs());
        4.0 * f64::EPSILON * k.abs() + changes.sum::<f64>()
    }
}

/// A model's points, in the original units and as its kernel sees them.
pub struct Data {
    pub points: Vec<Vec<f64>>,
    pub scaled_points: Vec<Vec<f64>>,
    /// ±1, class indices, or real values.
    pub targets: Vec<f64>,
    pub training_indices: Vec<usize>,
    /// The mean and the standard deviation of each feature.
    scales: Vec<(f64, f64)>,
}

impl Data {
    pub fn from_model(model: &Model) -> Self {
        Self::new(&model.scene, model.dataset())
    }

    pub fn new(scene: &Scene, dataset: &kernel_trick::kernel_methods::Dataset) -> Self {
        let (points, training_indices) = (dataset.points().to_rows(), dataset.training_indices().to_vec());
        let get_scale = |axis: usize| {
            if !scene.get_boolean(Key::Standardize) || training_indices.is_empty() {
                return (0.0, 1.0);
            }
            let column: Vec<f64> = training_indices.iter().map(|&i| points[i][axis]).collect();
            let count = column.len() as f64;
            let mean = column[0] + column.iter().map(|x| x - column[0]).sum::<f64>() / count;
            let deviation = (column.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / count).sqrt();
            (mean, if deviation > 0.0 { deviation } else { 1.0 })
        };
        let scales = (0..dataset.feature_count()).map(get_scale).collect();
        let targets = (0..points.len()).map(|i| dataset.targets().value(i)).collect();
        let mut data = Self { points, scaled_points: Vec::new(), targets, training_indices, scales };
        data.scaled_points = data.points.iter().map(|point| data.scale_point(point)).collect();
        data
    }

    pub fn scale_point(&self, point: &[f64]) -> Vec<f64> {
        point.iter().zip(&self.scales).map(|(value, (mean, deviation))| (value - mean) / deviation).collect()
    }
}

/// f of a model with these weights, as a plain sum.
pub struct Decision {
    kernel: Kernel,
    data: Data,
    alpha: Vec<f64>,
    bias: f64,
}

impl Decision {
    pub fn new(model: &Model, alpha: &[f64], bias: f64) -> Self {
        Self {
            kernel: Kernel::from_scene(&model.scene),
            data: Data::from_model(model),
            alpha: alpha.to_vec(),
            bias,
        }
    }

    pub fn from_model(model: &Model) -> Self {
        Self::new(model, &model.alpha, model.bias)
    }

    fn iter_terms(&self) -> impl Iterator<Item = (&Vec<f64>, f64)> {
        self.data.scaled_points.iter().zip(self.alpha.iter().copied()).filter(|&(_, alpha)| alpha != 0.0)
    }

    pub fn evaluate(&self, point: &[f64]) -> f64 {
        let point = self.data.scale_point(point);
        self.bias + self.iter_terms().map(|(x, alpha)| alpha * self.kernel.evaluate(x, &point)).sum::<f64>()
    }

    /// The rounding error of [`Decision::evaluate`].
    pub fn estimate_error(&self, point: &[f64]) -> f64 {
        let point = self.data.scale_point(point);
        let (mut magnitude, mut kernel_error) = (self.bias.abs(), 0.0);
        for (x, alpha) in self.iter_terms() {
            magnitude += (alpha * self.kernel.evaluate(x, &point)).abs();
            kernel_error += alpha.abs() * self.kernel.estimate_error(x, &point);
        }
        kernel_error + self.iter_terms().count() as f64 * f64::EPSILON * magnitude
    }
}

pub struct PerceptronRun {
    pub counts: Vec<u32>,
    pub mistakes: Vec<u32>,
    pub alpha: Vec<f64>,
    pub bias: f64,
}

/// The perceptron on `model`'s scene and points, or `None` if rounding error might decide a visit.
pub fn run_perceptron(model: &Model) -> Option<PerceptronRun> {
    let (scene, kernel, data) = (&model.scene, Kernel::from_scene(&model.scene), Data::from_model(model));
    let (x, y) = (&data.scaled_points, &data.targets);
    let tie_prediction = match scene.get_text(Key::Tie) {
        "positive" => 1.0,
        "negative" => -1.0,
        _ => 0.0,
    };
    let bias_step = f64::from(scene.get_boolean(Key::Bias));
    let mut run = PerceptronRun {
        counts: vec![0; y.len()],
        mistakes: Vec::new(),
        alpha: vec![0.0; y.len()],
        bias: 0.0,
    };
    let (mut alpha_sums, mut bias_sum, mut visit_count) = (vec![0.0; y.len()], 0.0, 0.0);
    while !data.training_indices.is_empty() && run.mistakes.len() < scene.get_number(Key::Epochs) as usize {
        let mut mistake_count = 0;
        for &i in &data.training_indices {
            let (mut score, mut magnitude) = (run.bias, run.bias.abs());
            for j in (0..y.len()).filter(|&j| run.counts[j] > 0) {
                let term = run.alpha[j] * kernel.evaluate(&x[j], &x[i]);
                (score, magnitude) = (score + term, magnitude + term.abs());
            }
            let is_uncertain = if score == 0.0 {
                magnitude.fract() != 0.0
            } else {
                score.abs() < 1e-11 * magnitude || magnitude < 1e-290
            };
            if is_uncertain {
                return None;
            }
            if y[i] != if score == 0.0 { tie_prediction } else { score.signum() } {
                run.counts[i] += 1;
                run.alpha[i] += y[i];
                run.bias += bias_step * y[i];
                mistake_count += 1;
            }
            alpha_sums.iter_mut().zip(&run.alpha).for_each(|(sum, alpha)| *sum += alpha);
            (bias_sum, visit_count) = (bias_sum + run.bias, visit_count + 1.0);
        }
        run.mistakes.push(mistake_count);
        if mistake_count == 0 {
            break;
        }
    }
    if scene.get_text(Key::Learner) == "averaged" && visit_count > 0.0 {
        (run.alpha, run.bias) =
            (alpha_sums.iter().map(|sum| sum / visit_count).collect(), bias_sum / visit_count);
    }
    Some(run)
}
