#version 330 core
flat in vec4 colour;
out vec4 result;

void main()
{
    result = colour;
}
