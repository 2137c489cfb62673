//! What sets off a TNT cart.

use redwire_blocks::{BlockPos, Kind};
use redwire_world::{CartKind, EntityKind};

use super::{cart, cart_mut};
use crate::Removal;
use crate::entities::Handle;
use crate::entities::vector::{float, horizontal_squared};
use crate::level::Level;

/// What an activator rail sets the fuse to.
pub(super) const FUSE: u16 = 80;
/// From this squared speed on, a crash sets it off.
pub(super) const CRASH_SPEED: f64 = float(0.01);
const FATAL_FALL: f64 = 3.0;

/// The end of its turn. Says whether it is primed, or gone.
pub(super) fn burn(level: &mut Level, handle: Handle, hit_a_wall: bool) -> bool {
    let entity = level.entity_mut(handle);
    let (speed_squared, fuse) = (horizontal_squared(entity.velocity), cart(entity).fuse);
    cart_mut(entity).fuse = fuse.map(|fuse| fuse.saturating_sub(1));
    // The wall has taken the speed towards it, so only a glancing crash counts.
    let goes_off = fuse == Some(0) || (hit_a_wall && speed_squared >= CRASH_SPEED);
    if goes_off {
        explode(level, handle, speed_squared.sqrt());
    }
    goes_off || fuse.is_some()
}

/// What would break another cart lights a fuse of 0 to 38 game ticks.
pub(super) fn kindle(level: &mut Level, handle: Handle) {
    if cart(level.entity(handle)).fuse.is_none() {
        let [one, other] = [(); 2].map(|()| (level.entity_random() * 20.0) as u16);
        cart_mut(level.entity_mut(handle)).fuse = Some(one + other);
    }
}

/// Any entity has come down on a floor. A bed halves the fall.
pub(crate) fn land(level: &mut Level, handle: Handle, floor: BlockPos, fallen: f64) {
    if level.exists(handle)
        && matches!(&level.entity(handle).kind, EntityKind::Cart(cart) if cart.kind == CartKind::Tnt)
    {
        let fallen =
            if level.block_body(floor).kind() == Kind::Bed { fallen / 2.0 } else { fallen };
        if fallen >= FATAL_FALL {
            explode(level, handle, fallen / 10.0);
        }
    }
}

/// Speed adds a random share of up to 7.5 to the power of plain TNT.
fn explode(level: &mut Level, handle: Handle, speed: f64) {
    let power = (4.0 + level.entity_random() * 1.5 * speed.min(5.0)) as f32;
    let entity = level.remove_entity(handle, Removal::Destroyed);
    if cart(&entity).fuse.is_some() {
        level.explode_sparing_rails(entity.pos, power);
    } else {
        level.explode(entity.pos, power);
    }
}
