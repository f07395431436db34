use ponens_groups::{Chain, Permutation, Words};
use std::collections::HashSet;
use std::sync::Arc;

fn random_permutation(random: &mut fastrand::Rng, degree: usize) -> Permutation {
    let mut images: Vec<u16> = (0..degree as u16).collect();
    for _ in 0..random.usize(1..4) {
        images.swap(random.usize(..degree), random.usize(..degree));
    }
    Permutation::from_images(images).unwrap()
}

fn all_elements(generators: &[Permutation], degree: usize) -> HashSet<Permutation> {
    let (mut seen, mut pending) = (HashSet::new(), vec![Permutation::identity(degree)]);
    while let Some(element) = pending.pop() {
        if seen.insert(element.clone()) {
            pending.extend(generators.iter().map(|generator| element.then(generator)));
        }
    }
    seen
}

fn value_of(word: &[(u32, i32)], generators: &[Permutation]) -> Permutation {
    word.iter().fold(Permutation::identity(generators[0].degree()), |product, &(index, exponent)| {
        let generator = &generators[index as usize];
        let step = if exponent < 0 { generator.inverse() } else { generator.clone() };
        (0..exponent.abs()).fold(product, |product, _| product.then(&step))
    })
}

#[test]
fn small_groups_agree_with_enumeration() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..300 {
        let degree = random.usize(1..9);
        let generators: Vec<_> = (0..random.usize(1..4)).map(|_| random_permutation(&mut random, degree)).collect();
        let (all, point) = (all_elements(&generators, degree), random.u16(..degree as u16));
        let chain = Arc::new(Chain::new(&generators, &[point], &mut || false).unwrap());
        assert_eq!(chain.order(), all.len().into(), "{generators:?}");

        let fixing: HashSet<_> = all.iter().filter(|element| element.image(point) == point).cloned().collect();
        assert_eq!(all_elements(&chain.stabiliser(1), degree), fixing);
        let subgroup = Chain::new(&chain.stabiliser(1), &[], &mut || false).unwrap();
        let leaders: HashSet<_> = all.iter().map(|element| subgroup.coset_leader(element)).collect();
        assert_eq!(leaders.len() * fixing.len(), all.len());

        let digits_of = |mut number: usize| -> Vec<_> {
            chain.orbit_sizes().map(|size| (number % size, number /= size).0).collect()
        };
        assert_eq!((0..all.len()).map(|number| chain.element(&digits_of(number))).collect::<HashSet<_>>(), all);

        let (mut words, element) = (Words::new(chain.clone()), random_permutation(&mut random, degree));
        assert_eq!(chain.contains(&element), all.contains(&element));
        let value = words.spell(&element, &mut || false).unwrap().map(|word| value_of(&word, &generators));
        assert_eq!(value.as_ref(), all.get(&element));
    }
}

#[test]
fn elements_of_a_large_group_get_words() {
    let cycles = [vec![(0..16).collect()], vec![vec![0, 1]]];
    let chain =
        Chain::new(&cycles.map(|cycles| Permutation::from_cycles(&cycles).unwrap()), &[], &mut || false).unwrap();
    assert_eq!(chain.order(), 20_922_789_888_000u64.into());
    let (chain, mut random) = (Arc::new(chain), fastrand::Rng::with_seed(3));
    let mut words = Words::new(chain.clone());
    for _ in 0..20 {
        let element = chain.element(&chain.orbit_sizes().map(|size| random.usize(..size)).collect::<Vec<_>>());
        assert_eq!(value_of(&words.spell(&element, &mut || false).unwrap().unwrap(), chain.generators()), element);
    }
}

#[test]
fn cycles_are_read_and_written_as_in_textbooks() {
    let written = |text: &str| Permutation::read(text).map(|permutation| permutation.to_string());
    for text in ["(1,2,3)(4,5)", " (5 4) (2 3 1)\n", "(1, 2, 3)(4, 5)(60)", "(123)(45)", "()(312)(45)(6)"] {
        assert_eq!(written(text).unwrap(), "(1,2,3)(4,5)", "{text}");
    }
    assert_eq!([written("()").unwrap(), written("(12,65535)").unwrap()], ["()", "(12,65535)"]);
    for (text, fault) in [
        ("", "no cycle"),
        ("(1,2", "needs its )"),
        ("(1,,2)", "character 4: ','"),
        ("(1,2,)", "character 6: ')'"),
        ("(1,-2)", "character 4: '-'"),
        ("1,2", "character 1: '1'"),
        ("(10)", "each digit is one"),
        ("(1,65536)", "character 4: points go from 1 to 65535"),
        ("(1,99999999999999999999999)", "points go"),
        ("(1,2)(2,3)", "the point 2 comes twice"),
    ] {
        assert!(written(text).unwrap_err().contains(fault), "{text}");
    }
}
