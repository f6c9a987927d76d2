//! The inferred label, features, task and preprocessing.

use crate::*;

fn get_label_name(table: &Table) -> &str {
    &table.column_names[table.label_column]
}

/// A table of 60 rows. `format_row` gets each row's index and a real value that does not repeat.
fn build_text(header: &str, format_row: impl Fn(usize, f64) -> String) -> String {
    let rows = (0..60).map(|index| format_row(index, (index * 37 % 61) as f64 + 0.25) + "\n");
    format!("{header}\n{}", rows.collect::<String>())
}

#[test]
fn identifiers_constants_and_flags_are_not_axes() {
    for name in [
        "id-no-header.data",
        "id-number-header.csv",
        "constant-and-flag-columns.csv",
        "flag-as-axis.csv",
        "orange-three-row-header.tab",
    ] {
        for table in [read_default(&load_text(name)), read_inferred(&load_text(name))] {
            assert_eq!(table.points[..2], [[11.2, 14.5], [18.4, 22.1]], "{name}");
            assert_eq!((get_labels(&table), table.skipped), ([-1, 1].repeat(4), vec![]), "{name}");
        }
    }
    for name in ["row.names", "User ID", "CustomerID", "Sample code number", "Sl. No."] {
        assert_eq!(read_default(&format!("{name},u,v,k\n8,1,2,a\n3,3,4,b")).axes, ["u", "v"], "{name}");
    }
    for name in ["Mach number", "ACID", "humid"] {
        assert_eq!(read_default(&format!("{name},u,v,k\n8,1,2,a\n3,3,4,b")).axes, [name, "u"]);
    }
    let sparse = build_text("", |index, value| {
        format!("{} 1:{value} 2:{} 3:{} 4:{index}", index % 2, index % 2, index % 4)
    });
    assert_eq!(read_default(&sparse).axes, ["feature 1", "feature 4"]);
}

#[test]
fn orange_headers_declare_the_label_and_metadata() {
    let table =
        read_default("k\tcode\tu\tv\tz\nno yes\tc\tc\tc\td\nclass\tmeta\nno\t7\t1\t2\ta\nyes\t8\t3\t4\tb");
    assert_eq!((get_label_name(&table), table.feature_columns.clone()), ("k", vec![2, 3]));
    assert_eq!(read_default("u\tv\tk\nc\tc\td\n\t\t\n1\t2\ta\n3\t4\tb").skipped, []);
}

#[test]
fn infers_the_label_and_the_task() {
    assert_eq!(get_label_name(&read_default(&load_text("word-column-beats-last-label.csv"))), "Bought");
    let sex = |index: usize| ["f", "m"][index % 2];
    let region = |index: usize| ["north", "south", "east"][index % 3];
    let pixel = |index: usize| if index == 7 { 9 } else { 0 };
    for (text, expected_label, is_regression) in [
        (
            build_text("Gender,Age,Pay,Purchased", |i, x| format!("{},{i},{x},{}", sex(i), i / 30)),
            "Purchased",
            false,
        ),
        (build_text("u,group,v", |i, x| format!("{x},{},{}", sex(i), x * 2.0)), "group", false),
        (build_text("p0,p1,p2,d", |i, _| format!("0,{},{},{}", pixel(i), i % 17, i % 10)), "d", false),
        (build_text("d,p0,p1,p2", |i, _| format!("{},{},{},{}", i % 10, i % 2, i * 4, pixel(i))), "d", false),
        (build_text("id,k,u,v", |i, x| format!("{i},{},{x},{}", sex(i), x * 2.0)), "k", false),
        (build_text("x,y,kind", |i, _| format!("{},{},{}", i % 5, i % 2, i % 3)), "kind", false),
        (build_text("x,y", |i, x| format!("{i},{x}")), "y", true),
        (
            build_text("age,sex,bmi,target", |i, x| format!("{x},{},{x},{}", i % 2, 25 + 5 * i)),
            "target",
            true,
        ),
        (build_text("rooms,river,tax,value", |i, x| format!("{x},{},{x},{x}", i % 2)), "value", true),
        (
            build_text("age,sex,region,charges", |i, x| format!("{x},{},{},{x}", sex(i), region(i))),
            "charges",
            true,
        ),
        (build_text("price,area,age", |i, x| format!("{x},{x},{}", i * 7 % 60)), "price", true),
        (build_text("country,gdp,life", |i, x| format!("c{i}x,{x},{x}")), "life", true),
    ] {
        let table = read_inferred(&text);
        assert_eq!(
            (get_label_name(&table), table.options.task == Task::Regression),
            (expected_label, is_regression)
        );
    }
}

#[test]
fn a_class_with_one_row_is_reported_and_is_not_positive() {
    let text = load_text("one-stray-label.csv");
    let table = read_default(&text);
    assert_eq!((get_classes(&table), table.points.len()), (vec!["not yes", "yes"], 8));
    let lines: Vec<_> = table.class_summaries.iter().map(|class| class.suspect_line).collect();
    assert_eq!(lines, [None, None, Some(3)]);
    assert_eq!(get_classes(&read_inferred(&text)), ["no", "yes"]);
}

/// The Python package's tests read the same cases.
#[test]
fn suggests_preprocessing_for_scale_and_order() {
    let cases: serde_json::Value = serde_json::from_str(&load_text("preprocessing.json")).unwrap();
    let parse = |name: &str| cases[name].clone();
    for (points, expected) in
        serde_json::from_value::<Vec<(Vec<Vec<f64>>, bool)>>(parse("standardize")).unwrap()
    {
        assert_eq!(needs_standardizing(&points), expected, "{points:?}");
    }
    for (digits, expected) in serde_json::from_value::<Vec<(String, bool)>>(parse("shuffle")).unwrap() {
        let labels: Vec<i8> = digits.bytes().map(|digit| (digit - b'0') as i8).collect();
        assert_eq!(needs_shuffling(&labels), expected, "{digits}");
    }
    let table = read_default(&("90,a\n".repeat(20) + &"99,b\n".repeat(20)));
    assert!(table.standardize && table.shuffle);
}

#[test]
fn titles_units_and_number_formats_do_not_change_the_columns() {
    for (name, from, to) in [
        ("orange-three-row-header.tab", "length", "Fruit survey\n\nlength"),
        ("orange-three-row-header.tab", "\t\t\tclass", "\n\t\t\tclass"),
        ("flag-as-axis.csv", "class\n", "class\ncm,$,kg,-\n"),
        ("id-no-header.data", "730114,", "\"730,114\","),
        ("id-no-header.data", "730114,", "730114.0,"),
    ] {
        let text = load_text(name).replace("81200417", "\"81,200,417\"");
        let (expected, actual) =
            (read_inferred(&load_text(name)), read_inferred(&text.replacen(from, to, 1)));
        assert_eq!((actual.axes, actual.points), (expected.axes, expected.points), "{to:?}");
    }
    assert_rejected("u,v,w,class\n1,2,0,\n3,4,1,", &Options::default(), "text", "“class” is missing");
}
