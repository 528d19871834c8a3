//! Hands a finished canvas to the graphics card.

use macroquad::{
    miniquad::{BlendFactor, BlendState, BlendValue, Equation, MipmapFilterMode},
    prelude::*,
};

use super::Canvas;

const QUADS_PER_DRAW: usize = 4096;

/// Owns everything that lives on the graphics card, so that a [`Canvas`] works without one.
pub(crate) struct Renderer {
    flat: Material,
    shaped: Material,
    mesh: Mesh,
    art_atlas: &'static [u8],
    /// The art atlas as a texture. It is unpacked when it is first needed.
    art: Option<Texture2D>,
}

impl Renderer {
    /// The room that macroquad must have for one draw call.
    pub(crate) const VERTEX_CAPACITY: usize = QUADS_PER_DRAW * 4 + 1;
    pub(crate) const INDEX_CAPACITY: usize = QUADS_PER_DRAW * 6 + 1;

    /// `art_atlas` is the QOI image that sprites are copied from.
    pub(crate) fn new(art_atlas: &'static [u8]) -> Result<Self, macroquad::Error> {
        Ok(Self {
            flat: material(include_str!("flat.frag"))?,
            shaped: material(include_str!("shape.frag"))?,
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            art_atlas,
            art: None,
        })
    }

    pub(crate) fn present(&mut self, canvas: &mut Canvas) {
        if let Some(atlas) = canvas.glyphs.take_changed() {
            self.mesh.texture.get_or_insert_with(|| Texture2D::from_image(atlas)).update(atlas);
        }
        if canvas.has_art && self.art.is_none() {
            self.shaped.set_texture("Art", self.art.insert(unpack_art(self.art_atlas)).clone());
        }
        // The sky covers most of the pixels, so it gets a cheaper shader. That matters where there is no
        // graphics card.
        let (sky, shapes) = canvas.split_after_flat();
        draw_quads(&mut self.mesh, sky, &self.flat);
        draw_quads(&mut self.mesh, shapes, &self.shaped);
        gl_use_default_material();
    }
}

fn unpack_art(atlas: &[u8]) -> Texture2D {
    let (header, pixels) = qoi::decode_to_vec(atlas).expect("the atlas is built in");
    let texture = Texture2D::from_rgba8(header.width as u16, header.height as u16, &pixels);
    // SAFETY: nothing else holds macroquad's context while this runs, and it is not kept.
    #[expect(unsafe_code, reason = "macroquad has no safe way to ask for mipmaps")]
    let context = unsafe { get_internal_gl() }.quad_context;
    context.texture_generate_mipmaps(texture.raw_miniquad_id());
    context.texture_set_min_filter(texture.raw_miniquad_id(), FilterMode::Linear, MipmapFilterMode::Nearest);
    texture
}

fn material(fragment: &str) -> Result<Material, macroquad::Error> {
    let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
    let pipeline_params = PipelineParams { color_blend, ..Default::default() };
    let source = ShaderSource::Glsl { vertex: include_str!("shape.vert"), fragment };
    load_material(
        source,
        MaterialParams { pipeline_params, textures: vec!["Art".into()], ..Default::default() },
    )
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
