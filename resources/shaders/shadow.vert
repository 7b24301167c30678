#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform mat4 sunView;
uniform float ceiling;
uniform float cutHeight;

void main()
{
    gl_Position = sunView * vec4(position, 1);
    gl_ClipDistance[0] = normal.y < ceiling ? -1.0 : cutHeight - position.y;
}
