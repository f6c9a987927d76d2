//! The exported CSV, and properties that hold for any input.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::*;

#[test]
fn exports_formulas_as_text_after_a_byte_order_mark() {
    let csv = write_csv(&Export {
        points: &[vec![0.1], vec![1e-300]],
        outcomes: &Outcomes::Labels { labels: vec![1, -1], classes: vec!["@z".into(), "-a".into()] },
        axes: &["=1+1".into()],
        models: &[ModelColumns { name: None, counts: Some(&[2, 0]), alpha: &[2.0, 0.0] }],
        holdout: &[1],
        source: None,
    });
    let header = "\u{FEFF}\"'=1+1\",label,count,alpha,holdout,\"negative: @z\",\"positive: -a\"";
    assert_eq!(csv, format!("{header}\n0.1,1,2,2,0,,\n1e-300,-1,0,0,1,,\n"));
    assert_eq!(read_default(&csv.replace(',', ";").replace('.', ",")), read_default(&csv));
}

fn generate_name() -> impl Strategy<Value = String> {
    let pieces = [
        "label",
        "count",
        "alpha",
        "holdout",
        "negative: ",
        "class 0: ",
        "target",
        "1",
        "-1",
        "=",
        "'",
        "\"",
        ",",
        ";",
        " ",
    ];
    let piece = prop::sample::select([&pieces[..], &["\t", "\n", "\r", "#", "é", "A", "a", "NA"]].concat());
    prop::collection::vec(piece, 0..4).prop_map(|pieces| pieces.concat())
}

fn generate_coordinate() -> impl Strategy<Value = f64> {
    let any_magnitude = (-1.0..1.0, -320..=12).prop_map(|(digits, power)| digits * 10_f64.powi(power));
    prop_oneof![any_magnitude, (-9999..9999).prop_map(|thousandths| f64::from(thousandths) / 1000.0)]
}

fn generate_text() -> impl Strategy<Value = String> {
    let marks = [
        ",",
        ",",
        ";",
        "\t",
        " ",
        "\n",
        "\n",
        "\r",
        "\"",
        "'",
        "#",
        "@attribute ",
        "@data\n",
        "{",
        "}",
        "%",
        ":",
        ".",
        "-",
        "|",
    ];
    let cells = [
        "0",
        "1",
        "234",
        "1e9",
        "a",
        "é",
        "１",
        "\u{A0}",
        "NA",
        "label",
        "1,2,a\n",
        "label,alpha,holdout",
        "1 1:2\n",
        "c\tc\n",
    ];
    prop::collection::vec(prop::sample::select([&marks[..], &cells].concat()), 0..40).prop_map(|s| s.concat())
}

proptest! {
    // The default configuration takes its number of cases from PROPTEST_CASES.
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_export_round_trips(
        rows in prop::collection::vec((prop::array::uniform5(generate_coordinate()), 0..60_i8, any::<bool>()), 0..12),
        axes in prop::collection::vec(generate_name(), 1..=4),
        classes in prop::option::of(prop::collection::vec(generate_name(), 2..=4)),
        source in prop::option::of(generate_name()),
        model_name in prop::option::of(generate_name()),
        has_counts: bool,
    ) {
        let points: Vec<_> = rows.iter().map(|(values, ..)| values[..axes.len()].to_vec()).collect();
        let holdout: Vec<_> = (0..rows.len()).filter(|&index| rows[index].2).collect();
        let outcomes = match classes {
            Some(classes) => {
                let to_label = |draw: i8| if classes.len() == 2 { 2 * (draw % 2) - 1 } else { draw % classes.len() as i8 };
                Outcomes::Labels { labels: rows.iter().map(|row| to_label(row.1)).collect(), classes }
            }
            None => Outcomes::Targets(rows.iter().map(|(values, ..)| values[4]).collect()),
        };
        let model =
            ModelColumns { name: model_name.as_deref(), counts: has_counts.then_some(&[3; 12]), alpha: &[-1.125; 12] };
        let export = Export {
            points: &points, outcomes: &outcomes, axes: &axes, models: &[model; 2], holdout: &holdout, source: source.as_deref(),
        };
        let table = read_inferred(&write_csv(&export));
        prop_assert_eq!((table.points, table.outcomes, table.axes, table.holdout), (points, outcomes, axes, holdout));
    }

    #[test]
    fn any_text_gives_a_consistent_table_or_an_error(
        text in generate_text(),
        labels in prop::option::weighted(0.2, generate_text()),
        task in prop::sample::select(vec![Task::default(), Task::AllClasses, Task::Regression, Task::Infer]),
        features in prop::sample::select(vec![Features::Infer, Features::All]),
    ) {
        let source = Source { text: &text, labels: labels.as_deref() };
        let preview = preview_table(source);
        if let Ok(table) = read_table(source, &Options { features, label: None, task }) {
            prop_assert_eq!(&preview.unwrap().columns, &table.column_names);
            let outcome_count = match &table.outcomes {
                Outcomes::Labels { labels, .. } => labels.len(),
                Outcomes::Targets(targets) => targets.len(),
            };
            prop_assert_eq!(table.points.len(), outcome_count);
            prop_assert!(table.points.iter().flatten().all(|value| value.abs() <= 1e12));
            prop_assert_eq!(read_table(source, &table.options), Ok(table));
        }
    }

    #[test]
    fn dense_and_sparse_formats_give_the_written_values(
        rows in prop::collection::vec(prop::collection::vec(prop_oneof![Just(0.0), generate_coordinate()], 6), 2..20),
    ) {
        let format_rows = |format_row: &dyn Fn(usize, &[f64]) -> String| -> String {
            rows.iter().enumerate().map(|(index, row)| format_row(index % 2, row) + "\n").collect()
        };
        let format_sparse = |row: &[f64], separator: &str, terminator: &str| -> String {
            let entries = row.iter().enumerate().filter(|&(index, &value)| value != 0.0 || index % 5 == 0);
            entries.map(|(index, value)| format!("{index}{separator}{value:e}{terminator}")).collect()
        };
        let attributes = "@attribute x real\n".repeat(6) + "@attribute class {0,1}\n@data\n";
        for text in [
            format_rows(&|class, row| format!("{class} {}", format_sparse(row, ":", " "))),
            attributes + &format_rows(&|class, row| format!("{{{}6 {class}}}", format_sparse(row, " ", ","))),
            "a,b,c,d,e,f,class\n".to_string()
                + &format_rows(&|class, row| row.iter().map(|value| format!("{value},")).collect::<String>() + &class.to_string()),
        ] {
            let table = read_table(&text, &Options { features: Features::All, ..Options::default() }).unwrap();
            prop_assert_eq!(&table.points, &rows, "{}", text);
        }
    }
}
