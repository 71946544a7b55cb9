//! The ways in.

use std::path::{Path, PathBuf};

use ck_math::Vector3;
use ck_scene::Scene;

use crate::Limit;
use crate::error::{Error, ErrorKind, Warning};
use crate::format::{self, Contents};
use crate::import::{Import, Source};
use crate::resolve::{Folder, Resolver, read_file};

/// How to load a model.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A folder below which the model's references may lead, besides the model's own.
    pub root: Option<PathBuf>,
    /// Whether the first warning is an error.
    pub strict: bool,
}

/// What a model file holds.
#[derive(Clone, Debug)]
pub struct Model {
    /// Its nodes, in the file's own axes.
    pub scene: Scene,
    /// What was left out, or is drawn otherwise than the file asks.
    pub warnings: Vec<Warning>,
    /// The direction that is up, by the file or by the custom of its format.
    pub up: Vector3,
    /// Every file that was read, and the images that are named but not drawn: once each, starting
    /// with the model's own.
    pub files: Vec<PathBuf>,
    /// Where its references lead if taken at their word, also outside the root and where there is no
    /// file. Writing there would destroy or change a part of the model. Nothing there has been touched.
    pub named: Vec<PathBuf>,
}

/// Loads a model, and the files that it names in and below its folder. A URDF in a folder named `urdf`
/// reads below that folder's parent, where a robot's package keeps its meshes.
///
/// # Errors
/// If the file cannot be read, is damaged, is past a [`Limit`] or has nothing to draw.
pub fn load(path: impl AsRef<Path>) -> Result<Model, Error> {
    load_with(path, &Options::default())
}

/// Loads a model with options.
///
/// # Errors
/// As [`load`]. Also if the root is no folder, or if there is a warning and `strict` is set.
pub fn load_with(path: impl AsRef<Path>, options: &Options) -> Result<Model, Error> {
    let path = path.as_ref();
    let unreadable = |error| Error::unreadable(path, "be read", error);
    let bytes = read_file(path).map_err(unreadable)?;
    let mut folder = Folder::around(path).map_err(unreadable)?;
    if let Some(root) = &options.root {
        folder = folder
            .with_root(root)
            .map_err(|error| Error::unreadable(root, "be the root", error))?;
    }
    load_bytes(path, &bytes, &folder, options)
}

/// Loads a model from memory. `name` appears in messages, its extension hints at the format, and
/// `resolver` finds references from it. The resolver alone decides what may be read, so
/// [`Options::root`] plays no part.
///
/// # Errors
/// As [`load_with`].
pub fn load_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    resolver: &dyn Resolver,
    options: &Options,
) -> Result<Model, Error> {
    let source = Source { path: name.as_ref(), bytes };
    let mut import = Import::new(resolver, source.path);
    import.budget.spend(Limit::Bytes, bytes.len()).map_err(|error| error.in_file(source.path))?;
    let Contents { scene, up } = format::read(&mut import, source)?;
    let (warnings, files, named) = import.finish();
    if let Some(warning) = warnings.first().filter(|_| options.strict) {
        return Err(warning.clone().into());
    }
    let draws = |shape: &ck_scene::Shape| shape.mesh.primitives().primitive_count() > 0;
    if !scene.iter().any(|(_, node)| node.shape().is_some_and(draws)) {
        // What was left out is the likely reason, and the caller gets no warnings with an error.
        let reason = warnings.first().map(|warning| format!(" ({warning})")).unwrap_or_default();
        let cause = format!("the model has no geometry{reason}");
        let root = warnings.iter().find_map(|warning| warning.needed_root());
        return Err(Error::new(ErrorKind::Empty, cause).needing(root).in_file(source.path));
    }
    Ok(Model { scene, warnings, up, files, named })
}
