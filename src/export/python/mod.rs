//! Python scripts that train a scene's model again. The only text that they take from the scene is a comment on
//! its source.

mod kernel;
mod learner;

use super::describe_source;
use crate::error::EvaluationError;
use crate::scene::{Scene, Value};
use crate::{Model, Result};
use kernel_methods::{Dataset, Learner, Task};

/// Python takes gigabytes to compile a literal with millions of numbers, so more than this many are written as text.
const MAX_LITERAL_VALUES: usize = 50_000;

/// A script that rebuilds the model, on scikit-learn where that has the learner, and prints the page's figures.
pub fn python(scene: &Scene, model: &Model) -> Result<String> {
    let (dataset, task) = (model.dataset(), model.submodel().task);
    let classes = dataset.targets().group_by_class(dataset.training_indices().iter().copied());
    let min_class_count = match model.scene.config().fit.learner {
        Learner::Perceptron(_) => 0,
        Learner::Svm(_) => 2,
        Learner::Svr(_) | Learner::Ridge(_) | Learner::GaussianProcess(_) => 1,
    };
    if classes.iter().filter(|members| !members.is_empty()).count() < min_class_count {
        return Err(EvaluationError::NothingToTrain.into());
    }
    let prediction = match task {
        Task::Regression => "predictions, support = fit(train, y)\n".into(),
        Task::Binary => {
            "scores, support = fit(train, y)\npredictions = np.where(scores == 0, $tie, np.sign(scores))\n"
                .replace("$tie", &model.scene.config().fit.tie.predict_label(0).to_string())
        }
        Task::OneVsRest(_) => include_str!("one_vs_rest.py.txt").into(),
        Task::OneVsOne(..) => include_str!("one_vs_one.py.txt").into(),
    };
    let score = match task {
        Task::Regression => "RMSE: {np.sqrt(np.mean((predictions - y)[rows] ** 2)):.4g}",
        _ => "accuracy: {np.mean((predictions == y)[rows]):.1%}",
    };
    let report = include_str!("report.py.txt").replace("$score", score);
    Ok(assemble_script(
        scene,
        model,
        "Trains the figure's model again, and prints its scores.",
        &(prediction + &report),
    ))
}

/// A script that needs only numpy, and prints the counts of a two-class perceptron.
pub fn numpy(scene: &Scene, model: &Model) -> Result<String> {
    if model.counts.is_none() || model.submodel().task != Task::Binary {
        return Err(EvaluationError::NoNumpyScript.into());
    }
    let summary = "Trains the figure's kernel perceptron again, and prints the updates at each point.";
    Ok(assemble_script(scene, model, summary, "print(train_perceptron(train, y)[0].tolist())\n"))
}

fn assemble_script(scene: &Scene, model: &Model, summary: &str, main: &str) -> String {
    let learner::LearnerCode { imports, definitions } = learner::write_learner(model);
    let comment =
        describe_source(scene, model).map(|source| format!("# From {source}\n")).unwrap_or_default();
    let data = write_data(model.dataset());
    // An encoding declaration counts only in the first two lines, so the comment comes later.
    format!(
        "\"\"\"{summary}\"\"\"\n\nimport numpy as np\n{imports}\n{comment}{data}\n\n{definitions}\n\n{main}"
    )
}

/// Defines `X` as the kernel receives it, `y`, and the indices `train` and `holdout`.
fn write_data(dataset: &Dataset) -> String {
    let (points, feature_count) = (dataset.points(), dataset.feature_count());
    let array = if (1..=MAX_LITERAL_VALUES).contains(&points.as_slice().len()) {
        let rows = Value::list(points.iter_rows().map(|row| Value::list(row.iter().copied())));
        format!("np.array({rows}, dtype=float)")
    } else {
        let values: Vec<String> =
            points.as_slice().iter().map(|&value| Value::from(value).to_string()).collect();
        format!("np.fromstring(\"{}\", sep=\",\").reshape(-1, {feature_count})", values.join(","))
    };
    let (targets, holdout) =
        (Value::list(dataset.targets().to_values()), Value::list(dataset.holdout_indices()));
    let mut code = format!(
        "X = {array}\ny = np.array({targets})\nholdout = np.array({holdout}, dtype=int)\n\
         train = np.setdiff1d(np.arange(len(X)), holdout)\n"
    );
    if dataset.is_standardized() && !dataset.training_indices().is_empty() {
        code += "deviation = (X[train] - X[train[0]]).std(axis=0)\n\
                 X = (X - X[train].mean(axis=0)) / np.where(deviation > 0, deviation, 1)\n";
    }
    code
}

/// Replaces each `$name` in `template`.
fn fill_template(template: &str, fields: &[(&str, &str)]) -> String {
    fields.iter().fold(template.into(), |code: String, (name, text)| code.replace(&format!("${name}"), text))
}
