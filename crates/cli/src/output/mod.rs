//! The one way in which commands write files: each place is checked before any work, and a file
//! appears whole or not at all.

mod identity;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use redwire::formats::{Format, OutputFile};
use redwire_testbench::Testbench;

use self::identity::{Identity, STDERR, STDOUT, world_files};
use crate::options::SimOptions;
use crate::signals;

/// Whether the name ends in one of these, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

/// Hands out the outputs of one command, and keeps them off its inputs and off one another.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<(Identity, PathBuf)>,
}

impl Outputs {
    /// For a command that reads these files.
    pub fn sparing(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let inputs = inputs.into_iter().map(|path| path.as_ref().to_owned()).collect();
        Self { inputs, claimed: Vec::new() }
    }

    /// For a command that runs the testbenches from these files, and so reads all that they name.
    pub fn sparing_benches<'a>(
        benches: impl IntoIterator<Item = (&'a PathBuf, &'a Testbench)>,
        options: &SimOptions,
    ) -> Self {
        let files = |(path, bench): (&PathBuf, &Testbench)| [vec![path.clone()], bench.files()];
        let named = benches.into_iter().flat_map(files).flatten();
        Self::sparing(options.files().map(PathBuf::from).chain(named))
    }

    /// Checks a place, and leaves it as it is.
    pub fn claim(&mut self, path: &Path) -> anyhow::Result<Output> {
        self.claim_update(path, None)
    }

    /// The same for a new state of the input `original`, which it may replace unless that is a world.
    pub fn claim_update(&mut self, path: &Path, original: Option<&Path>) -> anyhow::Result<Output> {
        signals::listen()?;
        self.check(path, original).with_context(|| cannot_write(path))?;
        Ok(Output { path: path.to_owned() })
    }

    /// The same for a report or a waveform, which may have any name. `--junit *.toml` is an easy
    /// slip, and must not cost the testbench that the command then does not read.
    pub fn claim_report(&mut self, path: Option<&Path>) -> anyhow::Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        let is_work = has_extension(path, &["toml", "mca"]) || Format::for_writing(path).is_ok();
        ensure!(
            !(is_work && path.exists()),
            "{}: it is a build or a testbench",
            cannot_write(path)
        );
        self.claim(path).map(Some)
    }

    fn check(&mut self, path: &Path, original: Option<&Path>) -> anyhow::Result<()> {
        if standard_stream(path).is_none() {
            let _held = signals::drafts();
            OutputFile::check(path)?;
        }
        let identity = Identity::of(path)?;
        if path.is_file() {
            let named = self.inputs.iter().filter(|input| Some(input.as_path()) != original);
            let mut read = named.cloned().chain(self.inputs.iter().flat_map(|it| world_files(it)));
            if let Some(input) = read.find(|input| identity.is_at(input)) {
                anyhow::bail!("it is the input {}; choose another name", input.display());
            }
        }
        if let Some((_, other)) = self.claimed.iter().find(|(other, _)| *other == identity) {
            let is_discarded = identity.is_at(Path::new("/dev/null"));
            ensure!(is_discarded, "it is the same file as the output {}", other.display());
        }
        self.claimed.push((identity, path.to_owned()));
        Ok(())
    }
}

/// A place that has been checked.
pub struct Output {
    path: PathBuf,
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the whole file.
    pub fn write(&self, contents: &[u8]) -> anyhow::Result<()> {
        let mut draft = self.start()?;
        draft.write_all(contents)?;
        draft.commit()
    }

    /// Starts a file that is written bit by bit.
    pub fn start(&self) -> anyhow::Result<Draft<'_>> {
        let path = &self.path;
        if let Some(stream) = standard_stream(path) {
            return Ok(Draft { path, sink: Sink::Standard(BufWriter::new(stream)) });
        }
        // Opening a pipe waits for its reader, and Ctrl-C must still work meanwhile.
        let drafts = (path.is_file() || !path.exists()).then(signals::drafts);
        let file = OutputFile::create(path).with_context(|| cannot_write(path))?;
        if let Some(mut drafts) = drafts {
            drafts.extend(file.draft().map(Path::to_owned));
        }
        Ok(Draft { path, sink: Sink::File(file) })
    }
}

/// An output on its way. Unless it is committed, the old file stays.
pub struct Draft<'a> {
    path: &'a Path,
    sink: Sink,
}

enum Sink {
    File(OutputFile),
    Standard(BufWriter<Box<dyn Write>>),
}

impl Draft<'_> {
    pub fn commit(self) -> anyhow::Result<()> {
        let committed = match self.sink {
            Sink::File(file) => file.commit(),
            Sink::Standard(mut stream) => stream.flush(),
        };
        committed.with_context(|| cannot_write(self.path))
    }

    fn attempt<T>(&mut self, step: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let outcome = match &mut self.sink {
            Sink::File(file) => step(file),
            Sink::Standard(stream) => step(stream),
        };
        outcome.map_err(|error| io::Error::other(format!("{}: {error}", cannot_write(self.path))))
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|sink| sink.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|sink| sink.flush())
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Standard output or error, if the path leads there. Were that a file, replacing it would lose
/// whatever else is printed.
fn standard_stream(path: &Path) -> Option<Box<dyn Write>> {
    let identity = Identity::of(path).ok()?;
    if identity.is_at(Path::new(STDOUT)) {
        Some(Box::new(io::stdout()))
    } else if identity.is_at(Path::new(STDERR)) {
        Some(Box::new(io::stderr()))
    } else {
        None
    }
}
