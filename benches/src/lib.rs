//! Circuits for benchmarks, made by repeating a small tile. Each is at rest until its levers are
//! clicked, and then runs for ever.

pub mod moving;

use redwire::blocks::{Kind, support};
use redwire::tick::{PendingTick, TickPriority};
use redwire::{Block, BlockPos, BlockState, Build, Engine, GameTicks, Simulator, World};

/// The plan of one layer, seen from above, with north at the top.
///
/// | Sign | Block |
/// |---|---|
/// | `#`, `O`, `R`, `L` | stone, lamp, redstone block, a lever that is on |
/// | `+`, `t` | wire; a torch on the block to its west |
/// | `>`, `v`, `<` | a repeater that points that way |
/// | `D` | a repeater that points west, whose delay differs from tile to tile |
/// | `c`, `s` | a comparator that points east and compares; that subtracts |
/// | `P`, `o` | a sticky piston that pushes east; an observer that looks west |
type Tile = &'static [&'static str];

/// Every tile is driven by this clock, whose wire ends at its north-east corner.
const CLOCK: Tile = &["+>#t+", "+.L.+", "+<<D+"];

/// A kind of circuit.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// What it is called.
    pub name: &'static str,
    /// Whether it uses blocks beyond wire, gates, torches and lamps.
    pub has_machines: bool,
    tile: Tile,
}

/// Every kind of circuit.
pub const PATTERNS: [Pattern; 4] = [
    Pattern { name: "chains", has_machines: false, tile: &[">>>>#t>>#t+>>>#t>>>>O"] },
    Pattern {
        name: "buses",
        has_machines: false,
        tile: &[
            ">++++++++++++++",
            ".v.v.v.v.v.v.v.",
            ".v.v.v.v.v.v.v.",
            ".+++++++++++++.",
            "..v.v.v.v.v.v..",
            "..O.O.O.O.O.O..",
        ],
    },
    Pattern { name: "comparators", has_machines: false, tile: &[">s+c+c+c+c+c+O", ".++"] },
    Pattern { name: "pistons", has_machines: true, tile: &[">PR.+>PR.+o>O"] },
];

/// A build at rest and the levers that start it.
#[derive(Clone, Debug)]
pub struct Circuit {
    /// The build.
    pub build: Build,
    /// The absolute positions of its levers.
    pub levers: Vec<BlockPos>,
}

impl Pattern {
    /// A circuit of that many tiles.
    pub fn circuit(self, tiles: u32) -> Circuit {
        let mut world = World::new();
        for index in 0..tiles as i32 {
            let corner = BlockPos::new(index % 8 * 28, 1 + index / 128 * 4, index / 8 % 16 * 8);
            let delay = 2 + index % 3;
            draw(&mut world, CLOCK, corner, delay);
            draw(&mut world, self.tile, corner + BlockPos::new(5, 0, 0), delay);
        }
        let levers = world.blocks().filter(|(_, state)| state.kind() == Kind::Lever);
        let levers = levers.map(|(pos, _)| pos).collect();
        let mut simulator =
            Simulator::with_every_block_updated(Build::new(world), Engine::Reference)
                .expect("the tiles use only modelled blocks");
        assert_eq!(simulator.run_to_rest(GameTicks(500)), Ok(true), "a lever holds each clock");
        Circuit { build: simulator.to_build(), levers }
    }
}

impl Circuit {
    /// A simulator of it whose levers have just been clicked.
    pub fn start(&self, engine: Engine) -> Simulator {
        let mut simulator = Simulator::with_engine(self.build.clone(), engine).expect("it loaded");
        self.levers.iter().for_each(|&lever| simulator.click(lever).expect("it is a lever"));
        simulator
    }
}

/// That many pairs of observers that face each other, and already run.
pub fn observer_clocks(count: u32) -> Build {
    let (mut world, mut pending) = (World::new(), Vec::new());
    let pair = ["observer[facing=east]", "observer[facing=west]"]
        .map(|text| text.parse::<BlockState>().expect("it is a state"));
    for index in 0..count as i32 {
        let pos = BlockPos::new(index % 50 * 3, index / 5000, index / 50 % 100);
        world.set(pos, pair[0]);
        world.set(pos + BlockPos::new(1, 0, 0), pair[1]);
        let (delay, priority) = (i64::from(1 + index % 6), TickPriority::Normal);
        pending.push(PendingTick { pos, target: Block::OBSERVER, delay, priority });
    }
    let mut build = Build::new(world);
    build.pending = pending;
    build
}

fn draw(world: &mut World, tile: Tile, corner: BlockPos, delay: i32) {
    for (z, row) in (0..).zip(tile) {
        for (x, sign) in (0..).zip(row.chars()) {
            let (pos, state) = (corner + BlockPos::new(x, 0, z), block(sign, delay));
            world.set(pos, state);
            if support::direction(state).is_some_and(|side| !side.is_horizontal()) {
                world.set(pos.down(), Block::STONE.into());
            }
        }
    }
}

fn block(sign: char, delay: i32) -> BlockState {
    let text = match sign {
        '#' => "stone",
        'O' => "redstone_lamp",
        'R' => "redstone_block",
        'L' => "lever[face=wall,facing=south,powered=true]",
        '+' => "redstone_wire",
        't' => "redstone_wall_torch[facing=east]",
        '>' => "repeater[facing=west]",
        'v' => "repeater[facing=north]",
        '<' => "repeater[facing=east]",
        'D' => &format!("repeater[facing=east,delay={delay}]"),
        'c' => "comparator[facing=west]",
        's' => "comparator[facing=west,mode=subtract]",
        'P' => "sticky_piston[facing=east]",
        'o' => "observer[facing=west]",
        _ => "air",
    };
    text.parse().expect("these are states")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lamp_of_every_circuit_keeps_blinking_once_it_is_started() {
        for pattern in PATTERNS {
            let circuit = pattern.circuit(3);
            let mut simulator = circuit.start(Engine::Compiled);
            simulator.run(GameTicks(1000)).unwrap();
            for (pos, _) in circuit.build.world.blocks().filter(|b| b.1.kind() == Kind::Lamp) {
                let mut watcher = simulator.clone();
                watcher.add_probe(pos);
                let changes = watcher.run_until_change(GameTicks(100)).unwrap();
                assert_eq!(changes.len(), 1, "the lamp at {pos} of {}", pattern.name);
            }
        }
    }
}
