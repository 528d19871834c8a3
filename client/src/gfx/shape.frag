#version 100
precision highp float;

// Every shape is a rounded box, filled or outlined: lines and discs are thin ones.
varying vec2 point; // pixels from the box's centre, or a place in an atlas
varying vec4 shape; // half width and half height inside the rounding, radius, half the outline
                    // (0 if filled, and negative for a stroke)
varying float glow; // the halo's reach in pixels, or negative for a glyph (shape 0) or art (shape 1)
varying lowp vec4 color;

uniform sampler2D Texture;
uniform sampler2D Art;

void main() {
    if (glow < 0.0) {
        // The bias keeps art that is drawn small from going soft.
        gl_FragColor = color * (shape.x > 0.5 ? texture2D(Art, point, -0.5) : texture2D(Texture, point));
        return;
    }
    float away = length(max(abs(point) - shape.xy, 0.0)) - shape.z;
    if (shape.w > 0.0) {
        away = abs(away) - shape.w;
    }
    float cover = clamp(0.5 - away, 0.0, 1.0);
    float near = clamp(1.0 - away / max(glow, 0.001), 0.0, 1.0);
    float halo = 0.42 * near * near * near * step(0.5, glow);
    if (shape.w < 0.0) {
        // A stroke's halo fades across its ends as its neighbour's rises, so joints do not bulge.
        vec2 ends = clamp((point.x + vec2(shape.x, -shape.x)) / (glow + 0.001), -0.5, 0.5);
        halo *= 1.35 * (ends.x - ends.y);
    }
    gl_FragColor = vec4(color.rgb * mix(halo, 1.0, cover), color.a * cover);
}
