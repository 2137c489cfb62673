use redwire::{GameTicks, Simulator};
use redwire_testbench::{Port, Waves};

use crate::*;

fn ports() -> Vec<Port> {
    let bus = Port::bus("größe", vec![[0, 1, 0].into(), [1, 1, 0].into()]);
    vec![bus.unwrap(), Port::strength("wire", [3, 1, 0].into()).unwrap()]
}

/// The VCD and the CSV.
fn written(write: impl FnOnce(&mut Waves)) -> [String; 2] {
    let (mut vcd, mut csv) = (Vec::new(), Vec::new());
    let mut waves =
        Waves::new(ports(), Some(Box::new(&mut vcd)), Some(Box::new(&mut csv))).unwrap();
    write(&mut waves);
    waves.finish().unwrap();
    [vcd, csv].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn a_run_and_its_recording_give_the_same_buses_and_strengths() {
    let build = || row(&[LEVER, REPEATER, WIRE, WIRE]);
    let live = written(|waves| {
        let mut simulator = Simulator::new(build()).unwrap();
        for ticks in [3, 1_000_000_000] {
            waves.run(&mut simulator, GameTicks(ticks)).unwrap();
            simulator.click([0, 1, 0].into()).unwrap();
        }
        waves.run(&mut simulator, GameTicks(0)).unwrap();
    });
    let fixture =
        attach(build(), &bench(3, "wait 3gt\npress a\nwait 1_000_000_000gt\npress a")).unwrap();
    let played =
        written(|waves| waves.play(&fixture.record("t", &Default::default()).unwrap()).unwrap());
    assert_eq!(played, live);

    let [vcd, csv] = live;
    assert_eq!(csv, "tick,größe,wire\n0,0,0\n3,1,0\n5,3,14\n1000000003,2,14\n");
    assert!(vcd.is_ascii() && vcd.contains("$timescale 10 ms $end"));
    assert!(vcd.contains("#15\nb01 !\n#25\nb11 !\nb1110 \"\n"), "{vcd}");
}

#[test]
fn a_name_that_would_break_a_file_is_refused() {
    for name in ["", "a b", "a,b", "=1+1", "$end"] {
        assert!(Port::strength(name, BlockPos::default()).is_err());
    }
    assert!(Waves::new([ports(), ports()].concat(), None, None).is_err());
}

#[test]
fn time_that_a_waveform_cannot_count_is_an_error() {
    let write = |ticks| {
        let mut simulator = redwire::Simulator::new(row(&[LEVER])).unwrap();
        let mut waves = Waves::new(Vec::new(), Some(Box::new(std::io::sink())), None)?;
        waves.run(&mut simulator, GameTicks(ticks))?;
        waves.finish()
    };
    write(u64::MAX / 5 - 1).unwrap();
    assert!(matches!(write(u64::MAX / 5), Err(Error::Write(_))));
    assert!(matches!(write(u64::MAX), Err(Error::Sim(redwire::SimError::OutOfTime))));
}

#[test]
fn only_a_csv_refuses_a_signal_named_tick() {
    let ports = || vec![Port::strength("tick", [0, 1, 0].into()).unwrap()];
    assert!(Waves::new(ports(), Some(Box::new(std::io::sink())), None).is_ok());
    let refusal = Waves::new(ports(), None, Some(Box::new(std::io::sink()))).err().unwrap();
    assert!(refusal.to_string().contains("cannot be named `tick`"));
}
