//! A creature before a person with a rifle.

#[path = "../../tests/suite/range.rs"]
mod range;

use range::{Job, Range};
use rayon::prelude::*;

const USUAL: Range = Range::USUAL;
const RANGES: [(&str, Range); 9] = [
    ("A lag of 0.2 s, speed 5, radius 0.35", USUAL),
    ("The same, with the aim reported", Range { reports_aim: true, ..USUAL }),
    ("Among pillars", Range { pillars: true, ..USUAL }),
    ("Among pillars, with the aim reported", Range { pillars: true, reports_aim: true, ..USUAL }),
    ("A lag of 0.13 s", Range { lag: 4, ..USUAL }),
    ("A lag of 0.3 s", Range { lag: 9, ..USUAL }),
    ("Speed 7", Range { speed: 7.0, ..USUAL }),
    ("Speed 4, radius 0.25", Range { speed: 4.0, radius: 0.25, ..USUAL }),
    ("Speed 4, radius 0.45", Range { speed: 4.0, radius: 0.45, ..USUAL }),
];

pub fn against_a_person() {
    println!("| | Charging | Time | Duelling | Crossing | Time |\n|---|---|---|---|---|---|");
    let row = |(name, range): &(&str, Range)| {
        let [charge, duel, cross] = [Job::Charge, Job::Duel, Job::Cross].map(|job| range.shares(job));
        format!("| {name} | {:.2} | {:.2} | {:.2} | {:.2} | {:.2} |", charge.0, charge.1, duel.0, cross.0, cross.1)
    };
    println!("{}", RANGES.par_iter().map(row).collect::<Vec<_>>().join("\n"));
}
