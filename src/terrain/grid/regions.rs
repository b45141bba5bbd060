//! Which open cells are connected, so that an impossible route is refused without a search.

use super::bits::Bits;

/// Open cells `from` up to `to`, which is excluded, in one row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub from: i32,
    pub to: i32,
    pub region: u32,
}

/// Cells connect through their sides only: walls that touch at a corner are closed.
#[derive(Clone, Debug)]
pub(super) struct Regions {
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last one's end.
    rows: Vec<usize>,
}

/// Union-find, in which a run's `region` points at an earlier run until all are labelled.
fn root(runs: &mut [Run], mut run: usize) -> usize {
    while runs[run].region as usize != run {
        runs[run].region = runs[runs[run].region as usize].region;
        run = runs[run].region as usize;
    }
    run
}

impl Regions {
    pub fn new(bits: &Bits) -> Self {
        let (mut runs, mut rows) = (Vec::<Run>::new(), vec![0]);
        let mut above = 0;
        for y in 0..bits.height {
            let first = runs.len();
            let mut from = bits.run_end(0, y, false);
            while from < bits.width {
                let (to, this) = (bits.run_end(from, y, true), runs.len());
                runs.push(Run { from, to, region: this as u32 });
                while above < first && runs[above].to <= from {
                    above += 1;
                }
                let mut touching = above;
                while touching < first && runs[touching].from < to {
                    let (a, b) = (root(&mut runs, touching), root(&mut runs, this));
                    runs[a.max(b)].region = a.min(b) as u32;
                    touching += 1;
                }
                from = bits.run_end(to, y, false);
            }
            above = first;
            rows.push(runs.len());
        }
        for run in 0..runs.len() {
            runs[run].region = runs[runs[run].region as usize].region;
        }
        Self { runs, rows }
    }

    /// No runs for a row outside the map.
    pub fn row(&self, y: i32) -> &[Run] {
        match usize::try_from(y).ok().and_then(|y| self.rows.get(y..y + 2)) {
            Some(ends) => &self.runs[ends[0]..ends[1]],
            None => &[],
        }
    }

    pub fn at(&self, x: i32, y: i32) -> Option<u32> {
        let row = self.row(y);
        row.get(row.partition_point(|run| run.to <= x)).filter(|run| run.from <= x).map(|run| run.region)
    }
}
