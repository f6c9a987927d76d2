//! The map (x₁, x₂) ↦ (u, v) of the 2-D lift, and its inverse.

use crate::scene::{Key, Scene};
use kernel_methods::Matrix;

/// A monomial of degree 1 or 2.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Feature {
    /// The coordinate with this index.
    Linear(usize),
    /// The square of the coordinate with this index.
    Square(usize),
    Product,
}

const FEATURE_NAMES: [(&str, Feature); 5] = [
    ("x1", Feature::Linear(0)),
    ("x2", Feature::Linear(1)),
    ("x1^2", Feature::Square(0)),
    ("x2^2", Feature::Square(1)),
    ("x1*x2", Feature::Product),
];

#[derive(Debug, Clone, Copy)]
pub struct FeaturePair {
    features: [Feature; 2],
    is_one_dimensional: bool,
}

impl FeaturePair {
    /// The scene's `features`; (x, x²) if `feature_count` is 1.
    pub fn from_scene(scene: &Scene, feature_count: usize) -> Self {
        if feature_count == 1 {
            return Self { features: [Feature::Linear(0), Feature::Square(0)], is_one_dimensional: true };
        }
        let names = scene.get(Key::Features).expect("features has a default");
        let features = [0, 1].map(|axis| {
            let entry = FEATURE_NAMES.iter().find(|(name, _)| *name == names.as_list()[axis].as_text());
            entry.expect("the key table lists the same feature names").1
        });
        Self { features, is_one_dimensional: false }
    }

    pub fn get_names(&self) -> [String; 2] {
        let get_name =
            |feature| FEATURE_NAMES.iter().find(|entry| entry.1 == feature).map_or("", |entry| entry.0);
        self.features.map(|feature| get_name(feature).into())
    }

    /// Whether u and v are squares, and so never negative.
    pub fn get_square_axes(&self) -> [bool; 2] {
        self.features.map(|feature| matches!(feature, Feature::Square(_)))
    }

    pub fn has_product(&self) -> bool {
        self.features.contains(&Feature::Product)
    }

    pub fn apply(&self, point: &[f64]) -> [f64; 2] {
        self.features.map(|feature| match feature {
            Feature::Linear(index) => point[index],
            Feature::Square(index) => point[index] * point[index],
            Feature::Product => point[0] * point[1],
        })
    }

    pub fn apply_to_rows(&self, points: &Matrix) -> Vec<[f64; 2]> {
        points.iter_rows().map(|point| self.apply(point)).collect()
    }

    /// The signs that the map discards: `invert` gives one input point for each.
    pub fn list_branches(&self) -> &'static [[f64; 2]] {
        match self.get_square_axes() {
            [true, true] => &[[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]],
            [false, false] => &[[1.0, 1.0]],
            _ => &[[1.0, 1.0], [-1.0, -1.0]],
        }
    }

    /// The input point on one branch of the preimage of `position`, or `None` if that is empty or a whole line.
    ///
    /// One-dimensional data lifts to a parabola. A position above it is the midpoint of the lifts of
    /// x = u ± √(v − u²), so those two are its branches. A position below it counts as x = u.
    pub fn invert(&self, position: [f64; 2], signs: [f64; 2]) -> Option<[f64; 2]> {
        let mut point = [f64::NAN; 2];
        if self.is_one_dimensional {
            let [u, v] = position;
            let variance = (v - u * u).max(0.0);
            point = [u + signs[0] * variance.sqrt(), 0.0];
        } else {
            for axis in 0..2 {
                match self.features[axis] {
                    Feature::Linear(index) => point[index] = position[axis],
                    Feature::Square(index) => point[index] = signs[axis] * position[axis].sqrt(),
                    Feature::Product => {}
                }
            }
            if let Some(axis) = self.features.iter().position(|&feature| feature == Feature::Product) {
                let known = usize::from(point[0].is_nan());
                point[1 - known] = position[axis] / point[known];
            }
        }
        point.iter().all(|coordinate| coordinate.is_finite()).then_some(point)
    }
}
