//! The lift panel's views. For any scene, either `features` or `space` has a result, and the other is `None`.

mod feature_pair;
pub mod features;
mod mesh;
mod projection;
mod separator;
pub mod shading;
pub mod space;
pub mod trick;
mod weight_norm;

use crate::scene::{Key, LiftMode, Scene};

/// Whether the lift shows two degree-2 features, which needs two classes and at most two input features.
fn is_feature_pair_shown(scene: &Scene) -> bool {
    scene.get_keyword::<LiftMode>(Key::Lift) == LiftMode::Features
        && scene.get_feature_count() <= 2
        && scene.get_class_count() == 2
}
