//! Limits, links and recovery.

use crate::harness::{assert_round_trip, fit, parse_scene};
use crate::strategies::{self, config};
use kernel_trick::Scene;
use kernel_trick::scene::{KEYS, Key, Matrix, Value, parse_link};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

#[track_caller]
fn assert_rejected(link: &str, key: &str) -> String {
    let error = Scene::from_link(link).err().unwrap_or_else(|| panic!("{link} was accepted"));
    assert!(error.key() == key && error.to_string().contains(key), "{link}: {error}");
    error.to_string()
}

#[test]
fn each_number_is_accepted_at_its_limits_and_rejected_beyond_them() {
    let max_u32 = f64::from(u32::MAX);
    let integers = [
        ("n", 2.0, 2e4),
        ("dimensions", 2.0, 1000.0),
        ("seed", 0.0, max_u32),
        ("degree", 1.0, 20.0),
        ("epochs", 1.0, 1e4),
        ("shuffle", 0.0, max_u32),
        ("step", 0.0, max_u32),
        ("folds", 0.0, 20.0),
        ("eigenfunction", 0.0, 999.0),
    ];
    let reals = [
        ("noise", 0.0, 1.0),
        ("flip", 0.0, 0.5),
        ("holdout", 0.0, 0.9),
        ("gamma", 1e-12, 1e6),
        ("coef0", -1e6, 1e6),
        ("c", 1e-6, 1e9),
        ("ridge", 1e-9, 1e6),
        ("epsilon", 0.0, 1e12),
    ];
    let integers =
        integers.map(|(key, min, max): (_, f64, f64)| (key, [min, max], [min - 1.0, max + 1.0, min + 0.5]));
    let reals = reals
        .map(|(key, min, max): (_, f64, f64)| (key, [min, max], [min.next_down(), max.next_up(), f64::NAN]));
    for (key, valid, invalid) in integers.into_iter().chain(reals) {
        for value in valid {
            fit(&format!("{key}={value:e}"));
        }
        for value in
            invalid.map(|value| format!("{value:e}")).iter().map(String::as_str).chain(["abc", "", "inf"])
        {
            let message = assert_rejected(&format!("{key}={value}"), key);
            assert!(
                message.contains(value) && message.contains(&Value::from(valid[1]).to_string()),
                "{message}"
            );
        }
    }
}

#[test]
fn points_are_accepted_at_their_limits_and_rejected_beyond_them() {
    let build_scene = |row_count: usize, column_count: usize| {
        let points = Matrix::new(column_count, vec![0.0; row_count * column_count]);
        Scene::new(&[("points", points.into()), ("labels", Value::list(vec![1.0; row_count]))])
    };
    for (row_count, column_count) in [(20_000, 1), (1, 1000), (5000, 1000), (20_000, 250)] {
        let scene = build_scene(row_count, column_count).unwrap();
        assert_eq!((scene.get_point_count(), scene.get_feature_count()), (row_count, column_count));
    }
    for (row_count, column_count) in [(20_001, 1), (1, 1001), (5001, 1000), (20_000, 251)] {
        assert_eq!(build_scene(row_count, column_count).unwrap_err().key(), "points");
    }
    parse_scene("n=5000&dimensions=1000");
    assert!(assert_rejected("n=5001&dimensions=1000", "dimensions").contains("5000000"));
}

#[test]
fn labels_are_signs_unless_one_is_above_1() {
    let get_labels = |labels: &str| {
        let scene = parse_scene(&format!("points=[[0],[1],[2]]&labels={labels}"));
        (scene.get_explicit(Key::Labels).unwrap().to_numbers(), scene.get_class_count())
    };
    assert_eq!(get_labels("[0,1,-1]"), (vec![-1.0, 1.0, -1.0], 2));
    assert_eq!(get_labels("[0,1,11]"), (vec![0.0, 1.0, 11.0], 12));
}

#[test]
fn each_invalid_scene_blames_its_key() {
    for (link, key) in [
        ("points=[[1.0000001e12]]&labels=[1]", "points"),
        ("points=[[1],[1,2]]&labels=[1,1]", "points"),
        ("points=[[]]&labels=[1]", "points"),
        ("points=[[null]]&labels=[1]", "points"),
        ("points=[[1]]", "labels"),
        ("points=[[1]]&labels=[12]", "labels"),
        ("points=[[1],[2]]&labels=[-1,2]", "labels"),
        ("points=[[1]]&labels=[1]&targets=[1]", "targets"),
        ("points=[[1]]&targets=[1,2]", "targets"),
        ("points=[[1]]&targets=[1.0000001e12]", "targets"),
        ("points=[[1]]&targets=[1]&learner=svm", "learner"),
        ("preset=sine&learner=perceptron", "learner"),
        ("learner=svr", "learner"),
        ("preset=hills&dimensions=3", "dimensions"),
        ("preset=pinwheel&classes=a,b", "classes"),
        ("preset=pinwheel&submodel=3", "submodel"),
        ("dimensions=3&plane=[0,3]", "plane"),
        ("dimensions=3&plane=[1,1]", "plane"),
        ("folds=1", "folds"),
        ("holdout=[[1]]", "holdout"),
        ("hide=points", "hide"),
        ("notation=z,prime", "notation"),
        (r#"n=3&annotations=[{"text":"a","point":3}]"#, "annotations"),
        (r#"annotations=[{"text":"a"}]"#, "annotations"),
        (r#"annotations=[{"text":"a","point":0,"at":[0,0]}]"#, "annotations"),
        ("compare=n=2,n=3,n=4,n=5,n=6,n=7,n=8,n=9,n=10,n=11", "compare"),
        ("compare=gamma=0", "compare"),
        ("compare=compare=n=2", "compare"),
        ("pin=preset%3Dxor%26dimensions%3D3", "pin"),
        ("n=3&holdout=[3]", "holdout"),
        ("n=3&order=[0,1]", "order"),
        ("n=3&order=[0,1,1]", "order"),
        ("n=2&order=[1,0]&shuffle=1", "shuffle"),
        ("kernel=formula", "formula"),
        ("kernel=phi", "phi"),
        ("kernel=cubic", "kernel"),
        ("kernel=linear&gamma=0", "gamma"),
        ("bias=yes", "bias"),
        ("version=2&novelty=1", "version"),
    ] {
        assert_rejected(link, key);
    }
}

#[test]
fn a_stringified_array_is_blamed_on_its_missing_brackets() {
    assert!(assert_rejected("points=0,0,1,1&labels=1,-1", "points").contains("brackets"));
}

#[test]
fn a_misspelt_key_gets_a_suggestion() {
    for (name, expected) in
        [("gama", "gamma"), ("Kernel", "kernel"), ("lables", "labels"), ("standardise", "standardize")]
    {
        assert!(assert_rejected(&format!("{name}=1"), name).ends_with(&format!("Did you mean {expected}?")));
    }
    assert_eq!(assert_rejected("colour=red", "colour"), "“colour” is not a scene key.");
}

#[test]
fn every_default_in_the_key_table_is_valid() {
    assert!(KEYS.iter().all(|key| key.spec().default.is_empty() || Scene::default().get(*key).is_some()));
}

#[test]
fn defaults_follow_the_task() {
    for (link, key, expected) in [
        ("", Key::Learner, "perceptron"),
        ("preset=sine", Key::Learner, "ridge"),
        ("points=[]&targets=[]", Key::Learner, "ridge"),
        ("preset=pinwheel", Key::Multiclass, "ovr"),
        ("preset=pinwheel&learner=svm", Key::Multiclass, "ovo"),
    ] {
        assert_eq!(parse_scene(link).get(key), Some(expected.into()), "{link}");
    }
}

#[test]
fn gamma_defaults_to_scale_above_two_features() {
    // The six training values have mean 2 and variance 4.
    let data = "points=[[0,0,0],[4,4,4],[9,9,9]]&labels=[1,-1,1]&holdout=[2]";
    for (keys, expected) in
        [("", 1.0 / 12.0), ("kernel=poly", 1.0 / 12.0), ("standardize", 1.0 / 3.0), ("gamma=2", 2.0)]
    {
        assert_eq!(fit(&format!("{data}&{keys}")).scene.get_number(Key::Gamma), expected, "{keys}");
    }
    assert_eq!(fit("points=[[0,0],[4,4]]&labels=[1,-1]").scene.get_number(Key::Gamma), 4.0);
}

#[test]
fn recovery_removes_only_the_invalid_keys() {
    for (link, expected, keys) in [
        (
            "kernel=formula&formula=1+&panels=boundary&controls=none",
            "panels=boundary&controls=none",
            &["formula"][..],
        ),
        ("gamma=0&gama=1&preset=xor", "preset=xor", &["gamma", "gama"]),
        ("points=[[1&labels=[1]&kernel=linear", "kernel=linear", &["points"]),
        ("points=[[1]]&labels=[1,1]&c=2", "c=2", &["labels"]),
        ("preset=sine&learner=svm&n=9", "preset=sine&n=9", &["learner"]),
        ("n=5&pin=gamma%3D0", "n=5", &["pin"]),
        ("version=2&n=5", "", &["version"]),
    ] {
        let (scene, errors) = Scene::recover(&parse_link(link).unwrap());
        assert_eq!(scene, parse_scene(expected), "{link}");
        assert_eq!(errors.iter().map(|error| error.key()).collect::<Vec<_>>(), keys, "{link}");
    }
}

#[test]
fn a_link_is_parsed_as_people_write_it() {
    let written = parse_scene("#kernel=poly&bias&panels=boundary,gram&formula=1+x%C2%B7y");
    let canonical = parse_scene("kernel=polynomial&bias=true&panels=[\"boundary\",\"gram\"]&formula=1%2Bx·y");
    assert_eq!(written, canonical);
    assert_eq!(parse_scene("preset=xor").to_link(), "version=1&preset=xor");
}

#[test]
fn a_link_truncated_inside_its_points_is_rejected() {
    for targets in ["labels=[1,-1]", "targets=[0.25,12]"] {
        let link = parse_scene(&format!("points=[[0.5,1],[2,3]]&{targets}&kernel=linear")).to_link();
        for end in link.find("points").unwrap() + 1..link.len() {
            assert!(Scene::from_link(&link[..end]).is_err(), "{}", &link[..end]);
        }
    }
}

fn awkward_text() -> impl Strategy<Value = Value> {
    let pieces =
        &["a", " ", ",", "&", "=", "#", "%", "%41", "+", "\"", "\\", "[", "]", "\n", "é", "😀", "1", "true"];
    vec(select(pieces), 0..5).prop_map(|pieces| pieces.concat().as_str().into())
}

fn malformed_link() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> =
        "0 1 1 2 -0 0.5 1e999 - . , , [ [ ] ] [] [[1]] [0,1] { } \" % %2 %FF %00 & = # + true null \
        rbf xor sine svr phi pca all none boundary x1 n pin%3D n%3D2 😀 [{\"text\":1,\"point\":0}]"
            .split(' ')
            .collect();
    let value = prop_oneof![2 => vec(select(pieces.clone()), 1), 1 => vec(select(pieces), 0..7)];
    let entry = (select(KEYS), value).prop_map(|(key, pieces)| format!("{}={}", key.name(), pieces.concat()));
    vec(entry, 1..4).prop_map(|entries| entries.join("&"))
}

proptest! {
    #![proptest_config(config(2.0))]

    #[test]
    fn links_lose_nothing(link in strategies::scene(6), keys in strategies::view_keys(), texts in vec(awkward_text(), 4)) {
        let base = parse_scene(&format!("{link}&{keys}"));
        let changes = [
            (Key::Axes, Some(Value::list(texts[..2].to_vec()))),
            (Key::Classes, Some(Value::list(texts.clone()))),
            (Key::Source, Some(texts[3].clone())),
            (Key::Pin, Some(base.to_pin().as_str().into())),
        ];
        assert_round_trip(&base.change(&changes).unwrap());
    }
}

proptest! {
    #![proptest_config(config(20.0))]

    #[test]
    fn any_link_is_a_scene_or_an_error_that_names_its_key(link in malformed_link()) {
        match Scene::from_link(&link) {
            Ok(scene) => assert_round_trip(&scene),
            Err(error) => prop_assert!(error.to_string().contains(error.key()), "{error:?}"),
        }
        if let Ok(entries) = parse_link(&link) {
            let (scene, errors) = Scene::recover(&entries);
            assert_round_trip(&scene);
            prop_assert_eq!(errors.is_empty(), Scene::new(&entries).is_ok());
        }
    }
}
