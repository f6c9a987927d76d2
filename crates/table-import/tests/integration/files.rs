//! Separate label files and held-out files.

use crate::*;

fn read_pair(text: &str, labels: &str) -> Result<Table> {
    read_table(Source { text, labels: Some(labels) }, &Options { task: Task::Infer, ..Options::default() })
}

#[test]
fn joins_features_with_a_separate_label_file() {
    let table = read_pair(&load_text("separate-x.txt"), &load_text("separate-y.txt")).unwrap();
    assert_eq!((get_labels(&table), &table.points[7]), ([-1, 1].repeat(4), &vec![20.3, 23.7]));

    for (text, labels) in [
        ("1.5 2\n3 4\n5 6", "0 1 0"),
        ("1.5 2\n3 4\n5 6", "big cat\nbig dog\nbig cat\n"),
        ("1.5,2\n3,4\n5,6", "\u{FEFF}kind\r\na\r\nb\r\na\r\n"),
        ("u;v\n1,5;2\n3;4\n5;6", "0,5\n1,5\n0,5"),
        ("u,v\n1.5,2\n3,4\n5,6", "0\n0\n1\n0"),
        (",u,v\n9,1.5,2\n4,3,4\n7,5,6", ",kind\n9,a\n4,b\n7,a"),
    ] {
        let table = read_pair(text, labels).unwrap_or_else(|error| panic!("{labels:?}: {error}"));
        assert_eq!(table.points, [[1.5, 2.0], [3.0, 4.0], [5.0, 6.0]], "{labels:?}");
        assert_eq!(get_labels(&table), [-1, 1, -1], "{labels:?}");
    }
    let table = read_pair("0.5\n1.5\nNA\n3.5", "2.25\n4.5\n6.75\n9.5").unwrap();
    assert_eq!(
        (table.points.concat(), table.outcomes),
        (vec![0.5, 1.5, 3.5], Outcomes::Targets(vec![2.25, 4.5, 9.5]))
    );
}

#[test]
fn rejects_labels_that_do_not_align_with_the_rows() {
    for (labels, label_count) in
        [("0\n1", 2), ("0\n1\n0\n1", 4), ("a\nb\na\nb", 4), ("kind\n0\n1", 2), ("0 1", 2)]
    {
        assert_eq!(
            read_pair("1 2\n3 4\n5 6", labels),
            Err(Error::LabelCountMismatch { row_count: 3, label_count })
        );
    }
    assert_eq!(read_pair("1 2\n3 4", "a,x\nb,y"), Err(Error::LabelFileShape { line: 1, cell_count: 2 }));
    let reordered = read_pair(",u,v\n9,1,2\n4,3,4", ",kind\n4,a\n9,b");
    assert_eq!(reordered, Err(Error::LabelFileShape { line: 2, cell_count: 2 }));
}

#[test]
fn groups_files_by_shape_and_name() {
    let group = |files: &[(&'static str, &'static str)]| {
        group_files(&files.iter().map(|&(name, text)| File { name, text }).collect::<Vec<_>>())
    };
    let (short, long, column) = ("1,2\n3,4", "1,2\n3,4\n5,6", "0\n1\n1");
    assert_eq!(group(&[("a", column), ("b", long)]), Ok(vec![(1, Some(0))]));
    assert_eq!(group(&[("q2y.dat", column), ("q2x.dat", column)]), Ok(vec![(1, Some(0))]));
    assert_eq!(group(&[("a", short), ("b", long)]), Ok(vec![(1, None), (0, None)]));
    assert_eq!(group(&[("svm.t", long), ("svm", short)]), Ok(vec![(1, None), (0, None)]));
    let files = [("X_test", short), ("X_train", long), ("y_test", "0\n1"), ("y_train", column)];
    assert_eq!(group(&files), Ok(vec![(1, Some(3)), (0, Some(2))]));
    assert_eq!(group(&files[..3]), Err(Error::FileCombination { file_count: 3 }));
}

#[test]
fn a_sparse_test_file_keeps_the_training_columns() {
    let training = read_default(&load_text("zero-based-train.libsvm"));
    let text = load_text("zero-based-test.libsvm");
    for table in [read_holdout(&text, &training), read_table(&text, &training.options)] {
        assert_eq!(table.unwrap().points, [[0.0, 1.25], [0.0, 0.125]]);
    }
    let training = read_default("1 1:1 2:2\n-1 1:3 2:4");
    assert_eq!(read_holdout("1 1:5", &training).unwrap().points, [[5.0, 0.0]]);
}

#[test]
fn a_held_out_file_may_lack_classes_or_a_header() {
    let text = "u,v,k\n1,2,a\n3,4,b\n5,6,c";
    let read_labels = |holdout, training: &Table| get_labels(&read_holdout(holdout, training).unwrap());
    assert_eq!(read_labels("k,v,u\nC,8,7\nb,8,7", &read_inferred(text)), [2, 1]);
    assert_eq!(read_labels("7,8,a\n7,8,b", &read_default(text)), [-1, -1]);
    let training = read_table(text, &select_classes("b", Some("a"))).unwrap();
    assert_eq!(read_labels("7,8,c\n7,8,a", &training), [-1]);
    assert_eq!(get_labels(&read_table("u,v,k\n7,8,a", &training.options).unwrap()), [-1]);

    let holdout = read_holdout("v,u,k\n8,7,a\n8,7,z", &training).unwrap();
    assert_eq!((list_skipped_lines(&holdout), holdout.points), (vec![3], vec![vec![7.0, 8.0]]));
    assert!(matches!(read_holdout("7,8,z", &training), Err(Error::NoUsableRows { .. })));
    assert_eq!(read_holdout("1,7,8,a", &training), Err(Error::HoldoutColumnCount { actual: 4, expected: 3 }));
}
