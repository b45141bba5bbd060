//! Groups the samples that have room for the body into sheets. A sheet is connected, and never lies over itself, so it
//! can be drawn on the plane.

use super::clearance::Clearances;
use super::columns::Lattice;
use super::samples::Samples;
use std::collections::VecDeque;

/// The index of the direction along a row of the lattice.
const ALONG: usize = 0;
/// The index of the direction back along a row.
const BACK: usize = 2;
/// The indices of the two directions from one row to the next.
const ACROSS: [usize; 2] = [1, 3];

/// The sheets of one tile, and the samples that they were made from.
pub(super) struct Sheets<'a> {
    pub lattice: Lattice,
    pub samples: &'a Samples,
    pub clearances: &'a Clearances,
    /// The samples of each sheet.
    pub members: Vec<Vec<usize>>,
    /// The sheet of each sample. One that has no room, or lies in the tile's margin, is in none.
    pub sheet_of: Vec<Option<u32>>,
}

impl<'a> Sheets<'a> {
    /// Grows each sheet by whole runs of a row, so that two sheets only ever meet along straight lines between rows.
    pub fn new(lattice: Lattice, samples: &'a Samples, clearances: &'a Clearances) -> Self {
        let belongs =
            |number: &usize| clearances.has_room(*number) && lattice.is_in_the_tile(samples.all[*number].cell);
        let next = |number: usize, direction: usize| samples.all[number].neighbour(direction).filter(belongs);
        let index = |number: usize| lattice.index(samples.all[number].cell);
        let mut members: Vec<Vec<usize>> = Vec::new();
        let mut sheet_of: Vec<Option<u32>> = vec![None; samples.all.len()];
        // The last sheet that has covered each cell, and that has looked at each sample.
        let mut covered_by: Vec<Option<u32>> = vec![None; lattice.cell_count()];
        let mut seen_by: Vec<Option<u32>> = vec![None; samples.all.len()];
        let mut run: Vec<usize> = Vec::new();
        for first in (0..samples.all.len()).filter(belongs) {
            if sheet_of[first].is_some() {
                continue;
            }
            let sheet: Option<u32> = Some(members.len() as u32);
            let mut own: Vec<usize> = Vec::new();
            let mut open: VecDeque<usize> = VecDeque::from([first]);
            while let Some(number) = open.pop_front() {
                if seen_by[number] == sheet || sheet_of[number].is_some() {
                    continue;
                }
                let start: Option<usize> = std::iter::successors(Some(number), |it| next(*it, BACK)).last();
                run.clear();
                run.extend(std::iter::successors(start, |it| next(*it, ALONG)));
                for &member in &run {
                    seen_by[member] = sheet;
                }
                if run.iter().any(|it| covered_by[index(*it)] == sheet) {
                    continue;
                }
                for &member in &run {
                    sheet_of[member] = sheet;
                    covered_by[index(member)] = sheet;
                    open.extend(
                        ACROSS.into_iter().filter_map(|way| next(member, way)).filter(|it| seen_by[*it] != sheet),
                    );
                }
                own.extend(&run);
            }
            members.push(own);
        }
        Self { lattice, samples, clearances, members, sheet_of }
    }
}
