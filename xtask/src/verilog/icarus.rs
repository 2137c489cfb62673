//! Runs a module in Icarus Verilog.

use std::fmt::Write;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use redwire::BlockPos;
use redwire_testbench::Port;
use redwire_verilog::Module;

use super::sample::Step;

pub struct Run {
    /// By step.
    pub outputs: Vec<Vec<u64>>,
    pub reports: Vec<Report>,
}

/// A race or a burnout, as the module's own checks give it.
pub struct Report {
    pub tick: usize,
    pub pos: BlockPos,
    pub is_race: bool,
}

pub fn simulate(module: &Module, ports: &[Port], steps: &[Step]) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("all.v"), test(module, ports, steps) + &module.text)?;
    let execute = |program, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output();
        let output = output.with_context(|| format!("cannot run {program}, of Icarus Verilog"))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success() && errors.is_empty(), "{program}: {errors}");
        Ok(String::from_utf8(output.stdout)?)
    };
    execute("iverilog", &["-DREDWIRE_CHECK", "-s", "test", "-o", "all", "all.v"])?;
    let mut run = Run { outputs: Vec::new(), reports: Vec::new() };
    for line in execute("vvp", &["-n", "all"])?.lines() {
        let unread = || format!("cannot read `{line}`");
        match line.strip_prefix("redwire: game tick ") {
            Some(text) => run.reports.push(report(text).with_context(unread)?),
            None => {
                let values: Result<_, _> = line.split_whitespace().map(str::parse).collect();
                run.outputs.push(values.with_context(unread)?);
            }
        }
    }
    ensure!(run.outputs.len() == steps.len(), "the simulation ended early");
    Ok(run)
}

/// Reads `12: test.circuit.torch_at$3_1_4.check may race`.
fn report(text: &str) -> Option<Report> {
    let (tick, name) = (text.split_once(':')?.0, text.split_once('$')?.1);
    let mut numbers = name.split(['_', '.', ' ']).map(|it| it.replace('m', "-").parse().ok());
    let pos = BlockPos::new(numbers.next()??, numbers.next()??, numbers.next()??);
    Some(Report { tick: tick.parse().ok()?, pos, is_race: text.ends_with("race") })
}

fn test(module: &Module, ports: &[Port], steps: &[Step]) -> String {
    let mut text = String::from("module test;\n  reg clock = 0;\n");
    for port in ports {
        let kind = if port.is_input() { "reg" } else { "wire" };
        _ = writeln!(text, "  {kind} [{}:0] {};", port.bits() - 1, port.name());
    }
    let names = module.clock.iter().map(|_| "clock").chain(ports.iter().map(Port::name));
    _ = writeln!(text, "  circuit circuit({});", names.collect::<Vec<_>>().join(", "));
    let outputs = ports.iter().filter(|port| !port.is_input());
    let shown: String = outputs.map(|port| format!("\" \", {}, ", port.name())).collect();
    _ = writeln!(text, "  task step; begin\n    #1 $display({shown}\"\");");
    text += "    clock = 1;\n    #1 clock = 0;\n  end endtask\n  initial begin\n";
    for step in steps {
        for (port, value) in ports.iter().zip(&step.inputs) {
            _ = write!(text, " {} = {value};", port.name());
        }
        text += " step;\n";
    }
    text + "  end\nendmodule\n"
}
