//! Edits of single points. Each takes a valid scene to a valid scene, and repairs the keys that hold indices.

use super::value_type::build_annotation;
use super::{Key, Matrix, PRESET_KEYS, Scene, Value};
use crate::Result;

use crate::error::SceneError;

/// A change to the points. Editing a preset turns it into the reader's own points.
///
/// A target is a real value for regression. Otherwise it is a class index, where −1 also means class 0.
#[derive(Debug, Clone)]
pub enum Edit {
    /// Appends each point with its target.
    Add {
        points: Vec<(Vec<f64>, f64)>,
        is_held_out: bool,
    },
    Move(usize, Vec<f64>),
    /// Gives a point the next class, or the first after the last.
    CycleLabel(usize),
    SetTarget(usize, f64),
    Remove(usize),
    /// Moves a point to this position in the perceptron's visiting order.
    Reorder(usize, usize),
}

impl Scene {
    pub fn edit(&self, edit: Edit) -> Result<Self> {
        let (point_count, feature_count) = (self.get_point_count(), self.get_feature_count());
        match edit {
            Edit::Move(index, _)
            | Edit::CycleLabel(index)
            | Edit::SetTarget(index, _)
            | Edit::Remove(index)
            | Edit::Reorder(index, _)
                if index >= point_count =>
            {
                let error = SceneError::IndexOutOfRange {
                    key: Key::Points,
                    index,
                    count: point_count,
                    unit: "points",
                };
                return Err(error.into());
            }
            _ => {}
        }
        let check_row = |row: Vec<f64>| match row.len() {
            actual if actual == feature_count => Ok(row),
            actual => Err(SceneError::RowLength { actual, expected: feature_count }),
        };

        let dataset = self.config().data.with_standardization(false).build_dataset()?;
        let (mut coordinates, mut targets) =
            (dataset.points().as_slice().to_vec(), dataset.targets().to_values());
        let mut holdout = dataset.holdout_indices();
        let mut order =
            if self.has(Key::Order) { self.get_indices(Key::Order) } else { (0..point_count).collect() };
        let get_row_range = |index: usize| index * feature_count..(index + 1) * feature_count;
        let mut next = self.clone();
        match edit {
            Edit::Add { points, is_held_out } => {
                for (row, target) in points {
                    order.push(targets.len());
                    holdout.extend(is_held_out.then_some(targets.len()));
                    coordinates.extend(check_row(row)?);
                    targets.push(target);
                }
            }
            Edit::Move(index, row) => coordinates[get_row_range(index)].copy_from_slice(&check_row(row)?),
            Edit::CycleLabel(_) if self.is_regression() => return Err(SceneError::NoLabels.into()),
            Edit::CycleLabel(index) => {
                targets[index] = (targets[index].max(0.0) + 1.0) % self.get_class_count() as f64
            }
            Edit::SetTarget(index, target) => targets[index] = target,
            Edit::Remove(index) => {
                coordinates.drain(get_row_range(index));
                targets.remove(index);
                for indices in [&mut order, &mut holdout] {
                    *indices = indices.iter().filter_map(|&other| shift_index(other, index)).collect();
                }
                next.clear(&[Key::Pick, Key::Similar]);
                next.shift_annotations(index);
            }
            Edit::Reorder(index, position) => {
                order.retain(|&other| other != index);
                order.insert(position.min(order.len()), index);
                return self.change(&[(Key::Order, Some(Value::list(order)))]);
            }
        }

        next.clear(PRESET_KEYS);
        next.clear(&[Key::Step]);
        next.assign(Key::Points, Some(&Matrix::new(feature_count, coordinates).into()))?;
        if self.is_regression() {
            next.assign(Key::Targets, Some(&Value::list(targets)))?;
        } else {
            let labels = targets.into_iter().map(|label| if label == -1.0 { 0.0 } else { label });
            next.assign(Key::Labels, Some(&Value::list(labels)))?;
            next.name_new_classes()?;
        }
        // A fraction would be sampled again, and hold out other points than the reader sees now.
        next.assign(Key::Holdout, (!holdout.is_empty()).then(|| Value::list(holdout)).as_ref())?;
        next.assign(Key::Order, self.has(Key::Order).then(|| Value::list(order)).as_ref())?;
        if next.get_point_count() == 0 {
            next.assign(Key::Points, Some(&"[]".into()))?;
        }
        if next.get_feature_count() != feature_count {
            // Without points, `axes` carries the number of features.
            let get_name = |number: usize| if feature_count == 1 { "x".into() } else { format!("x{number}") };
            let names = Value::list((1..=feature_count).map(|number| Value::from(&*get_name(number))));
            next.assign(Key::Axes, Some(&names))?;
        }
        next.repair(&[])
    }

    fn name_new_classes(&mut self) -> Result<()> {
        let Some(names) = self.get_explicit(Key::Classes).map(Value::as_list) else { return Ok(()) };
        let new_names =
            (names.len()..self.get_class_count()).map(|class| Value::from(&*format!("class {class}")));
        let names = Value::list(names.iter().cloned().chain(new_names));
        self.assign(Key::Classes, Some(&names))
    }

    fn shift_annotations(&mut self, removed_index: usize) {
        let shift = |annotation: &Value| {
            let Some(index) = annotation.get_field("point") else { return Some(annotation.clone()) };
            let index = shift_index(index.as_number() as usize, removed_index)?;
            Some(build_annotation(annotation.get_field("text")?.clone(), "point", index.into()))
        };
        let shifted = self
            .get_explicit(Key::Annotations)
            .map(|list| Value::list(list.as_list().iter().filter_map(shift)));
        self.set(Key::Annotations, shifted);
    }
}

/// What `index` becomes when the point at `removed_index` is removed.
fn shift_index(index: usize, removed_index: usize) -> Option<usize> {
    (index != removed_index).then(|| index - usize::from(index > removed_index))
}
