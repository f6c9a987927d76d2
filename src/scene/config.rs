//! A scene as typed configuration. It is the cache key of everything that is computed from the scene.

use super::{
    KernelName, Key, LearnerName, MulticlassName, PresetName, Scene, Shared, TieName, Value, ValueType,
};
use crate::error::SceneError;
use crate::{ErrorKind, Result};
use kernel_methods::dataset::{Preset, PresetParams};
use kernel_methods::kernel::{FeatureMap, Formula, Polynomial, Symbols};
use kernel_methods::learner::{PerceptronParams, RidgeParams, SvmParams, SvrParams, UpdateRules};
use kernel_methods::{Dataset, FitParams, Kernel, Learner, Matrix, Multiclass, Targets, TiePolicy};
use std::sync::Arc;

/// Everything that a model depends on.
#[derive(Debug, Clone, PartialEq)]
pub struct ModelConfig {
    pub data: DataConfig,
    pub kernel: KernelConfig,
    pub fit: FitParams,
}

#[derive(Debug, Clone, PartialEq)]
pub struct DataConfig {
    source: DataSource,
    holdout: Holdout,
    pub is_standardized: bool,
}

#[derive(Debug, Clone, PartialEq)]
enum DataSource {
    Preset(PresetParams),
    /// `class_count` is 0 if `targets` holds real values.
    Points {
        points: Shared<Matrix>,
        targets: Value,
        class_count: usize,
    },
}

#[derive(Debug, Clone, PartialEq)]
enum Holdout {
    Fraction { fraction: f64, seed: u32 },
    Indices(Vec<usize>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct KernelConfig {
    pub name: KernelName,
    /// `None` if it follows from the data (see [`compute_scale_gamma`]), or if the kernel has no gamma.
    pub gamma: Option<f64>,
    pub degree: u32,
    pub coef0: f64,
    /// `formula` or `phi`, for the kernels that use them.
    text: Option<Value>,
}

impl ModelConfig {
    pub(super) fn from_scene(scene: &Scene) -> Self {
        Self {
            data: DataConfig::from_scene(scene),
            kernel: KernelConfig::from_scene(scene),
            fit: get_fit_params(scene),
        }
    }
}

impl DataConfig {
    fn from_scene(scene: &Scene) -> Self {
        let (seed, feature_count) = (scene.get_number(Key::Seed) as u32, scene.get_feature_count());
        let source = match scene.get_points() {
            Some(points) => DataSource::Points {
                points: match points.row_count() {
                    0 => Shared(Arc::new(Matrix::new(feature_count, Vec::new()))),
                    _ => points.clone(),
                },
                targets: scene.get(Key::Targets).or_else(|| scene.get(Key::Labels)).unwrap_or(Value::Null),
                class_count: scene.get_class_count(),
            },
            None => DataSource::Preset(PresetParams {
                preset: scene.get_keyword::<PresetName>(Key::Preset).into(),
                point_count: scene.get_point_count(),
                // The 1-D presets ignore it, but it must be valid.
                feature_count: feature_count.max(2),
                noise: scene.get_number(Key::Noise),
                flip_fraction: scene.get_number(Key::Flip),
                seed,
            }),
        };
        let holdout = match scene.get_explicit(Key::Holdout) {
            Some(&Value::Number(fraction)) if fraction > 0.0 => Holdout::Fraction { fraction, seed },
            _ => Holdout::Indices(scene.get_indices(Key::Holdout)),
        };
        Self { source, holdout, is_standardized: scene.get_boolean(Key::Standardize) }
    }

    /// The same points and split, with or without standardization.
    pub fn with_standardization(&self, is_standardized: bool) -> Self {
        Self { is_standardized, ..self.clone() }
    }

    pub fn build_dataset(&self) -> Result<Dataset> {
        let dataset = match &self.source {
            DataSource::Preset(params) => params.generate()?,
            DataSource::Points { points, targets, class_count } => {
                let values = targets.to_numbers();
                let targets = match class_count {
                    0 => Targets::Real(values),
                    2 => Targets::Binary(values),
                    _ => Targets::Classes(values.into_iter().map(|class| class as usize).collect()),
                };
                Dataset::new(points.0.clone(), targets)?
            }
        };
        let dataset = match &self.holdout {
            &Holdout::Fraction { fraction, seed } => dataset.with_holdout_fraction(fraction, seed)?,
            Holdout::Indices(indices) => dataset.with_holdout(indices)?,
        };
        Ok(if self.is_standardized { dataset.standardized() } else { dataset })
    }
}

impl From<PresetName> for Preset {
    fn from(name: PresetName) -> Self {
        match name {
            PresetName::Rings => Self::Rings,
            PresetName::Xor => Self::Xor,
            PresetName::Moons => Self::Moons,
            PresetName::Spirals => Self::Spirals,
            PresetName::Blobs => Self::Blobs,
            PresetName::Pinwheel => Self::Pinwheel,
            PresetName::Sine => Self::Sine,
            PresetName::Jump => Self::Jump,
            PresetName::Hills => Self::Hills,
        }
    }
}

/// The default gamma above two features: scikit-learn's `"scale"`, clamped to the limits of the key.
pub fn compute_scale_gamma(dataset: &Dataset) -> f64 {
    let ValueType::Real(min, max) = Key::Gamma.spec().value_type else {
        unreachable!("gamma is a real number")
    };
    dataset.compute_scale_gamma().clamp(min, max)
}

impl KernelConfig {
    fn from_scene(scene: &Scene) -> Self {
        let name = scene.get_keyword(Key::Kernel);
        Self {
            name,
            gamma: scene.get(Key::Gamma).map(|gamma| gamma.as_number()),
            degree: scene.get_number(Key::Degree) as u32,
            coef0: scene.get_number(Key::Coef0),
            text: name.get_text_key().and_then(|key| scene.get(key)),
        }
    }

    /// The values of the names in a formula. `scale_gamma` is used if `gamma` is `None`.
    pub fn get_symbols(&self, feature_count: usize, scale_gamma: f64) -> Symbols {
        Symbols {
            gamma: self.gamma.unwrap_or(scale_gamma),
            degree: self.degree.into(),
            coef0: self.coef0,
            feature_count,
        }
    }

    /// `scale_gamma` is used if `gamma` is `None`.
    pub fn build_kernel(&self, feature_count: usize, scale_gamma: f64) -> Result<Kernel> {
        let symbols = self.get_symbols(feature_count, scale_gamma);
        let Symbols { gamma, coef0, .. } = symbols;
        Ok(match self.name {
            KernelName::Linear => Kernel::linear(coef0),
            KernelName::Polynomial => Kernel::Polynomial(Polynomial { gamma, degree: self.degree, coef0 }),
            KernelName::Rbf => Kernel::Rbf { gamma },
            KernelName::Laplacian => Kernel::Laplacian { gamma },
            KernelName::Sigmoid => Kernel::Sigmoid { gamma, coef0 },
            KernelName::Distance => Kernel::Distance,
            KernelName::Formula => Kernel::Formula(parse_formula(self.text.as_ref(), &symbols)?.into()),
            KernelName::Phi => Kernel::FeatureMap(parse_feature_map(self.text.as_ref(), &symbols)?.into()),
        })
    }
}

pub(super) fn parse_formula(text: Option<&Value>, symbols: &Symbols) -> Result<Formula> {
    let text = text.ok_or(SceneError::MissingFormula)?.as_text();
    Formula::parse(text, symbols).map_err(|source| ErrorKind::Formula { key: Key::Formula, source }.into())
}

pub(super) fn parse_feature_map(text: Option<&Value>, symbols: &Symbols) -> Result<FeatureMap> {
    let text = text.ok_or(SceneError::MissingFeatureMap)?.as_text();
    FeatureMap::parse(text, symbols).map_err(|source| ErrorKind::Formula { key: Key::Phi, source }.into())
}

impl Scene {
    /// The scene's `phi`, with the hyperparameters that are in force on `dataset`.
    pub fn parse_feature_map(&self, dataset: &Dataset) -> Result<FeatureMap> {
        let kernel = &self.config().kernel;
        let gamma = kernel
            .gamma
            .unwrap_or_else(|| if dataset.feature_count() > 2 { compute_scale_gamma(dataset) } else { 1.0 });
        parse_feature_map(self.get_explicit(Key::Phi), &kernel.get_symbols(dataset.feature_count(), gamma))
    }
}

fn get_fit_params(scene: &Scene) -> FitParams {
    let name = scene.get_learner();
    let (c, ridge) = (scene.get_number(Key::C), scene.get_number(Key::Ridge));
    let learner = match name {
        LearnerName::Perceptron | LearnerName::Averaged => Learner::Perceptron(PerceptronParams {
            epochs: scene.get_number(Key::Epochs) as usize,
            max_visits: scene.has(Key::Step).then(|| scene.get_number(Key::Step) as usize),
            is_averaged: name == LearnerName::Averaged,
            rules: UpdateRules {
                has_bias: scene.get_boolean(Key::Bias),
                order: scene.has(Key::Order).then(|| scene.get_indices(Key::Order)),
                shuffle_seed: Some(scene.get_number(Key::Shuffle) as u32).filter(|&seed| seed != 0),
            },
        }),
        LearnerName::Svm => Learner::Svm(SvmParams { c }),
        LearnerName::Svr => Learner::Svr(SvrParams { c, epsilon: scene.get_number(Key::Epsilon) }),
        LearnerName::Ridge => Learner::Ridge(RidgeParams { ridge }),
        LearnerName::Gp => Learner::GaussianProcess(RidgeParams { ridge }),
    };
    let multiclass = match scene.get_keyword(Key::Multiclass) {
        MulticlassName::Ovr => Multiclass::OneVsRest,
        MulticlassName::Ovo => Multiclass::OneVsOne,
    };
    let tie = match scene.get_keyword(Key::Tie) {
        TieName::Update => TiePolicy::Update,
        TieName::Positive => TiePolicy::Positive,
        TieName::Negative => TiePolicy::Negative,
    };
    FitParams { learner, multiclass, tie }
}
