//! Calls that the engine never makes must not let the loop out of bounds either.

use redwire_blocks::BlockPos;
use redwire_tick::{GameTime, TickPriority};
use redwire_world::World;

use super::*;
use crate::step::Effect;

const NOW: GameTime = GameTime(0);
const DUE: GameTime = GameTime(2);
const FALL: [u8; 2] = [15, 0];

/// Lit torches with no input. Node 0 is scripted, and is powered, so that its tick turns it off.
fn torches(count: i32) -> Nodes {
    let mut world = World::new();
    for x in 0..count {
        world.set(BlockPos::new(2 * x, 1, 0), "redstone_torch".parse().unwrap());
    }
    let graph = Graph::of(&world).unwrap();
    let mut nodes =
        Nodes::new(&graph, graph.parts.iter().map(|part| Word::of(part).with_level(15)));
    nodes.plan(&graph, 0, Plan::Scripted);
    nodes.update(0, |word| word.with_input(1));
    nodes
}

/// A script that powers those torches.
fn draft(targets: std::ops::Range<NodeId>, guards: &[(NodeId, u8)], validity: Validity) -> Draft {
    let steps = targets.map(|node| Step { amount: 1, ..Step::only(node, Effect::Notify) });
    Draft { steps: steps.collect(), guards: guards.to_vec(), validity, merged: 0 }
}

fn fire_first_torch(nodes: &mut Nodes, priority: TickPriority) -> Result<(), Stop> {
    let mut clock = Clock { now: NOW, next_order: 0 };
    nodes.add_with_timing(0, Timing::new(1, priority), &mut clock);
    nodes.run(&mut clock, DUE)
}

#[test]
fn a_failed_guard_claimed_of_a_script_with_none_changes_no_other_script() {
    let mut nodes = torches(4);
    let other = nodes.add_script(FALL, &draft(1..4, &[], Validity::Guarded));
    let unguarded = nodes.add_script(FALL, &draft(1..2, &[], Validity::Guarded));
    let guarded = nodes.add_script(FALL, &draft(2..3, &[(1, 15)], Validity::Guarded));
    nodes.link(0, unguarded, true);
    nodes.link(0, guarded, true);
    assert_eq!(nodes.steps(other).map(|step| step.node).collect::<Vec<_>>(), [1, 2, 3]);
    nodes.take_steps(other);
    assert_eq!(nodes.fresh[..nodes.fresh_len], [1, 2, 3]);
}

#[test]
fn a_script_whose_guard_fails_gives_way_to_the_one_that_served_before() {
    let mut nodes = torches(4);
    let holds = nodes.add_script(FALL, &draft(2..3, &[(1, 15)], Validity::Guarded));
    let fails = nodes.add_script(FALL, &draft(3..4, &[(1, 0)], Validity::Guarded));
    nodes.link(0, holds, false);
    nodes.link(0, fails, true);
    assert!(matches!(fire_first_torch(&mut nodes, TickPriority::Normal), Err(Stop::Relinked)));
    nodes.run(&mut Clock { now: DUE, next_order: 0 }, DUE).unwrap();
    assert_eq!([2, 3].map(|node| nodes.word(node).input()), [1, 0]);
}

#[test]
fn a_long_script_with_no_guards_has_no_alternative() {
    let mut nodes = torches(300);
    nodes.add_script(FALL, &draft(1..9, &[(1, 15)], Validity::Guarded));
    let long = nodes.add_script(FALL, &draft(1..300, &[], Validity::Guarded));
    nodes.link(0, long, false);
    nodes.update(nodes.spare(), |word| word.with_level(15));
    let stop = fire_first_torch(&mut nodes, TickPriority::Normal);
    assert!(matches!(stop, Err(Stop::Unlinked { node: 0, levels: FALL, in_order: true })));
}

#[test]
#[should_panic = "the script is not of this code"]
fn a_clones_script_is_refused() {
    let mut nodes = torches(4);
    let mut clone = nodes.clone();
    let mut silent = draft(1..4, &[], Validity::Guarded);
    silent.steps.iter_mut().for_each(|step| *step = step.silent());
    nodes.add_script(FALL, &silent);
    nodes.take_steps(clone.add_script(FALL, &draft(1..2, &[(1, 15)], Validity::Guarded)));
}

#[test]
#[should_panic = "script.generation == self.generation"]
fn a_script_from_before_the_code_was_cleared_is_refused() {
    let mut nodes = torches(4);
    let old = nodes.add_script(FALL, &draft(1..4, &[], Validity::Guarded));
    nodes.clear_code();
    nodes.add_script(FALL, &draft(1..2, &[], Validity::Guarded));
    nodes.link(0, old, false);
}

#[test]
#[should_panic = "self.exists(node)"]
fn a_gang_with_a_member_that_does_not_exist_is_refused() {
    torches(4).form_gang(1, [vec![1, 2], vec![1, 99]]);
}

#[test]
#[should_panic = "self.gangs.is_empty()"]
fn the_code_stays_while_a_guard_in_it_waits_to_be_put_back() {
    let mut nodes = torches(4);
    // The second gang takes the place of the first, whose merged gate is then never scattered.
    nodes.form_gang(1, [vec![1, 2], vec![1, 2]]);
    nodes.form_gang(1, [vec![1], vec![1]]);
    nodes.scatter(NOW);
    nodes.add_script(FALL, &draft(3..4, &[(2, 15)], Validity::Guarded));
    nodes.clear_code();
}

#[test]
#[should_panic = "a torch fires in the list that records it"]
fn a_record_that_was_never_made_is_not_taken_back() {
    let mut nodes = torches(4);
    let script = nodes.add_script(FALL, &draft(1..4, &[], Validity::AnyOrder));
    nodes.link(0, script, false);
    let _ = fire_first_torch(&mut nodes, TickPriority::High);
}
