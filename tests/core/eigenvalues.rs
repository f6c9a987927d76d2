//! The eigenvalue panel, and the tools that write φ out.

use crate::harness::{compute_view, flatten_numbers};
use kernel_trick::views::ViewName;
use kernel_trick::{ErrorKind, LiftError};

fn compute_label_shares(link: &str) -> Vec<f64> {
    let view = compute_view(link, ViewName::Eigenvalues).unwrap();
    view["eigenfunctions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["labelShare"].as_f64().unwrap())
        .collect()
}

#[test]
fn one_feature_of_degree_two_is_the_rings() {
    let to_percent = |share: f64| (100.0 * share).round();
    assert_eq!(to_percent(compute_label_shares("kernel=polynomial")[5]), 92.0);
    assert_eq!(to_percent(compute_label_shares("kernel=polynomial&preset=xor")[3]), 78.0);
    let linear_shares = compute_label_shares("kernel=linear");
    assert!(linear_shares.len() == 3 && linear_shares.iter().all(|&share| share < 0.025));
}

#[test]
fn a_full_basis_explains_all_of_the_labels() {
    for data in ["preset=xor", "preset=pinwheel", "preset=sine", "dimensions=6"] {
        let total: f64 = compute_label_shares(&format!("{data}&n=8&kernel=laplacian")).iter().sum();
        assert!((total - 1.0).abs() < 1e-9, "{total}: {data}");
    }
}

#[test]
fn a_narrower_rbf_kernel_needs_more_features() {
    for (gamma, expected) in [(0.5, 6), (4.0, 22), (100.0, 132)] {
        assert_eq!(
            compute_view(&format!("gamma={gamma}"), ViewName::Eigenvalues).unwrap()["dominantCount"],
            expected
        );
    }
}

#[test]
fn the_rings_thumbnail_keeps_the_classes_colors_along_a_slider() {
    for gamma in [0.3, 0.5, 0.7, 1.0, 1.2] {
        let view = compute_view(&format!("kernel=polynomial&gamma={gamma}"), ViewName::Eigenvalues).unwrap();
        let entries = view["eigenfunctions"].as_array().unwrap();
        let grid = &entries.iter().find(|entry| entry["labelShare"].as_f64() > Some(0.5)).unwrap()["thumbnail"]
            ["grid"];
        let (side, shades) = (grid["side"].as_u64().unwrap() as usize, flatten_numbers(&grid["shades"]));
        assert!(shades[side * (side / 2) + side / 2] < 0.0 && shades[0] > 0.0, "gamma = {gamma}");
    }
}

#[test]
fn the_proof_writes_out_any_number_of_features() {
    // (1·4 + 2·5 + 3·6 + 1)³, from C(3 + 3, 3) features.
    let proof = compute_view(
        "points=[[1,2,3],[4,5,6]]&labels=[1,-1]&kernel=polynomial&degree=3&gamma=1",
        ViewName::Proof,
    )
    .unwrap();
    assert_eq!(proof["features"].as_array().unwrap().len(), 20);
    assert!((proof["dotProducts"][0]["value"].as_f64().unwrap() - 35937.0).abs() < 1e-9);

    let proof = compute_view("dimensions=64&n=4&kernel=polynomial&degree=4", ViewName::Proof).unwrap();
    assert_eq!(
        (proof["explicitFeatureCount"].as_f64(), proof["features"].as_array().unwrap().len()),
        (Some(814385.0), 0)
    );
}

#[test]
fn a_phi_need_only_be_finite_on_the_data() {
    let link = "points=[[1],[4],[9]]&labels=[1,-1,1]&kernel=linear&coef0=0";
    let check_phi = |phi: &str| compute_view(&format!("{link}&phi={phi}"), ViewName::Phi);
    assert!(check_phi("sqrt(x1)^2").unwrap()["mismatch"].is_null());
    assert!(matches!(check_phi("1/(x1-4)"), Ok(check) if !check["mismatch"].is_null()));
    assert!(matches!(
        check_phi("sqrt(-1-x1^2)").unwrap_err().kind(),
        ErrorKind::Lift(LiftError::NonFinitePhi { .. })
    ));
    assert!(matches!(check_phi("1e200").unwrap_err().kind(), ErrorKind::Lift(LiftError::PhiOverflow { .. })));
}
