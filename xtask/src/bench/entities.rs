//! Workloads on items and carts.

use redwire::Build;
use redwire_benches::moving::{cart_loops, item_stream};

use super::job::{Runner, Step};
use super::workload::{Contender, Workload, on_each};

fn running(ticks: u64) -> Vec<Step> {
    vec![Step::waiting(ticks)]
}

pub fn workloads() -> Vec<Workload> {
    let against_the_peer = |name: &'static str, build: fn() -> Build, ticks| {
        Workload::new(format!("generated/{name}"), move |setting| {
            let job = setting.job_on(name, &build(), running(setting.scaled(ticks)))?;
            Ok(on_each(&job, &[Runner::Compiled, Runner::TickEngine]))
        })
    };
    let growth = Workload::new("generated/many-items", |setting| {
        let of_size = |items: u32| {
            let (label, steps) = (format!("{items} items"), running(setting.scaled(100)));
            Ok(Contender { job: setting.job_on(&label, &item_stream(items), steps)?, label })
        };
        [1000, 10_000, 100_000].into_iter().map(of_size).collect()
    });
    vec![
        against_the_peer("item-stream", || item_stream(1000), 400),
        against_the_peer("cart-loops", || cart_loops(64), 10_000),
        growth,
    ]
}
