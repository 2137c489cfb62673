//! What is random about TNT, by its bounds.

use redwire::world::{Entity, EntityKind};
use redwire::{Block, Event};

use crate::rig::{Layout, Rig};

/// It explodes in the first game tick.
fn charge(pos: [f64; 3]) -> Entity {
    let mut tnt = Entity::new(EntityKind::Tnt { fuse: 1 }, pos);
    tnt.no_gravity = true;
    tnt
}

fn cube(radius: i32) -> impl Iterator<Item = [i32; 3]> {
    let span = move || -radius..=radius;
    span().flat_map(move |x| span().flat_map(move |y| span().map(move |z| [x, y, z])))
}

/// A charge in the hollow middle of a cube.
fn buried_in(block: &str, radius: i32) -> Rig {
    let filled = cube(radius).fold(Layout::default(), |layout, pos| layout.put(pos, block));
    filled.put([0; 3], "air").with(charge([0.5, 0.44, 0.5])).raw()
}

fn fuses(rig: &mut Rig) -> Vec<u16> {
    let fuse = |entity: Entity| match entity.kind {
        EntityKind::Tnt { fuse } => Some(fuse),
        _ => None,
    };
    rig.entities().into_iter().filter_map(fuse).collect()
}

#[test]
fn primed_tnt_hops_in_any_direction_and_explodes_in_its_80th_turn() {
    let places = || (0..40).map(|n| [30 * n, 1, 0]);
    let mut rig = places().fold(Layout::default(), |layout, pos| layout.put(pos, "tnt")).raw();
    for [x, ..] in places() {
        rig.set([x, 0, 0], "redstone_block");
    }
    let hops: Vec<_> = rig.entities().iter().map(|tnt| tnt.velocity).collect();
    assert!(
        hops.iter().all(|&[x, y, z]| y == f64::from(0.2_f32) && (x.hypot(z) - 0.02).abs() < 1e-12)
    );
    for signs in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        assert!(hops.iter().any(|[x, _, z]| [x.signum(), z.signum()] == signs));
    }
    let blasts = rig.events(100).into_iter().filter(|(_, it)| matches!(it, Event::Exploded { .. }));
    assert_eq!(blasts.map(|(time, _)| time).collect::<Vec<_>>(), [80; 40]);
}

/// A ray starts at 2.8 to 5.2 and loses 0.465 a step in dirt. So one of middling strength gets
/// into the second block, and none takes the 13 steps to the fifth.
#[test]
fn a_crater_in_dirt_has_its_bounds_and_drops_every_block_in_heaps() {
    let mut rig = buried_in("dirt", 6);
    rig.run(1);
    let gone: Vec<_> = cube(6).filter(|&pos| pos != [0; 3] && rig.block(pos).is_air()).collect();
    assert!(cube(1).all(|pos| rig.block(pos).is_air()) && gone.contains(&[2, 0, 0]));
    assert!(gone.iter().flatten().all(|coordinate| coordinate.abs() < 5));
    let heaps: Vec<_> = rig.entities().iter().map(|it| it.kind.items()[0].count).collect();
    assert_eq!(heaps.iter().map(|&count| usize::from(count)).sum::<usize>(), gone.len());
    assert_eq!(heaps.len(), gone.len().div_ceil(16));
}

#[test]
fn water_in_a_block_saves_it() {
    for (stairs, stays) in [("oak_stairs", false), ("oak_stairs[waterlogged=true]", true)] {
        let mut rig = buried_in(stairs, 1);
        rig.run(1);
        assert_eq!(rig.block([1, 0, 0]).block() == Block::OAK_STAIRS, stays);
    }
}

#[test]
fn a_blast_primes_tnt_with_a_fuse_of_10_to_29() {
    let mut rig = buried_in("tnt", 3);
    rig.run(1);
    let fuses = fuses(&mut rig);
    assert_eq!(fuses.len(), cube(3).filter(|&pos| rig.block(pos).is_air()).count() - 1);
    assert_eq!((fuses.iter().min(), fuses.iter().max()), (Some(&10), Some(&29)));
}

/// The fan breaks when its slime is written over, and so updates TNT that already has power. The
/// piston has by then noted the TNT as a block to move.
#[test]
fn a_piston_duplicates_tnt_beside_a_coral_fan() {
    for (fan, primed) in
        [("dead_tube_coral_wall_fan[facing=south,waterlogged=false]", 1), ("air", 0)]
    {
        let mut rig = Layout::row(&["piston[facing=east]", "slime_block", "slime_block"])
            .put([2, 2, 0], "slime_block")
            .put([2, 1, 1], fan)
            .put([2, 2, 1], "tnt")
            .put([2, 3, 1], "redstone_block")
            .raw();
        rig.set([-1, 1, 0], "redstone_block");
        rig.run(4);
        assert_eq!((rig.block([3, 2, 1]).block(), fuses(&mut rig).len()), (Block::TNT, primed));
    }
}
