//! Delimiters, headers, numbers and skipped rows.

use crate::*;

#[test]
fn every_form_of_one_table_reads_the_same() {
    let named = [
        "u,v,kind\n1.5,-2,a\n0,4.25,b\n5,6,a",
        "\u{FEFF}u;v;kind\r\n1,5;-2;a\r\n0;4,25;b\r\n5;6;a\r\n;;\r\n",
        "u\tv\tkind\r1,5\t−2\ta\r0\t4,25\tb\r5\t6\ta\r",
        "   u     v  kind\n 1.5    -2\ta\n\n   0  4.25  b # checked\n   5     6  a  \n",
        "\u{A0}u\u{A0}\u{A0}v\u{A0}kind\n1.5\u{A0}-2\u{A0}a\n0 \u{A0} 4.25 b\n5 6 a",
        "u v kind\n1,5 -2 a\n0 4,25 b\n5 6 a",
        "\"u\", \"v\", \"kind\"\n\"1,5\", -2, \"a, \"\"x\"\"\"\n0, \"4,25\", b\n5, 6, \"a, \"\"x\"\"\"",
        "The \"2024 survey,,\nSamples:,3,\n\nu,v,kind,\n1.5,-2,a,\n% a \"note\n0,4.25,b,\n#7,8,b\n5,6,a,",
        "sep=;\nSizes;;Outcome\nu;v;kind\n1.5;-2;a\n0;4.25;b\n5;6;a",
        "```csv\nkind,u,v\nfalse,1.5E+00,-2e0\n TRUE ,0,425e-2\nFalse,5,6\n```",
        "| u | v | kind |\n|---|--:|:---|\n| 1.5 | -2 | a |\n| 0 | 4.25 | b |\n| 5 | 6 | a |",
        "u    v    kind\n---- ---- ----\n1.5  -2   a\n0    4.25 b\n5    6    a",
        "u, v, y\n1.5, -2, -\n0, 4.25, +\n5, 6, −",
        "u,v,kind\n14,1.5,-2,a\n2,0,4.25,b\n9,5,6,a",
        "u,kind,v\n1.5,1,-2\n0,2,4.25\n5,1.0,6",
        "u|v|y\n1.5|-2|-1\n0|4.25|+1\n5|6|-1",
        "u,v,kind\n1.5,-2,Adélie\n0,4.25,b\n5,6,ADE\u{301}LIE.",
        ",u,v,kind\n7,1.5,-2,0\n3,0,4.25,1\n9,5,6,0",
        "Unnamed: 0,id,u,v,kind\n7,1,1.5,-2,0\n3,5,0,4.25,1\n9,2,5,6,0",
        "\"u\" \"v\" \"kind\"\n\"4\" 1.5 -2 \"a a\"\n\"2\" 0 4.25 \"b\"\n\"9\" 5 6 \"a a\"",
        "# u v kind\n1.5 -2 0\n0 4.25 1\n5 6 0",
        "#,u,v,kind\n1,1.5,-2,@home\n2,0,4.25,@work\n3,5,6,@home",
        "kind,u,v\n@home,1.5,-2\n@work,0,4.25\n@home,5,6",
        "@relation r\n@attribute u real\n@attribute 'v' real\n@attribute k {0,1,2}\n@data\n1.5,-2,0\n0,4.25,1\n5,6,0",
    ];
    let unnamed = [
        "1.5,-2,a\n0,4.25,b\n5,6,a",
        "Some points of mine\n1.5 -2 0\n0 4.25 1\n5 6 0",
        "1,1.5,-2,a\n2,0,4.25,b\n3,5,6,a",
        ",0,1,2\n0,1.5,-2,0\n1,0,4.25,1\n2,5,6,0",
        "2020,2021,label\n1.5,-2,a\n0,4.25,b\n5,6,a",
        "-1 1:1.5 2:-2 7:1\n+1 2:4.25 # comment\n-1 qid:3 1:5 2:6",
        "0 0:1.5 1:-2\n1 1:4.25\n0 0:5 1:6",
    ];
    for text in named.iter().chain(&unnamed) {
        let table = read_default(text);
        assert_eq!(table.points, [[1.5, -2.0], [0.0, 4.25], [5.0, 6.0]], "{text:?}");
        assert_eq!((get_labels(&table), table.skipped), (vec![-1, 1, -1], vec![]), "{text:?}");
        assert_eq!(table.axes == ["u", "v"], named.contains(text), "{text:?}");
    }
}

#[test]
fn split_decimals_are_not_taken_for_row_names() {
    for rows in ["39,1,181,a\n46,5,211,b\n40,3,195,a", "181,-39,1,a\n211,46,5,b\n195,40,3,a"] {
        assert_rejected(&format!("u,v,kind\n{rows}"), &Options::default(), "text", "decimal commas");
    }
    assert_eq!(read_default("u,v,kind\n1,39,181,a\n2,46,211,b").points, [[39.0, 181.0], [46.0, 211.0]]);
}

#[test]
fn reads_one_feature_and_one_class() {
    assert_eq!(read_default("0,5;a\n1,5;b").points, [[0.5], [1.5]]);
    assert_eq!(get_classes(&read_default("1,2,a\n3,4,a")), ["not a", "a"]);
    assert_eq!(read_default("1 1:2\n-1\n").points, [[2.0], [0.0]]);
    assert_eq!(get_labels(&read_default("0,0,0\n0,1,1\n1,0,1\n1,1,0")), [-1, 1, 1, -1]);
}

#[test]
fn reports_each_skipped_row_by_its_line() {
    let text = "u,v,k,note\n(cm),(cm),,\n1,2,a,\"two\r\nlines\"\n#N/A,2,a\n1e13,2,a\n1,inf,b\n1,2,\n\
                1,5,2,b,z\n3,4,b,z\n5,6,a,z\nu,v,k,note\nTotal,12,,";
    let table = read_default(text);
    assert_eq!(list_skipped_lines(&table), [2, 5, 6, 7, 8, 9, 12, 13]);
    assert_eq!(table.skipped[2].to_string(), "“u” is “1e13”, which is beyond ±10¹²");
    assert_eq!(list_class_names(&table), ["a", "b"]);

    for (text, line) in [
        (",u,v,k\n,cm,cm,-\n0,1,2,a\n1,3,4,b", 2),
        ("NA,NA,a\n1,2,a\n3,4,b", 1),
        ("oops,2,a\n1,2,a\n3,4,b", 1),
        ("1 2 7 0\n3 4 1\n5 6 8 1\n1 3 9 0", 2),
        ("k,u,v\na,1,2\nb,3,4\nTotal,4,6", 4),
        ("1 1:2 2:3\n0 1:2 2;3\n0 1:4", 2),
        ("0.1,0\n0.2,1\n0.3,zero\n0.4,0\n0.5,1", 3),
    ] {
        assert_eq!(list_skipped_lines(&read_default(text)), [line], "{text:?}");
    }
}

#[test]
fn resolves_thousands_from_other_numbers_or_rejects() {
    for (text, first) in [
        ("\"3,750\",39.1,a", 3750.0),
        ("3.750;39,1;a", 3750.0),
        ("3,750;39,1;a", 3.75),
        ("3.750,39,a", 3.75),
        ("1.234,5;2;a", 1234.5),
        ("1\u{A0}234,5;2;a", 1234.5),
        ("1,234,567\t2\ta", 1234567.0),
    ] {
        assert_eq!(read_default(text).points[0][0], first, "{text:?}");
    }
    let defaults = Options::default();
    assert_rejected("u\tk\n950\ta\n1,234\tb", &defaults, "text", "line 3, “1,234”");
    assert_rejected("1,5;a\n1.234;b", &defaults, "text", "line 2, “1.234”");
    assert_rejected("u,v,k\n1,5,2,5,a\n3,5,4,5,b", &defaults, "text", "line 2 has 5 cells");
    assert_rejected("u,v,w,k\n5 cm,1,2,a\n6 cm,3,4,b", &defaults, "text", "“5 cm”");
}

#[test]
fn rejects_binary_data_and_oversized_tables() {
    let defaults = Options::default();
    for (text, expected_message) in [
        ("", "empty"),
        ("u,v,k\n", "no data rows"),
        ("PK\u{3}\u{4}rest", "paste the cells, or save as CSV"),
        (&String::from_utf8_lossy(b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), "workbook"),
        ("1\0,\x002\0,\0a\0", "not plain text"),
        ("1,2,\u{FFFD}\u{FFFD}", "UTF-8"),
        (&" ".repeat(20_000_001), "20 MB"),
        (&"1,2,a\n".repeat(20_001), "20,000"),
    ] {
        assert_rejected(text, &defaults, "text", expected_message);
    }
    let text = "1,2,a\n3,4,b\n5,6,c\n".repeat(10_000);
    assert_eq!(read_table(&text, &select_classes("a", Some("b"))).unwrap().points.len(), 20_000);
    assert_rejected(&(text + "1,2,a"), &select_classes("a", Some("b")), "text", "20,000");
    assert_eq!(read_default(&format!("{},k\n1,a\n2,b", "é".repeat(300))).axes, ["é".repeat(200)]);
}

#[test]
fn previews_a_table_that_has_no_label() {
    let text = format!("u,v\n{}", (0..9).map(|i| format!("{i}.5,{i}.25\n")).collect::<String>());
    assert_rejected(&text, &Options::default(), "label", "Choose");
    let preview = preview_table(&text).unwrap();
    assert_eq!((preview.columns, preview.rows.len()), (vec!["u".into(), "v".into()], 5));
    assert_eq!(preview_table("1 2:7").unwrap().rows, [["1", "0", "7"]]);
}

#[test]
fn rejects_binary_data_and_decoding_failures_with_their_cause() {
    let defaults = Options::default();
    assert_rejected(&load_text("matlab-v5.mat"), &defaults, "text", "binary data. Save it as CSV");
    assert_rejected(&load_text("cp1252-header.csv"), &defaults, "text", "Line 1 is not valid UTF-8");
    assert_rejected(&load_text("cp1252-nbsp.csv"), &defaults, "text", "Line 2 is not valid UTF-8");
}

#[test]
fn libsvm_numbers_have_a_decimal_point_and_commas_separate_labels() {
    let table = read_default(&load_text("multilabel.libsvm"));
    assert_eq!(table.points, [[1.234, 2.5], [0.75, 1.125], [1.875, 2.25], [0.625, 1.375]]);
    assert_eq!(list_class_names(&read_inferred("1,2 1:1\n1,20 1:2\n3 1:3")), ["1,2", "1,20", "3"]);
}

#[test]
fn reads_arff_comments_weights_and_sparse_rows() {
    let table = read_default(&load_text("comments-weights-sparse.arff"));
    assert_eq!(table.points, [[1.5, 0.5], [3.5, 1.5], [1.25, 0.75], [3.25, 1.75], [0.0, 0.25]]);
    assert_eq!((get_labels(&table), table.skipped), (vec![-1, 1, -1, 1, 1], vec![]));
    assert_eq!(table.axes, ["length", "width"]);

    let header = "@relation r\r\n@attribute 'a b' real\r\n@attribute k{'5% off','it\\'s'}\r\n@data\r\n";
    let table = read_default(&format!("{header}{{0 1.234}}\r\n2,'it\\'s'\r\n{{x 3}}\r\n1,5,'5% off'"));
    assert_eq!((get_classes(&table), list_skipped_lines(&table)), (vec!["5% off", "it's"], vec![7, 8]));
    assert_eq!((table.points, table.axes), (vec![vec![1.234], vec![2.0]], vec!["a b".into()]));
}

#[test]
fn spreadsheet_errors_are_missing_values() {
    let text = load_text("spreadsheet-error-label.csv");
    for error in ["#SPILL!", "#WERT!", "#¿NOMBRE?", "#NV", "Err:502", "#####"] {
        let table = read_default(&text.replace("#SPILL!", error));
        assert_eq!((table.points.len(), list_skipped_lines(&table)), (4, vec![4]), "{error}");
    }
}

#[test]
fn rejects_too_many_features_or_values() {
    let options = Options { features: Features::All, ..Options::default() };
    let text = "1 1:1 1000:2\n-1 2:1\n".repeat(2_500);
    assert_eq!(read_table(&text, &options).unwrap().points.concat().len(), 5_000_000);
    assert_rejected(&(text + "1 3:1"), &options, "text", "5,000,000 values");
    assert_rejected("1 1:1 1001:2\n-1 2:1", &options, "x", "1001 columns");
}
