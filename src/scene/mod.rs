//! The scene: one flat description of what is on screen, validated once for every input route.

mod change;
mod config;
mod edit;
mod json;
mod kernels;
mod keys;
mod keywords;
mod link;

mod nested;
mod validation;
mod value;
mod value_type;

pub use config::{DataConfig, KernelConfig, ModelConfig, compute_scale_gamma};
pub use edit::Edit;
pub use json::{JsonParser, set_json_parser};
pub use kernel_methods::Matrix;
pub use kernels::{KERNELS, KernelDescriptor};
pub use keys::*;
pub use keywords::*;
pub use link::parse_link;
pub use value::{Shared, Value};
pub use value_type::*;

use crate::error::SceneError;

use crate::{Error, Result};
use serde::{Serialize, Serializer};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

/// The keys that `points` replaces.
const PRESET_KEYS: &[Key] = &[Key::Preset, Key::N, Key::Dimensions, Key::Noise, Key::Flip];
/// The keys that hold the reader's own points, and so can be large.
pub const POINT_KEYS: &[Key] = &[Key::Points, Key::Labels, Key::Targets];

/// The keys that are set. Every value is valid, alone and together with the others.
#[derive(Debug, Clone)]
pub struct Scene {
    values: Vec<Option<Value>>,
    /// Built from `values` on first use.
    config: OnceLock<Arc<ModelConfig>>,
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::from_fn(|_| None)
    }
}

impl Scene {
    /// A scene from keys and values. A value may also be text, as an attribute would hold it.
    pub fn new(entries: &[(impl AsRef<str>, Value)]) -> Result<Self> {
        check_version(entries)?;
        let mut scene = Self::default();
        for (name, value) in entries {
            scene.assign(Self::parse_key(name.as_ref())?, Some(value))?;
        }
        scene.validate()?;
        Ok(scene)
    }

    /// The scene that remains without the invalid keys, and an error for each of them.
    pub fn recover(entries: &[(impl AsRef<str>, Value)]) -> (Self, Vec<Error>) {
        let (mut scene, mut errors) = (Self::default(), Vec::new());
        if let Err(error) = check_version(entries) {
            return (scene, vec![error]);
        }
        for (name, value) in entries {
            errors
                .extend(Self::parse_key(name.as_ref()).and_then(|key| scene.assign(key, Some(value))).err());
        }
        while let Err(error) = scene.validate() {
            let dependents: &[Key] = match Key::from_name(error.key()) {
                Some(Key::Points | Key::Labels | Key::Targets) => POINT_KEYS,
                Some(key) if scene.has(key) => &[key],
                // A kernel whose formula or φ is missing.
                Some(Key::Formula | Key::Phi) => &[Key::Kernel],
                _ => KEYS,
            };
            // Removing an invalid key can invalidate others; only the first error describes the input.
            let is_reported = |key: &Key| errors.iter().any(|earlier| earlier.key() == key.name());
            let is_consequence = dependents.iter().chain(&Key::from_name(error.key())).any(is_reported);
            scene.clear(dependents);
            errors.extend((!is_consequence).then_some(error));
        }
        (scene, errors)
    }

    pub fn parse_key(name: &str) -> Result<Key> {
        Key::from_name(name).ok_or_else(|| SceneError::UnknownKey { name: name.into() }.into())
    }

    fn from_fn(get_value: impl Fn(Key) -> Option<Value>) -> Self {
        Self { values: KEYS.iter().copied().map(get_value).collect(), config: OnceLock::new() }
    }

    /// `value` must be in its canonical form.
    fn set(&mut self, key: Key, value: Option<Value>) {
        self.values[key as usize] = value;
        self.config.take();
    }

    fn assign(&mut self, key: Key, value: Option<&Value>) -> Result<()> {
        self.set(key, value.map(|value| key.spec().value_type.validate(key.name(), value)).transpose()?);
        Ok(())
    }

    fn clear(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.set(key, None));
    }

    /// Everything that the scene's model depends on.
    pub fn config(&self) -> &ModelConfig {
        self.config.get_or_init(|| Arc::new(ModelConfig::from_scene(self)))
    }

    /// The value that was set, if one was.
    pub fn get_explicit(&self, key: Key) -> Option<&Value> {
        self.values[key as usize].as_ref()
    }

    pub fn has(&self, key: Key) -> bool {
        self.get_explicit(key).is_some()
    }

    /// The value in force: the one that was set, or else the default.
    pub fn get(&self, key: Key) -> Option<Value> {
        self.get_explicit(key).cloned().or_else(|| self.get_default(key))
    }

    /// The value that `key` has in this scene when it is not set. See also [`Scene::uses_scale_gamma`].
    pub fn get_default(&self, key: Key) -> Option<Value> {
        let spec = key.spec();
        let default: &str = match key {
            _ if PRESET_KEYS.contains(&key) && self.has(Key::Points) => "",
            Key::Dimensions if self.get_preset()?.get_fixed_feature_count().is_some() => "",
            Key::Gamma if self.get_feature_count() > 2 => "",
            Key::Gamma => return self.get_kernel_descriptor().gamma.map(Value::Number),
            Key::Learner if self.is_regression() => LearnerName::Ridge.into(),
            Key::Learner => LearnerName::Perceptron.into(),
            Key::Multiclass if self.get_learner() == LearnerName::Svm => MulticlassName::Ovo.into(),
            Key::Multiclass => MulticlassName::Ovr.into(),
            _ => spec.default,
        };
        if default.is_empty() { None } else { spec.value_type.validate(spec.name, &default.into()).ok() }
    }

    /// NaN if the key has no number in force.
    pub fn get_number(&self, key: Key) -> f64 {
        self.get(key).map_or(f64::NAN, |value| value.as_number())
    }

    pub fn get_boolean(&self, key: Key) -> bool {
        self.get(key) == Some(true.into())
    }

    pub fn get_text(&self, key: Key) -> &str {
        self.get_explicit(key).map_or(key.spec().default, Value::as_text)
    }

    /// The word in force as its enum.
    ///
    /// # Panics
    /// If `T` is not the enum that the key table gives for `key`.
    pub fn get_keyword<T: FromStr>(&self, key: Key) -> T {
        self.get(key).and_then(|word| word.as_text().parse().ok()).expect("the key has a word of this enum")
    }

    /// The indices in a key that holds one index or a list of them.
    pub fn get_indices(&self, key: Key) -> Vec<usize> {
        match (self.get_explicit(key), key.spec().value_type) {
            (Some(index), ValueType::Index | ValueType::Integer(..)) => vec![index.as_number() as usize],
            (Some(list), _) => list.as_list().iter().map(|index| index.as_number() as usize).collect(),
            (None, _) => Vec::new(),
        }
    }

    /// `None` if the scene has its own points.
    pub fn get_preset(&self) -> Option<PresetName> {
        (!self.has(Key::Points)).then(|| self.get_keyword(Key::Preset))
    }

    pub fn get_points(&self) -> Option<&Shared<Matrix>> {
        if let Some(Value::Matrix(points)) = self.get_explicit(Key::Points) { Some(points) } else { None }
    }

    pub fn get_learner(&self) -> LearnerName {
        self.get_keyword(Key::Learner)
    }

    pub fn is_regression(&self) -> bool {
        self.get_preset().map_or(self.has(Key::Targets), PresetName::is_regression)
    }

    pub fn get_point_count(&self) -> usize {
        self.get_points().map_or_else(|| self.get_number(Key::N) as usize, |points| points.row_count())
    }

    /// Where `points` is empty, the number of names in `axes` gives it.
    pub fn get_feature_count(&self) -> usize {
        match self.get_points() {
            Some(points) if points.row_count() > 0 => points.column_count(),
            Some(_) => self.get_explicit(Key::Axes).map_or(2, |names| names.as_list().len()),
            None => (self.get_preset().and_then(PresetName::get_fixed_feature_count))
                .unwrap_or_else(|| self.get_number(Key::Dimensions) as usize),
        }
    }

    /// 0 for regression, and otherwise at least 2.
    pub fn get_class_count(&self) -> usize {
        match self.get_preset() {
            _ if self.is_regression() => 0,
            Some(PresetName::Pinwheel) => 3,
            Some(_) => 2,
            None => {
                let labels = self.get_explicit(Key::Labels).map_or(&[][..], Value::as_list);
                labels.iter().map(Value::as_number).fold(1.0, f64::max) as usize + 1
            }
        }
    }

    /// The index of the binary model that `submodel` selects. A class without training points has no model, so
    /// `submodel_count` can be less than the number of classes implies.
    pub fn get_submodel_index(&self, submodel_count: usize) -> usize {
        (self.get_number(Key::Submodel) as usize).min(submodel_count - 1)
    }

    /// Whether the kernel's gamma follows from the data: see [`compute_scale_gamma`].
    pub fn uses_scale_gamma(&self) -> bool {
        self.get(Key::Gamma).is_none() && self.get_kernel_descriptor().gamma.is_some()
    }

    /// The scene with the defaults in force filled in.
    pub(crate) fn with_defaults(&self, get_scale_gamma: impl FnOnce() -> f64) -> Self {
        let mut scene = Self::from_fn(|key| self.get(key));
        if self.uses_scale_gamma() {
            scene.set(Key::Gamma, Some(get_scale_gamma().into()));
        }
        scene
    }

    /// Only the keys that a result of `stage` depends on, and those in `extra_keys`.
    pub fn select_stage_keys(&self, stage: Stage, extra_keys: &[Key]) -> Self {
        let is_selected = |key: Key| match key {
            _ if key.spec().stage <= stage || extra_keys.contains(&key) => true,
            Key::Phi => {
                stage >= Stage::Kernel && self.get_keyword::<KernelName>(Key::Kernel) == KernelName::Phi
            }
            Key::Axes => self.get_point_count() == 0,
            _ => false,
        };
        Self::from_fn(|key| self.get_explicit(key).filter(|_| is_selected(key)).cloned())
    }

    /// The keys that are set, in the order of the key table.
    pub fn iter_entries(&self) -> impl Iterator<Item = (Key, &Value)> {
        KEYS.iter().filter_map(|&key| Some((key, self.get_explicit(key)?)))
    }
}

/// A newer version's keys would be unknown here, so its number is the cause to report.
fn check_version(entries: &[(impl AsRef<str>, Value)]) -> Result<()> {
    let newer_versions = ValueType::Integer(f64::from(VERSION + 1), f64::MAX);
    let entry = entries.iter().find(|(name, _)| name.as_ref() == Key::Version.name());
    match entry.and_then(|(name, value)| newer_versions.validate(name.as_ref(), value).ok()) {
        Some(version) => Err(SceneError::NewerVersion { version: version.as_number() }.into()),
        None => Ok(()),
    }
}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        out.collect_map(self.iter_entries().map(|(key, value)| (key.name(), value)))
    }
}
