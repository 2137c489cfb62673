//! Takes each gate out of a real build in turn, and holds `prove` against `redwire test`.

use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use redwire::blocks::Kind;
use redwire::{BlockPos, BlockState, Build, OpenOptions};
use redwire_proof::{ProveOptions, Verdict, prove, replay};
use redwire_testbench::{RunOptions, Testbench};

use super::Tally;

pub fn run(path: &Path) -> Result<()> {
    let bench = Testbench::open(path)?;
    let build = bench.read_build()?;
    let is_gate = |kind: Kind| kind.is_gate() || kind == Kind::Torch;
    let gates: Vec<_> =
        build.world.blocks().filter(|it| is_gate(it.1.kind())).map(|it| it.0).collect();
    for (settle, how) in [(false, "left as it is"), (true, "and the build settled")] {
        let check = |&pos: &BlockPos| without(&bench, build.clone(), pos, settle);
        let mut tally = Tally::default();
        let verdicts = gates.par_iter().map(check).collect::<Result<Vec<_>>>()?;
        verdicts.iter().flatten().for_each(|verdict| tally.add(verdict));
        println!("\n{}, with each of its {} gates taken out, {how}", path.display(), gates.len());
        tally.print();
    }
    Ok(())
}

fn without(
    bench: &Testbench,
    mut build: Build,
    pos: BlockPos,
    settle: bool,
) -> Result<Vec<Verdict>> {
    let offset = pos - build.origin;
    build.world.set(pos, BlockState::AIR);
    let mut options = OpenOptions::default();
    options.settle = settle;
    let fixture = bench.attach(build, &options)?;
    let check = |name: &str| {
        let verdict = prove(&fixture, name, &ProveOptions::default())?.verdict;
        let passes = || fixture.run(name, &RunOptions::default(), |_| {}).map(|it| it.passed());
        let agrees = match &verdict {
            Verdict::Proved { .. } => passes()?,
            Verdict::Fails(found) if found.number.is_some() => !passes()?,
            Verdict::Fails(found) => {
                let vectors: Vec<_> =
                    found.previous.iter().chain([&found.vector]).cloned().collect();
                !passes()? && replay(&fixture, name, &vectors)?.is_some()
            }
            Verdict::Unknown(_) => true,
        };
        ensure!(
            agrees,
            "without the gate at {offset}, `{name}` is wrongly found {}",
            verdict.name()
        );
        Ok(verdict)
    };
    bench.tests().iter().map(|test| check(test.name())).collect()
}
