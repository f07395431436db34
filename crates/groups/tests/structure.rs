use dashu_int::UBig;
use ponens_groups::cube::{Sequence, Size};
use ponens_groups::*;
use std::collections::HashSet;

type Elements = HashSet<Permutation>;

fn chain(generators: &[Permutation]) -> Chain {
    Chain::new(generators, &[], &mut || false).unwrap()
}

fn group(texts: &[&str]) -> Chain {
    chain(&texts.iter().map(|text| Permutation::read(text).unwrap()).collect::<Vec<_>>())
}

fn cube_permutation(moves: &str, size: Size) -> Permutation {
    Sequence::read(moves, size).unwrap().effect(size).permutation(size)
}

fn cube_group(size: Size) -> Chain {
    chain(&["U", "R", "F", "D", "L", "B"].map(|turn| cube_permutation(turn, size)))
}

fn generated(generators: &[Permutation], degree: usize) -> Elements {
    let (mut seen, mut pending) = (Elements::new(), vec![Permutation::identity(degree)]);
    while let Some(element) = pending.pop() {
        if seen.insert(element.clone()) {
            pending.extend(generators.iter().map(|generator| element.then(generator)));
        }
    }
    seen
}

/// An element of a product of wreath products, each given as its count of blocks and their size.
fn random_element(random: &mut fastrand::Rng, shape: &[(u16, u16)]) -> Permutation {
    let mut images = Vec::new();
    for &(count, size) in shape {
        let (start, mut blocks) = (images.len() as u16, Vec::from_iter(0..count));
        random.shuffle(&mut blocks);
        for block in blocks {
            let mut inside = Vec::from_iter(0..size);
            if random.bool() {
                random.shuffle(&mut inside);
            }
            images.extend(inside.iter().map(|point| start + block * size + point));
        }
    }
    Permutation::from_images(images).unwrap()
}

/// Groups that are small enough to list, with their shapes and elements.
fn small_groups() -> impl Iterator<Item = (Chain, Vec<(u16, u16)>, Elements)> {
    let mut random = fastrand::Rng::with_seed(20);
    let groups = std::iter::repeat_with(move || {
        let shape: Vec<_> = (0..random.usize(1..4)).map(|_| (random.u16(1..5), random.u16(1..6))).collect();
        (chain(&(0..random.usize(1..4)).map(|_| random_element(&mut random, &shape)).collect::<Vec<_>>()), shape)
    });
    groups.filter(|(group, _)| group.order() <= UBig::from(400u16)).take(200).map(|(group, shape)| {
        let all = generated(group.generators(), group.degree());
        (group, shape, all)
    })
}

fn class_of(element: &Permutation, all: &Elements) -> Elements {
    all.iter().map(|by| by.inverse().then(element).then(by)).collect()
}

#[test]
fn centres_and_derived_subgroups_are_as_defined() {
    for (group, _, all) in small_groups() {
        let (generators, degree) = (group.generators(), group.degree());
        let central = all.iter().filter(|z| generators.iter().all(|g| z.then(g) == g.then(z))).cloned().collect();
        assert_eq!(generated(&centre(&group, &mut || false).unwrap(), degree), central, "{generators:?}");

        let commutators: Elements =
            all.iter().flat_map(|a| generators.iter().map(|b| b.then(a).inverse().then(a).then(b))).collect();
        let derived = derived_subgroup(generators, &mut || false).unwrap();
        assert_eq!(generated(&derived, degree), generated(&Vec::from_iter(commutators), degree), "{generators:?}");
    }
}

#[test]
fn classes_partition_the_group() {
    for (group, _, all) in small_groups() {
        let mut left = all.clone();
        for class in conjugacy_classes(&group, &mut || false).unwrap() {
            let members = class_of(&class.representative, &all);
            assert_eq!(class.size, members.len().into(), "{:?}", group.generators());
            assert!(members.iter().all(|member| left.remove(member)), "{:?}", group.generators());
        }
        assert!(left.is_empty());
    }
}

#[test]
fn sylow_subgroups_have_the_whole_power() {
    for (group, _, all) in small_groups() {
        for prime in [2, 3, 5, 7] {
            let sylow = generated(&sylow_subgroup(&group, prime, &mut || false).unwrap(), group.degree());
            let power = (0..).map(|exponent| prime.pow(exponent)).take_while(|power| all.len() % power == 0).last();
            assert!(sylow.is_subset(&all) && Some(sylow.len()) == power, "{prime} {:?}", group.generators());
        }
    }
}

#[test]
fn normal_subgroups_are_all_there_once() {
    for (group, _, all) in small_groups().filter(|(.., all)| all.len() <= 50) {
        let lists = normal_subgroups(&group, &mut || false).unwrap();
        let found: Vec<_> = lists.iter().map(|generators| generated(generators, group.degree())).collect();
        assert!(found.is_sorted_by_key(Elements::len) && found[0].len() == 1);
        for (generators, subgroup) in lists.iter().zip(&found) {
            assert!(is_normal(&chain(generators), &group, &mut || false).unwrap());
            assert_eq!(found.iter().filter(|other| *other == subgroup).count(), 1);
            for element in all.difference(subgroup) {
                let larger = [&generators[..], &Vec::from_iter(class_of(element, &all))].concat();
                assert!(found.contains(&generated(&larger, group.degree())), "{:?}", group.generators());
            }
        }
        for element in &all {
            let cyclic = [element.clone()];
            let is_listed = found.contains(&generated(&cyclic, group.degree()));
            assert_eq!(is_normal(&chain(&cyclic), &group, &mut || false).unwrap(), is_listed);
        }
    }
}

#[test]
fn well_known_groups_have_their_numbers() {
    let m24 = [
        "(1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23)",
        "(3,17,10,7,9)(4,13,14,19,5)(8,18,11,12,23)(15,20,22,21,16)",
        "(1,24)(2,23)(3,12)(4,16)(5,18)(6,10)(7,20)(8,14)(9,21)(11,17)(13,22)(15,19)",
    ];
    for (generators, classes, normal, sylow) in [
        (&[][..], 1, 1, 1u32),
        (&["(1,2,3,4)(5,6,7,8)", "(1,5,3,7)(2,8,4,6)"], 5, 6, 8),
        (&["(1,2,3,4,5,6,7,8,9,10)", "(1,2)"], 42, 3, 256),
        (&["(1,2,3,4,5,6,7,8,9)", "(1,2,3)"], 18, 2, 64),
        (&["(101,102,103)(201,202,203)", "(101,102)(201,202)"], 3, 3, 2),
        (&m24, 26, 2, 1024),
    ] {
        let group = group(generators);
        assert_eq!(conjugacy_classes(&group, &mut || false).unwrap().len(), classes);
        assert_eq!(normal_subgroups(&group, &mut || false).unwrap().len(), normal);
        assert_eq!(chain(&sylow_subgroup(&group, 2, &mut || false).unwrap()).order(), sylow.into());
    }
}

#[test]
fn only_symmetric_and_alternating_groups_take_the_short_cut() {
    let (mut random, mut taken) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..150 {
        let shape = [(random.u16(1..3), random.u16(2..20)), (1, random.u16(1..3))];
        let shape = &shape[..random.usize(1..3)];
        let generators = [(); 3].map(|()| random_element(&mut random, shape));
        let group = chain(&generators);
        let Some(symmetric) = Symmetric::recognise_generators(&generators) else { continue };
        assert_eq!(symmetric.order(), group.order());
        for prime in [2, 3, 5, 23] {
            let sylow = symmetric.sylow_subgroup(prime);
            assert!(sylow.iter().all(|element| group.contains(element)));
            let order = chain(&sylow).order();
            assert!((group.order() / &order) % prime != 0 && (UBig::from(prime).pow(40) % order).is_zero());
        }
        let normal = symmetric.normal_subgroups().unwrap();
        assert_eq!(chain(&normal[1]).order() << (normal.len() - 2), group.order());
        assert_eq!(chain(normal.last().unwrap()).order(), group.order());
        taken += 1;
    }
    assert!(taken > 5);
    // The affine and projective lines have cycles of the prime lengths n and n - 1.
    for generators in [&["(1,2,3,4,5,6,7)", "(2,4,3,7,5,6)"], &["(1,2,3,4,5,6,7)", "(1,8)(2,7)(3,4)(5,6)"]] {
        assert!(Symmetric::recognise_generators(group(generators).generators()).is_none());
    }
}

#[test]
fn the_cube_has_its_known_structure() {
    let cube = cube_group(Size::Three);
    let superflip = cube_permutation("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2", Size::Three);
    assert_eq!(centre(&cube, &mut || false).unwrap(), [superflip]);
    assert_eq!(chain(&derived_subgroup(cube.generators(), &mut || false).unwrap()).order() * 2u8, cube.order());
    for (prime, exponent) in [(2, 27), (3, 14), (5, 3), (7, 2), (11, 1), (13, 0)] {
        let sylow = sylow_subgroup(&cube, prime, &mut || false).unwrap();
        assert!(sylow.iter().all(|element| cube.contains(element)));
        assert_eq!(chain(&sylow).order(), prime.pow(exponent).into());
    }
}

#[test]
fn the_limits_refuse_and_a_search_can_be_stopped() {
    let swaps = |count: u16| {
        chain(&Vec::from_iter((0..count).map(|at| Permutation::from_cycles(&[vec![2 * at, 2 * at + 1]]).unwrap())))
    };
    assert_eq!(conjugacy_classes(&swaps(20), &mut || false).err(), Some(Refusal::TooManyClasses));
    assert_eq!(normal_subgroups(&swaps(6), &mut || false).err(), Some(Refusal::TooManyNormalSubgroups));
    let lengths = [(0..2048).collect(), (2048..4097).collect()];
    let long = chain(&[Permutation::from_cycles(&lengths).unwrap()]);
    assert_eq!(centre(&long, &mut || false).err(), Some(Refusal::TooManyPoints));
    let mut polls = 0..1000;
    assert_eq!(conjugacy_classes(&cube_group(Size::Two), &mut || polls.next().is_none()).err(), Some(Refusal::Stopped));
}

#[test]
fn every_outsider_and_no_member_has_an_obstacle() {
    let mut random = fastrand::Rng::with_seed(4);
    for (group, shape, all) in small_groups() {
        for _ in 0..10 {
            let element = random_element(&mut random, &shape);
            let obstacle = membership_obstacle(&group, &element, &mut || false).unwrap();
            assert_eq!(obstacle.is_none(), all.contains(&element));
            if let Some(sentence) = obstacle.filter(|sentence| sentence.contains("agrees")) {
                let agreeing = |member: &Permutation| {
                    member.images().iter().zip(element.images()).take_while(|(ours, its)| ours == its).count()
                };
                let point = all.iter().map(agreeing).max().unwrap() + 1;
                assert!(sentence.contains(&format!(" takes {point} to ")), "{sentence}");
            }
        }
    }
}

#[test]
fn the_plainest_obstacle_is_given() {
    for (generators, element, sentence) in [
        (&["(1,2)"][..], "(3,9)", "Every element of the group fixes 3, but this permutation takes it to 9."),
        (&["(1,2)(3,4)"], "(2,3)", "The group keeps 2 in its orbit {1, 2}, but this permutation takes it to 3."),
        (&["(1,2,3)", "(2,3,4)"], "(1,2)", "Every element of the group is even, but this permutation is odd."),
        (
            &["(1,2,3)", "(4,5)"],
            "(1,2)",
            "Every element of the group is even on the orbit {1, 2, 3}, but this permutation is odd there.",
        ),
        (
            &["(1,2)(3,4)", "(5,6)"],
            "(1,2)",
            "Every element of the group is even on the orbit {1, 2} and the orbit {3, 4} taken together, but this \
             permutation is odd there.",
        ),
        (
            &["(1,2,3,4)", "(1,3)"],
            "(1,2)",
            "The group moves the blocks {1, 3}, {2, 4} as wholes, but this permutation takes 1 and 3 from one block \
             to 2 and 3 in two.",
        ),
        (
            &["(1,2)", "(1,3,5)(2,4,6)"],
            "(1,3)(2,4)",
            "Every element of the group is even on the blocks {1, 2}, {3, 4}, {5, 6}, but this permutation is odd \
             there.",
        ),
        (
            &["(1,2,3,4,5)", "(2,5)(3,4)"],
            "(2,3,4)",
            "Every element of the group that agrees with this permutation on the point 1 takes 2 to one of {2, 5}, \
             but this permutation takes it to 3.",
        ),
    ] {
        let found = membership_obstacle(&group(generators), &Permutation::read(element).unwrap(), &mut || false);
        assert_eq!(found.unwrap().unwrap(), sentence);
    }
}
