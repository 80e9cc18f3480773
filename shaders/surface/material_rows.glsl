// Where a material's numbers are; see MaterialSummary in core/render/material_summary.hpp.

const int COLOR_ROW = 0;
const int EMISSION_ROW = 1;    // w: the alpha cutoff
const int FACTORS_ROW = 2;     // metallic, roughness, normal scale, occlusion strength
const int DIELECTRIC_ROW = 3;  // F0, specular strength
const int MODES_ROW = 4;       // transmission, unlit, alpha blends, how it transmits
const int MEDIUM_ROW = 5;      // The absorption per scene unit. w: the index of refraction, or 0 for Schlick's curve
const int COAT_ROW = 6;        // weight, roughness, normal scale
const int SHEEN_ROW = 7;       // colour, roughness
const int ANISOTROPY_ROW = 8;  // strength, and the cosine and sine of the rotation; whether it has a texture
const int FILM_ROW = 9;        // weight, index of refraction, the least and the most thickness
const int RIPPLES_ROW = 10;    // See surface/ripples.glsl. w: the typical thickness of a volume
const int FIRST_TEXTURE_ROW = 11, SLOT_COUNT = 16;
const int ROWS_PER_MATERIAL = FIRST_TEXTURE_ROW + 2 * SLOT_COUNT;

const float CLEAR_SHEET = 0.0, FROSTED_SHEET = 1.0, VOLUME = 2.0;  // How a material transmits.
