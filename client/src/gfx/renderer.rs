//! Hands a finished canvas to the graphics card.

use macroquad::{
    miniquad::{BlendFactor, BlendState, BlendValue, Equation},
    prelude::*,
};

use super::Canvas;

const QUADS_PER_DRAW: usize = 4096;

/// Owns all that lives on the graphics card, so that a [`Canvas`] works without one.
pub(crate) struct Renderer {
    flat: Material,
    shaped: Material,
    mesh: Mesh,
}

impl Renderer {
    /// The room that macroquad must have for one draw call.
    pub(crate) const VERTEX_CAPACITY: usize = QUADS_PER_DRAW * 4 + 1;
    pub(crate) const INDEX_CAPACITY: usize = QUADS_PER_DRAW * 6 + 1;

    pub(crate) fn new() -> Result<Self, macroquad::Error> {
        Ok(Self {
            flat: material(include_str!("flat.frag"))?,
            shaped: material(include_str!("shape.frag"))?,
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
        })
    }

    pub(crate) fn present(&mut self, canvas: &mut Canvas) {
        if let Some(atlas) = canvas.glyphs.take_changed() {
            self.mesh.texture.get_or_insert_with(|| Texture2D::from_image(atlas)).update(atlas);
        }
        // The sky is most of the pixels, and without a graphics card each one counts.
        let (sky, shapes) = canvas.split_after_flat();
        draw_quads(&mut self.mesh, sky, &self.flat);
        draw_quads(&mut self.mesh, shapes, &self.shaped);
        gl_use_default_material();
    }
}

fn material(fragment: &str) -> Result<Material, macroquad::Error> {
    let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
    let pipeline_params = PipelineParams { color_blend, ..Default::default() };
    let source = ShaderSource::Glsl { vertex: include_str!("shape.vert"), fragment };
    load_material(source, MaterialParams { pipeline_params, ..Default::default() })
}

fn draw_quads(mesh: &mut Mesh, vertices: &[Vertex], material: &Material) {
    gl_use_material(material);
    for batch in vertices.chunks(QUADS_PER_DRAW * 4) {
        mesh.vertices.clear();
        mesh.vertices.extend_from_slice(batch);
        mesh.indices.clear();
        for first in (0..batch.len() as u16).step_by(4) {
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
        draw_mesh(mesh);
    }
}
