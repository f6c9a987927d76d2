//! The engine and every view, on scenes that are random, degenerate, or replaced before they are done.

use crate::harness::{Screen, assert_justified, build_requests, fake_clock, parse_scene};
use crate::strategies::{self, config, entry, join, one_of};
use kernel_trick::Error;
use kernel_trick::engine::Engine;
use kernel_trick::views::ViewName;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

/// Checks that each view is finite or an error that names a key, and returns the error of the whole scene.
fn check_views(link: &str, names: &[ViewName]) -> Option<Error> {
    let screen = Screen::compute(link, names);
    assert!(screen.error.is_some() || screen.views.len() == names.len(), "{link}");
    assert_eq!(screen.non_finite_views, [], "{link}");
    for (name, error) in screen.views.iter().filter_map(|(name, view)| Some((name, view.as_ref().err()?))) {
        assert!(kernel_trick::scene::Key::from_name(error.key()).is_some(), "{name:?}: {error}: {link}");
    }
    screen.error
}

/// Without the views that train many models.
fn list_quick_views() -> Vec<ViewName> {
    ViewName::ALL
        .iter()
        .copied()
        .filter(|name| !["sweep", "grid"].contains(&json!(name).as_str().unwrap()))
        .collect()
}

/// Checks that `screen` equals the result of a new engine, and that its model is that of `fit`.
fn assert_matches_fresh_engine(screen: &Screen, link: &str, names: &[ViewName]) {
    let fresh = Screen::compute(link, names);
    assert_eq!(screen.error, fresh.error, "{link}");
    if fresh.error.is_none() {
        let mut model = json!(crate::harness::fit(link));
        model["weightNorm"] = json!(null);
        assert!(screen.model == model, "the model differs: {link}");
        for (name, view) in &fresh.views {
            assert!(screen.views[name] == *view, "{name:?} differs: {link}");
        }
    }
}

/// Requests each link in turn, and runs that many time slices of it; `None` runs it to completion and checks it.
fn walk_scenes(steps: &[(String, Option<usize>)], names: &[ViewName]) {
    let (mut engine, mut screen) = (Engine::new(fake_clock), Screen::default());
    for (link, slice_count) in steps {
        engine.submit_request(parse_scene(link), build_requests(names));
        match slice_count {
            Some(0) => engine.cancel(),
            Some(count) => (1..*count).for_each(|_| _ = screen.apply_update(engine.run_time_slice(0.0))),
            None => {
                while screen.apply_update(engine.run_time_slice(0.0)) {}
                assert_matches_fresh_engine(&screen, link, names);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(0.6))]

    #[test]
    fn random_scenes_give_finite_views(link in join![strategies::scene(12), strategies::view_keys(), one_of(&["phi=(x1, x2, x1^2 + x2^2)"])]) {
        let names = if link.contains("learner=sv") { list_quick_views() } else { ViewName::ALL.to_vec() };
        if let Some(error) = check_views(&link, &names) {
            assert_justified(&link, &error);
        }
    }
}

proptest! {
    #![proptest_config(config(0.15))]

    /// Two or three choices for each part, so that the walk often returns to an earlier scene, or to part of one.
    #[test]
    fn no_result_depends_on_the_scenes_before_it(
        data in vec(prop_oneof![strategies::preset(200), strategies::data(8), strategies::classification_data(40)], 2),
        kernels in vec(strategies::kernel(), 2),
        learners in vec(strategies::learner(), 3),
        views in vec(prop_oneof![one_of(&[""]), entry("step", 0..300), strategies::view_keys()], 3),
        steps in vec((0..4_usize, 0..6_usize, prop::option::weighted(0.5, select(&[0, 1, 2, 4, 30]))), 1..16),
    ) {
        let (parts, mut choices) = ([data, kernels, learners, views], [0; 4]);
        let mut take_step = |(part, choice, slice_count): (usize, usize, _)| {
            choices[part] = choice % parts[part].len();
            let link = [0, 1, 2, 3].map(|part| parts[part][choices[part]].as_str()).join("&");
            (link + "&phi=(x1, x2, x1^2 + x2^2)", slice_count)
        };
        walk_scenes(&steps.into_iter().map(&mut take_step).collect::<Vec<_>>(), &list_quick_views());
    }
}

#[test]
fn a_perceptron_run_does_not_outlive_its_gram_rows() {
    for data in ["n=200", "n=6"] {
        let links = ["kernel=linear&epochs=5", "learner=svm", "kernel=linear"];
        walk_scenes(
            &links.map(|link| (format!("{data}&{link}"), None)),
            &[ViewName::Boundary, ViewName::Steps],
        );
    }
}

#[test]
fn a_new_submodel_or_task_gives_a_fresh_result() {
    let links = [
        "preset=pinwheel",
        "preset=pinwheel&submodel=2",
        "preset=pinwheel",
        "preset=sine",
        "preset=hills",
        "",
    ];
    walk_scenes(&links.map(|link| (link.into(), None)), &list_quick_views());
}

#[test]
fn degenerate_scenes_give_finite_views_for_every_learner() {
    for data in [
        "points=[[1,99999],[2,99999]]&labels=[1,-1]&kernel=poly",
        "points=[[100,300],[250,120],[400,410],[320,200]]&labels=[1,-1,1,-1]&kernel=poly&degree=7&gamma=4000",
        "n=30&kernel=sigmoid&gamma=4&coef0=0",
        "n=30&gamma=1e-12",
        "n=30&gamma=1e6",
        "points=[]&labels=[]",
        "points=[[3,4]]&labels=[1]&similar=0",
        "points=[[0,1],[1,0],[2,2]]&labels=[-1,-1,-1]",
        "points=[[0,1],[1,0],[2,2]]&labels=[0,5,5]&submodel=4",
        "points=[[1,1],[1,1],[1,1]]&labels=[1,-1,1]&standardize",
        "points=[[1,1,1],[1,1,1]]&labels=[1,-1]",
        "points=[[0,0],[1,1],[2,2],[3,3]]&labels=[1,-1,-1,1]&kernel=poly",
    ] {
        for learner in ["perceptron", "averaged", "svm", "gp", "ridge"] {
            let link = format!("{data}&learner={learner}&phi=x");
            check_views(&link, ViewName::ALL).inspect(|error| assert_justified(&link, error));
        }
    }
    for data in ["points=[]&targets=[]", "points=[[1]]&targets=[1e12]", "points=[[1,1],[1,1]]&targets=[0,0]"]
    {
        for learner in ["ridge", "gp", "svr"] {
            assert_eq!(check_views(&format!("{data}&learner={learner}&phi=x"), ViewName::ALL), None);
        }
    }
}

#[test]
fn non_finite_values_are_blamed_on_the_kernel() {
    let huge = "points=[[1e12,9e11],[-8e11,1e12]]&labels=[1,-1]&kernel=poly&degree=20".to_string();
    let formulas =
        ["1/(x1-y1)", "exp(1000 + x·y)", "log(x·y)"].map(|text| format!("kernel=formula&formula={text}"));
    for link in formulas.iter().chain([&huge]) {
        for learner in ["perceptron", "svm", "gp"] {
            assert_eq!(
                check_views(&format!("{link}&learner={learner}&phi=x"), ViewName::ALL).unwrap().key(),
                "kernel"
            );
        }
    }
}

#[test]
fn a_pin_that_cannot_be_trained_does_not_fail_the_scene() {
    assert_eq!(check_views("n=3000&pin=learner%3Dgp", &[ViewName::Boundary]), None);
}
