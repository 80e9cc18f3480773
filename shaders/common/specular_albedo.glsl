// The share of light that the GGX lobe reflects is F0 x albedo.x + F90 x albedo.y (Karis 2013).

const float ALBEDO_TABLE_SIZE = 32.0;

uniform sampler2D uSpecularAlbedo;  // By sqrt(n.v) and roughness, with 0 and 1 at texel centres.

vec2 specularAlbedo(float nDotV, float roughness) {
    vec2 texel = vec2(sqrt(nDotV), roughness) * (ALBEDO_TABLE_SIZE - 1.0) + 0.5;
    return textureLod(uSpecularAlbedo, texel / ALBEDO_TABLE_SIZE, 0.0).xy;
}
