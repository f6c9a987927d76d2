//! The constraints between keys.

use super::config::{parse_feature_map, parse_formula};
use super::{Key, MAX_VALUES, PresetName, Scene, Value};
use crate::Result;
use crate::error::SceneError;

type Validation = std::result::Result<(), SceneError>;

impl Scene {
    pub(super) fn validate(&self) -> Result<()> {
        self.validate_data()?;
        self.validate_indices()?;
        self.validate_learner()?;
        self.validate_view()?;
        self.validate_formulas()?;
        self.get_pinned_scene()?;
        self.get_compared_scenes()?;
        Ok(())
    }

    /// Each is checked if it is set, and required if the kernel uses it.
    fn validate_formulas(&self) -> Result<()> {
        let kernel = &self.config().kernel;
        let symbols = kernel.get_symbols(self.get_feature_count(), 1.0);
        let is_needed = |key| self.has(key) || kernel.name.get_text_key() == Some(key);
        if is_needed(Key::Formula) {
            parse_formula(self.get_explicit(Key::Formula), &symbols)?;
        }
        if is_needed(Key::Phi) {
            parse_feature_map(self.get_explicit(Key::Phi), &symbols)?;
        }
        Ok(())
    }

    fn get_length(&self, key: Key) -> usize {
        self.get_explicit(key).map_or(0, |list| list.as_list().len())
    }

    fn validate_data(&self) -> Validation {
        if self.has(Key::Labels) && self.has(Key::Targets) {
            return Err(SceneError::LabelsWithTargets);
        }
        let key = if self.has(Key::Targets) { Key::Targets } else { Key::Labels };
        let (length, point_count) =
            (self.get_length(key), self.get_points().map_or(0, |points| points.row_count()));
        if length != point_count {
            return Err(SceneError::LengthMismatch { key, length, point_count });
        }
        if let Some(preset) = self.get_preset()
            && PresetName::get_fixed_feature_count(preset).is_some()
            && self.get_number(Key::Dimensions) > 2.0
        {
            return Err(SceneError::FixedDimensions { preset });
        }
        let (point_count, feature_count) = (self.get_point_count(), self.get_feature_count());
        if point_count * feature_count > MAX_VALUES {
            return Err(SceneError::TooManyValues { point_count, feature_count });
        }
        let (name_count, class_count) = (self.get_length(Key::Classes), self.get_class_count());
        if self.has(Key::Classes) && name_count < class_count {
            return Err(SceneError::TooFewClassNames { name_count, class_count });
        }
        Ok(())
    }

    fn validate_indices(&self) -> Validation {
        let point_count = self.get_point_count();
        for key in [Key::Holdout, Key::Order, Key::Pick, Key::Similar, Key::Annotations] {
            let indices =
                if key == Key::Annotations { self.get_annotated_indices() } else { self.get_indices(key) };
            let mut is_listed = vec![false; point_count];
            for index in indices {
                if index >= point_count {
                    return Err(SceneError::IndexOutOfRange {
                        key,
                        index,
                        count: point_count,
                        unit: "points",
                    });
                }
                if std::mem::replace(&mut is_listed[index], true) && matches!(key, Key::Holdout | Key::Order)
                {
                    return Err(SceneError::DuplicateIndex { key, index });
                }
            }
        }
        let length = self.get_length(Key::Order);
        if self.has(Key::Order) && length != point_count {
            return Err(SceneError::LengthMismatch { key: Key::Order, length, point_count });
        }
        Ok(())
    }

    fn get_annotated_indices(&self) -> Vec<usize> {
        let annotations = self.get_explicit(Key::Annotations).map_or(&[][..], Value::as_list);
        annotations
            .iter()
            .filter_map(|annotation| Some(annotation.get_field("point")?.as_number() as usize))
            .collect()
    }

    fn validate_learner(&self) -> Validation {
        let (learner, is_regression) = (self.get_learner(), self.is_regression());
        if !learner.supports_task(is_regression) {
            return Err(SceneError::UnsupportedTask { learner, is_regression });
        }
        let seed = self.get_number(Key::Shuffle) as u32;
        if self.has(Key::Order) && seed != 0 {
            return Err(SceneError::ShuffleWithOrder { seed });
        }
        Ok(())
    }

    fn validate_view(&self) -> Validation {
        if let Some(zoom) = self.get_explicit(Key::Zoom)
            && zoom.to_numbers().chunks(2).any(|range| range[0] >= range[1])
        {
            return Err(SceneError::EmptyZoom { zoom: zoom.clone() });
        }
        let count = self.get_feature_count();
        if let Some(&index) = self.get_indices(Key::Plane).iter().find(|&&index| index >= count) {
            return Err(SceneError::IndexOutOfRange { key: Key::Plane, index, count, unit: "features" });
        }
        let (index, count) = (self.get_number(Key::Submodel) as usize, self.get_submodel_count());
        if index >= count {
            return Err(SceneError::IndexOutOfRange {
                key: Key::Submodel,
                index,
                count,
                unit: "binary models",
            });
        }
        let notation = self.get_explicit(Key::Notation).map_or(&[][..], Value::as_list);
        if notation.contains(&"z".into()) && notation.contains(&"prime".into()) {
            return Err(SceneError::ConflictingNotation);
        }
        Ok(())
    }

    fn get_submodel_count(&self) -> usize {
        match (self.get_class_count(), self.get_keyword(Key::Multiclass)) {
            (..=2, _) => 1,
            (count, super::MulticlassName::Ovr) => count,
            (count, super::MulticlassName::Ovo) => count * (count - 1) / 2,
        }
    }
}
