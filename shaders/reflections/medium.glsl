// The volumes that rays run in; see StoredRays in core/reflections/ray_batch.hpp.

#include "reflections/ray.glsl"
#include "sampling/refraction.glsl"
#include "surface/material_rows.glsl"

uniform usamplerBuffer uMaterialTable;

vec4 tableRow(int material, int row) {
    return uintBitsToFloat(texelFetch(uMaterialTable, max(material, 0) * ROWS_PER_MATERIAL + row));
}

bool isVolume(int material) { return VOLUMES != 0 && tableRow(material, MODES_ROW).w == VOLUME; }
float iorOf(int material) { return tableRow(material, MEDIUM_ROW).w; }
vec3 absorptionOf(int material) { return ABSORBS != 0 && material >= 0 ? tableRow(material, MEDIUM_ROW).rgb : vec3(0.0); }

// `guessedLength` stands in if the ray's answer tells none. `stretch` is that of the lobe that it was drawn from.
vec4 packRayDetail(int medium, float guessedLength, vec2 stretch) { return vec4(medium, guessedLength, stretch); }

int mediumAt(vec2 uv) { return ABSORBS != 0 ? int(fetch(uRayDetails, uv).x) : -1; }

// The share of a ray's answer that reaches its origin.
vec3 unabsorbedAlong(vec2 uv, float rayLength) {
    if (ABSORBS == 0) return vec3(1.0);
    return unabsorbed(absorptionOf(mediumAt(uv)), rayLength > 2.0 * SHORTEST_DEPTH ? rayLength : fetch(uRayDetails, uv).y);
}
