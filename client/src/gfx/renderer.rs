//! Hands a finished canvas to the graphics card. A frame is one upload and two draw calls.
//!
//! It talks to miniquad directly, because macroquad's batches would copy each vertex twice more, and upload the same
//! indices in every frame.

use macroquad::{
    miniquad::{
        Bindings, BlendFactor, BlendState, BlendValue, BufferLayout, BufferSource, BufferType, BufferUsage,
        Equation, FilterMode, MipmapFilterMode, PassAction, Pipeline, PipelineParams, RenderingBackend,
        ShaderError, ShaderMeta, ShaderSource, TextureAccess, TextureId, TextureParams, TextureSource,
        UniformBlockLayout, UniformDesc, UniformType, UniformsSource, VertexAttribute, VertexFormat, window,
    },
    prelude::{Vec2, Vertex, get_internal_gl},
};

use super::{Canvas, glyphs::ATLAS_SIDE};

/// WebGL 1 has indices of 16 bits. A larger frame takes another upload and draw call.
const MOST_VERTICES: usize = 1 << 16;
/// The places of the two atlases among the shaders' images.
const GLYPHS: usize = 0;
const ART: usize = 1;

/// Owns everything that lives on the graphics card, so that a [`Canvas`] works without one.
pub(crate) struct Renderer {
    flat: Pipeline,
    shaped: Pipeline,
    bindings: Bindings,
    /// The art atlas, until it is first needed and unpacked.
    packed_art: Option<&'static [u8]>,
}

impl Renderer {
    /// `art_atlas` is the QOI image that sprites are copied from.
    pub(crate) fn new(art_atlas: &'static [u8]) -> Result<Self, ShaderError> {
        with_graphics(|graphics| {
            let quad = |first: u16| [first, first + 1, first + 2, first, first + 2, first + 3];
            let indices = (0..=u16::MAX).step_by(4).map(quad).collect::<Vec<_>>().into_flattened();
            let (indices, vertices) =
                (BufferSource::slice(&indices), BufferSource::empty::<Vertex>(MOST_VERTICES));
            let size = TextureParams { width: ATLAS_SIDE, height: ATLAS_SIDE, ..TextureParams::default() };
            let bindings = Bindings {
                index_buffer: graphics.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
                vertex_buffers: vec![graphics.new_buffer(
                    BufferType::VertexBuffer,
                    BufferUsage::Stream,
                    vertices,
                )],
                images: vec![graphics.new_texture(TextureAccess::Static, TextureSource::Empty, size); 2],
            };
            Ok(Self {
                flat: pipeline(graphics, include_str!("flat.frag"))?,
                shaped: pipeline(graphics, include_str!("shape.frag"))?,
                bindings,
                packed_art: Some(art_atlas),
            })
        })
    }

    pub(crate) fn present(&mut self, canvas: &mut Canvas) {
        with_graphics(|graphics| {
            self.update_atlases(graphics, canvas);
            graphics.begin_default_pass(PassAction::Nothing);
            // The sky covers most of the pixels, so it gets a cheaper shader. That matters where there is no
            // graphics card.
            let mut flat_left = canvas.flat_vertices();
            for batch in canvas.vertices().chunks(MOST_VERTICES) {
                graphics.buffer_update(self.bindings.vertex_buffers[0], BufferSource::slice(batch));
                let flat = flat_left.min(batch.len());
                flat_left -= flat;
                self.draw(graphics, &self.flat, 0, flat);
                self.draw(graphics, &self.shaped, flat, batch.len() - flat);
            }
            graphics.end_render_pass();
        });
    }

    fn update_atlases(&mut self, graphics: &mut dyn RenderingBackend, canvas: &mut Canvas) {
        for (corner, picture) in canvas.glyphs.take_new_pictures() {
            let (atlas, [x, y]) = (self.bindings.images[GLYPHS], corner.as_ivec2().into());
            graphics.texture_update_part(
                atlas,
                x,
                y,
                picture.width.into(),
                picture.height.into(),
                &picture.bytes,
            );
        }
        if let Some(packed) = self.packed_art.take_if(|_| canvas.has_art) {
            self.bindings.images[ART] = unpack_art(graphics, packed);
        }
    }

    /// `first` and `count` are in vertices.
    fn draw(&self, graphics: &mut dyn RenderingBackend, pipeline: &Pipeline, first: usize, count: usize) {
        if count > 0 {
            let window_size = Vec2::from(window::screen_size()) / window::dpi_scale();
            graphics.apply_pipeline(pipeline);
            graphics.apply_bindings(&self.bindings);
            graphics.apply_uniforms(UniformsSource::table(&window_size));
            graphics.draw((first / 4 * 6) as i32, (count / 4 * 6) as i32, 1);
        }
    }
}

fn with_graphics<T>(act: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: nothing else uses macroquad's context while this runs, and it is not kept.
    #[expect(unsafe_code, reason = "macroquad has no safe way to reach miniquad")]
    act(unsafe { get_internal_gl() }.quad_context)
}

fn unpack_art(graphics: &mut dyn RenderingBackend, atlas: &[u8]) -> TextureId {
    let (header, pixels) = qoi::decode_to_vec(atlas).expect("the atlas is built in");
    let texture = graphics.new_texture_from_rgba8(header.width as u16, header.height as u16, &pixels);
    graphics.texture_generate_mipmaps(texture);
    graphics.texture_set_min_filter(texture, FilterMode::Linear, MipmapFilterMode::Nearest);
    texture
}

fn pipeline(graphics: &mut dyn RenderingBackend, fragment: &str) -> Result<Pipeline, ShaderError> {
    let uniforms =
        UniformBlockLayout { uniforms: vec![UniformDesc::new("window_size", UniformType::Float2)] };
    let shader = graphics.new_shader(
        ShaderSource::Glsl { vertex: include_str!("shape.vert"), fragment },
        ShaderMeta { uniforms, images: vec!["Glyphs".into(), "Art".into()] },
    )?;
    let attributes = [
        VertexAttribute::new("position", VertexFormat::Float3),
        VertexAttribute::new("texcoord", VertexFormat::Float2),
        VertexAttribute::new("color0", VertexFormat::Byte4),
        VertexAttribute::new("normal", VertexFormat::Float4),
    ];
    let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
    let layout = BufferLayout { stride: size_of::<Vertex>() as i32, ..BufferLayout::default() };
    Ok(graphics.new_pipeline(
        &[layout],
        &attributes,
        shader,
        PipelineParams { color_blend, ..Default::default() },
    ))
}
