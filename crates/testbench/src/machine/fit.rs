//! Checks that a testbench's containers and screens are where it says.

use redwire::blocks::Kind;
use redwire::{Block, BlockPos, BlockState, Direction, Simulator};

use super::holders::{block_room, carts_at, holders_at};
use crate::fit::{is_lamp, nearest};
use crate::site::Shape;
use crate::{Mistake, Testbench};

/// A site fits if it does so at any of these moments: before the setup, or after it.
pub(crate) fn check(bench: &Testbench, moments: &[&Simulator]) -> Result<(), Mistake> {
    let last = moments[moments.len() - 1];
    let in_world = |written| last.origin() + bench.frame.position(written);
    let fits_never = |fits: fn(&Simulator, BlockPos) -> bool| {
        move |&pos: &BlockPos| !moments.iter().any(|simulator| fits(simulator, in_world(pos)))
    };
    for site in &bench.names.sites {
        let (misplaced, wanted, is_likely): (_, _, fn(BlockState) -> bool) = match &site.shape {
            Shape::Container { positions, follows_cart: true, .. } => {
                let misplaced = positions.iter().copied().find(fits_never(has_cart));
                (misplaced, "with no chest or hopper cart", |state| state.kind() == Kind::Rail)
            }
            Shape::Container { positions, comes_later: false, .. } => {
                let misplaced = positions.iter().copied().find(fits_never(can_hold));
                (misplaced, "not a container", |state| state.block().slots().is_some())
            }
            Shape::Screen(screen) => {
                (screen.pixels().find(fits_never(is_pixel)), "not a lamp", is_lamp)
            }
            _ => continue,
        };
        let Some(pos) = misplaced else { continue };
        let found = last.block(in_world(pos)).block().name();
        let mut help = nearest(&last.clone().to_build(), in_world(pos), is_likely);
        if matches!(site.shape, Shape::Container { follows_cart: false, .. }) {
            help += "; if one comes there later, add `later = true`";
        }
        let message = format!("`{}` at {pos} is {found}, {wanted}", site.name);
        return Err(bench.source.mistake(site.span.clone(), message, help));
    }
    Ok(())
}

fn has_cart(simulator: &Simulator, pos: BlockPos) -> bool {
    !carts_at(simulator, pos).is_empty()
}

fn can_hold(simulator: &Simulator, pos: BlockPos) -> bool {
    let places_a_box = |side: Direction| {
        let neighbor = simulator.block(pos.offset(side));
        neighbor.block() == Block::DISPENSER && neighbor.facing() == Some(side.opposite())
    };
    block_room(simulator, pos).is_some()
        || simulator.block(pos).kind() == Kind::Rail
        || Direction::QUERY_ORDER.into_iter().any(places_a_box)
        || !holders_at(simulator, pos).is_empty()
}

/// Screens are also made of trapdoors and the like, so anything will do that is not plain.
fn is_pixel(simulator: &Simulator, pos: BlockPos) -> bool {
    !matches!(simulator.block(pos).kind(), Kind::Air | Kind::Inert)
}
