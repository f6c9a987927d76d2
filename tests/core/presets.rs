//! The presets, and what the first screen claims of them.

use crate::harness::fit;
use crate::reference_impl::{Data, squared_distance};
use crate::strategies::BINARY_PRESETS;

fn generate(link: &str) -> Data {
    Data::from_model(&fit(&format!("{link}&step=0")))
}

#[test]
fn classes_are_balanced_interleaved_and_separated() {
    for preset in BINARY_PRESETS {
        let data = generate(&format!("preset={preset}&n=4000"));
        assert!(data.targets.chunks(2).all(|pair| pair[0] == -pair[1]), "{preset}");
        assert!(data.points.concat().iter().all(|value| value.abs() < 1.2), "{preset}");
        let iter_class = |label| data.points.iter().zip(&data.targets).filter(move |(_, y)| **y == label);
        let gaps = iter_class(1.0).flat_map(|(p, _)| iter_class(-1.0).map(|(q, _)| squared_distance(p, q)));
        assert!(gaps.fold(f64::INFINITY, f64::min).sqrt() > 0.03, "{preset}");
    }
}

#[test]
fn noise_moves_the_same_points_and_flip_only_relabels() {
    let [none, low, high, flipped] = ["noise=0", "noise=0.1", "noise=0.2", "noise=0&flip=0.1"].map(generate);
    let [origin, near, far] = [&none, &low, &high].map(|data| data.points.concat());
    assert!((0..400).all(|k| (far[k] - 2.0 * near[k] + origin[k]).abs() < 3e-4));
    assert!(((squared_distance(&far, &origin) / 400.0).sqrt() - 0.2).abs() < 0.02);
    assert_eq!(flipped.points, none.points);
    assert_eq!(flipped.targets.iter().zip(&none.targets).filter(|(a, b)| a != b).count(), 20);
}

/// Saved links depend on these numbers. They were taken from the first release, and must never change.
#[test]
fn the_random_streams_are_pinned() {
    let last_points: Vec<_> = BINARY_PRESETS
        .iter()
        .map(|preset| generate(&format!("preset={preset}")).points[199].clone())
        .collect();
    assert_eq!(
        last_points,
        [[0.3407, 0.2137], [-0.2518, -0.8529], [-0.2867, -0.0689], [0.4015, -0.0308], [-0.7704, -0.6183]]
    );
    let model = fit("n=12&seed=4294967295&flip=0.25&holdout=0.3&shuffle=9&kernel=linear&epochs=5");
    assert_eq!(
        Data::from_model(&model).targets,
        [1.0, 1.0, -1.0, 1.0, -1.0, 1.0, 1.0, 1.0, -1.0, -1.0, -1.0, 1.0]
    );
    assert_eq!(model.dataset().holdout_indices(), [0, 2, 10, 11]);
    assert_eq!(model.counts.unwrap(), [0, 2, 0, 0, 4, 4, 1, 3, 2, 4, 0, 0]);
}

#[test]
fn the_right_kernel_separates_each_preset() {
    let get_accuracy =
        |preset: &str, kernel: &str| fit(&format!("preset={preset}&kernel={kernel}")).accuracy.unwrap();
    for preset in ["rings", "xor"] {
        assert!((0.35..=0.65).contains(&get_accuracy(preset, "linear")), "{preset}");
        assert_eq!(get_accuracy(preset, "polynomial"), 1.0, "{preset}");
    }
    for preset in BINARY_PRESETS.iter().chain(&["pinwheel"]) {
        assert_eq!(get_accuracy(preset, "rbf"), 1.0, "{preset}");
    }
    assert_eq!(get_accuracy("blobs", "linear"), 1.0);
}

#[test]
fn a_scene_knows_the_shape_of_each_preset() {
    for (link, expected) in [
        ("preset=rings&dimensions=7", (7, 2)),
        ("preset=pinwheel", (2, 3)),
        ("preset=sine", (1, 0)),
        ("preset=jump", (1, 0)),
        ("preset=hills", (2, 0)),
    ] {
        let model = fit(link);
        assert_eq!((model.scene.get_feature_count(), model.scene.get_class_count()), expected, "{link}");
        assert_eq!(
            (model.dataset().feature_count(), model.dataset().targets().class_count()),
            expected,
            "{link}"
        );
    }
}
