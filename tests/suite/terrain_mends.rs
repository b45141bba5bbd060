//! Bad input to a terrain.

use critters::{Grid, Link};

#[test]
fn a_stored_grid_with_a_link_out_of_range_is_refused() {
    let mut grid = Grid::from_rows([".~.", ".~."]).unwrap();
    grid.set_links([Link::new([0.5, 0.5], [2.5, 0.5], "lift").with_capacity(7)]).unwrap();
    let json = serde_json::to_string(&grid).unwrap();
    assert_eq!(serde_json::from_str::<Grid>(&json).unwrap().links(), grid.links());

    let error = serde_json::from_str::<Grid>(&json.replace(r#""capacity":7"#, r#""capacity":0"#)).unwrap_err();
    assert!(error.to_string().contains("`capacity` must be from 1"), "{error}");
}
