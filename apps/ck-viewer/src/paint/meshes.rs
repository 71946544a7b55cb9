//! Drawing egui's triangles with ck-raster.

use std::collections::HashMap;

use ck_scene::math::Projective;
use ck_scene::raster::{
    Blend, Depth, Draw, Encoding, Error, F32, Fragment, Frame, Image, Mesh, Premultiplied,
    Renderer, Rgba, Sampler, Samples, Shader, Simd, Srgba8, Target, Texture, Topology, Vec2,
    Vertex, Wrap, attributes,
};
use egui::epaint::{ImageData, ImageDelta, Primitive};
use egui::{ClippedPrimitive, TextureId, TexturesDelta};

use super::to_pixels;

attributes! {
    struct Corner<T> { uv: Vec2<T>, color: Rgba<T> }
}

/// egui's colours and texels are premultiplied sRGB, and it expects them mixed as plain numbers.
struct Tinted<'a>(&'a Texture);

impl Shader for Tinted<'_> {
    type Vertex = Corner;
    type Varyings = Corner;

    #[inline(always)]
    fn vertex<S: Simd>(&self, vertex: &Vertex<S, Corner>) -> Corner<F32<S>> {
        vertex.attributes
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, fragment: &Fragment<S, Corner>) -> Premultiplied<F32<S>> {
        const SAMPLER: Sampler = Sampler::BILINEAR.with_wrap(Wrap::Clamp);
        let Corner { uv, color } = fragment.varyings();
        let texel = self.0.sample_level(SAMPLER, uv, F32::splat(fragment.simd(), 0.0));
        let Rgba { rgb, alpha } = texel * color;
        Premultiplied { rgb, alpha }
    }
}

/// Keeps egui's textures, each with the image that later changes are patched into.
#[derive(Debug, Default)]
pub(crate) struct MeshPainter {
    textures: HashMap<TextureId, (Image, Texture)>,
}

impl MeshPainter {
    /// Lays the primitives over what `target` holds.
    pub(crate) fn paint(
        &mut self,
        renderer: &mut Renderer,
        (primitives, mut changes): (Vec<ClippedPrimitive>, TexturesDelta),
        pixels_per_point: f32,
        (size, target): ([u32; 2], Target),
    ) -> Result<(), Error> {
        let freed = std::mem::take(&mut changes.free);
        for (id, patches) in std::mem::take(&mut changes.set) {
            self.patch(id, &patches)?;
        }
        let mut parts = Vec::with_capacity(primitives.len());
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            if let Primitive::Mesh(mesh) = primitive
                && let Some((_, texture)) = self.textures.get(&mesh.texture_id)
            {
                let scissor = to_pixels(clip_rect, pixels_per_point);
                parts.push((convert(mesh)?, Tinted(texture), scissor));
            }
        }
        let [x, y] = size.map(|pixels| 2.0 * f64::from(pixels_per_point) / f64::from(pixels));
        let to_clip = Projective::from_rows([
            [x, 0.0, 0.0, -1.0],
            [0.0, -y, 0.0, 1.0],
            [0.0, 0.0, 0.0, 0.5],
            [0.0, 0.0, 0.0, 1.0],
        ]);
        let draws = parts.iter().map(|(mesh, shader, scissor)| {
            let draw = Draw::new(mesh, shader).with_transform(to_clip).with_scissor(*scissor);
            draw.with_blend(Blend::InOrder).with_depth(Depth::Off)
        });
        let frame = Frame::new(size).with_samples(Samples::One);
        renderer.render_over(&frame, &draws.collect::<Vec<_>>(), target, Encoding::Linear)?;
        self.textures.retain(|id, _| !freed.contains(id));
        Ok(())
    }

    fn patch(&mut self, id: TextureId, patches: &[ImageDelta]) -> Result<(), Error> {
        let mut whole = self.textures.remove(&id).map(|(image, _)| image);
        for ImageDelta { image: ImageData::Color(patch), pos, .. } in patches {
            if pos.is_none() {
                whole = Some(Image::new(patch.resolution().map(|side| side as u32))?);
            }
            let Some(whole) = &mut whole else { continue };
            let ([left, top], width) = (pos.unwrap_or_default(), whole.width() as usize);
            let rows = whole.pixels_mut().chunks_mut(width).skip(top);
            for (row, colors) in rows.zip(patch.pixels().chunks(patch.width().max(1))) {
                for (pixel, color) in row.iter_mut().skip(left).zip(colors) {
                    *pixel = Srgba8::new(color.r(), color.g(), color.b(), color.a());
                }
            }
        }
        if let Some(image) = whole {
            self.textures.insert(id, (image.clone(), Texture::new(image, Encoding::Linear)));
        }
        Ok(())
    }
}

fn convert(mesh: egui::Mesh) -> Result<Mesh<Corner>, Error> {
    let positions = mesh.vertices.iter().map(|vertex| [vertex.pos.x, vertex.pos.y, 0.0]);
    let corners = mesh.vertices.iter().map(|vertex| Corner {
        uv: Vec2::new(vertex.uv.x, vertex.uv.y),
        color: vertex.color.to_array().map(|part| f32::from(part) / 255.0).into(),
    });
    Mesh::indexed(Topology::Triangles, positions, mesh.indices)?.with_attributes(corners)
}
