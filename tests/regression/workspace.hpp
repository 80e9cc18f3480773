#pragma once

#include <gmock/gmock.h>

#include "core/io/image_file.hpp"
#include "core/job/session.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {

/// A folder with a small model, model.obj: a red card that stands on a mirror floor. Its colour is in model.mtl.
class Workspace : public testing::Test {
protected:
    Workspace() {
        folder.write("model.obj",
                     "mtllib model.mtl\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nv -2 0 -2\nv -1 0 0\nv 1 0 0\nv 1 1 0\nv -1 1 0\n"
                     "vt 0 0\nusemtl floor\nf 1 2 3 4\nusemtl card\nf 5/1 6/1 7/1 8/1\n");
        paintCard("Kd 0.8 0.1 0.1");
    }

    void paintCard(const std::string& material) const {
        folder.write("model.mtl", "newmtl floor\nKd 0.9 0.9 0.9\nPm 1\nPr 0\nnewmtl card\n" + material + "\n");
    }

    [[nodiscard]] Picture picture(const std::string& name) const { return readPicture(folder / name); }

    ScratchFolder folder;
};

}  // namespace rl
