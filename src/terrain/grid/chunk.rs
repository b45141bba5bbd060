//! Chunks: the squares into which a grid is cut for hierarchical pathfinding, each with its connected regions and the
//! entrances in its sides.

use super::bits::BitGrid;
use glam::IVec2;
use std::ops::Range;

/// The width and height of a chunk, in cells.
pub(super) const CHUNK_SIZE: i32 = 64;
/// The widest entrance, in cells. A wider gap is split into several entrances, so that a path through the middle of one
/// is never much longer than the best path.
const MAX_ENTRANCE: usize = 32;

/// A square part of the grid, with its open cells sorted into connected regions. Cells connect through their sides
/// only, so nothing passes between two walls that touch at a corner.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    runs: Vec<CellRun>,
    /// The index in `runs` at which each row begins, followed by the index at which the last row ends.
    rows: [u16; CHUNK_SIZE as usize + 1],
    /// The number of connected regions in the chunk.
    pub regions: u16,
    /// The entrances in the chunk's left and top sides.
    pub near_sides: [Vec<ChunkEntrance>; 2],
    /// The entrances in the chunk's right and bottom sides. The neighbouring chunk lists the same entrances in its
    /// `near_sides`, in the same order.
    pub far_sides: [Vec<ChunkEntrance>; 2],
}

/// Consecutive open cells in one row of a chunk: the grid's columns `from..to`.
#[derive(Clone, Copy, Debug)]
struct CellRun {
    from: u16,
    to: u16,
    region: u16,
}

/// A gap in the side of a chunk, through which a body can walk into the next chunk.
#[derive(Clone, Copy, Debug)]
pub(super) struct ChunkEntrance {
    /// The cell at the middle of the entrance, on this chunk's side of it.
    pub at: IVec2,
    pub region: u16,
}

/// The "find" of a union-find over runs. Until the regions are numbered, a run's `region` is the index of its parent
/// run.
fn root(runs: &mut [CellRun], mut run: usize) -> usize {
    while usize::from(runs[run].region) != run {
        runs[run].region = runs[usize::from(runs[run].region)].region;
        run = runs[run].region.into();
    }
    run
}

impl Chunk {
    /// Analyses the chunk whose top left cell is `corner`.
    pub fn new(board: &BitGrid, corner: IVec2) -> Self {
        let mut chunk = Self {
            runs: Vec::new(),
            rows: [0; _],
            regions: 0,
            near_sides: Default::default(),
            far_sides: Default::default(),
        };
        chunk.find_regions(board, corner);
        chunk.near_sides = [0, 1].map(|axis| chunk.entrances(board, corner, axis, [0, -1]));
        chunk.far_sides = [0, 1].map(|axis| chunk.entrances(board, corner, axis, [CHUNK_SIZE - 1, CHUNK_SIZE]));
        chunk
    }

    /// The region that contains a cell of this chunk, or `None` if the cell is closed.
    pub fn region(&self, cell: IVec2) -> Option<u16> {
        let x = cell.x as u16;
        let row = &self.runs[self.row((cell.y % CHUNK_SIZE) as usize)];
        row.get(row.partition_point(|run| run.to <= x)).filter(|run| run.from <= x).map(|run| run.region)
    }

    /// The indices in `runs` of one row's runs.
    fn row(&self, row: usize) -> Range<usize> {
        self.rows[row].into()..self.rows[row + 1].into()
    }

    /// Lists the runs of every row, and gives the runs that touch each other one region.
    fn find_regions(&mut self, board: &BitGrid, corner: IVec2) {
        for (row, y) in (corner.y..corner.y + CHUNK_SIZE).enumerate() {
            let mut above = row.checked_sub(1).map_or(0..0, |row| self.row(row));
            let runs = &mut self.runs;
            let columns: Range<i32> = if y < board.rows.height { corner.x..corner.x + CHUNK_SIZE } else { 0..0 };
            for cells in board.rows.runs(y, columns) {
                let from = cells.start as u16;
                let to = cells.end as u16;
                let this = runs.len();
                runs.push(CellRun { from, to, region: this as u16 });
                above.start += runs[above.clone()].iter().take_while(|run| run.to <= from).count();
                let touching = runs[above.clone()].iter().take_while(|run| run.from < to).count();
                for other in above.clone().take(touching) {
                    let a = root(runs, other);
                    let b = root(runs, this);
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

    /// Finds the entrances in one side of the chunk. `lines` gives the chunk's outermost column (for axis 0) or row
    /// (for axis 1) and the one just outside it, counted from `corner`. An entrance is where both are open.
    fn entrances(&self, board: &BitGrid, corner: IVec2, axis: usize, lines: [i32; 2]) -> Vec<ChunkEntrance> {
        let (bits, start) = if axis == 0 { (&board.columns, corner.y) } else { (&board.rows, corner.x) };
        let [own, beyond] = lines.map(|line| corner[axis] + line);
        let cells: Range<i32> = if own < bits.height { start..start + CHUNK_SIZE } else { 0..0 };
        let spans = bits.runs(own, cells).flat_map(|run| bits.runs(beyond, run));
        let middles = spans.flat_map(|span| {
            span.clone()
                .step_by(MAX_ENTRANCE)
                .map(move |from| from.midpoint(span.end.min(from + MAX_ENTRANCE as i32) - 1))
        });
        let cells = middles.map(|middle| if axis == 0 { IVec2::new(own, middle) } else { IVec2::new(middle, own) });
        cells.filter_map(|at| Some(ChunkEntrance { at, region: self.region(at)? })).collect()
    }
}
