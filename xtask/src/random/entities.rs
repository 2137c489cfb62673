//! Puts entities into a circuit.

use redwire::BlockView;
use redwire::blocks::Item;
use redwire::world::{Cart, CartKind, Entity, EntityKind, Figure, ItemStack, LooseItem};

use super::canvas::{Canvas, Spot};
use super::parts::Part;

const GOODS: [Item; 4] = [Item::REDSTONE, Item::REDSTONE, Item::SNOWBALL, Item::SHEARS];

/// Adds an entity in a spot's block, at rest or on its way along the heading.
pub fn add(canvas: &mut Canvas, spot: Spot, kind: EntityKind) {
    let dice = &mut canvas.dice;
    let [x, z] = [(); 2].map(|()| f64::from(dice.int(1..=15)) / 16.0);
    let within = dice.one_of(&[[0.5, 0.0625, 0.5], [x, 0.5, z]]);
    let speed = dice.one_of(&[0.0, 0.1, 0.4]);
    let mut entity = Entity::new(kind, spot.pos.point(within));
    entity.velocity = spot.heading.step().map(|step| f64::from(step) * speed);
    if entity.block_pos().is_in_world() {
        canvas.entities.push(entity);
    }
}

/// A stack, which now and then is about to despawn.
pub fn item(canvas: &mut Canvas, spot: Spot) {
    let item = canvas.dice.one_of(&GOODS);
    let mut loose =
        LooseItem::new(ItemStack::new(0, item, canvas.dice.byte(1..=item.stack_size())));
    if canvas.dice.percent(20) {
        loose.age = LooseItem::LIFETIME - i16::from(canvas.dice.byte(1..=60));
    }
    add(canvas, spot, EntityKind::Item(loose));
}

pub fn cart(canvas: &mut Canvas, spot: Spot) {
    use CartKind::*;
    let mut cart = Cart::new(canvas.dice.weighted(&[
        (4, Plain),
        (4, Chest),
        (6, Hopper),
        (1, Furnace),
        (1, Tnt),
    ]));
    if cart.slots().is_some() {
        let stack = |slot| ItemStack::new(slot, Item::SHEARS, 1);
        cart.items = (0..canvas.dice.byte(0..=5)).map(stack).collect();
    }
    add(canvas, spot, EntityKind::Cart(cart));
}

pub fn figure(canvas: &mut Canvas, spot: Spot) {
    let name = canvas.dice.one_of(&["armor_stand", "villager", "zombie"]);
    let figure = Figure::new(name, false, canvas.world.game()).expect("every version has them");
    add(canvas, spot, EntityKind::Figure(figure));
}

pub fn any(canvas: &mut Canvas, spot: Spot) {
    let kinds: &[(u32, Part)] = &[(6, item), (2, cart), (1, figure)];
    canvas.dice.weighted(kinds)(canvas, spot);
}
