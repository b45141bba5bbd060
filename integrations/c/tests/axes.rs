//! Each engine's axes. They hold for a whole process, so this is one test in a binary of its own.

use critters_c::*;
use std::ptr::null_mut;

#[track_caller]
fn ok(status: CrittersStatus) {
    assert_eq!(status, CrittersStatus::Ok, "{:?}", unsafe { std::ffi::CStr::from_ptr(critters_error_message()) });
}

/// The six faces of a box from the origin, anticlockwise from outside if y is up and the axes are right-handed.
fn slab([x, y, z]: [f32; 3]) -> Vec<[[f32; 3]; 3]> {
    let corner = |bits: u8| [f32::from(bits & 1) * x, f32::from(bits >> 1 & 1) * y, f32::from(bits >> 2) * z];
    let faces = [[2, 6, 7, 3], [0, 1, 5, 4], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c].map(corner), [a, c, d].map(corner)]).collect()
}

#[test]
fn a_creature_walks_on_top_of_a_slab_in_the_axes_of_each_engine() {
    // The unit, whether z is up, left-handed and clockwise, and whether a floor's b - a crossed with c - a points up.
    for (units_per_metre, z_up, left_handed, clockwise, points_up) in [
        (1.0, false, false, false, true),
        (1.0, false, false, true, false),
        (1.0, false, true, true, true),
        (100.0, true, true, false, false),
        (40.0, true, false, false, true),
    ] {
        let at = |[x, up, across]: [f32; 3]| {
            let [x, y, z] =
                (if z_up { [x, across, up] } else { [x, up, across] }).map(|metres| metres * units_per_metre);
            CrittersVec3 { x, y, z }
        };
        let wound = |[a, b, c]: [[f32; 3]; 3]| if points_up == z_up { [a, c, b] } else { [a, b, c] };
        let corners = Vec::from_iter(slab([12.0, 2.0, 6.0]).into_iter().flat_map(wound).map(at));
        let (mut minds, mut terrain, mut id, mut order, mut floor) =
            (null_mut(), null_mut(), 0, 0, CrittersSpot::default());
        let mut intent = std::mem::MaybeUninit::uninit();
        unsafe {
            ok(critters_set_axes(CrittersAxes { units_per_metre, z_up, left_handed, clockwise }));
            ok(critters_minds_new(cr#"Bestiary(species: {"ape": (speed: 4, wander: 0)})"#.as_ptr(), 1, 30, &mut minds));
            ok(critters_navmesh_new(minds, corners.as_ptr(), 12, &mut terrain));
            ok(critters_floor_under(terrain, at([3.0, 5.0, 3.0]), &mut floor));
            assert!(floor.exists && [floor.at.y, floor.at.z][usize::from(z_up)] == 2.0 * units_per_metre, "{floor:?}");
            ok(critters_add_creature(minds, c"ape".as_ptr(), 0, floor.at, &mut id));
            ok(critters_order_move(
                minds,
                CrittersGroup { ids: &id, count: 1, queued: false },
                at([10.0, 2.0, 3.0]),
                &mut order,
            ));
            (0..3).for_each(|_| ok(critters_tick(minds, terrain)));
            ok(critters_intent(minds, id, intent.as_mut_ptr()));
            let CrittersIntent { velocity, facing, .. } = intent.assume_init();
            assert!(
                (1.0..5.0).contains(&(velocity.x / units_per_metre)) && (0.9..=1.0).contains(&facing.x),
                "{velocity:?}"
            );
            critters_terrain_free(terrain);
            critters_minds_free(minds);
        }
    }
}
