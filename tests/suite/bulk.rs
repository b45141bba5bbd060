//! All bodies set in one call.

use critters::{Ai, Body, Cell, Grid, Id, Team};

fn crowd() -> (Ai, Vec<Id>) {
    let mut ai = Ai::new(r#"Bestiary(species: {"ant": ()})"#.parse().unwrap(), 1);
    let at = |n: u32| [(n % 40) as f32 + 1.0, (n / 40) as f32 + 1.0];
    let mut ids = Vec::from_iter((0..1000).map(|n| ai.add_creature("ant", Team::new(n as u8 % 2), at(n)).unwrap()));
    ai.remove(ids.remove(3)).unwrap();
    ai.set_steered(ids[7], false).unwrap();
    (ai, ids)
}

fn body(id: Id) -> Option<Body> {
    let n = id.to_bits();
    let body = Body::at([(n % 37) as f32 + 1.5, (n / 37) as f32 + 1.5]).with_health(1.0 + n as f32 / 100.0);
    match n % 5 {
        0 => None,
        1 => Some(body.with_visibility(0.2)),
        2 => Some(body.stunned(true)),
        3 => Some(body.aiming([0.0, 1.0])),
        _ => Some(body),
    }
}

#[test]
fn it_is_the_same_as_setting_each() {
    let ((mut at_once, _), (mut each, ids)) = (crowd(), crowd());
    let before = each.hash();
    at_once.set_bodies(body).unwrap();
    ids.iter().filter_map(|id| Some((*id, body(*id)?))).for_each(|(id, body)| each.set_body(id, body).unwrap());
    assert_ne!(each.hash(), before);
    assert_eq!(at_once.hash(), each.hash());
    let ground = Grid::new(50, 50, |_, _| Cell::Ground).unwrap();
    [&mut at_once, &mut each].into_iter().for_each(|ai| ai.tick(&ground));
    assert_eq!(at_once.hash(), each.hash());
}

#[test]
fn a_bad_body_is_refused_and_the_others_are_set() {
    let ((mut refusing, ids), (mut skipping, _)) = (crowd(), crowd());
    let error = refusing.set_bodies(|id| if id == ids[20] { Some(Body::at([f32::NAN, 0.0])) } else { body(id) });
    assert!(error.unwrap_err().to_string().contains("`position`"));
    skipping.set_bodies(|id| body(id).filter(|_| id != ids[20])).unwrap();
    assert_eq!(refusing.hash(), skipping.hash());
}
