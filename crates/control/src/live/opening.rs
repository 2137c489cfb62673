//! From files to a run, in two steps, so that the page can show how far it has got.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use redwire::{Build, GameChoice, OpenError, OpenOptions};
use redwire_testbench::{Draft, Error as BenchError, Files, Testbench};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::deed::Deed;
use super::run::Run;
use super::watched::Watched;
use crate::error::refusal;
use crate::source::block_box;
use crate::{Area, Error};

/// What to read.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// The names of files that have been dropped. The earlier ones win.
    files: Vec<String>,
    /// Whether the file of the command line stands behind them.
    named: bool,
    world_box: Option<Area>,
}

/// How to start. It wins over the command line and the testbench.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    game: Option<String>,
    settle: bool,
    /// Each is `NAME=STATE`.
    assume: Vec<String>,
    /// Whether a build with no testbench gets the ports that `redwire ports` would draft.
    guess_ports: bool,
    /// What was done in an earlier run, to be done again.
    #[serde(skip_serializing)]
    pub deeds: Vec<Deed>,
}

#[derive(Debug, Default)]
pub struct Opener {
    named: Option<(PathBuf, OpenOptions)>,
    dropped: BTreeMap<String, Arc<[u8]>>,
    read: Option<Read>,
}

/// A build that has been read and not started.
#[derive(Debug)]
pub struct Read {
    pub source: Source,
    pub bench: Option<(PathBuf, Testbench)>,
    pub build_path: PathBuf,
    pub build: Build,
    pub options: OpenOptions,
    pub watched: Watched,
}

impl Opener {
    pub fn naming(path: PathBuf, options: OpenOptions) -> Self {
        Self { named: Some((path, options)), ..Self::default() }
    }

    pub fn named(&self) -> Option<String> {
        self.named.as_ref().map(|(path, _)| name_of(path))
    }

    pub fn keep(&mut self, name: String, bytes: Vec<u8>) {
        self.dropped.insert(name, bytes.into());
    }

    /// Dropped files that neither this source nor the `open` one has are forgotten.
    pub fn read(&mut self, source: Source, open: Option<&Source>) -> Result<Value, Error> {
        self.read = None;
        let is_wanted =
            |name: &String| open.into_iter().chain([&source]).any(|it| it.files.contains(name));
        self.dropped.retain(|name, _| is_wanted(name));
        let read = self.gather(source)?;
        let wanted =
            read.bench.as_ref().and_then(|(path, bench)| Some((path, bench.build_path()?)));
        let remark = wanted.filter(|it| Files::key(it.1) != Files::key(&read.build_path));
        let remark = remark.map(|(bench, wanted)| {
            let [bench, wanted, used] = [bench, wanted, &read.build_path].map(name_of);
            format!("{bench} is for {wanted}, which has not been dropped, so it is tried on {used}")
        });
        let blocks = read.build.world.blocks().count();
        self.read = Some(read);
        Ok(json!({ "blocks": blocks, "remark": remark }))
    }

    fn gather(&self, source: Source) -> Result<Read, Error> {
        let bytes = |name: &String| Some((name.clone(), self.dropped.get(name)?.clone()));
        let dropped = Files::given(source.files.iter().rev().filter_map(bytes));
        let named = self.named.as_ref().filter(|_| source.named);
        let paths = || source.files.iter().map(Path::new);
        let on_disk = named.map(|(path, _)| path).filter(|path| is_bench(path));
        let on_disk = on_disk.map(|path| Ok::<_, Error>((path.clone(), Testbench::open(path)?)));
        let on_disk = on_disk.transpose()?;
        let beside = on_disk.iter().flat_map(|(_, bench)| bench.files());
        let pasted = named.iter().flat_map(|it| &it.1.overlays).map(|paste| paste.path.clone());
        let watched = named.map(|it| it.0.clone()).into_iter().chain(beside).chain(pasted);
        let watched = Watched::new(watched.collect());

        let mut options = named.map(|it| it.1.clone()).unwrap_or_default();
        options.world_box = source.world_box.map(block_box).or(options.world_box);
        let bench = main_bench(paths().filter(|path| is_bench(path)), &dropped)?;
        let used = bench.iter().flat_map(|it| it.1.files()).map(|path| Files::key(&path));
        let used: Vec<_> = used.collect();
        let spare = paths().find(|path| !is_bench(path) && !used.contains(&Files::key(path)));
        let own_build = |bench: &Testbench| -> Result<_, Error> {
            let build = bench.read_build_within(options.world_box)?;
            Ok((bench.build_path().unwrap_or(Path::new("")).to_owned(), build))
        };
        let has_own = |bench: &Testbench| bench.build_path().is_some_and(|it| dropped.is_given(it));
        let (build_path, build) = match (&bench, spare, &on_disk, named) {
            (Some((_, bench)), ..) if has_own(bench) => own_build(bench)?,
            (_, Some(path), ..) => (path.to_owned(), dropped.build(path, options.world_box)?),
            (_, _, Some((_, bench)), _) => own_build(bench)?,
            (.., Some((path, _))) => (path.clone(), crate::read_build(path, options.world_box)?),
            (Some((_, bench)), ..) => own_build(bench)?,
            _ => return Err(refusal("there is no file to open")),
        };
        Ok(Read { bench: bench.or(on_disk), source, build_path, build, options, watched })
    }

    /// If blocks that are not modelled are all that is in the way, it names them instead.
    pub fn start(&mut self, settings: Settings) -> Result<Result<Run, Value>, Error> {
        let mut read = self.read.take().ok_or_else(|| refusal("no build has been read"))?;
        let options = &mut read.options;
        let game = settings.game.as_deref().map(str::parse).transpose().map_err(refusal)?;
        let is_bare = read.bench.is_none() && !read.build.is_game_chosen();
        options.game = game.or(options.game).or(is_bare.then_some(GameChoice::Saved));
        options.settle |= settings.settle;
        for assumption in &settings.assume {
            options.assumptions.push(assumption.parse().map_err(Error::Request)?);
        }
        let bench = match &read.bench {
            Some((_, bench)) => bench.clone(),
            None if settings.guess_ports => guessed(&read.build, options)?,
            None => Testbench::parse("", "")?,
        };
        match bench.attach(read.build.clone(), options) {
            Err(BenchError::Open(OpenError::Unsupported(blocks))) => {
                let names = Value::from_iter(blocks.iter().map(|block| block.name.as_str()));
                let problem = OpenError::Unsupported(blocks).to_string();
                Ok(Err(json!({ "problem": problem, "unsupported": names })))
            }
            fixture => Ok(Ok(Run::new(fixture?, read, settings)?)),
        }
    }
}

/// The first testbench that no other includes.
fn main_bench<'a>(
    paths: impl Iterator<Item = &'a Path>,
    files: &Files,
) -> Result<Option<(PathBuf, Testbench)>, Error> {
    let mut all: Vec<_> = paths.map(|it| (it, Testbench::open_among(it, files.clone()))).collect();
    let named = all.iter().flat_map(|(_, bench)| bench).flat_map(Testbench::files);
    let named: Vec<_> = named.map(|path| Files::key(&path)).collect();
    all.retain(|(path, _)| !named.contains(&Files::key(path)));
    let Some((path, bench)) = all.into_iter().next() else { return Ok(None) };
    let (bench, mut seen) = (bench?, HashMap::new());
    for file in bench.files() {
        if let Some(other) = seen.insert(Files::key(&file), file.clone()).filter(|it| *it != file) {
            return Err(refusal(format!(
                "{} names both {} and {}, and dropped files have no folders to tell them apart\n\
                 help: rename one, or open the testbench with `redwire play`",
                name_of(path),
                other.display(),
                file.display()
            )));
        }
    }
    Ok(Some((path.to_owned(), bench)))
}

fn guessed(build: &Build, options: &OpenOptions) -> Result<Testbench, Error> {
    let mut build = build.clone();
    options.prepare(&mut build)?;
    Ok(Testbench::parse("the guessed ports", &Draft::new(&build).to_toml(""))?)
}

fn is_bench(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}
