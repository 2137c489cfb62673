//! A hopper cart takes one item from a container, or one loose stack, in each game tick.

use redwire_blocks::{BlockPos, Cuboid, Rule};

use crate::behaviour::hopper::{failed_pull, offers, pickup, pull_from};
use crate::entities::Handle;
use crate::entities::vector::sum;
use crate::items::{Containers, Inventory};
use crate::level::Level;

/// How far above its feet it looks for a container.
const SOURCE_HEIGHT: f64 = 1.5;
const SIDE_REACH: f64 = 0.25;

/// Says whether it found anything to do.
pub(super) fn collect(level: &mut Level, handle: Handle) -> bool {
    let (hopper, entity) = (Inventory::of(level, handle), level.entity(handle));
    let (pos, hitbox) = (entity.pos, entity.hitbox());
    let above = sum(pos, [0.0, SOURCE_HEIGHT, 0.0]);
    let area = Cuboid { min: above, max: above }.grown([0.5; 3]);
    let sources = Containers::within(level, BlockPos::containing(above), area);
    let mut has_work = sources.all().iter().any(|&source| offers(level, source, hopper));

    if let Some(source) = sources.pick(level, |_, _| has_work) {
        if pull_from(level, source, hopper) {
            return true;
        }
        has_work |= failed_pull::would_be_felt(level, source);
    } else if level.run.entities.has_items() {
        // No block covers a hopper cart, so it takes items through a floor.
        let areas = pickup::reach(level).iter().map(|part| part.moved(sum(pos, [-0.5, 0.0, -0.5])));
        let items: Vec<_> = areas.flat_map(|area| pickup::fitting(level, hopper, area)).collect();
        has_work = !items.is_empty();
        if items.into_iter().any(|item| pickup::absorb(level, hopper, item)) {
            return true;
        }
    }
    take_from_beside(level, hopper, hitbox.grown([SIDE_REACH, 0.0, SIDE_REACH])) || has_work
}

/// Says whether it has room for any of the items in an area.
fn take_from_beside(level: &mut Level, hopper: Inventory, area: Cuboid) -> bool {
    let items = pickup::fitting(level, hopper, area);
    if items.is_empty() {
        return false;
    }
    if level.has(Rule::HopperCartsTryEveryItem) {
        items.into_iter().any(|item| pickup::absorb(level, hopper, item));
    } else if let Some(&first) = level.run.entities.items_in(area, |_| true).first() {
        pickup::absorb(level, hopper, first);
    }
    true
}
