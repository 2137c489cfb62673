use redwire::{GameTicks, SimError, Simulator};

use crate::rig::{LAMP, LEVER, Layout, REPEATER, Rig};

const INPUT: [i32; 3] = [0, 1, 0];
const OUTPUT: [i32; 3] = [2, 1, 0];
const END: u64 = i64::MAX as u64;
const LAST_BUSY: u64 = END - 65_536;

fn buffer() -> Layout {
    Layout::row(&[LEVER, REPEATER, LAMP])
}

/// The result of a run, and the tick at which it leaves the clock.
fn run(rig: &mut Rig, ticks: u64) -> (Result<(), SimError>, u64) {
    rig.both(|simulator| (simulator.run(GameTicks(ticks)), simulator.time().0 as u64))
}

#[test]
fn the_clock_reaches_its_end_and_refuses_to_pass_it() {
    let mut rig = buffer().raw();
    assert_eq!(run(&mut rig, END + 1), (Err(SimError::OutOfTime), 0));
    assert_eq!(run(&mut rig, END), (Ok(()), END));
    assert_eq!(run(&mut rig, 1), (Err(SimError::OutOfTime), END));
    assert_eq!(rig.both(|simulator| simulator.click(INPUT.into())), Err(SimError::OutOfTime));
}

#[test]
fn delays_are_exact_up_to_the_last_busy_tick_and_a_run_that_passes_it_can_be_resumed() {
    let mut rig = buffer().raw();
    rig.run(LAST_BUSY - 2);
    rig.click(INPUT);
    assert_eq!(rig.trace(OUTPUT, 2), [(LAST_BUSY as i64, 15)]);
    rig.click(INPUT);
    assert_eq!(run(&mut rig, 10), (Err(SimError::OutOfTime), LAST_BUSY));
    let rested = rig.both(|simulator| simulator.run_to_rest(GameTicks(u64::MAX)));
    assert_eq!(rested, Err(SimError::OutOfTime));

    let mut resumed = Rig(rig.0.map(|mut stopped| Simulator::new(stopped.to_build()).unwrap()));
    assert_eq!(resumed.trace(OUTPUT, 10), [(6, 0)]);
}

#[test]
fn a_limit_may_lie_past_the_end() {
    let mut rig = buffer().raw();
    rig.run(5);
    rig.click(INPUT);
    let changed_at = rig.both(|simulator| {
        simulator.add_probe(OUTPUT.into());
        simulator.run_until_change(GameTicks(u64::MAX)).unwrap();
        simulator.time().0
    });
    assert_eq!(changed_at, 7);
    rig.click(INPUT);
    assert_eq!(rig.both(|simulator| simulator.run_to_rest(GameTicks(u64::MAX))), Ok(true));
}

#[test]
fn a_saved_tick_that_is_due_at_the_end_is_an_error() {
    let mut rig = buffer().pending([1, 1, 0], i64::MAX, 0).raw();
    assert_eq!(run(&mut rig, END), (Err(SimError::OutOfTime), LAST_BUSY));
}
