//! `Grid::route` against the `pathfinding` crate's A*, and the jump point search of `grid_pathfinding`.

use crate::Result;
use crate::crowd::RADIUS;
use critters::{Cell, Grid, Passage, Terrain};
use dodgy_2d::Vec2;
use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::path::Path;
use std::time::{Duration, Instant};

const ROUTES: usize = 300;
/// They take turns by this many routes, so that none runs with a cold cache or in a quieter moment.
const TURN: usize = 50;
/// A* needs whole numbers.
const STRAIGHT: u32 = 10_000;
const DIAGONAL: u32 = 14_142;

/// The factor on the heuristic of the weighted jump point search, which is that of Critters.
const WEIGHT: f32 = 1.3;

type Square = [i32; 2];

struct Query {
    from: Square,
    to: Square,
    /// The optimal length that a `.scen` file gives.
    listed: Option<f32>,
}

/// The map as A* sees it: eight neighbours, and no cutting of corners.
struct Squares {
    width: i32,
    height: i32,
    open: Vec<bool>,
}

impl Squares {
    fn of(grid: &Grid) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let open = (0..width * height).map(|n| grid.cell(n % width, n / width) == Cell::Ground).collect();
        Self { width: width as i32, height: height as i32, open }
    }

    fn is_open(&self, [x, y]: Square) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y) && self.open[(y * self.width + x) as usize]
    }

    fn shortest(&self, from: Square, to: Square) -> Option<f32> {
        const STEPS: [Square; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
        let steps = |&(x, y): &(i32, i32)| {
            STEPS.into_iter().filter_map(move |[dx, dy]| {
                let straight = dx == 0 || dy == 0;
                (self.is_open([x + dx, y + dy]) && (straight || self.is_open([x + dx, y]) && self.is_open([x, y + dy])))
                    .then_some(((x + dx, y + dy), if straight { STRAIGHT } else { DIAGONAL }))
            })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(to[0]), y.abs_diff(to[1]));
            dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
        };
        let (_, cost) = pathfinding::prelude::astar(&from.into(), steps, octile, |at| *at == to.into())?;
        Some(cost as f32 / STRAIGHT as f32)
    }
}

/// It may cut corners, which the other two may not.
fn jump_points(squares: &Squares) -> PathingGrid {
    let mut grid = PathingGrid::new(squares.width as usize, squares.height as usize, false);
    for (x, y) in (0..squares.height).flat_map(|y| (0..squares.width).map(move |x| (x, y))) {
        grid.set(x, y, !squares.is_open([x, y]));
    }
    grid.generate_components();
    grid.heuristic_factor = WEIGHT;
    grid
}

/// An even sample of the `.scen` file's routes.
fn load(map: &Path) -> Result<(Grid, Vec<Query>)> {
    let (grid, scen) = (critters::load_map(map)?, map.with_added_extension("scen"));
    let text = std::fs::read_to_string(&scen).map_err(|error| format!("{}: {error}", scen.display()))?;
    let query = |line: &str| {
        let [.., x, y, to_x, to_y, length] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let (from, to) = ([x.parse().ok()?, y.parse().ok()?], [to_x.parse().ok()?, to_y.parse().ok()?]);
        Some(Query { from, to, listed: Some(length.parse().ok()?) })
    };
    let mut queries = Vec::new();
    for (number, line) in (1..).zip(text.lines()).skip(1).filter(|(_, line)| !line.trim().is_empty()) {
        queries.push(query(line).ok_or_else(|| format!("{}:{number}: this is not a route", scen.display()))?);
    }
    queries.retain(|query| query.from != query.to);
    if queries.is_empty() {
        return Err(format!("{}: it lists no routes", scen.display()).into());
    }
    let every = queries.len().div_ceil(ROUTES);
    Ok((grid, queries.into_iter().step_by(every).collect()))
}

/// Long walls strewn about, and routes between random squares that are connected.
fn generate() -> Result<(Grid, Vec<Query>)> {
    const SIDE: u32 = 512;
    const WALLS: usize = 220;
    let mut rng = Pcg32::seed_from_u64(1);
    let wall = |nth: usize| {
        let (x, y) = (rng.random_range(0..SIDE), rng.random_range(0..SIDE));
        let (long, thick) = (rng.random_range(20..70), rng.random_range(3..10));
        if nth.is_multiple_of(2) { (x..x + long, y..y + thick) } else { (x..x + thick, y..y + long) }
    };
    let walls: Vec<_> = (0..WALLS).map(wall).collect();
    let is_wall = |x, y| walls.iter().any(|(xs, ys)| xs.contains(&x) && ys.contains(&y));
    let grid = Grid::new(SIDE, SIDE, |x, y| if is_wall(x, y) { Cell::Wall } else { Cell::Ground })?;

    let squares = Squares::of(&grid);
    let mut square = || [(); 2].map(|()| rng.random_range(0..SIDE as i32));
    let queries = std::iter::repeat_with(|| Query { from: square(), to: square(), listed: None });
    let usable = |Query { from, to, .. }: &Query| {
        from != to && squares.is_open(*from) && squares.is_open(*to) && squares.shortest(*from, *to).is_some()
    };
    Ok((grid, queries.filter(usable).take(ROUTES).collect()))
}

pub fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *total += began.elapsed();
    result
}

pub fn compare(map: Option<&Path>) -> Result<()> {
    let (grid, queries) = map.map_or_else(generate, load)?;
    let squares = Squares::of(&grid);
    let centre = |[x, y]: Square| Vec2::new(x as f32, y as f32) + 0.5;
    let route = |query: &Query| grid.route(Passage::new(centre(query.from), centre(query.to), RADIUS));

    let [mut preparing, mut theirs, mut ours, mut tabling, mut jumping] = [Duration::ZERO; 5];
    let jumper = timed(&mut tabling, || jump_points(&squares));
    let jump = |&Query { from: [x, y], to: [to_x, to_y], .. }: &Query| {
        jumper.get_waypoints_single_goal(Point::new(x, y), Point::new(to_x, to_y), false).is_some()
    };
    timed(&mut preparing, || route(&queries[0]));
    let mut ratios = Vec::new();
    for turn in queries.chunks(TURN) {
        let optimal: Vec<_> = timed(&mut theirs, || turn.iter().map(|it| squares.shortest(it.from, it.to)).collect());
        if !timed(&mut jumping, || turn.iter().all(jump)) {
            return Err("grid_pathfinding missed a route".into());
        }
        let routes: Vec<_> = timed(&mut ours, || turn.iter().map(route).collect());
        for ((query, optimal), route) in turn.iter().zip(optimal).zip(routes) {
            let wrong = |what: &str| format!("from {:?} to {:?}: {what}", query.from, query.to);
            let optimal = optimal.filter(|found| query.listed.is_none_or(|listed| (found / listed - 1.0).abs() < 1e-3));
            let optimal = optimal.ok_or_else(|| wrong("A* did not find the listed length"))?;
            let (mut at, mut length) = (centre(query.from), 0.0);
            if !route.is_found() {
                return Err(wrong("Critters found no route").into());
            }
            for corner in route.locations().map(|corner| corner.position()) {
                if !grid.can_move(Passage::new(at, corner, RADIUS)) {
                    return Err(wrong("the route of Critters runs through a wall").into());
                }
                (length, at) = (length + at.distance(Vec2::from(corner)), Vec2::from(corner));
            }
            if at != centre(query.to) {
                return Err(wrong("the route of Critters ends elsewhere").into());
            }
            ratios.push(length / optimal);
        }
    }

    let name = map.map_or("a generated map".into(), |map| map.file_name().unwrap_or_default().to_string_lossy());
    let each = |total: Duration| total.as_secs_f64() * 1e6 / queries.len() as f64;
    let (mean, worst) = (ratios.iter().sum::<f32>() / ratios.len() as f32, ratios.iter().fold(0.0, |a, b| b.max(a)));
    println!("{} routes on {name}, {} x {}.\n", queries.len(), grid.width(), grid.height());
    println!("{:<28}{:>7.0} us   optimal over eight neighbours; prepares nothing", "pathfinding's A*", each(theirs));
    println!(
        "{:<28}{:>7.0} us   weighted, cuts corners; prepares for {tabling:.0?}",
        "grid_pathfinding's JPS",
        each(jumping)
    );
    println!("{:<28}{:>7.0} us   weighted, any angle; prepares for {preparing:.0?}", "Critters", each(ours));
    println!("\nLength / optimal: mean {mean:.3}, worst {worst:.3}. A route at any angle can be under 1.");
    println!("A* / Critters: {:.1}; JPS / Critters: {:.1}", each(theirs) / each(ours), each(jumping) / each(ours));
    Ok(())
}
