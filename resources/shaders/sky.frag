#version 330 core
in float height;
out vec4 result;

void main()
{
    result = vec4(mix(vec3(0.085, 0.095, 0.12), vec3(0.16, 0.185, 0.235), height), 1);
}
