#version 100
precision highp float;

// macroquad chooses these names. `Canvas::corner` fills them, and shape.frag says what they mean.
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;

uniform mat4 Projection;

varying vec2 point;
varying vec4 shape;
varying float glow;
varying lowp vec4 color;

void main() {
    gl_Position = Projection * vec4(position.xy, 0.0, 1.0);
    point = texcoord;
    shape = normal;
    glow = position.z;
    color = color0 / 255.0;
}
