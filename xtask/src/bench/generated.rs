//! Workloads on the project's own circuits.

use redwire_benches::{PATTERNS, Pattern, observer_clocks};

use super::job::{Runner, Step};
use super::workload::{Workload, lamps, on_each};

const TILES: u32 = 64;

pub fn workloads() -> Vec<Workload> {
    let both = |pattern: Pattern| {
        let fast = (!pattern.has_machines)
            .then(|| workload(pattern, "", 200_000, &[Runner::Compiled, Runner::RedpilerFastest]));
        let exact = &[Runner::Compiled, Runner::Reference, Runner::TickEngine];
        fast.into_iter().chain([workload(pattern, "/exact", 1000, exact)])
    };
    PATTERNS.into_iter().flat_map(both).chain([many_clocks()]).collect()
}

fn many_clocks() -> Workload {
    Workload::new("generated/observer-clocks", |setting| {
        let steps = vec![Step::waiting(setting.scaled(100))];
        let job = setting.job_on("observer-clocks", &observer_clocks(100_000), steps)?;
        Ok(on_each(&job, &[Runner::Compiled, Runner::Reference]))
    })
}

fn workload(pattern: Pattern, suffix: &str, ticks: u64, engines: &'static [Runner]) -> Workload {
    Workload::new(format!("generated/{}{suffix}", pattern.name), move |setting| {
        let circuit = pattern.circuit(TILES);
        let clicks =
            circuit.levers.iter().map(|&pos| (pos - circuit.build.origin).into()).collect();
        let steps = vec![Step::clicking(clicks, setting.scaled(ticks))];
        let mut job = setting.job_on(pattern.name, &circuit.build, steps)?;
        job.outputs = lamps(&circuit.build);
        Ok(on_each(&job, engines))
    })
}
