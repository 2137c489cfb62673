//! The script cache, with limits so low that it is cleared again and again.

use fastrand::Rng;
use redwire_blocks::BlockPos;
use redwire_tick::GameTicks;
use redwire_update::Reference;
use redwire_update::cooperation::Cooperate;
use redwire_world::{Action, World};

const SIDE: i32 = 12;
const LEVER: &str = "lever[face=floor]";
const REPEATER: &str = "repeater[facing=west]";
const WIRE: &str = "redstone_wire";

fn random_block(rng: &mut Rng) -> String {
    let facing = ["north", "south", "east", "west"][rng.usize(..4)];
    match rng.u8(..24) {
        0..10 => WIRE.into(),
        10..15 => format!("repeater[facing={facing},delay={}]", rng.u8(1..3)),
        15 | 16 => format!("comparator[facing={facing},mode=subtract]"),
        17 => format!("observer[facing={facing}]"),
        18 => "redstone_lamp".into(),
        19 => "oak_trapdoor".into(),
        20 => "stone".into(),
        _ => LEVER.into(),
    }
}

/// A random square, whose sources are one another's rivals, and two equal rows, which form gangs.
fn circuit_and_levers(rng: &mut Rng) -> (Reference, Vec<BlockPos>) {
    let (mut world, mut levers) = (World::new(), Vec::new());
    let mut lay = |x, z, block: &str| {
        let pos = BlockPos::new(x, 1, z);
        world.set(pos.down(), "stone".parse().unwrap());
        world.set(pos, block.parse().unwrap());
        levers.extend((block == LEVER).then_some(pos));
    };
    for index in 0..SIDE * SIDE {
        lay(index % SIDE, index / SIDE, &random_block(rng));
    }
    for (block, x) in [LEVER, REPEATER, WIRE].into_iter().zip(0..) {
        lay(x, 2 * SIDE, block);
    }
    for z in [2 * SIDE - 1, 2 * SIDE + 1] {
        lay(2, z, WIRE);
        (3..6).for_each(|x| lay(x, z, REPEATER));
    }
    let mut reference = Reference::new(world).unwrap();
    reference.update_every_block(&mut ()).unwrap();
    (reference, levers)
}

#[derive(Debug, Default)]
struct Seen {
    clearings: u32,
    /// How often the cache was full while gangs held on to it.
    waits_for_gangs: u32,
}

fn compare_engines(seed: u64, max_bytes: usize, seen: &mut Seen) {
    let mut rng = Rng::with_seed(seed);
    let (mut expected, levers) = circuit_and_levers(&mut rng);
    let mut host = expected.clone();
    let mut circuit = super::compile(&mut host).unwrap();
    circuit.program.limit_scripts(max_bytes);
    for click in 0..200 {
        let code_before = circuit.program.nodes.code_bytes();
        let lever = if click % 4 == 0 { levers.len() - 1 } else { rng.usize(..levers.len()) };
        let (action, ticks) = (Action::Click { pos: levers[lever] }, GameTicks(rng.u64(1..8)));
        expected.apply(&action, &mut ()).unwrap();
        expected.run(ticks, &mut ()).unwrap();

        circuit.apply(&action, &mut host, &mut ()).unwrap();
        seen.waits_for_gangs +=
            u32::from(circuit.program.has_too_many_scripts() && circuit.program.has_gangs());
        let end = expected.time();
        while let Some(next) = circuit.next_activity(&host).filter(|&next| next <= end) {
            circuit.run([next, end], &mut host, &mut ()).unwrap();
        }
        host.set_time(end);
        seen.clearings += u32::from(circuit.program.nodes.code_bytes() < code_before);

        let place = format!("seed {seed}, {max_bytes} bytes, click {click}");
        circuit.held().write_world(host.world_mut());
        assert_eq!(host.world().differences(expected.world()), [], "{place}");
        assert_eq!(super::pending(&circuit, &host), expected.pending(), "{place}");
        assert_eq!(circuit.fired() + host.fired(), expected.fired(), "{place}");
    }
}

#[test]
fn clearing_the_scripts_changes_no_result() {
    for max_bytes in [100, 2_000, 6_000] {
        let mut seen = Seen::default();
        (0..6).for_each(|seed| compare_engines(seed, max_bytes, &mut seen));
        assert!(seen.clearings > 6, "{max_bytes} bytes: {seen:?}");
        assert!(max_bytes == 100 || seen.waits_for_gangs > 0, "{max_bytes} bytes: {seen:?}");
    }
}
