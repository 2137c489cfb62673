//! The options for waveforms, which `run`, `eval` and `test` share.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use redwire::BlockPos;
use redwire_testbench::{Error, Port, Recording, Waves};

use crate::options::parse_position;
use crate::output::{Draft, Output, Outputs};

/// Where to write waveforms, and of what.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Waveforms")]
#[command(group = clap::ArgGroup::new("wave_files").multiple(true))]
pub struct WaveOptions {
    /// Write a waveform for GTKWave or Surfer
    #[arg(long, value_name = "FILE", group = "wave_files")]
    vcd: Option<PathBuf>,
    /// Write a table with a row for each game tick in which a signal changes
    #[arg(long, value_name = "FILE", group = "wave_files")]
    csv: Option<PathBuf>,
    /// Add the strength at [NAME=]X,Y,Z, or the bus at [NAME=]X,Y,Z:DX,DY,DZ:BITS
    #[arg(long = "probe", value_name = "PROBE", value_parser = parse_probe)]
    #[arg(allow_hyphen_values = true, requires = "wave_files")]
    probes: Vec<Port>,
}

impl WaveOptions {
    pub fn probes(&self) -> &[Port] {
        &self.probes
    }

    /// Checks the files, if any are asked for, and that they could hold `ports` and the probes.
    pub fn claim(
        &self,
        outputs: &mut Outputs,
        ports: &[Port],
    ) -> anyhow::Result<Option<WaveFiles<'_>>> {
        let vcd = outputs.claim_report(self.vcd.as_deref())?;
        let csv = outputs.claim_report(self.csv.as_deref())?;
        if vcd.is_none() && csv.is_none() {
            return Ok(None);
        }
        let files = WaveFiles { vcd, csv, probes: &self.probes };
        files.check(ports)?;
        Ok(Some(files))
    }
}

/// The checked places for a waveform.
pub struct WaveFiles<'a> {
    vcd: Option<Output>,
    csv: Option<Output>,
    probes: &'a [Port],
}

impl WaveFiles<'_> {
    /// Finds out before a run whether these ports and the probes make a waveform.
    pub fn check(&self, ports: &[Port]) -> anyhow::Result<()> {
        let signals = [ports, self.probes].concat();
        ensure!(!signals.is_empty(), "there is nothing to put in the waveform: add --probe X,Y,Z");
        ensure!(
            self.csv.is_none() || signals.iter().all(|signal| signal.name() != "tick"),
            "the table's first column is `tick`, so no probe or port in it can have that name"
        );
        Ok(Waves::new(signals, None, None).map(drop)?)
    }

    pub fn start(&self) -> anyhow::Result<WaveDrafts<'_>> {
        let [vcd, csv] =
            [&self.vcd, &self.csv].map(|it| it.as_ref().map(Output::start).transpose());
        Ok(WaveDrafts { files: [vcd?, csv?], probes: self.probes })
    }

    /// Writes a recording's ports and the probes.
    pub fn write(&self, recording: &Recording) -> anyhow::Result<()> {
        let mut drafts = self.start()?;
        let mut waves = drafts.waves(&recording.ports)?;
        // What was played before a limit stopped the run is still worth having.
        let played = waves.play(recording);
        if !matches!(played, Err(Error::Write(_))) {
            waves.finish()?;
            drafts.commit()?;
        }
        Ok(played?)
    }
}

/// The files of a waveform on their way.
pub struct WaveDrafts<'a> {
    files: [Option<Draft<'a>>; 2],
    probes: &'a [Port],
}

impl WaveDrafts<'_> {
    /// Starts to write `ports` and the probes. End with [`Waves::finish`] and then `commit`.
    pub fn waves(&mut self, ports: &[Port]) -> anyhow::Result<Waves<'_>> {
        let [vcd, csv] = self
            .files
            .each_mut()
            .map(|it| it.as_mut().map(|file| Box::new(file) as Box<dyn Write>));
        Ok(Waves::new([ports, self.probes].concat(), vcd, csv)?)
    }

    pub fn commit(self) -> anyhow::Result<()> {
        self.files.into_iter().flatten().try_for_each(Draft::commit)
    }
}

pub fn parse_probe(text: &str) -> Result<Port, String> {
    let (name, place) = text.rsplit_once('=').map_or((None, text), |(name, at)| (Some(name), at));
    let (at, bus) = place.split_once(':').map_or((place, None), |(at, bus)| (at, Some(bus)));
    let first = parse_position(at)?;
    let unnamed = format!("at_{first}").replace(',', "_").replace('-', "m");
    let name = name.unwrap_or(&unnamed);
    let probe = match bus
        .map(|bus| bus.split_once(':').map(|(step, bits)| (step, bits.parse::<u8>())))
    {
        None => Port::strength(name, first),
        Some(Some((step, Ok(bits)))) => {
            let step = parse_position(step)?;
            let positions = std::iter::successors(Some(first), |&pos: &BlockPos| Some(pos + step));
            Port::bus(name, positions.take(bits.into()).collect())
        }
        Some(_) => return Err("a bus is X,Y,Z:DX,DY,DZ:BITS, as in 4,1,0:0,2,0:8".into()),
    };
    probe.map_err(|error| error.to_string())
}
