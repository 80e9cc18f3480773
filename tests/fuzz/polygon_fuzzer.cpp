#include <numeric>

#include "core/io/model/triangulation.hpp"
#include "tests/fuzz/fuzzer.hpp"

/// Each byte is a corner on a small grid, so that many coincide or lie in a line.
void rl::fuzz(std::string_view input) {
    std::vector<vec3> positions;
    for (const char byte : input.substr(0, 200)) positions.emplace_back(byte & 7, (byte >> 3) & 7, (byte >> 7) & 1);
    std::vector<unsigned> corners(positions.size());
    std::ranges::iota(corners, 0U);
    std::vector<uvec3> triangles;
    triangulate(corners, positions, triangles);
    if (triangles.size() + 2 != std::max<size_t>(corners.size(), 2)) throw std::logic_error("a triangle is missing");
}
