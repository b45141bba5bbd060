//! The tiles of a navmesh for one size of body, and how they are replaced.

use super::air::Air;
use super::bake::{self, BakedTile, PlannedTile, Square, Threads, bake_planned};
use super::carve::{REACH_IN_RADII, carve};
use super::carved_tile::CarvedTile;
use super::connectivity::Connectivity;
use super::crossings::Crossings;
use super::geometry::Geometry;
use super::ledges::Ledges;
use super::patch::Patch;
use super::tile::{Polygon, PolygonEdge, PolygonId, Tile};
use super::tile_map::{NO_TILE, TileMap};
use crate::base::{Error, LazyList, Rect, cells_between};
use crate::terrain::agent::KindKey;
use crate::terrain::{BodySize, Fixtures};
use glam::{IVec2, Vec2};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The navmesh for one size of body. Cloning copies no tile.
#[derive(Clone)]
pub(super) struct MeshLayer {
    pub size: BodySize,
    /// The kinds of ground that are cut out of the layer.
    pub barred: Vec<KindKey>,
    /// The tiles by their numbers. A number that is not in use has an empty tile.
    pub tiles: Vec<Arc<Tile>>,
    map: Arc<TileMap>,
    /// What is connected to what, for each mobility. It is worked out when first needed, and again after any change.
    pub connectivity: LazyList<Arc<Connectivity>>,
    /// The links from the layer's ledges, for each mobility that has needed them.
    pub ledges: LazyList<Ledges>,
}

impl MeshLayer {
    pub fn new(size: BodySize, barred: &[KindKey], tiles: Vec<BakedTile>, fixtures: &Fixtures) -> Self {
        let mut layer = Self {
            size,
            barred: barred.to_vec(),
            tiles: vec![Arc::default()],
            map: Arc::default(),
            connectivity: LazyList::default(),
            ledges: LazyList::default(),
        };
        layer.replace_tiles(&[], tiles, fixtures);
        layer
    }

    /// Bakes again the tiles that a change to the geometry within some areas touches.
    pub fn rebake(&mut self, geometry: &Geometry, areas: &[Rect], fixtures: &Fixtures) -> Result<(), Error> {
        let areas: Vec<Rect> = areas.iter().map(|area| area.grown(self.size.tile_margin())).collect();
        let mut old: Vec<u32> = areas.iter().flat_map(|area| self.tiles_over(*area)).collect();
        // A large tile that is touched may fall into parts that are not, and untouched ones may merge into a large one.
        let squares = old.iter().map(|number| self.tiles[*number as usize].carved.square);
        let large: Vec<Square> = squares.filter(|square| square.width > 1).collect();
        let is_wanted = |square: Square| {
            let is_touched = |area: &Rect| {
                square.low.cmple(Square::place_of(area.high)).all()
                    && square.high().cmpge(Square::place_of(area.low)).all()
            };
            areas.iter().any(is_touched) || large.iter().any(|it| it.overlaps(square))
        };
        let all = Rect::around(areas.iter().flat_map(|area| [area.low, area.high]));
        let planned: Vec<PlannedTile> = bake::plan(geometry, self.size, all, is_wanted)?;
        old.extend(planned.iter().flat_map(|tile| self.tiles_between(tile.square.low, tile.square.high())));
        let squares = old.iter().map(|number| self.tiles[*number as usize].carved.square);
        let changed: Vec<Rect> = squares.chain(planned.iter().map(|tile| tile.square)).map(Square::area).collect();
        self.replace_tiles(&old, bake_planned(planned, geometry, self.size, Threads::All, &mut |_| {}), fixtures);

        let mut all_ledges: LazyList<Ledges> = std::mem::take(&mut self.ledges);
        let air = Air { geometry, fixtures: &Fixtures::default(), size: self.size };
        for ledges in all_ledges.iter_mut() {
            *ledges = ledges.renewed(self, Crossings { air, mobility: ledges.mobility }, &changed);
        }
        self.ledges = all_ledges;
        Ok(())
    }

    /// Cuts the fixtures into the tiles that a change to them within some areas touches.
    pub fn recarve(&mut self, areas: &[Rect], fixtures: &Fixtures) {
        let touched = areas.iter().flat_map(|area| self.tiles_over(area.grown(REACH_IN_RADII * self.size.radius)));
        let touched: BTreeSet<u32> = touched.collect();
        let mut squares: Vec<Square> = Vec::new();
        for number in touched {
            let CarvedTile { square, baked, .. } = &*self.tiles[number as usize].carved;
            squares.push(*square);
            self.tiles[number as usize] =
                self.unjoined(BakedTile { square: *square, patches: baked.clone() }, fixtures);
        }
        self.join_around(&squares);
    }

    /// The tiles as they were baked, row by row.
    pub fn baked_tiles(&self) -> Vec<BakedTile> {
        let carved = self.all_tiles().map(|number| &self.tiles[number as usize].carved);
        carved.map(|tile| BakedTile { square: tile.square, patches: tile.baked.clone() }).collect()
    }

    /// Cuts the fixtures into a baked tile. The result has no polygons until it is joined to its neighbours.
    fn unjoined(&self, BakedTile { square, patches }: BakedTile, fixtures: &Fixtures) -> Arc<Tile> {
        let carved: Arc<[Patch]> = carve(&patches, square.area(), fixtures, self.size, &self.barred);
        Arc::new(Tile::unjoined(CarvedTile::new(square, patches, carved)))
    }

    /// Removes the tiles with the `old` numbers, and adds the `new` ones.
    fn replace_tiles(&mut self, old: &[u32], new: Vec<BakedTile>, fixtures: &Fixtures) {
        let mut squares: Vec<Square> = new.iter().map(|tile| tile.square).collect();
        for number in old {
            let removed: Arc<Tile> = std::mem::take(&mut self.tiles[*number as usize]);
            squares.push(removed.carved.square);
        }
        let is_vacant = |number: &usize| self.tiles[*number].carved.square.width == 0;
        let mut vacant: Vec<usize> = (NO_TILE as usize + 1..self.tiles.len()).filter(is_vacant).collect();
        for tile in new {
            let tile: Arc<Tile> = self.unjoined(tile, fixtures);
            match vacant.pop() {
                Some(number) => self.tiles[number] = tile,
                None => self.tiles.push(tile),
            }
        }
        self.map = Arc::new(TileMap::new(&self.tiles));
        self.join_around(&squares);
    }

    /// Joins again the tiles in and beside some squares.
    fn join_around(&mut self, squares: &[Square]) {
        let squares = squares.iter().filter(|square| square.width > 0);
        let numbers: BTreeSet<u32> = squares.flat_map(|square| self.tiles_in_and_beside(*square)).collect();
        for number in numbers {
            let tile: &Tile = &self.tiles[number as usize];
            let beside = self.tiles_in_and_beside(tile.carved.square).filter(|other| *other != number);
            let neighbours = Vec::from_iter(beside.map(|other| (other, &*self.tiles[other as usize].carved)));
            self.tiles[number as usize] = Arc::new(tile.joined(number, &neighbours, self.size));
        }
        self.connectivity = LazyList::default();
    }

    /// The tiles that overlap a square or share a side with it. A tile that overlaps it is listed twice.
    fn tiles_in_and_beside(&self, square: Square) -> impl Iterator<Item = u32> {
        [IVec2::X, IVec2::Y]
            .into_iter()
            .flat_map(move |axis| self.tiles_between(square.low - axis, square.high() + axis))
    }

    /// The tiles that cover any of the places from `low` to `high`, each once and row by row.
    fn tiles_between(&self, low: IVec2, high: IVec2) -> impl Iterator<Item = u32> {
        let low: IVec2 = low.max(self.map.low);
        cells_between(low, high.min(self.map.low + self.map.size - 1)).filter_map(move |place| {
            let number: u32 = self.map.number_at(place);
            (number != NO_TILE && self.tiles[number as usize].carved.square.low.max(low) == place).then_some(number)
        })
    }

    /// The numbers of the tiles that overlap an area.
    pub fn tiles_over(&self, area: Rect) -> impl Iterator<Item = u32> {
        self.tiles_between(Square::place_of(area.low), Square::place_of(area.high))
    }

    /// All tiles, row by row.
    pub fn all_tiles(&self) -> impl Iterator<Item = u32> {
        self.tiles_between(IVec2::MIN, IVec2::MAX)
    }

    /// A rectangle around all tiles.
    pub fn area(&self) -> Rect {
        let corners = [self.map.low, self.map.low + self.map.size];
        Rect::around(corners.map(|low| Square { low, width: 1 }.area().low))
    }

    /// The number of the tile under a point. Where there is none, it is the number of an empty tile.
    #[inline]
    pub fn tile_at(&self, point: Vec2) -> u32 {
        self.map.number_at(Square::place_of(point))
    }

    #[inline]
    pub fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.tiles[id.tile as usize].polygons[id.index as usize]
    }

    #[inline]
    pub fn edges(&self, id: PolygonId) -> &[PolygonEdge] {
        let tile: &Tile = &self.tiles[id.tile as usize];
        tile.edges_of(&tile.polygons[id.index as usize])
    }

    #[inline]
    pub fn patch(&self, id: PolygonId) -> &Patch {
        &self.tiles[id.tile as usize].carved.patches[id.index as usize]
    }

    /// The polygons on which a body can walk, tile by tile.
    pub fn free_polygons(&self) -> impl Iterator<Item = PolygonId> {
        let of_tile = |tile: u32| {
            (0..self.tiles[tile as usize].polygons.len() as u32).map(move |index| PolygonId { tile, index })
        };
        self.all_tiles().flat_map(of_tile).filter(|id| !self.polygon(*id).is_blocked)
    }
}
