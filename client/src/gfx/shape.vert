#version 100
precision highp float;

// These are the fields of macroquad's vertex. `Canvas` fills them, and shape.frag says what they mean.
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;

uniform vec2 window_size;

varying vec2 point;
varying vec4 shape;
varying float glow;
varying lowp vec4 color;

void main() {
    gl_Position = vec4((position.xy / window_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    point = texcoord;
    shape = normal;
    glow = position.z;
    color = color0 / 255.0;
}
