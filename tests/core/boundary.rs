//! The lines of the main plot, against the model's own predictions.

use crate::harness::{compute_view, fit, flatten_numbers};
use kernel_trick::views::ViewName;
use kernel_trick::{Matrix, Model, Point};
use serde_json::Value as Json;

fn compute_boundary(link: &str) -> Json {
    compute_view(link, ViewName::Boundary).unwrap()
}

#[track_caller]
fn list_vertices(lines: &Json) -> Vec<Point> {
    let vertices = flatten_numbers(lines).as_chunks().0.to_vec();
    assert!(!vertices.is_empty(), "expected at least one line");
    vertices
}

fn get_extents(view: &Json) -> [f64; 2] {
    let get_edge = |name: &str| view["bounds"][name].as_f64().unwrap();
    [get_edge("right") - get_edge("left"), get_edge("top") - get_edge("bottom")]
}

/// Asserts that `predict` changes within 1.5 pixels of every vertex of the boundary.
fn assert_separates_predictions(link: &str, embed: impl Fn(&Model, Point) -> Vec<f64>) {
    let (view, model) = (compute_boundary(link), fit(link));
    let [width, height] = get_extents(&view);
    for [x, y] in list_vertices(&view["zero"]) {
        let offsets = (0..49).map(|k| [f64::from(k % 7 - 3) / 2.0, f64::from(k / 7 - 3) / 2.0]);
        let rows: Vec<_> =
            offsets.map(|[i, j]| embed(&model, [x + i * width / 90.0, y + j * height / 70.0])).collect();
        let predictions = model.fitted.predict(&Matrix::from_rows(&rows).unwrap()).unwrap();
        assert!(predictions.iter().any(|&label| label != predictions[0]), "({x}, {y}) in {link}");
    }
}

#[test]
fn boundary_separates_the_predictions() {
    for link in [
        "gamma=1000",
        "preset=xor&gamma=1000000&kernel=laplacian",
        "points=[[25,40000],[30,52000],[47,90000],[52,61000]]&labels=[-1,-1,1,1]",
        "preset=pinwheel&gamma=100000",
        "preset=pinwheel&learner=svm",
        "preset=pinwheel&learner=ridge&multiclass=ovo&kernel=polynomial",
        "preset=pinwheel&learner=svm&multiclass=ovr&standardize=true",
    ] {
        assert_separates_predictions(link, |_, point| point.to_vec());
    }
}

#[test]
fn slice_along_two_features_holds_the_others_at_their_means() {
    for kernel in ["rbf", "polynomial", "laplacian&standardize=true"] {
        assert_separates_predictions(
            &format!("dimensions=4&plane=[3,1]&kernel={kernel}"),
            |model, [x, y]| {
                let compute_mean =
                    |feature| model.dataset().points().iter_column(feature).sum::<f64>() / 200.0;
                vec![compute_mean(0), y, compute_mean(2), x]
            },
        );
    }
}

#[test]
fn level_contours_lie_at_their_values() {
    let (view, model) = (compute_boundary("preset=hills"), fit("preset=hills"));
    let levels = view["levels"].as_array().unwrap();
    assert!(levels.len() >= 5);
    for level in levels {
        for &vertex in flatten_numbers(&level["lines"]).as_chunks().0 {
            assert!((model.decision.at(vertex).unwrap() - level["value"].as_f64().unwrap()).abs() < 0.01);
        }
    }
}

#[test]
fn tube_and_band_have_the_half_widths_of_their_models() {
    let link = "preset=sine&n=12&learner=svr&epsilon=0.25";
    let model = fit(link);
    for [x, y] in list_vertices(&compute_boundary(link)["tube"]) {
        assert!(((y - model.decision.at([x, 0.0]).unwrap()).abs() - 0.25).abs() < 1e-9);
    }
    // One point at 0 with y = 1 has the mean k / (1 + ridge) and the variance 1 − k² / (1 + ridge).
    let link = "points=[[0]]&targets=[1]&learner=gp&gamma=2&ridge=0.25";
    for [x, y] in list_vertices(&compute_boundary(link)["uncertainRegion"]) {
        let k = f64::exp(-2.0 * x * x);
        assert!(((y - k / 1.25).abs() - 2.0 * (1.0 - k * k / 1.25).sqrt()).abs() < 1e-9);
    }
    let prior = compute_boundary(&format!("{link}&samples=prior"));
    assert!(list_vertices(&prior["uncertainRegion"]).iter().all(|[_, y]| (y.abs() - 2.0).abs() < 1e-9));
}

#[test]
fn uncertain_region_ends_where_the_mean_is_two_deviations() {
    let link = "preset=moons&n=60&learner=gp";
    let model = fit(link);
    for vertex in list_vertices(&compute_boundary(link)["uncertainRegion"]) {
        let variance = model.fitted.predict_variance(&Matrix::new(2, vertex.to_vec())).unwrap()[0];
        let excess = model.decision.at(vertex).unwrap().abs() - 2.0 * variance.sqrt();
        // The outline also runs along the edges of the plot.
        assert!(
            excess.abs() < 0.02 || vertex[0].abs() > 1.5 || vertex[1].abs() > 1.19,
            "{vertex:?}: {excess}"
        );
    }
}

#[test]
fn samples_move_smoothly_with_gamma() {
    for (source, gamma) in [("prior", 0.5), ("prior", 40.0), ("posterior", 4.0), ("posterior", 300.0)] {
        let [before, after] =
            [gamma, gamma * 1.01].map(|gamma| {
                list_vertices(
                    &compute_boundary(&format!("preset=sine&n=10&learner=gp&samples={source}&gamma={gamma}"))
                        ["samples"],
                )
            });
        let max_change = before.iter().zip(&after).map(|(a, b)| (a[1] - b[1]).abs()).fold(0.0, f64::max);
        assert!((1e-4..0.1).contains(&max_change), "{source}, gamma = {gamma}: {max_change}");
    }
}

#[test]
fn terms_are_the_weighted_kernels() {
    // The three-point example: f = (1 − x)² − 3 + (1 + x)².
    let view = compute_boundary("points=[[-1],[0],[1]]&labels=[1,-1,1]&kernel=polynomial&terms=true");
    let expected: [fn(f64) -> f64; 3] = [|_| -3.0, |x| (1.0 - x).powi(2), |x| (1.0 + x).powi(2)];
    assert_eq!(view["terms"].as_array().unwrap().len(), 3);
    for (index, term) in expected.into_iter().enumerate() {
        assert!(
            list_vertices(&view["terms"][index]["lines"]).iter().all(|&[x, y]| (y - term(x)).abs() < 1e-12)
        );
    }
    // exp(−γ r²) is ½ at r = √(ln 2 / γ).
    let view = compute_boundary("points=[[0.3,0.4]]&labels=[1]&gamma=5000&terms=true");
    for [x, y] in list_vertices(&view["terms"][0]["lines"]) {
        assert!(((x - 0.3).hypot(y - 0.4) / (2f64.ln() / 5000.0).sqrt() - 1.0).abs() < 1e-2);
    }
}

#[test]
fn margin_is_measured_at_right_angles_on_equal_scales() {
    // The two points are √37 apart, and their ranges differ by a factor of 6.
    let view = compute_boundary("points=[[0,0],[6,1]]&labels=[-1,1]&kernel=linear&learner=svm&c=1000");
    let [x0, y0, x1, y1] = flatten_numbers(&view["marginWidth"]["segment"])[..] else { panic!("{view}") };
    assert!((x1 - x0 - 6.0).abs() < 1e-6 && (y1 - y0 - 1.0).abs() < 1e-6);
    assert!((view["marginWidth"]["width"].as_f64().unwrap() - 37f64.sqrt()).abs() < 1e-6);
    let [width, height] = get_extents(&view);
    assert!((width / height - 90.0 / 70.0).abs() < 1e-12);
}

#[test]
fn points_outside_the_view_are_counted() {
    let link = "points=[[0,0],[1,1],[5,0],[0,-9]]&labels=[1,-1,1,-1]";
    assert_eq!(compute_boundary(link)["outsideCount"], 0);
    assert_eq!(compute_boundary(&format!("{link}&zoom=[-2,2,-2,2]"))["outsideCount"], 2);
}

#[test]
fn undefined_region_and_failed_pin_leave_the_rest_of_the_picture() {
    let view = compute_boundary("preset=blobs&kernel=formula&formula=(2%2Bx.y)^0.5&zoom=[-5,5,-5,5]");
    assert!(list_vertices(&view["undefinedRegion"]).iter().all(|[x, y]| x.hypot(*y) > 1.5));
    list_vertices(&view["zero"]);

    let view = compute_boundary("n=3000&pin=learner%3Dgp");
    assert_eq!(view["pinned"]["error"]["key"], "learner");
    list_vertices(&view["zero"]);
}
