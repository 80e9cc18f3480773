// The share of light that the GGX lobe reflects is F0 x albedo.x + F90 x albedo.y (Karis 2013).

const float ALBEDO_TABLE_SIZE = 32.0;
const float TYPICAL_IOR = 1.5;

uniform sampler2D uSpecularAlbedo;  // By sqrt(n.v) and roughness, with 0 and 1 at texel centres.

// z is the cosine at which a smooth dielectric of that index has the lobe's mean Fresnel factor. w is the albedo of a white sheen.
vec4 albedoTable(float nDotV, float roughness) {
    vec2 texel = vec2(sqrt(nDotV), roughness) * (ALBEDO_TABLE_SIZE - 1.0) + 0.5;
    return textureLod(uSpecularAlbedo, texel / ALBEDO_TABLE_SIZE, 0.0);
}

vec2 specularAlbedo(float nDotV, float roughness) { return albedoTable(nDotV, roughness).xy; }
