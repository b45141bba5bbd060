//! A square of the map, with its open cells sorted into regions, and the openings in its sides.

use super::bits::Board;
use glam::IVec2;
use std::ops::Range;

/// Cells on a side.
pub(super) const CHUNK: i32 = 64;
/// A wider opening counts as several, so that a way through its middle is never far off the best.
const MAX_OPENING: usize = 32;

/// Cells connect through their sides only: walls that touch at a corner are closed.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last one's end.
    rows: [u16; CHUNK as usize + 1],
    pub regions: u16,
    /// In its left and top sides, and in its right and bottom ones. A neighbour lists the same ones in the same order.
    pub near_sides: [Vec<Opening>; 2],
    pub far_sides: [Vec<Opening>; 2],
}

/// Open cells of the map, `from` up to `to`, which is excluded, in one row.
#[derive(Clone, Copy, Debug)]
struct Run {
    from: u16,
    to: u16,
    region: u16,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    /// The cell of this chunk that lies at its middle.
    pub at: IVec2,
    pub region: u16,
}

/// Union-find, in which a run's `region` points at an earlier run until all are labelled.
fn root(runs: &mut [Run], mut run: usize) -> usize {
    while usize::from(runs[run].region) != run {
        runs[run].region = runs[usize::from(runs[run].region)].region;
        run = runs[run].region.into();
    }
    run
}

impl Chunk {
    /// `corner` is its top left cell.
    pub fn new(board: &Board, corner: IVec2) -> Self {
        let (near_sides, far_sides) = Default::default();
        let mut chunk = Self { runs: Vec::new(), rows: [0; _], regions: 0, near_sides, far_sides };
        chunk.find_regions(board, corner);
        chunk.near_sides = [0, 1].map(|axis| chunk.openings(board, corner, axis, [0, -1]));
        chunk.far_sides = [0, 1].map(|axis| chunk.openings(board, corner, axis, [CHUNK - 1, CHUNK]));
        chunk
    }

    /// Of one of its cells, if that is open.
    pub fn region(&self, cell: IVec2) -> Option<u16> {
        let (x, row) = (cell.x as u16, &self.runs[self.row((cell.y % CHUNK) as usize)]);
        row.get(row.partition_point(|run| run.to <= x)).filter(|run| run.from <= x).map(|run| run.region)
    }

    fn row(&self, row: usize) -> Range<usize> {
        self.rows[row].into()..self.rows[row + 1].into()
    }

    fn find_regions(&mut self, board: &Board, corner: IVec2) {
        for (row, y) in (corner.y..corner.y + CHUNK).enumerate() {
            let mut above = row.checked_sub(1).map_or(0..0, |row| self.row(row));
            let runs = &mut self.runs;
            for cells in board.rows.runs(y, corner.x..if y < board.rows.height { corner.x + CHUNK } else { 0 }) {
                let (from, to, this) = (cells.start as u16, cells.end as u16, runs.len());
                runs.push(Run { from, to, region: this as u16 });
                above.start += runs[above.clone()].iter().take_while(|run| run.to <= from).count();
                let touching = runs[above.clone()].iter().take_while(|run| run.from < to).count();
                for other in above.clone().take(touching) {
                    let (a, b) = (root(runs, other), root(runs, this));
                    runs[a.max(b)].region = a.min(b) as u16;
                }
            }
            self.rows[row + 1] = runs.len() as u16;
        }
        for run in 0..self.runs.len() {
            let earlier = usize::from(self.runs[run].region);
            self.runs[run].region = if earlier == run { self.regions } else { self.runs[earlier].region };
            self.regions += u16::from(earlier == run);
        }
    }

    /// Where one of its own lines across an axis and the line beyond it are both open. They are counted from `corner`.
    fn openings(&self, board: &Board, corner: IVec2, axis: usize, lines: [i32; 2]) -> Vec<Opening> {
        let (bits, start) = if axis == 0 { (&board.columns, corner.y) } else { (&board.rows, corner.x) };
        let [own, beyond] = lines.map(|line| corner[axis] + line);
        let cells = start..if own < bits.height { start + CHUNK } else { 0 };
        let spans = bits.runs(own, cells).flat_map(|run| bits.runs(beyond, run));
        let middles = spans.flat_map(|span| {
            span.clone()
                .step_by(MAX_OPENING)
                .map(move |from| from.midpoint(span.end.min(from + MAX_OPENING as i32) - 1))
        });
        let cells = middles.map(|middle| if axis == 0 { IVec2::new(own, middle) } else { IVec2::new(middle, own) });
        cells.filter_map(|at| Some(Opening { at, region: self.region(at)? })).collect()
    }
}
