//! A table as a scene, and a model as a table.

use kernel_trick::scene::{Key, Scene, Value};
use kernel_trick::table::{File, ImportFiles, Options, Task, import_table};
use kernel_trick::{Result, export, fit};

const TRAINING: &str = "u,v,k\n10,200,a\n30,400,b\n50,600,c";

fn import_text(scene: &Scene, text: &str, holdout: Option<&str>) -> Result<Scene> {
    let to_files = |name, text| ImportFiles { table: File { name, text }, labels: None };
    let options = Options { task: Task::Infer, ..Options::default() };
    let holdout = holdout.map(|text| to_files("test.csv", text));
    scene.change(&import_table(to_files("train.csv", text), holdout, &options)?.to_changes())
}

#[test]
fn a_held_out_file_is_appended_and_can_be_removed() {
    let expected = import_text(&Scene::default(), TRAINING, None).unwrap();
    let scene = import_text(&expected, TRAINING, Some("k,u,v\nc,70,800")).unwrap();
    assert_eq!(scene.get_text(Key::Source), "train.csv (u, v; label: k); held out: test.csv");
    assert_eq!(
        (scene.get_indices(Key::Holdout), scene.get_indices(Key::Labels)),
        (vec![3], vec![0, 1, 2, 2])
    );
    assert!(scene.get_boolean(Key::Standardize));
    assert_eq!(scene.remove_holdout_file().unwrap().to_link(), expected.to_link());

    let mixed = scene.change(&[(Key::Holdout, Some(Value::from(0.5)))]).unwrap();
    assert_eq!(mixed.get_text(Key::Source), "train.csv (u, v; label: k)");
    let error = import_text(&expected, TRAINING, Some("k,u\nc,70")).unwrap_err();
    assert!(error.to_string().starts_with("test.csv cannot be held out. There is no column “v”"));
}

#[test]
fn both_files_count_toward_the_limit() {
    let text = "1,2,a\n3,4,b\n".repeat(5_001);
    assert!(import_text(&Scene::default(), &text, Some(&text)).unwrap_err().to_string().contains("20,000"));
}

#[test]
fn every_kind_of_model_exports_a_table_that_imports_as_its_data() {
    for (link, expected_columns) in [
        ("preset=xor&dimensions=3", "x1,x2,x3,label,count,alpha,holdout"),
        ("preset=sine", "x,target,alpha,holdout"),
        (
            "preset=pinwheel&learner=svm",
            "x1,x2,label,\"alpha: class 0 vs class 1\",\"alpha: class 0 vs class 2\"",
        ),
    ] {
        let scene = Scene::from_link(&format!("{link}&n=30&holdout=0.2")).unwrap();
        let model = fit(&scene).unwrap();
        let csv = export::csv(&scene, &model);
        assert!(csv.starts_with(&format!("\u{FEFF}{expected_columns}")), "{csv}");
        let imported = fit(&import_text(&Scene::default(), &csv, None).unwrap()).unwrap();
        let (actual, expected) = (imported.dataset(), model.dataset());
        assert_eq!(actual.points().as_slice(), expected.points().as_slice());
        assert_eq!(actual.targets().to_values(), expected.targets().to_values());
        assert_eq!(actual.holdout_indices(), expected.holdout_indices());
    }
}
