#version 100
precision highp float;

// Every shape is a rounded box, filled or outlined. A line is a thin box, and a disc is all rounding.

// The offset from the box's centre in pixels. For a glyph or a sprite, it is a place in an atlas.
varying vec2 point;
// x and y are half the width and height inside the rounding, and z is the rounding's radius.
// w is half the outline's width. It is 0 for a filled shape, and negative for a stroke in a chain.
varying vec4 shape;
// How far the halo reaches, in pixels. A negative value marks a glyph (shape.x is 0) or a sprite (1).
varying float glow;
varying lowp vec4 color;

uniform sampler2D Glyphs;
uniform sampler2D Art;

void main() {
    if (glow < 0.0) {
        // The bias picks a larger mipmap, so that art that is drawn small stays sharp.
        gl_FragColor = color * (shape.x > 0.5 ? texture2D(Art, point, -0.5) : texture2D(Glyphs, point));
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
