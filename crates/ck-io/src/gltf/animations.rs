//! Animations. A damaged channel costs only itself, with a warning, since the model still draws.

use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

use ck_scene::{Animation, Channel, Curve, Interpolation, NodeId, Property, Scene};

use super::buffers::Buffers;
use super::document::{self, Accessor, Id, Keyframes, Node};
use crate::error::{Error, Result};
use crate::import::Import;
use crate::limit::Limit;

/// What a channel counts as against [`Limit::KeyframeValues`]: about its size.
const VALUES_PER_CHANNEL: usize = 8;

/// Where each of the file's nodes is in the scene: once for each of the file's scenes that has it.
pub(super) type Placements = BTreeMap<Id<Node>, Vec<NodeId>>;

struct Reader<'a, 'i> {
    import: &'a mut Import<'i>,
    buffers: &'a Buffers<'a>,
    placements: &'a Placements,
    times: BTreeMap<Id<Accessor>, Arc<[f32]>>,
    curves: BTreeMap<Keyframes, Arc<Curve>>,
}

pub(super) fn add(
    import: &mut Import,
    buffers: &Buffers,
    placements: &Placements,
    scene: &mut Scene,
) -> Result<()> {
    let mut reader =
        Reader { import, buffers, placements, times: BTreeMap::new(), curves: BTreeMap::new() };
    for (id, animation) in buffers.document.all::<document::Animation>() {
        let mut channels = Vec::new();
        for (index, channel) in animation.channels.iter().enumerate() {
            if let Err(error) = reader.channel(animation, channel, &mut channels) {
                let error = error.at(format!("{id}.channels[{index}]"));
                reader.import.leave_out(buffers.file, "an animation channel", error)?;
            }
        }
        let name = animation.name.clone().unwrap_or_default();
        scene.add_animation(
            Animation::new(name, channels).map_err(|error| Error::invalid(error).at(id))?,
        );
    }
    Ok(())
}

impl Reader<'_, '_> {
    fn channel(
        &mut self,
        animation: &document::Animation,
        from: &document::Channel,
        channels: &mut Vec<Channel>,
    ) -> Result<()> {
        // Without a node it belongs to an extension, which has its own warning.
        let Some(node) = from.target.node else { return Ok(()) };
        self.buffers.document.get(node)?;
        let Some(nodes) = self.placements.get(&node) else { return Ok(()) };
        let property = match from.target.path.as_str() {
            "translation" => Property::Position,
            "rotation" => Property::Rotation,
            "scale" => Property::Scale,
            "weights" => Property::Weights,
            path => return Err(Error::unsupported(format!("\"{path}\" cannot be animated"))),
        };
        let keyframes = animation.samplers.get(from.sampler.0);
        let keyframes = keyframes
            .ok_or_else(|| Error::invalid(format!("there is no sampler {}", from.sampler.0)))?;
        let curve = self.curve(*keyframes)?;
        property.check(&curve).map_err(Error::invalid)?;
        self.import.budget.spend_each(Limit::KeyframeValues, nodes.len(), VALUES_PER_CHANNEL)?;
        channels.extend(nodes.iter().map(|&node| Channel { node, property, curve: curve.clone() }));
        Ok(())
    }

    fn curve(&mut self, keyframes: Keyframes) -> Result<Arc<Curve>> {
        if let Some(curve) = self.curves.get(&keyframes) {
            return Ok(curve.clone());
        }
        let (input, output) =
            (self.buffers.elements(keyframes.input)?, self.buffers.elements(keyframes.output)?);
        self.import.budget.spend(Limit::KeyframeValues, input.count)?;
        self.import.budget.spend_each(Limit::KeyframeValues, output.count, output.width)?;
        let times = match self.times.entry(keyframes.input) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(entry) => {
                entry.insert(input.floats::<1>(None)?.into_flattened().into()).clone()
            }
        };
        let values = match output.width {
            1 => output.floats::<1>(None)?.into_flattened(),
            3 => output.floats::<3>(None)?.into_flattened(),
            _ => output.floats::<4>(None)?.into_flattened(),
        };
        let interpolation = match keyframes.interpolation {
            document::Interpolation::Step => Interpolation::Step,
            document::Interpolation::Linear => Interpolation::Linear,
            document::Interpolation::CubicSpline => Interpolation::Cubic,
        };
        let curve = Curve::new(interpolation, times, values);
        Ok(self.curves.entry(keyframes).or_insert(curve.map_err(Error::invalid)?.into()).clone())
    }
}
