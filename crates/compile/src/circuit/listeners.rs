//! Whether a script can stand for a storm that reaches listeners.
//!
//! It can if each of them either does nothing, or only queues a block event, as a piston does. Any
//! other response could send updates into the middle of the storm, so the reference engine must then
//! run all of it.

use redwire_blocks::BlockPos;
use redwire_update::Reference;
use redwire_update::cooperation::{Cooperate, Response, ignores_shape_updates};

use super::Circuit;
use super::job::Loan;
use crate::graph::{NodeId, responds_to_updates};
use crate::script::{Edge, ListenerCalls};

pub(super) fn allow_script(
    circuit: &mut Circuit,
    reference: &mut Reference,
    (source, edge): (NodeId, Edge),
    calls: &ListenerCalls,
) -> bool {
    let world = reference.world();
    let is_unmoved = |&pos: &BlockPos| {
        let state = world.get(pos);
        ignores_shape_updates(world, pos, state) || !responds_to_updates(world, pos, state)
    };
    if !calls.reshaped.iter().all(is_unmoved) {
        return false;
    }
    calls.notified.iter().enumerate().all(|(index, call)| {
        let (pos, state) = (call.pos, reference.world().get(call.pos));
        match Response::of(state) {
            Response::Nothing | Response::BlockEvent => true,
            _ if calls.notified[..index].iter().any(|earlier| earlier.pos == pos) => true,
            // Levels move one way in a storm, so what holds at both of its ends holds throughout.
            Response::IfOutOfStep => [edge.new, edge.old]
                .into_iter()
                .all(|level| is_in_step_at(circuit, reference, (source, level), pos)),
            Response::Anything => !responds_to_updates(reference.world(), pos, state),
        }
    })
}

/// Whether the block at `pos` would be in step if the source had that level.
fn is_in_step_at(
    Circuit { program, journal, .. }: &mut Circuit,
    reference: &mut Reference,
    (source, level): (NodeId, u8),
    pos: BlockPos,
) -> bool {
    let mut loan = Loan { program: program.pause(reference), journal, lagging: &[] };
    let actual = loan.program.nodes.level(source);
    loan.program.set_level(source, level);
    let is_in_step = reference.is_in_step(pos, &mut loan);
    loan.program.set_level(source, actual);
    is_in_step
}
