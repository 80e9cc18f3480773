// See core/render/filtered_cubes.hpp.

uniform samplerCubeArray uCubes;
uniform float uRoughestLevel;

vec3 filteredRadiance(float cube, vec3 direction, float roughness) {
    return textureLod(uCubes, vec4(direction, cube), uRoughestLevel * roughness * (2.0 - roughness)).rgb;
}
