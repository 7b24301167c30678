#version 330 core
layout(location = 0) in vec3 position;
uniform mat4 sunView;
uniform float cutHeight;

void main()
{
    gl_Position = sunView * vec4(position, 1);
    gl_ClipDistance[0] = cutHeight - position.y;
}
