//! How hard creatures are to hit for a person with a rifle: `cargo bench --bench gunner`.

mod aim;
mod range;

use range::{Job, Range, Shares};
use rayon::prelude::*;

const USUAL: Range = Range::USUAL;
const JOBS: [Job; 4] = [Job::Charge, Job::Chase, Job::Duel, Job::Cross];
const RANGES: [(&str, Range); 10] = [
    ("A lag of 0.2 s, speed 5, radius 0.35", USUAL),
    ("With the aim reported", Range { reports_aim: true, ..USUAL }),
    ("Among pillars", Range { pillars: true, ..USUAL }),
    ("A pack of four", Range { creatures: 4, ..USUAL }),
    ("All three together", Range { reports_aim: true, pillars: true, creatures: 4, ..USUAL }),
    ("A lag of 0.13 s", Range { lag: 4, ..USUAL }),
    ("A lag of 0.3 s", Range { lag: 9, ..USUAL }),
    ("Speed 7", Range { speed: 7.0, ..USUAL }),
    ("Speed 4, radius 0.25", Range { speed: 4.0, radius: 0.25, ..USUAL }),
    ("Speed 4, radius 0.45", Range { speed: 4.0, radius: 0.45, ..USUAL }),
];

fn main() {
    let results: Vec<[Shares; 4]> = RANGES.par_iter().map(|(_, range)| JOBS.map(|job| range.shares(job))).collect();

    println!("| | Tracking | Holding steady | Having learnt it | Time |\n|---|---|---|---|---|");
    for (job, Shares { hits: [tracking, steady, learnt], time }) in JOBS.iter().zip(&results[0]) {
        println!("| {job:?} | {tracking:.2} | {steady:.2} | {learnt:.2} | {time:.2} |");
    }
    println!("\n| Worst hits (time) | Charge | Chase | Duel | Cross |\n|---|---|---|---|---|");
    for ((name, _), shares) in RANGES.iter().zip(&results) {
        let cells: [String; 4] = shares.map(|shares| format!("{:.2} ({:.2})", shares.worst(), shares.time));
        println!("| {name} | {} |", cells.join(" | "));
    }
}
