//! Features of dependencies that nothing else would miss at once.

/// The JavaScript API sends its floats as JSON.
#[test]
fn json_gives_back_the_very_float() {
    let mut random = fastrand::Rng::with_seed(1);
    for float in std::iter::repeat_with(|| f64::from_bits(random.u64(..))).filter(|float| float.is_finite()).take(1000)
    {
        assert_eq!(serde_json::from_str::<f64>(&format!("{float:e}")).unwrap(), float);
    }
}
