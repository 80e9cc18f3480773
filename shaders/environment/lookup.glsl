#include "common/filtered_cubes.glsl"
#include "common/ray.glsl"

vec3 lookUp(Ray ray) { return filteredRadiance(0.0, ray.direction, ray.spread); }
