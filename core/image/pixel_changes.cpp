#include "core/image/pixel_changes.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.hpp"
#include "core/image/color.hpp"
#include "core/image/metrics.hpp"

namespace rl {
namespace {

/// A cell is a quarter of a window. Windows overlap by half, so they share their cells' sums.
constexpr int cellSize = PixelChanges::window / 2;

struct Cell {
    std::array<float, 4> shift{};  ///< Summed over the pixels that are not strongly changed, in levels.
    int strong = 0;
};

template <class T>
float levelsBetween(T reference, T test, bool isAlpha) {
    if constexpr (std::is_integral_v<T>) {
        return static_cast<float>(test - reference) * (255.0F / fullScale<T>);
    } else {
        return 255 * (isAlpha ? test - reference : linearToSrgb(test) - linearToSrgb(reference));
    }
}

template <int Channels, class T>
void scanRow(const Image<T>& reference, const Image<T>& test, const ImageF& mask, int y, Cell* cells,
             PixelChanges& changes) {
    for (int x = 0; x < reference.width; ++x) {
        if (!selects(mask, x, y)) continue;
        ++changes.compared;
        const T* first = reference.pixel(x, y);
        const T* second = test.pixel(x, y);
        if (std::equal(first, first + Channels, second, std::equal_to())) continue;
        ++changes.changed;
        std::array<float, Channels> delta{};
        float largest = 0;
        for (int c = 0; c < Channels; ++c) {
            delta[c] = levelsBetween(first[c], second[c], c == 3);
            largest = std::max(largest, std::abs(delta[c]));
        }
        changes.worst.consider({largest, {x, y}});
        Cell& cell = cells[x / cellSize];
        if (largest > PixelChanges::strongLevels) {
            ++changes.strong;
            ++cell.strong;
        } else {
            for (int c = 0; c < Channels; ++c) cell.shift[c] += delta[c];
        }
    }
}

void scanWindows(const Image<Cell>& cells, ivec2 imageSize, PixelChanges& changes) {
    // In a tiny image a window has fewer pixels, so the mean divides by the number that it really has.
    const ivec2 extent = glm::min(imageSize, PixelChanges::window);
    const auto area = static_cast<float>(extent.x * extent.y);
    for (int y = 0; y + 1 < cells.height; ++y) {
        for (int x = 0; x + 1 < cells.width; ++x) {
            Cell window;
            for (const Cell* cell :
                 {cells.pixel(x, y), cells.pixel(x + 1, y), cells.pixel(x, y + 1), cells.pixel(x + 1, y + 1)}) {
                window.strong += cell->strong;
                for (size_t c = 0; c < 4; ++c) window.shift[c] += cell->shift[c];
            }
            const ivec2 center = glm::min((ivec2(x, y) + 1) * cellSize, imageSize - 1);
            changes.spot.consider({static_cast<double>(window.strong), center});
            for (const float shift : window.shift) changes.drift.consider({std::abs(shift) / area, center});
        }
    }
}

/// Scans the rows of one row of cells.
template <class T>
PixelChanges scanBand(const Image<T>& reference, const Image<T>& test, const ImageF& mask, size_t band,
                      Image<Cell>& cells) {
    const auto scan = reference.channels == 4 ? scanRow<4, T> : scanRow<3, T>;
    const int row = static_cast<int>(band);
    PixelChanges changes;
    for (int y = row * cellSize; y < std::min((row + 1) * cellSize, reference.height); ++y) {
        scan(reference, test, mask, y, cells.pixel(0, row), changes);
    }
    return changes;
}

}  // namespace

template <class T>
PixelChanges findPixelChanges(const Image<T>& reference, const Image<T>& test, const ImageF& mask) {
    const ivec2 grid = glm::max((reference.size() + cellSize - 1) / cellSize, 2);
    Image<Cell> cells(grid.x, grid.y, 1);
    std::vector<PixelChanges> bands(static_cast<size_t>(grid.y));
    parallelFor(bands.size(), [&](size_t band) { bands[band] = scanBand(reference, test, mask, band, cells); });

    PixelChanges total;
    for (const PixelChanges& band : bands) {
        total.compared += band.compared;
        total.changed += band.changed;
        total.strong += band.strong;
        total.worst.consider(band.worst);
    }
    scanWindows(cells, reference.size(), total);
    return total;
}

template PixelChanges findPixelChanges(const Image8&, const Image8&, const ImageF&);
template PixelChanges findPixelChanges(const Image16&, const Image16&, const ImageF&);
template PixelChanges findPixelChanges(const ImageF&, const ImageF&, const ImageF&);

}  // namespace rl
