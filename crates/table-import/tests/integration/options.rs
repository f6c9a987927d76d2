//! Explicit columns and classes.

use crate::*;

const BIRDS: &str = "species,island,bill,flipper,sex\nAdelie,North,39.1,181,m\nGentoo,South,46.1,211,f\n\
                     Adelie,North,NA,NA,f\nChinstrap,South,46.5,192,f\nGentoo,South,50,230,NA\n";

#[test]
fn chooses_one_class_against_the_rest_or_another() {
    let table = read_default(BIRDS);
    assert_eq!(list_class_names(&table), ["Adelie", "Chinstrap", "Gentoo"]);
    assert_eq!(get_classes(&table), ["not Gentoo", "Gentoo"]);
    assert_eq!((list_skipped_lines(&table), get_labels(&table)), (vec![4], vec![-1, 1, -1, 1]));

    let table = read_table(BIRDS, &select_classes("chinstrap", Some("Gentoo"))).unwrap();
    assert_eq!(get_classes(&table), ["Gentoo", "Chinstrap"]);
    assert_eq!((get_labels(&table), table.skipped), (vec![-1, 1, -1], vec![]));
    assert_eq!(get_classes(&read_default("0.5,9\n0.6,10\n0.7,9")), ["9", "10"]);
}

#[test]
fn ignores_case_beyond_ascii() {
    let word = "żółty černý ёлка ναι việt";
    let text = format!("1,2,{word}\n3,4,{}\n5,6,{word}\n7,8,zolty", word.to_uppercase());
    assert_eq!(list_class_names(&read_default(&text)), ["zolty", word]);
}

#[test]
fn takes_columns_by_name_or_index() {
    let options =
        |x, label| Options { features: Features::Columns(x), label: Some(label), ..Options::default() };
    let table =
        read_table(BIRDS, &options(vec![Column::from("Flipper"), Column::Index(2)], Column::from("sex")))
            .unwrap();
    assert_eq!((&table.points[0], list_skipped_lines(&table)), (&vec![181.0, 39.1], vec![4, 6]));

    assert_rejected(BIRDS, &options(vec![Column::from("mass")], Column::from("sex")), "x", "“bill”");
    assert_rejected(BIRDS, &options(vec![], Column::from("sex")), "x", "1 to 1,000");
    assert_rejected(BIRDS, &options(vec![Column::from("sex")], Column::from("sex")), "x", "is the label");
    assert_rejected(BIRDS, &options(vec![Column::from("bill")], Column::Index(5)), "label", "0 to 4");
    assert_rejected("a,a,k\n1,2,x", &options(vec![Column::from("a")], Column::from("k")), "x", "Several");
    assert_rejected(BIRDS, &select_classes("Emperor", None), "positive", "“Adelie”");
    assert_rejected(BIRDS, &select_classes("Gentoo", Some("Gentoo")), "negative", "is the positive");
}

#[test]
fn keeps_every_class_up_to_the_limit() {
    let options = Options { task: Task::AllClasses, ..Options::default() };
    let table = read_table(BIRDS, &options).unwrap();
    assert_eq!(
        (get_labels(&table), get_classes(&table)),
        (vec![0, 2, 1, 2], vec!["Adelie", "Chinstrap", "Gentoo"])
    );
    assert_eq!(get_labels(&read_table("1,2,b\n3,4,a", &options).unwrap()), [1, -1]);

    let text: String = ('a'..='m').map(|class| format!("0.5,1.5,{class}\n").repeat(2)).collect();
    assert_rejected(&text, &options, "classes", "13 classes, but the limit is 12");
    assert_eq!(get_classes(&read_inferred(&text)), ["not m", "m"]);
}

#[test]
fn selects_every_numeric_column_and_names_the_others() {
    let text = "PatientId,a,site,b,zero,rare,dose,class\n7,1.5,x,2,0,,5 mg,p\n9,2.5,y,3,0,,6 mg,q\n4,3.5,x,5,0,1,7 mg,p";
    let table = read_table(text, &Options { features: Features::All, ..Options::default() }).unwrap();
    assert_eq!(table.axes, ["a", "b", "zero"]);
    let omitted: Vec<_> = table.omitted_columns.iter().map(|column| (column.index, column.reason)).collect();
    use OmissionReason::*;
    assert_eq!(omitted, [(0, Identifier), (2, NotNumeric), (5, MostlyMissing), (6, NotNumeric)]);
}

#[test]
fn reads_a_named_target() {
    let options =
        |name: &str| Options { label: Some(name.into()), task: Task::Regression, ..Options::default() };
    let table = read_table(BIRDS, &options("bill")).unwrap();
    assert_eq!(table.outcomes, Outcomes::Targets(vec![39.1, 46.1, 46.5, 50.0]));
    assert_eq!((list_skipped_lines(&table), table.axes), (vec![4], vec!["flipper".into()]));
    assert_rejected(BIRDS, &options("mass"), "target", "no column “mass”");
    assert_rejected(BIRDS, &options("island"), "text", "“North”, which is not a plain number");
}
