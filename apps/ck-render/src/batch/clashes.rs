//! Finding outputs that would replace each other, or a file that another model needs.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::input::Input;
use crate::job::Job;
use crate::output::{Target, resolve};
use crate::usage::WrongUsage;

/// From here on, a number has as many digits as by default.
const MOST_FRAMES: usize = 1000;

/// Canonical places, with each folder looked up once.
#[derive(Default)]
struct Places(HashMap<PathBuf, PathBuf>);

impl Places {
    fn folder_of(&mut self, file: &Path) -> &PathBuf {
        let folder = Path::new(".").join(file).with_file_name("");
        self.0.entry(folder).or_insert_with_key(|folder| resolve(folder))
    }

    /// The same for two paths that would be one file.
    fn key(&mut self, file: &Path) -> PathBuf {
        let place = self.folder_of(file).join(file.file_name().unwrap_or_default());
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        if ignores_case { place.to_string_lossy().to_lowercase().into() } else { place }
    }
}

/// Refuses outputs that are one file, and drops the repeats of a model that is given twice.
/// `others` are the flags and the files that the whole command writes.
pub(crate) fn distinct(
    inputs: Vec<Input>,
    job: &Job,
    others: &[(&'static str, &Path)],
) -> Result<Vec<Input>, WrongUsage> {
    let (mut places, mut kept) = (Places::default(), Vec::<Input>::with_capacity(inputs.len()));
    let mut claims: HashMap<PathBuf, (&str, Option<usize>)> = HashMap::new();
    let shared = |path: &Path, first: &str, second: &str| {
        WrongUsage(format!(
            "{first} and {second} would both write {path:?}; give each its own file"
        ))
    };
    for &(flag, path) in others {
        if let Some((first, _)) = claims.insert(places.key(path), (flag, None)) {
            return Err(shared(path, first, flag));
        }
    }
    // Names whose numbers are all as long clash in the first frame if they ever do.
    let is_ragged = job.outputs.all.iter().any(|output| output.name.has_short_numbers());
    let frames =
        if is_ragged { job.sequence.count().unwrap_or(MOST_FRAMES).min(MOST_FRAMES) } else { 1 };
    'inputs: for input in inputs {
        let outputs = job.outputs.all.iter().filter(|_| input.fault.is_none());
        let files = outputs.flat_map(|output| {
            (0..if output.name.is_numbered() { frames } else { 1 })
                .map(move |frame| (output, frame))
        });
        for (output, frame) in files {
            let Target::File(path) = output.name.target(&input, Some(frame)) else { continue };
            let (flag, owner) = match claims.entry(places.key(&path)) {
                Entry::Occupied(claim) => *claim.get(),
                Entry::Vacant(free) => {
                    free.insert((output.flag, Some(kept.len())));
                    continue;
                }
            };
            let first = owner.and_then(|owner| kept.get(owner)?.file.as_ref());
            match first.zip(input.file.as_ref()) {
                Some((first, second)) if resolve(first) == resolve(second) => continue 'inputs,
                Some((first, second)) => {
                    return Err(WrongUsage(format!(
                        "{first:?} and {second:?} would both be written to {path:?}; put {{path}} in \
                         the name for {}, and name a folder that holds them both",
                        output.flag
                    )));
                }
                None => return Err(shared(&path, flag, output.flag)),
            }
        }
        kept.push(input);
    }
    Ok(kept)
}

/// The models that could be using a file which `drawn`'s outputs or `others` would replace. Only
/// loading them tells, so those are ruled out whose references cannot lead to any such file.
pub(super) fn at_risk<'a>(
    all: &'a [Input],
    drawn: &[&Input],
    job: &Job,
    others: &[(&str, &Path)],
) -> Vec<&'a Input> {
    let (mut places, mut folders) = (Places::default(), HashSet::<PathBuf>::new());
    let mut replaces = |path: &Path, is_numbered: bool| {
        let folder = places.folder_of(path);
        let place = folder.join(path.file_name().unwrap_or_default());
        if !folders.contains(folder) && if is_numbered { folder.exists() } else { place.exists() } {
            folders.extend(folder.ancestors().map(PathBuf::from));
        }
    };
    others.iter().for_each(|(_, path)| replaces(path, false));
    for input in drawn.iter().filter(|_| !job.skips_existing) {
        for output in &job.outputs.all {
            let target = output.name.target(input, Some(0));
            target.path().inspect(|path| replaces(path, output.name.is_numbered()));
        }
    }
    let by_root =
        job.flags.input.root.as_ref().is_some_and(|root| folders.contains(&resolve(root)));
    let reaches = |input: &&Input| {
        let Some(file) = &input.file else { return true };
        let folder = places.folder_of(file);
        // A robot may also read the folder above its own.
        let is_robot = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("urdf"));
        by_root || folders.contains(folder.parent().filter(|_| is_robot).unwrap_or(folder))
    };
    if folders.is_empty() { Vec::new() } else { all.iter().filter(reaches).collect() }
}
