use redwire_blocks::{BlockPos, BlockState, BlockView, Kind, Power, Property, gate, power, wire};
use redwire_netlist::{Element, Input, Netlist, NodeKind};
use redwire_tick::GameTicks;
use redwire_update::Reference;
use redwire_world::{Action, World};

use crate::{LEVER, REPEATER, at, world};

const BLOCKS: [&str; 19] = [
    "stone",
    "stone",
    "stone",
    "glass",
    "redstone_wire",
    "redstone_wire",
    "redstone_wire",
    "repeater",
    "comparator",
    "redstone_torch",
    "redstone_wall_torch",
    "lever",
    "redstone_lamp",
    "observer",
    "target",
    "copper_bulb",
    "composter",
    "piston",
    "dropper",
];

/// A box of blocks in any state, whose wire has the levels that its drivers give it.
fn random_world(seed: u64) -> World {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut world = World::new();
    for index in 0..6 * 6 * 4 {
        let block = random.choice(BLOCKS).unwrap().parse::<BlockState>().unwrap().block();
        let states: Vec<_> = block.states().collect();
        let pos = BlockPos::new(index % 6, index / 36, index / 6 % 6);
        world.set(pos, random.choice(states).unwrap());
    }
    let netlist = Netlist::of(&world).unwrap();
    for id in netlist.wires() {
        let (wire, level) =
            (netlist.wire(id), netlist.wire_strength(id, |node| netlist[node].level));
        world.set(wire.pos, wire::with_power(wire.state, level));
    }
    world
}

#[test]
fn every_strength_is_the_one_that_the_games_queries_give() {
    for seed in 0..300 {
        let world = &random_world(seed);
        let netlist = Netlist::of(world).unwrap();
        for wire in netlist.wires().map(|wire| netlist.wire(wire)) {
            assert_eq!(wire.state.level(), wire::received_power(world, wire.pos), "seed {seed}");
        }
        for id in netlist.nodes() {
            let (node, pos) = (&netlist[id], netlist[id].pos);
            let [front, side, above] = [Input::Front, Input::Side, Input::Above]
                .map(|input| netlist.strength(id, input, |node| netlist[node].level));
            let facing = || node.state.facing().unwrap();
            let due = match node.state.kind() {
                Kind::Repeater if gate::is_locked(world, pos, facing()) => None,
                Kind::Repeater => {
                    Some(Power::full_if(gate::front_input(world, pos, facing()).is_on()))
                }
                Kind::Comparator => Some(gate::Mode::of(node.state).output(
                    gate::comparator_front_input(world, pos, facing()),
                    gate::comparator_side_input(world, pos, facing()),
                )),
                Kind::Torch => {
                    Some(Power::full_if(!power::torch_should_turn_off(world, pos, node.state)))
                }
                Kind::Lamp => Some(Power::full_if(power::is_receiving(world, pos))),
                Kind::Dispenser => {
                    let has_power = [pos, pos.up()].map(|pos| power::is_receiving(world, pos));
                    assert_eq!(front.max(above).is_on(), has_power.contains(&true), "seed {seed}");
                    continue;
                }
                Kind::Piston => {
                    let has_power = power::is_receiving_except(world, pos, facing());
                    assert_eq!(front.is_on(), has_power, "seed {seed} at {pos}");
                    continue;
                }
                _ => continue,
            };
            assert_eq!(node.at_rest(front, side), due, "seed {seed} at {pos}");
        }
    }
}

#[test]
fn a_plain_block_shows_what_powers_it() {
    for seed in 0..100 {
        let world = &random_world(seed);
        let netlist = Netlist::of(world).unwrap();
        for (pos, state) in world.blocks().filter(|(_, state)| state.kind() == Kind::Inert) {
            let levels = netlist.shown_at(world, pos).into_iter().map(|element| match element {
                Element::Node(node) => netlist[node].level,
                Element::Wire(wire) => netlist.wire(wire).state.level(),
            });
            let received =
                if state.conducts() { power::strong_received } else { power::weak_received };
            assert_eq!(
                levels.max().unwrap_or_default(),
                received(world, pos),
                "seed {seed} at {pos}"
            );
        }
    }
}

#[test]
fn delays_are_the_engines() {
    let lit = "lever[face=floor,powered=true]";
    let rows: [&[&str]; 6] = [
        &[LEVER, REPEATER],
        &[LEVER, "repeater[facing=west,delay=4]"],
        &[LEVER, "comparator[facing=west]"],
        &[LEVER, "observer[facing=west]"],
        &[lit, "redstone_lamp[lit=true]"],
        &["oak_button[face=floor]"],
    ];
    for row in rows {
        let (world, pos) = (world(row, &[]), at(row.len() as i32 - 1, 0));
        let netlist = Netlist::of(&world).unwrap();
        let node = netlist[netlist.node_at(pos).unwrap()];
        let mut engine = Reference::new(world).unwrap();
        engine.apply(&Action::Click { pos: at(0, 0) }, &mut ()).unwrap();
        let before = engine.world().block(pos);
        assert_eq!(before.is(Property::Powered), node.kind == NodeKind::Button);
        let delay = (1..100).map(GameTicks).find(|_| {
            engine.run(GameTicks(1), &mut ()).unwrap();
            engine.world().block(pos) != before
        });
        assert_eq!(delay, node.delay(), "{row:?}");
    }
}
