//! A model's points as CSV.

use super::describe_source;
use crate::Model;
use crate::scene::{Key, Scene, Value};
use crate::table::{Export, ModelColumns, Outcomes, write_csv};
use kernel_methods::Targets;

/// The points, counts and weights, under the names that `scene` gives. An import reads it back.
pub fn csv(scene: &Scene, model: &Model) -> String {
    let dataset = model.dataset();
    let list_names = |key| -> Vec<String> {
        scene
            .get_explicit(key)
            .map_or(&[][..], Value::as_list)
            .iter()
            .map(|name| name.as_text().into())
            .collect()
    };
    let feature_count = dataset.feature_count();
    let mut axes = list_names(Key::Axes);
    axes.truncate(feature_count);
    axes.extend((axes.len()..feature_count).map(|index| match feature_count {
        1 => "x".into(),
        _ => format!("x{}", index + 1),
    }));

    let class_count = scene.get_class_count();
    let mut classes = list_names(Key::Classes);
    classes.truncate(class_count);
    if class_count > 2 {
        classes.extend((classes.len()..class_count).map(|class| format!("class {class}")));
    }
    let binary_models = model.models.as_deref().unwrap_or_default();
    let model_names: Vec<String> = (binary_models.iter())
        .map(|model| {
            let negative = model.negative_class.map_or("the rest", |class| &classes[class]);
            format!("{} vs {negative}", classes[model.positive_class])
        })
        .collect();
    let models: Vec<ModelColumns> = match binary_models {
        [] => vec![ModelColumns { name: None, counts: model.counts.as_deref(), alpha: &model.alpha }],
        _ => (binary_models.iter().zip(&model_names))
            .map(|(model, name)| ModelColumns {
                name: Some(name),
                counts: model.counts.as_deref(),
                alpha: &model.alpha,
            })
            .collect(),
    };
    let outcomes = match dataset.targets() {
        Targets::Real(targets) => Outcomes::Targets(targets.clone()),
        targets => Outcomes::Labels {
            labels: targets.to_values().iter().map(|&label| label as i8).collect(),
            classes,
        },
    };
    write_csv(&Export {
        points: &dataset.points().to_rows(),
        outcomes: &outcomes,
        axes: &axes,
        models: &models,
        holdout: &dataset.holdout_indices(),
        source: describe_source(scene, model).as_deref(),
    })
}
