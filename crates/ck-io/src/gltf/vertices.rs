//! The attributes of the vertices that a primitive uses, from accessors or from Draco.

use ck_scene::{Influence, Mesh, MorphTarget, Rgba, Rig};

use super::accessor::{Elements, Selection};
use super::buffers::Buffers;
use super::document::{Accessor, Attributes, Id, Primitive};
use super::draco::Unpacked;
use super::tangents::{Surface, Tangents};
use crate::error::{Error, Result};

/// Sets of texture coordinates, or of four joints, past this many are not read.
const MOST_SETS: usize = 8;

pub(super) struct Vertices<'a> {
    pub(super) buffers: &'a Buffers<'a>,
    pub(super) primitive: &'a Primitive,
    pub(super) draco: Option<&'a Unpacked<'a>>,
    /// The length of every attribute, before the selection.
    pub(super) count: usize,
    pub(super) selection: Selection<'a>,
    /// Those of the selected vertices that follow them a second time.
    pub(super) copies: Vec<u32>,
}

impl Vertices<'_> {
    pub(super) fn positions(&self) -> Result<Vec<[f32; 3]>> {
        self.floats(self.attribute("POSITION")?)
    }

    /// The tangents for a normal map on this set: the primitive's own, or else generated ones, for
    /// which vertices may be copied. There are none without normals, since flat faces need none.
    pub(super) fn tangents(
        &mut self,
        set: Option<usize>,
        indices: &mut [u32],
    ) -> Result<Vec<[f32; 4]>> {
        let Some(set) = set else { return Ok(Vec::new()) };
        let normals = self.directions(self.attribute("NORMAL")?)?;
        let own = self.directions(self.attribute("TANGENT")?.filter(|it| it.width == 4))?;
        let uvs = self.floats(self.attribute(&format!("TEXCOORD_{set}"))?)?;
        if normals.is_empty() || uvs.is_empty() {
            return Ok(Vec::new());
        } else if !own.is_empty() {
            return Ok(own);
        }
        let surface = Surface { positions: &self.positions()?, normals: &normals, uvs: &uvs };
        let Tangents { values, copies } = surface.tangents(indices);
        self.copies = copies;
        Ok(values)
    }

    /// Adds normals, tangents, texture coordinates and colours.
    pub(super) fn dress(&self, mut mesh: Mesh, tangents: Vec<[f32; 4]>) -> Result<Mesh> {
        let normals = self.directions::<3>(self.attribute("NORMAL")?)?;
        if !normals.is_empty() {
            mesh = mesh.with_normals(normals)?;
        }
        if !tangents.is_empty() {
            mesh = mesh.with_tangents(tangents)?;
        }
        for set in 0..MOST_SETS {
            let Some(uvs) = self.attribute(&format!("TEXCOORD_{set}"))? else { break };
            mesh = mesh.with_uvs(self.read::<2>(uvs)?)?;
        }
        if let Some(colors) = self.attribute("COLOR_0")? {
            let colors = self.colors(colors, 1.0)?.into_iter();
            mesh = mesh.with_colors(colors.map(|[r, g, b, a]| Rgba::new(r, g, b, a)))?;
        }
        Ok(mesh)
    }

    /// Adds morph targets and influences.
    pub(super) fn rig(&self, mut rig: Rig) -> Result<Rig> {
        for target in &self.primitive.targets {
            let target = self.target(target, rig.mesh().uvs().len())?;
            rig = rig.with_target(target).map_err(Error::invalid)?;
        }
        let mut sets = Vec::new();
        for set in 0..MOST_SETS {
            let Some(joints) = self.attribute(&format!("JOINTS_{set}"))? else { break };
            let weights = self.attribute(&format!("WEIGHTS_{set}"))?;
            let weights =
                weights.ok_or_else(|| Error::invalid(format!("it has no WEIGHTS_{set}")))?;
            // As floats, which is how some exporters store joints.
            let joints = self.read::<4>(joints.normalized(false))?;
            sets.push((joints, self.read::<4>(weights.normalized(true))?));
        }
        let vertices = sets.first().map_or(0, |(joints, _)| joints.len());
        let mut influences = Vec::with_capacity(vertices * sets.len() * 4);
        for vertex in 0..vertices {
            for (joints, weights) in &sets {
                let pairs = joints[vertex].into_iter().zip(weights[vertex]);
                influences
                    .extend(pairs.map(|(joint, weight)| Influence { joint: joint as u32, weight }));
            }
        }
        rig.with_influences(influences).map_err(Error::invalid)
    }

    fn target(&self, target: &Attributes, uv_sets: usize) -> Result<MorphTarget> {
        let offsets = |name: &str| target.get(name).map(|&id| self.accessor(name, id)).transpose();
        let uvs = (0..uv_sets).map(|set| self.floats(offsets(&format!("TEXCOORD_{set}"))?));
        let colors = offsets("COLOR_0")?.map(|colors| self.colors(colors, 0.0));
        Ok(MorphTarget {
            positions: self.floats(offsets("POSITION")?)?,
            normals: self.floats(offsets("NORMAL")?)?,
            tangents: self.floats(offsets("TANGENT")?.filter(|it| it.width == 3))?,
            uvs: uvs.collect::<Result<_>>()?,
            colors: colors.transpose()?.unwrap_or_default(),
        })
    }

    fn attribute(&self, name: &str) -> Result<Option<Elements<'_>>> {
        let Some(&id) = self.primitive.attributes.get(name) else { return Ok(None) };
        Ok(Some(match self.draco.and_then(|draco| draco.attributes.get(name)) {
            Some(values) => {
                Elements::unpacked(id, values).normalized(self.buffers.document.get(id)?.normalized)
            }
            None => self.accessor(name, id)?,
        }))
    }

    fn accessor(&self, name: &str, id: Id<Accessor>) -> Result<Elements<'_>> {
        let elements = self.buffers.elements(id)?;
        let (found, count) = (elements.count, self.count);
        if found != count {
            let cause = format!("{name} has {found} elements, but there are {count} vertices");
            return Err(Error::invalid(cause));
        }
        Ok(elements)
    }

    fn read<const N: usize>(&self, elements: Elements) -> Result<Vec<[f32; N]>> {
        let mut values = elements.floats(self.selection)?;
        values.reserve_exact(self.copies.len());
        self.copies.iter().for_each(|&vertex| values.push(values[vertex as usize]));
        Ok(values)
    }

    /// Empty also if all are zero, which is what some exporters write when they have none.
    fn directions<const N: usize>(&self, elements: Option<Elements>) -> Result<Vec<[f32; N]>> {
        let values = self.floats(elements)?;
        Ok(if values.iter().any(|value| value[..3] != [0.0; 3]) { values } else { Vec::new() })
    }

    /// Empty for an attribute that is absent.
    fn floats<const N: usize>(&self, elements: Option<Elements>) -> Result<Vec<[f32; N]>> {
        elements.map_or(Ok(Vec::new()), |elements| self.read(elements))
    }

    /// With `alpha` if they have none. Integers are fractions even if the accessor forgets to say so.
    fn colors(&self, elements: Elements, alpha: f32) -> Result<Vec<[f32; 4]>> {
        let elements = elements.normalized(true);
        if elements.width != 3 {
            return self.read(elements);
        }
        Ok(self.read(elements)?.into_iter().map(|[r, g, b]| [r, g, b, alpha]).collect())
    }
}
