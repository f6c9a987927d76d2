//! The wording of [`LiftError`].

use super::{Description, truncate_for_message};
use crate::LiftError;
use crate::scene::Value;

pub(super) fn describe(error: &LiftError) -> Description<'static> {
    let format_point = |point: &[f64]| truncate_for_message(&Value::list(point.iter().copied()).to_string());
    match error {
        LiftError::NoFeatureSpace(violation) => {
            ("kernel", format!("This K has no feature space to draw: {violation}."))
        }
        LiftError::SurfaceFeatureCount { feature_count } => (
            "lift",
            format!(
                "The landscape needs one or two features, and this data has {feature_count}. The 3-D lift takes any number."
            ),
        ),
        LiftError::PhiEntryCount { entry_count } => (
            "phi",
            format!("To be plotted, φ needs at least two entries, and it has {entry_count}. Try (x1, x1^2)."),
        ),
        LiftError::NonFinitePhi { point } => {
            ("phi", format!("This φ is not finite at x = {}.", format_point(point)))
        }
        LiftError::PhiOverflow { point } => {
            ("phi", format!("φ(x)·φ(y) overflows at x = {}. Use smaller entries.", format_point(point)))
        }
        LiftError::NoPoints => ("points", "There are no points to pick.".into()),
    }
}
