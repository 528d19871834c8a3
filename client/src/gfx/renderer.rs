//! Hands a finished canvas to the graphics card.

use macroquad::{
    miniquad::{BlendFactor, BlendState, BlendValue, Equation},
    prelude::*,
};

use super::{Canvas, palette};

const QUADS_PER_DRAW: usize = 4096;

/// Owns all that lives on the graphics card, so that a [`Canvas`] works without one.
pub(crate) struct Renderer {
    material: Material,
    mesh: Mesh,
}

impl Renderer {
    /// The room that macroquad must have for one draw call.
    pub(crate) const VERTEX_CAPACITY: usize = QUADS_PER_DRAW * 4 + 1;
    pub(crate) const INDEX_CAPACITY: usize = QUADS_PER_DRAW * 6 + 1;

    pub(crate) fn new() -> Result<Self, macroquad::Error> {
        let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
        let material = load_material(
            ShaderSource::Glsl { vertex: include_str!("shape.vert"), fragment: include_str!("shape.frag") },
            MaterialParams {
                pipeline_params: PipelineParams { color_blend, ..Default::default() },
                ..Default::default()
            },
        )?;
        Ok(Self { material, mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None } })
    }

    pub(crate) fn present(&mut self, canvas: &mut Canvas) {
        if let Some(atlas) = canvas.glyphs.take_changed() {
            self.mesh.texture.get_or_insert_with(|| Texture2D::from_image(atlas)).update(atlas);
        }
        clear_background(palette::NIGHT);
        gl_use_material(&self.material);
        for batch in canvas.vertices.chunks(QUADS_PER_DRAW * 4) {
            let Mesh { vertices, indices, .. } = &mut self.mesh;
            vertices.clear();
            vertices.extend_from_slice(batch);
            indices.clear();
            for first in (0..batch.len() as u16).step_by(4) {
                indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            }
            draw_mesh(&self.mesh);
        }
        gl_use_default_material();
    }
}
