//! Reading and writing `.fis`. `.ci/steps/fuzzylite` checks the written files with another program.

use thymos::learn::{Learner, Model};

use crate::{METHODS, assert_near, assert_says, data, learner, numbers, rules, table};

const HEATER: &str = include_str!("heater.fis");

fn parse(text: &str) -> Model {
    Model::parse("heater.fis", text).unwrap()
}

#[test]
fn a_file_means_what_the_toolboxes_say() {
    let (cold, mild, hot) = (0.5, 2.0 / 3.0_f64, 1.0 / (1.0 + 3.0_f64.exp()));
    let (calm, gale) = ((-0.5_f64).exp(), 1.0 / (1.0 + 1.5_f64.powi(3)));
    let strengths = [cold + gale - cold * gale, mild.min(1.0 - calm), 0.5 * hot, mild.min(calm)];
    let expected = (strengths[0] * 100.0 + strengths[1] * 40.0) / strengths.iter().sum::<f64>();
    assert_near(&numbers(&parse(HEATER), "warmth,wind\n18,2\n"), &[expected], 1e-12);
    assert_eq!(
        rules(&parse(HEATER))[..3],
        [
            "if warmth is cold or wind is gale then power = 100",
            "if warmth is mild and wind is not calm then power = 70 - 2 warmth + 3 wind",
            "if warmth is hot then power = 0, with weight 0.5",
        ]
    );
    assert_eq!(parse(&format!("\u{feff}{}", HEATER.replace('\n', "\r\n"))), parse(HEATER));
}

#[test]
fn what_is_written_reads_back_the_same() {
    let text = table("warmth,wind,lit,same,power", 60, |row| {
        let (warmth, wind, lit) = (10 + row % 20, row % 7, row % 3 == 0);
        format!("{warmth},{wind},{lit},4,{}", warmth * wind + 20 * usize::from(lit))
    });
    let as_numbers = text.replace("true", "1").replace("false", "0");
    let learnt = METHODS.map(|method| learner("power", Some(method), 3).learn(&data(&text)).unwrap().model);
    let bare = Learner::new("power").learn(&data("wind,power\n1,5\n")).unwrap().model;
    for model in learnt.into_iter().chain([parse(HEATER), bare]) {
        assert_near(&numbers(&parse(&model.to_fis().unwrap()), &as_numbers), &numbers(&model, &as_numbers), 1e-8);
    }
}

#[test]
fn what_a_model_can_not_hold_is_refused_by_name() {
    for (right, wrong, complaint) in [
        ("'sugeno'", "'mamdani'", "heater.fis:4:1: error: a model can't have the Type `mamdani`"),
        ("wtaver", "wtsum", "the DefuzzMethod `wtsum`"),
        ("'min'", "'einstein_product'", "the AndMethod `einstein_product`"),
        ("NumOutputs=1", "NumOutputs=2", "one output, and this system has 2"),
        ("'trapmf'", "'pimf'", "heater.fis:19:1: error: a model can't have a term of the type `pimf`"),
        ("'linear'", "'trimf'", "an output of the type `trimf`"),
        ("2 -1,", "2.2 -1,", "a hedge"),
        ("2 -1,", "2 -3,", "input 2 has no term 3"),
        ("3 0, 1", "3 0, -1", "the output has no term -1"),
        ("(0.5)", "(5)", "rule 3: its weight"),
        ("[14 20 26]", "[20 14 26]", "don't make a `trimf`"),
        ("[-2 3 70]", "[3 70]", "a number for each input"),
        ("[0 8]", "[8 8]", "a range is two finite numbers"),
        ("[2 0]", "[two 0]", "`two` is not a number"),
        ("NumInputs=2", "NumInputs=99999999999", "the limit is 64"),
        ("[Input2]", "[Input3]", "no section `[Input2]`"),
        ("2 1, 1 (1) : 1", "", "the number of rules under `[Rules]` is 3"),
    ] {
        assert_says(Model::parse("heater.fis", &HEATER.replace(right, wrong)).unwrap_err(), complaint);
    }
}

#[test]
fn what_the_format_can_not_hold_is_refused_by_name() {
    let model = |text| Learner::new("y").learn(&data(text)).unwrap().model;
    assert_says(model("x,y\n1,go\n2,stay\n").to_fis().unwrap_err(), "a target of names, as `y` is");
    assert_says(model("x,y\nup,1\ndown,2\n").to_fis().unwrap_err(), "an input of names, as `x` is");
    assert_says(model("x,y\n1,1\n,2\n").to_fis().unwrap_err(), "may be unknown, as `x` is");
    assert_says(Model::join(&[parse(HEATER), parse(HEATER)]).unwrap().to_fis().unwrap_err(), "an ensemble");
}

#[test]
fn no_damage_to_a_file_causes_a_panic_or_a_nan() {
    let rows = data("warmth,wind\n18,2\n1e9,-1e9\n");
    let mut survivors = 0;
    for text in [HEATER.to_owned(), parse(HEATER).to_json()] {
        for at in (0..text.len()).filter(|&at| text.as_bytes()[at].is_ascii_digit()) {
            for other in ["", "0", "9", "-1", "1e30", "inf"] {
                let Ok(model) = Model::parse("damaged", &[&text[..at], other, &text[at + 1..]].concat()) else {
                    continue;
                };
                assert!(model.predict(&rows).unwrap().rows.iter().all(|row| row.number.is_finite()), "{at} {other}");
                _ = (model.members(), model.to_fis());
                survivors += 1;
            }
        }
    }
    assert!(survivors > 100);
}
