//! Changes of keys as the controls make them: settings that belong to the previous task are cleared.

use super::{Key, POINT_KEYS, PRESET_KEYS, Scene, Stage, Value};
use crate::error::SceneError;
use crate::{ErrorKind, Result};

/// Keys that describe one data set, and mean nothing on another.
#[rustfmt::skip]
const DATA_DESCRIPTION_KEYS: &[Key] = &[
    Key::Axes, Key::Classes, Key::Source, Key::Annotations, Key::Zoom, Key::Line, Key::Features, Key::Plane,
    Key::Submodel, Key::Eigenfunction, Key::Guess, Key::Pin,
];

/// Keys that are removed, instead of causing an error, when a change of other keys makes them invalid.
#[rustfmt::skip]
const DEPENDENT_KEYS: &[Key] = &[
    Key::Learner, Key::Dimensions, Key::Plane, Key::Submodel, Key::Annotations, Key::Pin, Key::Compare,
];

impl Scene {
    /// Sets or removes keys. A new kernel starts from its default hyperparameters, and new data from the
    /// default view.
    pub fn change(&self, changes: &[(Key, Option<Value>)]) -> Result<Self> {
        let mut next = self.clone();
        for (key, value) in changes {
            next.clear_outdated_keys(self, *key, value.as_ref());
        }
        for (key, value) in changes {
            next.assign(*key, value.as_ref())?;
        }
        let changed_keys: Vec<Key> = changes.iter().map(|(key, _)| *key).collect();
        if changed_keys == [Key::Holdout]
            && next.get_explicit(Key::Holdout) != self.get_explicit(Key::Holdout)
            && let Some(source) = self.get_training_source()
        {
            next.assign(Key::Source, Some(&source))?;
        }
        let mut outdated_keys = Vec::new();
        if changed_keys.contains(&Key::Points) && next.get_point_count() == 0 {
            outdated_keys.extend([Key::Standardize, Key::Shuffle, Key::Holdout]);
        }
        let (old_count, new_count) = (self.get_feature_count(), next.get_feature_count());
        if old_count != new_count && old_count.max(new_count) > 2 {
            // Above two features, a suitable gamma depends on their number.
            outdated_keys.extend([Key::Gamma, Key::Zoom]);
        }
        if self.is_regression() != next.is_regression() {
            outdated_keys.extend([Key::Sweep, Key::Grid]);
        }
        outdated_keys.retain(|key| !changed_keys.contains(key));
        next.clear(&outdated_keys);
        next.repair(&changed_keys)
    }

    /// Clears the keys that no longer apply once `key` of the `previous` scene becomes `value`.
    fn clear_outdated_keys(&mut self, previous: &Self, key: Key, value: Option<&Value>) {
        // A paused run belongs to one model.
        if key.spec().stage <= Stage::Model {
            self.clear(&[Key::Step]);
        }
        match key {
            Key::Preset | Key::Points => {
                self.clear_point_indices();
                self.clear(DATA_DESCRIPTION_KEYS);
                self.clear(POINT_KEYS);
                self.clear(if key == Key::Points { PRESET_KEYS } else { &[Key::Preset] });
                if previous.has(Key::Source) {
                    // The import set these to suit its table.
                    self.clear(&[Key::Standardize, Key::Shuffle]);
                }
            }
            Key::Labels if value.is_some() => self.clear(&[Key::Targets]),
            Key::Targets if value.is_some() => self.clear(&[Key::Labels]),
            Key::N => self.clear_point_indices(),
            Key::Kernel if value != previous.get(Key::Kernel).as_ref() => {
                self.clear(&[Key::Gamma, Key::Degree, Key::Coef0, Key::Sweep, Key::Grid, Key::Eigenfunction]);
            }
            Key::Learner => self.clear(&[Key::Sweep, Key::Grid, Key::Submodel]),
            Key::Multiclass => self.clear(&[Key::Submodel]),
            Key::Shuffle if value.is_some_and(|seed| seed.as_number() != 0.0) => self.clear(&[Key::Order]),
            Key::Order => self.clear(&[Key::Shuffle]),
            Key::Features | Key::Standardize => self.clear(&[Key::Line]),
            Key::Plane => self.clear(&[Key::Zoom]),
            _ => {}
        }
    }

    fn clear_point_indices(&mut self) {
        self.clear(&[Key::Order, Key::Pick, Key::Similar]);
        if matches!(self.get_explicit(Key::Holdout), Some(Value::List(_))) {
            self.clear(&[Key::Holdout]);
        }
    }

    /// Validates the scene, removing the dependent keys that are invalid and not in `changed_keys`.
    pub(super) fn repair(mut self, changed_keys: &[Key]) -> Result<Self> {
        while let Err(error) = self.validate() {
            let is_removable =
                |key: &Key| DEPENDENT_KEYS.contains(key) && !changed_keys.contains(key) && self.has(*key);
            // A point count that is too large for `dimensions` is the reader's error, and no outdated setting.
            let is_limit = matches!(error.kind(), ErrorKind::Scene(SceneError::TooManyValues { .. }));
            let key =
                Key::from_name(error.key()).filter(|key| is_removable(key) && !is_limit).ok_or(error)?;
            self.clear(&[key]);
        }
        Ok(self)
    }
}
