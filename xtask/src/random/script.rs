//! What is done to a circuit while it runs.

use redwire::blocks::Kind;
use redwire::blocks::{BlockView, Rule};
use redwire::formats::{Case, CaseAction, ChunkChange};
use redwire::tick::ChunkStatus;
use redwire::{Action, Block, BlockPos, BlockState, Power, World};

use super::canvas::{Canvas, contents};
use super::dice::Dice;
use super::machines;

const PLACED: &[Block] = &[
    Block::STONE,
    Block::GLASS,
    Block::REDSTONE_BLOCK,
    Block::REDSTONE_WIRE,
    Block::REDSTONE_TORCH,
    Block::REDSTONE_WALL_TORCH,
    Block::REPEATER,
    Block::COMPARATOR,
    Block::REDSTONE_LAMP,
    Block::LEVER,
    Block::CHEST,
    Block::TARGET,
];

pub fn write(dice: &mut Dice, case: &mut Case, canvas: &Canvas) {
    let Canvas { drawn, inputs, edited, .. } = canvas;
    let (world, end) = (&case.build.world, case.ticks);
    let mut actions = Vec::new();
    let mut add = |tick: u64, action| actions.push(CaseAction { tick: tick.min(end), action });

    // Some runs go on long after their last input, and some have inputs all the way.
    let (busy, gap) = (if dice.percent(30) { end.min(40) } else { end }, dice.one_of(&[5, 12, 24]));
    let mut tick = dice.ticks(0..=2);
    while let Some(pos) = dice.among(inputs).filter(|_| tick <= busy) {
        add(tick, operate(dice, world, pos));
        if dice.percent(30) {
            add(tick + dice.ticks(0..=4), operate(dice, world, pos));
        }
        tick += if dice.percent(20) { 0 } else { dice.ticks(1..=gap) };
    }
    if dice.percent(20) {
        let is_component = |&pos: &BlockPos| !world.get(pos).block().properties().is_empty();
        let components: Vec<_> = drawn.iter().copied().filter(is_component).collect();
        for _ in 0..dice.int(1..=4) {
            if let Some(pos) = dice.among(&components) {
                add(dice.ticks(0..=end), Action::Click { pos });
            }
        }
    }
    if inputs.is_empty() || dice.percent(20) {
        for _ in 0..dice.int(1..=4) {
            let (tick, mut pos) = (dice.ticks(0..=end), dice.one_of(drawn));
            let beside = pos.offset(dice.direction());
            if dice.percent(40) && beside.is_in_world() {
                pos = beside;
            }
            add(tick, edit(dice, world.get(pos), pos, canvas.has_machines));
            if dice.percent(50) {
                add(tick + dice.ticks(0..=9), Action::SetBlock { pos, state: world.get(pos) });
            }
        }
    }
    for &pos in edited.iter().filter(|pos| pos.is_in_world()) {
        if dice.percent(50) {
            let tick = dice.ticks(0..=end / 2);
            add(tick, Action::SetBlock { pos, state: BlockState::AIR });
            add(tick + dice.ticks(0..=5), Action::SetBlock { pos, state: world.get(pos) });
        }
    }
    actions.sort_by_key(|action| action.tick);
    case.actions = actions;
    if dice.percent(5) {
        stop_a_chunk(dice, case, drawn);
    }
}

fn operate(dice: &mut Dice, world: &World, pos: BlockPos) -> Action {
    let state = world.get(pos);
    match state.kind() {
        Kind::Chest | Kind::Barrel
            if dice.percent(if state.block() == Block::TRAPPED_CHEST { 70 } else { 10 }) =>
        {
            Action::Open { pos, players: dice.one_of(&[0, 0, 1, 4]) }
        }
        Kind::Lectern => Action::TurnPage { pos, page: dice.byte(0..=14).into() },
        Kind::DaylightDetector if dice.percent(70) => {
            Action::SetTimeOfDay { time: dice.int(0..=23_999) as u32 }
        }
        Kind::PressurePlate | Kind::Tripwire | Kind::Rail => {
            Action::Occupy { pos, entities: dice.one_of(&[0, 0, 1, 3, 25, 200]) }
        }
        Kind::Target => {
            Action::Hit { pos, power: Power(dice.byte(1..=15)), arrow: dice.percent(30) }
        }
        Kind::Jukebox if !world.game().has(Rule::JukeboxPlays) || dice.percent(40) => {
            Action::Click { pos }
        }
        Kind::Crafter | Kind::ChiseledBookshelf | Kind::Jukebox => {
            Action::Fill { pos, items: super::families::crafters::contents(dice, state.block()) }
        }
        _ if state.block().slots().is_some() => {
            Action::Fill { pos, items: contents(dice, state.block()) }
        }
        _ => Action::Click { pos },
    }
}

fn edit(dice: &mut Dice, old: BlockState, pos: BlockPos, has_machines: bool) -> Action {
    let state = match dice.int(0..=9) {
        0..=2 => BlockState::AIR,
        3..=4 => dice.vary(old),
        5..=6 if has_machines => {
            let state = dice.weighted(machines::LOADS).into();
            dice.vary(state)
        }
        _ => {
            let state = dice.one_of(PLACED).default_state();
            (0..3).fold(state, |state, _| dice.vary(state))
        }
    };
    match dice.percent(70) {
        true => Action::SetBlock { pos, state },
        false => Action::Write { pos, state, flags: dice.one_of(&[3, 3, 2, 18, 19]) },
    }
}

/// Ticks pile up in a paused chunk and come back overdue. An unloaded one ends the run.
fn stop_a_chunk(dice: &mut Dice, case: &mut Case, drawn: &[BlockPos]) {
    let (tick, chunk) = (dice.ticks(0..=case.ticks), dice.one_of(drawn).chunk());
    let status = if dice.percent(90) { ChunkStatus::Paused } else { ChunkStatus::Unloaded };
    let resumed = tick + dice.ticks(1..=20);
    case.chunks.push(ChunkChange { tick, chunk, status });
    if resumed <= case.ticks {
        case.chunks.push(ChunkChange { tick: resumed, chunk, status: ChunkStatus::Ticking });
    }
}
