//! Changes of keys, edits of points, and the scenes in `pin` and `compare`.

use crate::harness::{assert_round_trip, fit, parse_scene};
use crate::strategies::config;
use kernel_trick::Scene;
use kernel_trick::scene::{Edit, Key};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

#[track_caller]
fn apply_change(scene: &Scene, link: &str) -> Scene {
    scene.change(&Scene::parse_changes(link).unwrap()).unwrap_or_else(|error| panic!("{link}: {error}"))
}

fn add_point(point: &[f64], target: f64) -> Edit {
    Edit::Add { points: vec![(point.to_vec(), target)], is_held_out: false }
}

#[test]
fn a_change_clears_the_settings_of_the_previous_task() {
    let imported = "points=[[1],[2]]&labels=[1,-1]&source=a.csv&standardize&shuffle=1&holdout=0.2";
    for (before, change, expected) in [
        (imported, "points=[]&labels=[]", "points=[]&labels=[]"),
        (imported, "preset=xor", "preset=xor&holdout=0.2"),
        ("standardize&shuffle=2", "points=[]&labels=[]", "points=[]&labels=[]"),
        ("step=5", "gamma=2", "gamma=2"),
        ("step=5", "lift=space", "step=5&lift=space"),
        ("step=5", "bias&step=2", "bias&step=2"),
        ("learner=svm&sweep=c", "preset=sine", "preset=sine"),
        ("learner=gp", "preset=sine", "preset=sine&learner=gp"),
        ("preset=sine&learner=svr", "preset=xor", "preset=xor"),
        ("dimensions=5&plane=[3,4]&gamma=2", "dimensions=3", "dimensions=3"),
        ("dimensions=5", "preset=pinwheel", "preset=pinwheel"),
        ("preset=pinwheel&submodel=2", "preset=xor", "preset=xor"),
        ("compare=learner=svm", "preset=sine", "preset=sine"),
    ] {
        assert_eq!(apply_change(&parse_scene(before), change), parse_scene(expected), "{before} + {change}");
    }
}

#[test]
fn a_change_that_is_itself_invalid_is_an_error() {
    for (before, change, key) in
        [("preset=sine", "learner=svm", "learner"), ("dimensions=1000", "n=9000", "dimensions")]
    {
        assert_eq!(
            parse_scene(before).change(&Scene::parse_changes(change).unwrap()).unwrap_err().key(),
            key
        );
    }
}

#[test]
fn an_edit_repairs_the_keys_that_depend_on_the_points() {
    for (before, edit, expected) in [
        (
            "points=[[0],[1],[2],[3]]&labels=[1,-1,1,-1]&order=[3,1,0,2]&holdout=[2]&step=3",
            Edit::Remove(1),
            "points=[[0],[2],[3]]&labels=[1,1,-1]&order=[2,0,1]&holdout=[1]",
        ),
        (
            r#"points=[[0],[1]]&labels=[1,1]&annotations=[{"text":"a","point":0},{"text":"b","point":1}]"#,
            Edit::Remove(0),
            r#"points=[[1]]&labels=[1]&annotations=[{"text":"b","point":0}]"#,
        ),
        (
            "points=[[0],[1]]&labels=[-1,1]&classes=a,b",
            add_point(&[2.0], 2.0),
            "points=[[0],[1],[2]]&labels=[0,1,2]&classes=a,b,class 2",
        ),
        ("points=[[0],[1],[2]]&labels=[0,1,2]&submodel=2", Edit::Remove(2), "points=[[0],[1]]&labels=[-1,1]"),
        ("points=[[0],[1]]&labels=[2,2]", Edit::CycleLabel(0), "points=[[0],[1]]&labels=[0,2]"),
        ("points=[[0],[1]]&labels=[1,-1]", Edit::CycleLabel(1), "points=[[0],[1]]&labels=[1,1]"),
        ("points=[[0]]&targets=[1]", add_point(&[1.0], -1.0), "points=[[0],[1]]&targets=[1,-1]"),
        ("points=[[0]]&targets=[1]", Edit::SetTarget(0, 2.5), "points=[[0]]&targets=[2.5]"),
        ("points=[[0]]&targets=[1]", Edit::Remove(0), "points=[]&targets=[]&axes=x"),
        ("points=[[0,1,2]]&labels=[1]", Edit::Move(0, vec![3.0, 4.0, 5.0]), "points=[[3,4,5]]&labels=[1]"),
    ] {
        assert_eq!(parse_scene(before).edit(edit), Ok(parse_scene(expected)), "{before}");
    }
    for edit in [Edit::Remove(4), Edit::Move(0, vec![1.0]), Edit::Move(0, vec![1.0, 2e12])] {
        assert_eq!(parse_scene("n=4").edit(edit).unwrap_err().key(), "points");
    }
}

#[test]
fn a_pin_shares_large_data_and_keeps_its_model() {
    let scene = parse_scene("n=2000&gamma=9&holdout=0.2").edit(Edit::CycleLabel(0)).unwrap();
    let pin = scene.to_pin();
    assert!(pin.len() < 100, "{pin}");
    let changed =
        apply_change(&scene, "kernel=linear&standardize").change(&[(Key::Pin, Some(pin.as_str().into()))]);
    let pinned = changed.unwrap().get_pinned_scene().unwrap().unwrap();
    assert_eq!(kernel_trick::fit(&pinned).unwrap().alpha, kernel_trick::fit(&scene).unwrap().alpha);
}

#[test]
fn a_pin_of_few_points_outlasts_an_edit() {
    let link = "points=[[0],[1],[2]]&labels=[1,-1,1]";
    let scene =
        parse_scene(link).change(&[(Key::Pin, Some(parse_scene(link).to_pin().as_str().into()))]).unwrap();
    let pinned = scene.edit(Edit::Remove(1)).unwrap().get_pinned_scene().unwrap().unwrap();
    assert_eq!(kernel_trick::fit(&pinned).unwrap().alpha, fit(link).alpha);
}

#[test]
fn each_comparison_is_a_change_of_the_scene() {
    let scenes =
        parse_scene(r#"preset=xor&gamma=9&compare=["c=3","kernel=poly%26degree=3"]"#).get_compared_scenes();
    assert_eq!(
        scenes,
        Ok(["preset=xor&gamma=9&c=3", "preset=xor&kernel=poly&degree=3"].map(parse_scene).into())
    );
}

const CHANGES: &[&str] = &[
    "preset=xor",
    "preset=sine",
    "preset=pinwheel",
    "preset=rings&dimensions=4&plane=[1,3]",
    "n=5",
    "n=9",
    "shuffle=3",
    "shuffle=0",
    "holdout=0.3",
    "kernel=poly",
    "kernel=rbf",
    "gamma=2",
    "learner=gp",
    "preset=moons&learner=svm",
    "preset=jump&learner=svr",
    "multiclass=ovo",
    "standardize=true",
    "step=4",
    "points=[[1],[2]]&labels=[1,-1]",
    "points=[[1,2,3]]&targets=[7]",
];

proptest! {
    #![proptest_config(config(1.0))]

    #[test]
    fn changes_and_edits_keep_a_scene_valid(
        actions in vec((0..9, select(CHANGES), any::<Index>(), -1.0..1.0, -1..4), 0..20),
    ) {
        let mut scene = parse_scene(
            r#"n=4&pick=[0,3]&similar=3&holdout=[3]&order=[3,2,1,0]&annotations=[{"text":"a","point":3}]"#,
        );
        for (action, change, index, coordinate, target) in actions {
            let (point_count, point) = (scene.get_point_count(), vec![coordinate; scene.get_feature_count()]);
            let index = index.index(point_count.max(1));
            let edit = match action {
                0..3 => {
                    scene = apply_change(&scene, change);
                    None
                }
                3 | 4 if point_count > 0 => Some(Edit::Remove(index)),
                5 if point_count > 0 => Some(Edit::SetTarget(index, f64::from(target))),
                6 if point_count > 0 => Some(Edit::Move(index, point)),
                7 if point_count > 0 => Some(Edit::Reorder(index, target as usize)),
                _ => Some(Edit::Add { points: vec![(point, f64::from(target))], is_held_out: coordinate > 0.4 }),
            };
            if let Some(edit) = edit {
                let (feature_count, is_regression) = (scene.get_feature_count(), scene.is_regression());
                scene = scene.edit(edit).unwrap();
                prop_assert_eq!((scene.get_feature_count(), scene.is_regression()), (feature_count, is_regression));
            }
            assert_round_trip(&scene);
            prop_assert_eq!(kernel_trick::fit(&scene).unwrap().alpha.len(), scene.get_point_count());
        }
    }
}
