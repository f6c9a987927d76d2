//! The scenes that `pin` and `compare` describe.

use super::{Key, POINT_KEYS, Scene, Stage, Value, parse_link};
use crate::error::SceneError;
use crate::{ErrorKind, Result};

/// A pin copies points up to this many values, and so outlasts edits. It shares larger data with the scene.
const MAX_PINNED_VALUES: usize = 1000;

impl Scene {
    /// The scene that `pin` describes. Without `preset` or `points`, it shares this scene's data.
    pub fn get_pinned_scene(&self) -> Result<Option<Self>> {
        let Some(link) = self.get_explicit(Key::Pin) else { return Ok(None) };
        let parse = || {
            let changes = Self::parse_changes(link.as_text())?;
            let has_own_data = changes.iter().any(|(key, _)| matches!(key, Key::Preset | Key::Points));
            let mut pinned =
                if has_own_data { Self::default() } else { self.select_stage_keys(Stage::Data, &[]) };
            for (key, value) in &changes {
                pinned.assign(*key, value.as_ref())?;
            }
            let pinned = pinned.select_stage_keys(Stage::Model, &[]);
            pinned.validate()?;
            let (actual, expected) = (pinned.get_feature_count(), self.get_feature_count());
            // One- and two-dimensional models can be drawn on each other's plots.
            if actual != expected && actual.max(expected) > 2 {
                return Err(SceneError::PinnedFeatureCount { actual, expected }.into());
            }
            Ok(pinned)
        };
        parse().map(Some).map_err(|source| ErrorKind::Nested { key: Key::Pin, source }.into())
    }

    /// A value for `pin` that keeps this scene's model when its other keys change.
    pub fn to_pin(&self) -> String {
        let mut pinned = self.select_stage_keys(Stage::Model, &[]);
        if self.get_points().is_some_and(|points| points.as_slice().len() > MAX_PINNED_VALUES) {
            for key in [Key::Standardize, Key::Holdout, Key::Seed] {
                pinned.set(key, self.get(key));
            }
            if let Some(Value::List(_)) = self.get_explicit(Key::Holdout) {
                pinned.clear(&[Key::Holdout]);
            }
            pinned.clear(POINT_KEYS);
            pinned.clear(super::PRESET_KEYS);
        } else {
            pinned.set(Key::Preset, self.get(Key::Preset));
        }
        pinned.to_link()
    }

    /// This scene after each of the changes in `compare`.
    pub fn get_compared_scenes(&self) -> Result<Vec<Self>> {
        let mut base = self.clone();
        base.clear(&[Key::Compare]);
        let apply = |link: &Value| {
            let changes = Self::parse_changes(link.as_text())?;
            if changes.iter().any(|(key, _)| *key == Key::Compare) {
                return Err(SceneError::NestedCompare.into());
            }
            base.change(&changes)
        };
        let links = self.get_explicit(Key::Compare).map_or(&[][..], Value::as_list);
        (links.iter().map(apply).collect::<Result<_>>())
            .map_err(|source| ErrorKind::Nested { key: Key::Compare, source }.into())
    }

    /// A change in link syntax, as the argument of [`Scene::change`].
    pub fn parse_changes(link: &str) -> Result<Vec<(Key, Option<Value>)>> {
        parse_link(link)?
            .into_iter()
            .map(|(name, value)| Ok((Self::parse_key(&name)?, Some(value))))
            .collect()
    }
}
