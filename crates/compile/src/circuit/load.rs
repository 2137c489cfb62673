//! From the reference engine to a circuit, and back.

use redwire_blocks::{Block, BlockPos, Rule, support, wire};
use redwire_tick::{ChunkStatus, GameTicks, PendingTick, ScheduledTick};
use redwire_update::Reference;
use redwire_update::cooperation::Cooperate;
use redwire_world::TorchToggle;

use super::job::Journal;
use super::mending::check_shape;
use super::program::{Paused, Program};
use super::review::node_is_sound;
use super::{Circuit, Losses, Probes};
use crate::graph::{Graph, Role, WireId};
use crate::script::most_updates;

/// `None` if the world is too large to compile.
pub(crate) fn compile(reference: &mut Reference) -> Option<Circuit> {
    let mut program = Program::new(Graph::of(reference.world())?, reference);
    let mut paused = program.pause(reference);
    for tick in reference.block_ticks().queued() {
        if let Some(node) = paused.node_of(tick.pos, tick.target) {
            paused.admit_tick(node);
        }
    }
    take_burnout_records(&mut paused, reference);
    mark_what_needs_care(&mut paused, reference);
    let journal = Journal::new(program.graph());
    Some(Circuit { program, journal, probes: Probes::default(), losses: Losses::default() })
}

/// Puts everything back into the reference engine.
pub(crate) fn dissolve(circuit: &Circuit, reference: &mut Reference) {
    circuit.held().write_world(reference.world_mut());
    copy_ring_to_scheduler(&circuit.program, reference);
    reference.set_torch_toggles(&torch_toggles(circuit, reference));
}

/// The burnout records of both engines.
pub(crate) fn torch_toggles(circuit: &Circuit, reference: &Reference) -> Vec<TorchToggle> {
    let mut toggles = reference.torch_toggles();
    let records = circuit.program.nodes.burnout_records(reference.time());
    toggles.extend(
        records.map(|(node, age)| TorchToggle {
            pos: circuit.graph().part(node).pos,
            age: age.0 as u32,
        }),
    );
    toggles.sort_unstable_by_key(|toggle| (std::cmp::Reverse(toggle.age), toggle.pos));
    toggles
}

/// The pending ticks of both engines, in the order in which they were scheduled.
pub(crate) fn pending(circuit: &Circuit, reference: &Reference) -> Vec<PendingTick<Block>> {
    let mut scheduler = reference.block_ticks().clone();
    for tick in ring_ticks(&circuit.program, reference) {
        scheduler.insert(tick);
    }
    scheduler.save(reference.time())
}

pub(super) fn copy_ring_to_scheduler(program: &Program, reference: &mut Reference) {
    for tick in ring_ticks(program, reference) {
        reference.block_ticks_mut().insert(tick);
    }
}

fn ring_ticks(program: &Program, reference: &Reference) -> Vec<ScheduledTick<Block>> {
    let next_order = reference.block_ticks().next_order();
    let ticks = program.nodes.ticks(reference.time()).into_iter().map(|(entry, due, priority)| {
        let (pos, target) = program.graph().part(entry.node).target();
        ScheduledTick { pos, target, due, priority, order: entry.order_before(next_order) }
    });
    ticks.collect()
}

fn take_burnout_records(program: &mut Paused, reference: &mut Reference) {
    // The oldest come first.
    let mut toggles = reference.torch_toggles();
    toggles.retain(|toggle| {
        let Some(torch) = program.graph().torch_at(toggle.pos) else { return true };
        program.turn_offs(torch, Some(GameTicks(toggle.age.into())));
        false
    });
    reference.set_torch_toggles(&toggles);
}

fn mark_what_needs_care(program: &mut Paused, reference: &Reference) {
    let (graph, world) = (program.graph().clone(), reference.world());
    let wires = 0..graph.wires.len() as WireId;
    let is_unsound = |&wire: &WireId| {
        let (pos, state) = (graph.wire_pos(wire), world.get(graph.wire_pos(wire)));
        state.level().0 != program.wire_level(wire) || !support::is_supported(world, pos, state)
    };
    let is_paused =
        |pos: BlockPos| reference.block_ticks().status(pos.chunk()) != ChunkStatus::Ticking;
    let unsound_wires: Vec<_> = wires.clone().filter(is_unsound).collect();
    let unsound_nodes: Vec<_> = (graph.nodes())
        .filter(|&node| !node_is_sound(program, world, node) || is_paused(graph.part(node).pos))
        .collect();
    let restless: Vec<_> = (graph.nodes())
        .filter(|&node| {
            graph.part(node).role == Role::Lamp
                || graph.reads_a_bulb(node)
                || program.has_turned_restless(node)
        })
        .collect();
    let most_allowed = u64::from(reference.limits().chained_updates);

    // The world still has every state, so nothing that is detached needs writing to it.
    let _ = program.mark(world, |marking| {
        unsound_wires.into_iter().for_each(|wire| marking.detach_net(wire));
        for wire in wires {
            let pos = graph.wire_pos(wire);
            if wire::fresh_shape(world, pos, world.get(pos)) != world.get(pos) {
                check_shape(marking, wire);
            }
        }
        unsound_nodes.into_iter().for_each(|node| marking.detach_unsound(node));
        restless.into_iter().for_each(|node| marking.set_restless(node));
        graph.listeners.iter().for_each(|&pos| marking.listen_at(pos));
        for node in graph.nodes() {
            if graph.part(node).role == Role::Observer {
                marking.keep_strays_to(graph.part(node).pos);
            }
            // Scripts drop no updates.
            if graph.game.has(Rule::QueuedUpdates) && most_updates(&graph, node) > most_allowed {
                marking.set_slow(node);
            }
        }
    });
}
