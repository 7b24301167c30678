#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 paint;
uniform mat4 viewProjection;
uniform vec3 eye;
uniform float pull;
uniform float opacity;
flat out vec4 colour;

void main()
{
    colour = vec4(paint.rgb, paint.a * opacity);
    vec3 toEye = eye - position;
    gl_Position = viewProjection * vec4(position + toEye * min(pull, 0.2 / length(toEye)), 1);
}
