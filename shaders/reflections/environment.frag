#include "common/filtered_cubes.glsl"
#include "reflections/answer.glsl"

void main() {
    Ray ray = rayAt(vUv);
    answer(filteredRadiance(0.0, ray.direction, ray.spread), 0.0);
}
