//! Other sets of materials that a scene can wear.

use std::sync::Arc;

use crate::{Error, Material, NodeId, Scene};

/// How many variants a message lists.
const LISTED: usize = 20;

/// A named set of materials for some of a scene's shapes, as in `KHR_materials_variants`.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    /// What it is called.
    pub name: String,
    /// The shapes that it changes, and what each gets. A node that is gone or is no shape is skipped.
    pub materials: Vec<(NodeId, Arc<Material>)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Variants {
    all: Vec<Variant>,
    chosen: Option<usize>,
    /// What the shapes had before the chosen one.
    replaced: Vec<(NodeId, Arc<Material>)>,
}

impl Scene {
    /// Adds a variant without choosing it, and returns its index.
    pub fn add_variant(&mut self, variant: Variant) -> usize {
        self.variants.all.push(variant);
        self.variants.all.len() - 1
    }

    /// All variants.
    pub fn variants(&self) -> &[Variant] {
        &self.variants.all
    }

    /// The index of the one that is chosen.
    pub fn variant(&self) -> Option<usize> {
        self.variants.chosen
    }

    /// The index of the first variant with this name, or else the index that the name spells.
    ///
    /// # Errors
    /// [`Error::NoSuchVariant`], which lists those that there are.
    pub fn find_variant(&self, name: &str) -> Result<usize, Error> {
        let all = self.variants();
        let found = all.iter().position(|variant| variant.name == name);
        let found = found.or(name.parse().ok().filter(|&index| index < all.len()));
        found.ok_or_else(|| self.no_such_variant(name))
    }

    /// Gives the shapes a variant's materials, and all others their own. `None` gives all their own.
    ///
    /// # Errors
    /// [`Error::NoSuchVariant`].
    pub fn set_variant(&mut self, index: Option<usize>) -> Result<(), Error> {
        let mut materials = match index.map(|index| self.variants().get(index).ok_or(index)) {
            Some(Ok(variant)) => variant.materials.clone(),
            Some(Err(index)) => return Err(self.no_such_variant(&index.to_string())),
            None => Vec::new(),
        };
        let mut replaced = std::mem::take(&mut self.variants.replaced);
        for (id, material) in replaced.iter_mut().rev().chain(&mut materials) {
            if let Some(shape) = self.get_mut(*id).and_then(|node| node.shape_mut()) {
                std::mem::swap(&mut shape.material, material);
            }
        }
        (self.variants.chosen, self.variants.replaced) = (index, materials);
        Ok(())
    }

    fn no_such_variant(&self, name: &str) -> Error {
        let all = self.variants();
        let names: Vec<_> = all.iter().take(LISTED).map(|it| format!("{:?}", it.name)).collect();
        let known = match all.len() {
            0 => "the scene has none".to_owned(),
            1..=LISTED => format!("the scene has {}", names.join(", ")),
            count => format!("the scene has {} and {} more", names.join(", "), count - LISTED),
        };
        Error::NoSuchVariant { name: name.to_owned(), known }
    }
}
