#include <gmock/gmock.h>

#include "core/regression/references.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {
namespace {

const DeviceInfo renoir{.renderer =
                            "AMD Radeon Graphics (radeonsi, renoir, LLVM 19.1.7, DRM 3.61, 6.12.43+deb13-amd64)"};
const DeviceInfo navi48{.renderer = "AMD Radeon Graphics (radeonsi, gfx1201, ACO, DRM 3.63, 6.15.2-arch1-1)"};

class DeviceNames : public testing::Test {
protected:
    [[nodiscard]] std::string judgedBy(const DeviceInfo& device) const {
        return referenceFile(suite_, case_, device).filename();
    }
    [[nodiscard]] std::string written(const DeviceInfo& device) const {
        return ownReferenceFile(suite_, case_, device).filename();
    }

    ScratchFolder folder_;
    Suite suite_{.references = folder_.path()};
    Case case_{.name = "a", .perDevice = true};
};

}  // namespace

TEST_F(DeviceNames, TellChipsApartButNotDrivers) {
    for (const auto& [renderer, file] : std::map<std::string, std::string>{
             {renoir.renderer, "a@amd-radeon-graphics-renoir.png"},
             {"AMD Radeon Graphics (renoir, LLVM 15.0.6, DRM 3.49, 6.1.0-18-amd64)",
              "a@amd-radeon-graphics-renoir.png"},
             {navi48.renderer, "a@amd-radeon-graphics-gfx1201.png"},
             {"Mesa Intel(R) Graphics (ADL GT2)", "a@mesa-intel-r--graphics-adl-gt2.png"},
             {"D3D12 (NVIDIA GeForce RTX 3080)", "a@d3d12-nvidia-geforce-rtx-3080.png"},
             {"NVIDIA H100 80GB HBM3/PCIe/SSE2", "a@nvidia-h100-80gb-hbm3.png"},
             {"llvmpipe (LLVM 15.0.6, 256 bits)", "a@llvmpipe.png"}}) {
        EXPECT_EQ(written({.renderer = renderer}), file);
    }
}

TEST_F(DeviceNames, AFileNamedByTheModelIsFoundAndOnlyItsOwnChipReplacesIt) {
    const std::string shared = "a@amd-radeon-graphics.png";
    const Provenance onRenoir{{"device", renoir.renderer}};
    writeReference(folder_ / shared, Image8(1, 1, 3), {onRenoir}, {});
    EXPECT_EQ(judgedBy(renoir), shared);
    EXPECT_EQ(written(renoir), shared);
    EXPECT_EQ(judgedBy(navi48), shared);
    EXPECT_EQ(written(navi48), "a@amd-radeon-graphics-gfx1201.png");
    writeReference(folder_ / written(navi48), Image8(1, 1, 3), {}, {});
    EXPECT_EQ(judgedBy(navi48), written(navi48));

    writeBaseline(folder_ / "a@amd-radeon-graphics.timings.json", {{{"view", 1}}, onRenoir}, {});
    EXPECT_EQ(baselineFile(suite_, case_, renoir).filename(), "a@amd-radeon-graphics.timings.json");
    EXPECT_EQ(baselineFile(suite_, case_, navi48).filename(), "a@amd-radeon-graphics-gfx1201.timings.json");
}

}  // namespace rl
