//! From the reference engine to a circuit, and back.

use std::sync::Arc;

use redwire_blocks::{Block, BlockPos, BlockView, Kind, Power, Property, Rule};
use redwire_blocks::{support, wire};
use redwire_tick::{ChunkStatus, GameTime, PendingTick, ScheduledTick};
use redwire_update::Reference;
use redwire_update::cooperation::Cooperate;
use redwire_world::{TorchToggle, World};

use super::{Circuit, Marks};
use crate::graph::{Graph, NodeId, Reading, Role, WireId, read_by};
use crate::hot::Nodes;
use crate::script::{Scripts, most_updates};
use crate::tally::Tally;
use crate::word::{MAX_SOURCES, Word};

impl Circuit {
    /// `None` if the world is too large to compile.
    pub fn load(reference: &mut Reference) -> Option<Self> {
        let graph = Arc::new(Graph::of(reference.world())?);
        let word = |part| Word::of(part).with_level(part.level_in(reference.world()).0.min(15));
        let words = graph.parts.iter().map(word);
        let marks = graph.nodes().map(|node| match graph.part(node).role {
            Role::Lamp => Marks::RESTLESS,
            Role::Comparator if graph.reads_a_bulb(node) => Marks::RESTLESS,
            _ => Marks::empty(),
        });
        let mut circuit = Self {
            nodes: Nodes::new(&graph, words),
            marks: marks.collect(),
            wire_marks: vec![Marks::empty(); graph.wires.len()],
            scripts: Scripts::new(graph.parts.len()),
            merging: Default::default(),
            fenced: Default::default(),
            journal: Default::default(),
            watch: Default::default(),
            max_depth: reference.limits().nested_updates,
            has_moving_parts: graph
                .foreign
                .iter()
                .any(|&pos| reference.world().get(pos).kind() == Kind::Piston),
            fired: 0,
            slow_events: 0,
            graph,
        };
        for node in circuit.graph.nodes() {
            circuit.refresh_input(node);
        }
        for tick in reference.block_ticks().queued() {
            if let Some(node) = circuit.node_with_pending_flag(tick.pos, tick.target) {
                circuit.nodes.update(node, |word| word.with_pending(true));
            }
        }
        circuit.take_burnout_records(reference);
        circuit.set_aside_what_is_amiss(reference);
        let (limit, game) = (reference.limits().chained_updates, circuit.graph.game);
        for node in circuit.graph.nodes() {
            // Scripts drop no updates.
            if game.has(Rule::QueuedUpdates) && most_updates(&circuit.graph, node) > limit.into() {
                circuit.marks[node as usize] |= Marks::SLOW;
            }
            circuit.offer(node);
        }
        Some(circuit)
    }

    /// Puts everything back into the reference engine.
    pub fn dissolve(mut self, reference: &mut Reference) {
        self.write_world(reference.world_mut());
        self.spill_ring(reference);
        reference.set_torch_toggles(&self.torch_toggles(reference));
    }

    fn take_burnout_records(&mut self, reference: &mut Reference) {
        let now = reference.time();
        self.nodes.forget_old_records(now);
        // The oldest come first.
        let mut toggles = reference.torch_toggles();
        toggles.retain(|toggle| match self.torch_at(toggle.pos) {
            Some(node) => {
                self.nodes.record_turning_off(node, GameTime(now.0 - i64::from(toggle.age)));
                false
            }
            None => true,
        });
        reference.set_torch_toggles(&toggles);
    }

    pub(super) fn torch_at(&self, pos: BlockPos) -> Option<NodeId> {
        self.graph.node_at(pos).filter(|&node| self.graph.part(node).role == Role::Torch)
    }

    /// The burnout records of both engines.
    pub fn torch_toggles(&self, reference: &Reference) -> Vec<TorchToggle> {
        let mut toggles = reference.torch_toggles();
        toggles.extend(
            self.nodes.burnout_records(reference.time()).map(|(node, age)| TorchToggle {
                pos: self.graph.part(node).pos,
                age: age.0 as u32,
            }),
        );
        toggles.sort_unstable_by_key(|toggle| (std::cmp::Reverse(toggle.age), toggle.pos));
        toggles
    }

    /// The pending ticks of both engines, in the order in which they were scheduled.
    pub fn pending(&self, reference: &Reference) -> Vec<PendingTick<Block>> {
        let mut scheduler = reference.block_ticks().clone();
        for tick in self.ring_ticks(reference) {
            scheduler.insert(tick);
        }
        scheduler.save(reference.time())
    }

    /// Moves the ring's ticks to the reference engine's scheduler, which knows every special case.
    pub(super) fn spill_ring(&mut self, reference: &mut Reference) {
        for tick in self.ring_ticks(reference) {
            reference.block_ticks_mut().insert(tick);
        }
        self.nodes.clear_ring();
    }

    fn ring_ticks(&self, reference: &Reference) -> Vec<ScheduledTick<Block>> {
        let next_order = reference.block_ticks().next_order();
        let ticks = self.nodes.ticks(reference.time()).into_iter().map(|(entry, due, priority)| {
            let part = self.graph.part(entry.node);
            let order = entry.order_before(next_order);
            ScheduledTick { pos: part.pos, target: part.state.block(), due, priority, order }
        });
        ticks.collect()
    }

    /// The world is still the truth here, so nothing may be written back to it.
    fn set_aside_what_is_amiss(&mut self, reference: &mut Reference) {
        let graph = Arc::clone(&self.graph);
        let ticks = reference.block_ticks();
        let is_paused = |pos: BlockPos| ticks.status(pos.chunk()) != ChunkStatus::Ticking;
        let world = reference.world();
        let wires: Vec<_> = (0..graph.wires.len() as WireId)
            .filter(|&wire| !self.wire_is_sound(world, wire))
            .collect();
        let nodes: Vec<_> = (graph.nodes())
            .filter(|&node| !self.node_is_sound(world, node) || is_paused(graph.part(node).pos))
            .collect();

        self.journal.world_is_current = true;
        let world = reference.world_mut();
        for wire in wires {
            self.detach_net(world, wire);
        }
        for wire in 0..graph.wires.len() as WireId {
            let pos = graph.wire_pos(wire);
            if wire::fresh_shape(world, pos, world.get(pos)) != world.get(pos) {
                self.check_shape(world, wire);
            }
        }
        for node in nodes {
            self.set_aside(world, node);
        }
        for &pos in &graph.foreign {
            self.slow_down_around(pos);
        }
        for node in graph.nodes() {
            self.note_if_restless(node);
            if matches!(graph.part(node).role, Role::Lamp | Role::Observer)
                || graph.reads_a_bulb(node)
            {
                self.add_bystander(node);
            }
        }
        self.journal.world_is_current = false;
    }

    fn wire_is_sound(&self, world: &World, wire: WireId) -> bool {
        let pos = self.graph.wire_pos(wire);
        let state = world.get(pos);
        state.level().0 == self.wire_level(wire) && support::is_supported(world, pos, state)
    }

    /// Whether a node's word can stand for the block that the world has there.
    pub(super) fn node_is_sound(&self, world: &World, node: NodeId) -> bool {
        let (part, word) = (self.graph.part(node), self.nodes.word(node));
        let state = world.block(part.pos);
        let fits = match part.role {
            Role::Constant | Role::Mirror => return true,
            Role::Repeater => state.is(Property::Locked) == word.is_locked(),
            Role::Comparator => {
                let output = world.comparator_output(part.pos);
                let reads_too_much = matches!(
                    part.reading,
                    Reading::Direct(Power(16..)) | Reading::ThroughBlock(Power(16..))
                );
                // What carts give changes with no write.
                let reads_carts = part.state.facing().is_some_and(|facing| {
                    world.get(read_by(world, part.pos, facing)).block() == Block::DETECTOR_RAIL
                });
                output <= Power::FULL
                    && output.is_on() == state.level().is_on()
                    && !reads_too_much
                    && !reads_carts
            }
            Role::Appliance => part.is_in_step(world, word.input() > 0),
            Role::Bulb => state.is(Property::Powered) == (word.input() > 0),
            _ => true,
        };
        let most_sources =
            if part.role == Role::Comparator { Tally::MAX_SOURCES } else { MAX_SOURCES };
        fits && support::is_supported(world, part.pos, state)
            && self.graph.inputs[node].len() <= most_sources
    }
}
